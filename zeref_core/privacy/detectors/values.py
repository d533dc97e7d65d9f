"""Telling a generated or chosen secret from words, code and the stand-ins of documentation."""

from itertools import pairwise

from zeref_core.privacy.detectors.base import regex

# The letters that commonly follow each letter in English. Under half of all pairs; 98% of those in prose.
_FOLLOWERS = (
    "a:bcdfgiklmnprstuvwxy b:aeilorsuy c:acehiklorstuy d:adegilorsuvy e:abcdefghilmnopqrstuvwxy f:aefilortuy "
    "g:aeghilnorsu h:aeiortuy i:abcdefglmnoprstvxz j:eosu k:aeins l:acdefilopstuvy m:abeilmopsu "
    "n:acdefgiklmnopstuvy o:abcdefgiklmnoprstuvwxy p:adeghilmoprstu q:u r:abcdefgiklmnoprstuvwy "
    "s:acefhiklmnopstuwy t:acdefhilmoprstuwy u:abcdefgilmnoprst v:aeio w:aehinors x:aceipt y:eimnops z:ae"
)
_PAIRS = frozenset((item[0], letter) for item in _FOLLOWERS.split() for letter in item[2:])
_PIECE = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+"
_STAND_IN = (
    r"(?i:example|placeholder|redacted|changeme|dummy|sample|(?<![a-z])(?:your|fake)[-_ ])"
    r"|YOUR[A-Z_-]{3}|[-_](?:HERE|here)\b|[Yy]our[A-Z][a-z]{2}|x{5}|X{5}|(?<![A-Za-z0-9])(?:xxx+"
    r"|XXX+)(?![A-Za-z0-9])|\*{3}|\.{3}|[…•]"
    # From the documentation of AWS, Stripe, GitHub, JWT, Telegram and the RFCs for OAuth and HTTP.
    r"|4eC39HqLyjWD|16C7e42F292c|SflKxwRJSMeK|KMUFsIDTnFmy|TJVA95OrM7E2|AAHdqTcvCH1v"
    r"|mF_9\.B5f-4|2YotnFZFEjr1|tGzv3JOkF0XG|7Fjfp0ZBr1Kt|QWxhZGRpbjpv|wJalrXUtnFEM|ABC-DEF1234g"
    # The keys of Azure's storage and Cosmos DB emulators, and the sample secrets for one-time passwords.
    r"|Eby8vdM02xNO|C2y6yDjf5/R\+|JBSWY3DPEHPK3PXP|GEZDGNBVGY3TQOJQ"
    # A password that only says what it is, such as `my$ecret` or `str0ngP@ss123`.
    r"|(?i:^[\W_]?(?:(?:my|the|some|new|old|db|app|test|e2e|demo|dev|very|sup[e3]r|s[e3]cure|str[o0]ng|[s$][e3]cr[e3]t)"
    r"[\W_]?){1,3}(?:p[a@4][s$]{2}(?:w[o0]?r?d)?|[s$][e3]cr[e3]t)(?:1|1234?)?!?$)|^(?:password|user|test|secret)123$"
)
# A variable, a template, a call, a path, a regular expression or a pointer to where the secret is kept.
_REFERENCE = (
    r"^(?:\$[A-Za-z_][a-z0-9_]*$|\$[A-Z_][A-Z0-9_]*(?![a-z])|\$env:|%\w+%$|%\(?\w*\)?s$|%(?:24|3[Cc]|7[Bb])"
    r"|\$[{(]|[#%]?\{[{ ]|[#%]?\{[\w.]+\}|<[\w :|./-]+(?:>|$)|\[[\w :-]+(?:\]|$)|[~.]*/[a-z.][\w.-]+/"
    r"|(?i:env|vault|ssm|arn|file|secrets?|keychain|sha\d+|md5):|ENC[(\[])"
    r"|\\[sSdw][*+{]|\[\^|\?i\)"
    r"|\$\{\w+[}:]|://|^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$|^[A-Za-z_][a-z_]{2,}(?:[A-Z][a-z]+)*\d{0,2}(?:[(\[]"
    r"|\.[a-zA-Z_]{2,})"
)
# What is said about a password: an algorithm, a product, a length, a version, a date, a ticket.
_JARGON = (
    r"(?i)^(?:[\W_]*+(?:(?:argon|pbkdf|sha|md|aes|rsa|base|utf|oauth|x|ed|hs|rs|es|blake|chacha|poly|pkcs|rfc|iso"
    r"|ipv|ntlmv|wpa|fido|auth|latin|u?int|v)[-#]?[\d.]++(?:id|[abdis])?+|1password|2fa|k8s|s3|ec2"
    r"|route53|(?:office|microsoft|dynamics|[mo])365|(?:log|neo|slf)4j2?|(?:win|windows)1[01]|i18n|l10n|a11y|web3"
    r"|(?:python|sqlite|boto|urllib|psycopg|jinja|apache|keepass|hmac|ssh|html|http|tls|saml|krb|socks|kv|pm)[1-5]"
    r"|[\d.]++(?:chars?|bits?|bytes?|days?|px|[dhmstz])?+|[a-z]++)(?![a-z0-9]))++[\W_]*$"
)
_STOCK = (
    r"(?i)(?:my)?[-_]?secret(?:password)?|test|guest|root|admin|postgres|mysql|minio(?:admin)?"
    r"|airflow|mlflow|dev|foo|bar|baz|.{1,3}"
)
# A word that describes a password, or its type or keeper, where the password itself could stand.
_DESCRIPTION = (
    r"(?i).*(?:pass|pwd|secret|crypt|(?<!mon)(?<!don)(?<!tur)(?<!hoc)key|vault|token|hash|text|string|char|cred|auth"
    r"|login|user|env|config|input|value|field|prompt|manager|length|case$|name$|type$|file$|path$|param|option"
    r"|schema$|mail$|reset|valid|check|form$|handler|policy|rule|hint|error|label)"
    r"|(?:unknown|hidden|forgotten|stolen|broken|chosen|given|strong|random|invalid|incorrect|correct|default|custom"
    r"|boolean|number|integer|object|buffer|bytes|bitwarden|playwright|dashlane|doppler|below|above|elsewhere|offline"
    r"|private|public|unique|simple|complex|short|unset|blank|overdue|redis|mysql|mariadb|mongo|rabbitmq|minio|grafana"
    r"|django|docker|develop|local|foobar|whatever|separate|unsafe|obsolete|legacy|okay|terraform"
    r"|keycloak|okta|sops|consul|ansible|pulumi|keeper|cyberark|rotate|remove|delete"
    r"|plain|clear|basic|weak|same|true|false|none|null|empty|auto|never|always|todo|stdin"
    r"|mandatory|something|postgres|test$|[a-z]{4,}ed$)"
)
_DESCRIBING_END = r"(?i).*(?:ed|ing|ly|al|[ai]ble|ive|ory|ary|ion|[ae]nt|less|ic|ous|ure|ce|ity|ete|[^s]s)$"
_DAY_OR_TIME = r"\d{4}-\d\d-\d\d|\d\d[._]\d\d[._]\d\dT|\d{4}T(?:\d{4}Z|\d{6})"
# A typed run, a date, or a compound noun.
_NOT_RANDOM = rf"(?i:abcdefg|1234567|abc123|deadbeef)|{_DAY_OR_TIME}|^[A-Z]{{2,5}}(?:-[A-Z][a-z]{{3,}})+$"
_WORDY = 0.55
_WORDY_RUN = 0.7  # with no separators, words are less likely


