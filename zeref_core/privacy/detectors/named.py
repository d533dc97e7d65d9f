"""Credentials with no shape of their own, known by what the text calls them."""

from collections.abc import Iterator

from zeref_core.privacy.detectors import values
from zeref_core.privacy.detectors.base import CREDENTIALS, END, UNSPACED, Detector, Hit, Match, before, regex
from zeref_core.text import Span

_PASSWORD = (
    "pass(?:word|wd|phrase|code|wort)|pwd|[_.-]pass|_pw|kennwort|wachtwoord|contraseña|senha|mot de passe|hasło"
    "|пароль|密码|密碼|パスワード|비밀번호|पासवर्ड|كلمة المرور"
)
_SECRET = "secret|token|credential|creds|auth|bearer|cookie|токен|секрет|密钥|密鑰|令牌|トークン|토큰"
_KEY = "key|schlüssel|clé|clave|chave|ключ|キー|키|مفتاح"
_IS = "is|was|to|be|now|as|ist|lautet|est|es|é|è|это|هي|هو"

# Quotes, emphasis and brackets around a name or a value.
_WRAP = r"""[\s"'`*_“”‘’«»「」\\\])]{0,8}+"""
_SIGN = r"(?:[:=：|—–→是为為はが는은]|->|- )[=>:：]?+"
_SCOPE = r"(?: (?:for|of|on|in|für|pour|para|de|do|от|для)(?: [^\s:=]{1,30}+){1,4}?| \([^()]{1,30}\))?"
_LINK = rf"(?:{_SIGN}|(?:(?:{_IS}|has been|still|set|reset|changed|rotated) ?){{1,4}}(?:(?<= )|(?=:)):?)"
_OPEN = r"""[\s*_]{0,8}+(?:(?P<quote>["'`])|[“‘«「(])?+"""
_PASSWORD_VALUE = (
    rf"""(?P<it>(?(quote)(?:(?!(?P=quote))\S){{1,200}}+(?=(?P=quote))|[^\s"`”’»」。、，）{UNSPACED}]{{1,200}}+))"""
)
_NAMED_PASSWORD = (
    rf"(?i:(?:{_PASSWORD})(?:[_-]?(?:prod|dev|staging|\d))?(?![a-z])(?:{_SCOPE}{_WRAP}(?P<link>{_LINK})|(?=[ *]))"
    rf")(?={_OPEN}{_PASSWORD_VALUE})"
)
# Where an unquoted password ends: at the next setting of a connection string or a query, or at a tag.
_AFTER_PASSWORD = r"[;&][A-Za-z][a-z_]{2,}(?:[A-Z][A-Za-z]+)?(?:=|$)|</?[a-z]+>|\\n|(?:\*\*|__|[.,;:)\]}'|])+$"

_VALUE = r"(?<![A-Za-z0-9+/_-])[_/-]*+(?P<it>[A-Za-z0-9+][A-Za-z0-9+/_~-]*+(?:\.[A-Za-z0-9+/_~-]{6,}+)*+=*+)"
_NAME = rf"(?i:(?P<secret>{_SECRET}|{_PASSWORD}|(?<![a-z])pat)|{_KEY})s?(?![a-z])"
# Between a name and the value that it is given.
_GIVES = rf"(?i)(?:[_-]?(?:base|value|prod|dev|staging|live|\d))?(?:{_SCOPE}{_WRAP}{_LINK})?[\W_]{{0,12}}"
_PRIVATE = r"(?i)(?:api|access|secret|private|account|auth|app|application|client|master|signing|license|licence"
_PRIVATE += r"|encryption|service|subscription|admin|integration|routing|write|deploy|session|hmac|storage)[ _-]?$"
# Keys and tokens that open nothing.
_HARMLESS = (
    r"(?i)(?:public|pub|publishable|site|cache|idempotency|primary|foreign|partition|sort|row|object|lookup|dedup\w*"
    r"|hash|host|gpg|pgp|recv|page|next|continuation|pagination|sync|cursor|websocket|s3|kms|mon|tur|hot|o)[ _-]?$"
)
_NOT_SECRET = (
    r"(?i)(?<![a-z])(?:commit\w*|sha\d*|md5|hash\w*|digest|checksum|integrity|fingerprint|thumbprint|etag|u?u?id|guid"
    r"|rev|revision|version|build|branch|ssh-\w+|nistp\d+|public|name|file|path|arn|request|trace|ticket|address)(?![a-z])"
    r"|(?-i:[a-z]I[dD])(?![a-z])"
)
_PUBLIC_VALUE = (
    r"sha\d+-|pk[_.]|phc_|sb_publishable_|AAAA[BCE]|age1|0x[0-9a-fA-F]{40}$"
    r"|(?:req|msg|toolu|call|chatcmpl|cus|pi|ch|sub|evt|acct|price|prod|org|proj|user|run|asst|thread|file)[_-]"
    r"[A-Za-z0-9]+$|.*\.(?:json|yaml|sqlite|[a-z]{6,})$"
)
_CALLED = rf"(?i)[\W_]{{1,4}}(?:is|was|as) (?:the|our|my|your|an?) (?:[\w-]+ ){{0,3}}(?:{_SECRET}|key|password){END}"
_REACH = 70


