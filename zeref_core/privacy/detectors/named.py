"""Keys and tokens with no shape of their own: a random-looking value that the text calls a secret."""

from collections.abc import Iterator

from zeref_core.base.text import Span
from zeref_core.privacy.detectors import passwords, values
from zeref_core.privacy.detectors.base import (
    CREDENTIALS,
    END,
    ODD,
    SAME_FIELD,
    Detector,
    Hit,
    Match,
    before,
    regex,
    without_emphasis,
)

_SECRET = f"secret|token|credential|creds|bearer|токен|секрет|密钥|密鑰|令牌|トークン|토큰|{passwords.NAMES}"
_KEY = "key|cookie|schlüssel|clé|clave|chave|ключ|キー|키|مفتاح"
_NAME = rf"(?<!REDACTED:)(?i:(?P<secret>{_SECRET}|(?<![a-z])pat)|{_KEY}|auth(?=[\"']? ?[:=]))s?(?![a-z])"
_VALUE = r"(?P<it>[A-Za-z0-9+/_-][A-Za-z0-9+/_~-]*+(?:\.[A-Za-z0-9+/_~-]{6,}+)*+=*+)"
_REACH = 70  # how far before its value a name may stand

# Between a name and the value that it is given.
_ASSIGNMENT = rf"(?i)(?:[_-]?(?:base|value|prod|dev|staging|live|\d))?(?:{passwords.LINK})?[^\w.;)}}]{{0,12}}"
_NAMED_AFTERWARDS = rf"(?i)[\W_]{{1,4}}(?:is|was|as) (?:the|our|my|your|an?) (?:[\w-]+ ){{0,3}}(?:{_SECRET}|key){END}"
_PRIVATE_QUALIFIER = (
    r"(?i)(?:api|access|secret|private|account|auth|app|application|client|master|signing|licen[cs]e|encryption"
    r"|service|subscription|admin|integration|routing|write|deploy|session|hmac|storage)[ _-]?$"
)
# Keys and tokens that open nothing, and words that only end in "key".
_HARMLESS_QUALIFIER = (
    r"(?i)(?<![a-z])(?:public|pub|publishable|site|cache|idempotency|primary|foreign|partition|sort|row|object|lookup"
    r"|dedup\w*|hash|host|gpg|pgp|recv|(?:next)?page|next|continuation|pagination|sync|cursor|websocket|s3|kms"
    r"|resource|sealed|public ?key|mon|tur|hot)[ _-]?$"
)
# What a saved web page holds against forged requests. It opens nothing without the session's cookie.
_AGAINST_FORGERY = r"(?i)(?:[cx]srf(?:middleware)?|authenticity|RequestVerification)[_-]?$"
_FORM_TOKEN = r"""(?i)tokens?["'](?:[^<>]* (?:value|content)=.|: ?\{[^}]*)"""
_NAMES_ANOTHER_VALUE = (
    r"(?i)(?<![a-z])(?:commit\w*|sha\d*|md5|hash\w*|digest|checksum|integrity|fingerprint|thumbprint|etag|u?u?id|guid"
    r"|rev|revision|version|build|run|branch|fix\w*|ssh-\w+|nistp\d+|public|name|file|path|arn|request|trace|ticket"
    r'|address)(?![a-z])|(?-i:[a-z]I[dD])(?![a-z])|[.!?] |",|\}'
)
# Digests, public keys, the ids of objects in well-known APIs, and file names.
_PUBLIC_VALUE = (
    r"sha\d+-|pk[_.]|phc_|sb_publishable_|AAAA[BCE]|age1|0x[0-9a-fA-F]{40}$"
    r"|(?:sg|vpc|subnet|ami|i|vol|snap|eni|igw|rtb)-[0-9a-f]+$"
    r"|(?:req|msg|toolu|call|chatcmpl|cus|pi|ch|sub|evt|acct|price|prod|org|proj|user|run|asst|thread|file)[_-]"
    r"[A-Za-z0-9]+$|.*\.[a-z]{6,}$"
)