def wordiness(value: str) -> float:
    """The share of the letters and digits of `value` that spell something like a word."""
    pieces = regex(_PIECE).findall(value[:200])
    return sum(len(piece) for piece in pieces if _is_word(piece.lower())) / (sum(map(len, pieces)) or 1)


def _is_word(piece: str) -> bool:
    if len(piece) < 3 or not piece.strip("abcdef0123456789"):  # runs of hex digits are often pronounceable
        return False
    rare = sum(pair not in _PAIRS for pair in pairwise(piece))
    return rare <= len(piece) // 7 and not set(piece).isdisjoint("aeiouy")


def is_stand_in(value: str) -> bool:
    return len(set(value) - set("-_.")) < 3 or bool(regex(_STAND_IN).search(value))


def is_reference(value: str) -> bool:
    return bool(regex(_REFERENCE).search(value[:200]))


def is_stock(password: str) -> bool:
    """Whether manuals and throwaway containers use it."""
    return bool(regex(_STOCK).fullmatch(password))


def is_word_password(value: str) -> bool:
    """Whether `value`, which stands where only a password or a word about one can, is the password."""
    is_word = regex("[A-Za-z][a-z]{5,}").fullmatch(value) and not ends_like_description(value)
    return bool(is_word) and not is_stock(value) and is_literal(value)