def _passwords(line: str) -> Iterator[Hit]:
    for found in regex(_NAMED_PASSWORD).finditer(line):
        value = found["it"]
        if not found["quote"]:
            value = regex(_AFTER_PASSWORD).split(value, 1)[0]
            value = value.rstrip("*_") if line[found.start("it") - 1] in "*_" else value
        if values.is_password(value) and (found["link"] or _stands_out(value)) and not value.startswith("/"):
            yield Hit(Span(found.start("it"), found.start("it") + len(value)), "a password")


def _stands_out(value: str) -> bool:
    """With no `is` or `:` before it, the word after "password" is usually just the next word."""
    return not value.islower() and bool(regex(r"[a-z]").search(value) and regex(r"\d").search(value))


def _keys(line: str) -> Iterator[Hit]:
    for found in regex(_VALUE).finditer(line):
        start, value = found.start("it"), found["it"].rstrip("_/") if found[0][0] in "_/" else found["it"]
        if len(value) >= 10 and _is_called_secret(found) and _could_be_secret(found, value):
            yield Hit(Span(start, start + len(value)), "a secret key or token")


def _could_be_secret(found: Match, value: str) -> bool:
    in_address = regex(r"(?:[\w)][.@]|[$/<{#]|sha\d+:|SHA\d+:|base64,)$").search(before(found, 8)) or found[0][0] == "/"
    goes_on = regex(r"[(@]|\.[a-z]{2,5}\b|\.\.\.|…").match(found.string, found.end())
    return not (in_address or goes_on or regex(_PUBLIC_VALUE).match(value)) and values.is_random(value)


def _is_called_secret(found: Match) -> bool:
    """The plainer the value, the more clearly it must be named: hex digits are more often a commit than a key."""
    value, lead = found["it"], before(found, _REACH)
    names = list(regex(_NAME).finditer(lead))
    if not names:
        return len(value) >= 20 and bool(regex(_CALLED).match(found.string, found.end()))
    name = names[-1]
    qualifier, between = lead[: name.start()], lead[name.end() :]
    if regex(_HARMLESS).search(qualifier[-14:]) and not name[0].lower().startswith(("auth", "secret", "pass")):
        return False
    is_private = bool(name["secret"] or regex(_PRIVATE).search(qualifier[-14:]))
    is_hex = bool(regex("[0-9a-fA-F-]+").fullmatch(value))
    if regex(_GIVES).fullmatch(between) and not regex(r"[.,;] |[)}]").search(between[-3:]):
        if is_private:
            return len(value) >= (16 if is_hex else 10)
        return len(value) >= (32 if is_hex else 20) and not (is_hex and "-" in value and not _has_owner(qualifier))
    if len(value) < 20 or regex(_NOT_SECRET).search(between) or regex(r'[.!?] |",|\}').search(between):
        return False
    return not is_hex or (is_private and len(value) >= 32 and bool(regex(r"(?: is|[:=])[\W_]{1,6}$").search(between)))


def _has_owner(qualifier: str) -> bool:
    """Whether a key is somebody's: `the Heroku key`, `HEROKU_KEY`."""
    return bool(regex(r"(?:\w [A-Z]\w+ |[A-Z]_)$").search(qualifier))


# The value comes before the end of the JSON field, if there is one: the hash of an event is not its payload's.
_SAME_FIELD = r'(?:[^"}]|"[^,}])*"?'
_ODD = r"(?:[A-Za-z][0-9]|[0-9][A-Za-z]|[a-z][A-Z]{2}|[A-Za-z]{16})"

DETECTORS = (
    Detector((CREDENTIALS,), f"(?i:{_PASSWORD})", _passwords),
    Detector(
        (CREDENTIALS,),
        rf"(?:(?i:{_SECRET}|{_KEY})s?[^a-z]|PAT\b|(?i:{_PASSWORD})){_SAME_FIELD}{_ODD}"
        rf"|[A-Za-z0-9=][\W_]+(?:is|was|as) (?:the|our|my|your|an?) (?:[\w-]+ ){{0,3}}(?i:{_SECRET}|key|password)",
        _keys,
    ),
)