def _keys(line: str) -> Iterator[Hit]:
    for found in regex(_VALUE).finditer(line):
        if found.end() - found.start() >= 10:
            span = without_emphasis(line, Span(*found.span()))
            value = line[span.start : span.end]
            if _is_called_secret(found, value) and not _is_part_of_address(found) and _could_be_secret(value):
                yield Hit(span, "a secret key or token")


def _could_be_secret(value: str) -> bool:
    return not regex(_PUBLIC_VALUE).match(value) and values.is_random(value)


def _is_part_of_address(found: Match) -> bool:
    """Base64 holds slashes too, but no folder that is a word, and it follows no host or scheme."""
    lead = r"(?:[a-z]:|\w)$" if found[0].startswith("/") else r"(?:[\w)][.@]|[$<{#]|(?i:sha)\d+:|base64,)$"
    return bool(
        regex(lead).search(before(found, 8))
        or regex(r"^/?[a-z]{3,}/.*/|^/[a-z]{3,}/|/[a-z]{5,}/").search(found[0][:200])
        or regex(r"[(@]|\.[a-z]{2,5}\b|\.\.\.|…").match(found.string, found.end())
    )


def _is_called_secret(found: Match, value: str) -> bool:
    """The plainer the value, the more clearly it must be named: hex digits are more often a commit than a key."""
    lead = before(found, _REACH)
    names = list(regex(_NAME).finditer(lead))
    if not names:
        return len(value) >= 20 and bool(regex(_NAMED_AFTERWARDS).match(found.string, found.end()))
    name = names[-1]
    qualifier, between = lead[: name.start()][-20:], lead[name.end() :]
    if regex(r"badge[\w.]*\?$").search(qualifier):  # it shows a picture, and is made to be published
        return False
    if name[0].lower().startswith(("key", "token")) and regex(_HARMLESS_QUALIFIER).search(qualifier):
        return False
    if regex(_FORM_TOKEN).fullmatch(lead, name.start()) and regex(_AGAINST_FORGERY).search(qualifier):
        return False
    is_private = bool(name["secret"] or regex(_PRIVATE_QUALIFIER).search(qualifier))
    is_hex = bool(regex("[0-9a-fA-F-]+").fullmatch(value))
    if regex(_ASSIGNMENT).fullmatch(between.replace("_", "*") if between.endswith("_") else between):
        if "," in between:  # "the key, X, was…"
            return is_private and len(value) >= 20 and found.string.startswith(",", found.end())
        if is_private:
            return len(value) >= (16 if is_hex else 10)
        is_somebodys = regex(r"(?:\w [A-Z]\w+ |[A-Z]_)$").search(qualifier)  # `the Heroku key`, `HEROKU_KEY`
        return len(value) >= (32 if is_hex else 20) and bool(is_somebodys or not (is_hex and "-" in value))
    if len(value) < 20 or regex(_NAMES_ANOTHER_VALUE).search(between):
        return False
    if is_hex:
        return is_private and len(value) >= 32 and bool(regex(r"(?: is|[:=])[\W_]{1,6}$").search(between))
    return not (value.islower() and value.count("-") > 1)  # the name of a pod or a bucket


_RUN = r"[\w+/~-]"
_NAME_CUE = rf"(?:(?i:{_SECRET}|{_KEY}|auth)[sS]?|PAT)"
_JOINT = r"(?:[A-Za-z][0-9]|[0-9][A-Za-z]|[a-z][A-Z][a-z]?[A-Z])"
_LATER = rf"{SAME_FIELD}(?:{_JOINT}{_RUN}{{11}}|(?:[:=]| is| to)\W+{_RUN}*{_JOINT}{_RUN}{{3}})"
_CUE = (
    rf"{_NAME_CUE}(?:[^\w.;,]+{_RUN}*{ODD}{_RUN}{{3}}|(?:[^A-Za-z]|[A-Z][a-z]){_LATER}|[:= ]+{_RUN}{{7,}}{ODD})"
    rf"|{_JOINT}[\w+/=-]*\W+(?:is|was|as) (?:the|our|my|your|an?) [\w -]*(?i:{_SECRET}|key)"
)
DETECTORS = (Detector((CREDENTIALS,), _CUE, _keys),)