def ends_like_description(word: str) -> bool:
    return bool(regex(_DESCRIBING_END).match(word))


def is_literal(value: str) -> bool:
    """Whether `value` stands for itself, and neither describes a password nor says where one is."""
    return not (regex(_DESCRIPTION).match(value) or is_stand_in(value) or is_reference(value))


def is_joined_words(value: str) -> bool:
    """As in `blueHeron`."""
    return bool(regex("[a-z]{3,}(?:[A-Z][a-z]{2,})+").fullmatch(value))


def is_joined_password(value: str) -> bool:
    """Whether joined words, which stand where a literal password does, are one and not a name for one."""
    is_joined = is_joined_words(value[:1].lower() + value[1:])
    names_one = regex(r"(?i)pass|pwd|secret|token|^(?:user|my|your)|(?-i:Key|(?:Name|Value|Field|Id|Here)$)").search(
        value
    )
    return is_joined and not names_one and not is_stand_in(value)


def is_generated(body: str) -> bool:
    """Whether what follows a provider's prefix is a real key. The prefix is most of the evidence."""
    limit = _WORDY_RUN if body.isalnum() else _WORDY
    return not is_stand_in(body) and wordiness(body) < limit and bool(regex("[A-Za-z0-9]{5}").search(body))


def is_random(value: str) -> bool:
    """Whether `value` looks drawn at random, with no prefix to vouch for it."""
    runs = regex("[A-Za-z0-9]+").findall(value[:200])
    joints = sum(len(regex(_PIECE).findall(run)) - 1 for run in runs)
    if joints < 3 and not any(len(run) >= 16 and len(set(run)) > 7 and not run.isdigit() for run in runs):
        return False
    return is_generated(value) and wordiness(value) < _WORDY and not regex(_NOT_RANDOM).search(value)


def is_password(value: str) -> bool:
    """Whether `value`, which is said to be a password, could be one. People choose these, so words may be in it."""
    if len(value) < 6 or is_stand_in(value) or is_reference(value):
        return False
    if regex(_DAY_OR_TIME).search(value) and not regex(r"[!@#$%^&*]").search(value):
        return False
    if value.isdigit():
        return value not in "01234567890"
    if not regex(r"[^\W\d_]").search(value) or regex(r"(?i)^(?:my|the|some)?-?pass(?:word)?-?\d?$").match(value):
        return False
    if regex(r"[!@#$%^&*]").search(value):
        return bool(regex(r"\d|[a-z].*[A-Z]|[A-Z].*[a-z]").search(value[:200]))
    if not regex(r"\d").search(value):
        return is_random(value)
    joined_words = r"(?:[A-Za-z]{3,}[-_.]){2,}\d{2,4}|[A-Z][a-z]{3,}[-_.]\d+[-_.][A-Z][a-z]{2,}"
    return not regex(_JARGON).match(value) or bool(regex(joined_words).fullmatch(value))
