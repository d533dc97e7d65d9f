"""Passwords, known by what the text calls them. People choose them, so they need not look random."""

from collections.abc import Iterator

from zeref_core.base.text import Span
from zeref_core.privacy.detectors import base, values
from zeref_core.privacy.detectors.base import CREDENTIALS, UNSPACED, Detector, Hit, Match, before, regex

NAMES = (
    "pass(?:word|wd|phrase|code|wort)|pwd|[_.-]pass|_pw|\\bpw|kennwort|wachtwoord|contraseña|senha|mot de passe|hasło"
    "|пароль|密码|密碼|パスワード|비밀번호|पासवर्ड|كلمة المرور"
)
_WRAP = r"""[\s"'`*_“”‘’«»「」\\\]]{0,8}+"""  # quotes and emphasis
_SCOPE = r"(?: (?:for|of|on|in|für|pour|para|de|do|от|для)(?: [^\s:=]{1,30}+){1,4}?| \([^()]{1,30}\))?"
_SIGN = r"(?:[:=：|—–→是为為はが는은]|->|- )[=>:：]?+"
_IS = "is|was|to|be|now|as|has been|still|set|reset|changed|rotated|ist|lautet|est|es|é|è|это|هي|هو"
# From a name up to its value: `": `, or ` for staging was changed to`.
LINK = rf"{_SCOPE}{_WRAP}(?:{_SIGN}|(?:(?:{_IS}) ?){{1,4}}(?:(?<= )|(?=:)):?)"

_VALUE = (
    r"""[\s*_]{0,8}+(?:(?P<quote>["'`])|[“‘«「(])?+(?P<it>(?(quote)(?! )(?:(?!(?P=quote)).){1,128}+(?=(?P=quote))"""
    rf"""|[^\s"`”’»」。、，）{UNSPACED}]{{1,128}}+))"""
)
_NAMED = (
    rf"(?i:(?:{NAMES}|(?P<vague>\bpass|secret(?:[_ -]?key)?))(?:[_-]?(?:prod|dev|staging|\d))?(?![a-z])"
    rf"(?:(?P<link>{LINK})|(?=[ *])))(?={_VALUE})"
)
_OWNER = r"(?i)(?:^|[^\w\s]|_|\b(?:db|database|admin|root|user|staging|prod|production|wi-?fi|ssh|vpn|smtp)) *$"
_END_OF_STATEMENT = r"[*_.]* *(?:$|[(#])"
# Where an unquoted password ends: at the next setting of a connection string or a query, or at a tag.
_END_OF_UNQUOTED = (
    r"[;&][A-Za-z][a-z_]{2,}(?:[A-Z][A-Za-z]+)?(?:=|$(?<=[a-z]{4}))|(?<=[a-z]{4})&[a-z]{1,2}="
    r"|</?[a-z]+>|\\n|(?:\*\*|__|[.,;:)\]}'|]){1,8}$"
)
_OTHER_PASS = (
    r"(?i)\b(?:render|first|second|single|multi|two|low|high|band|forward|backward|proxy|fastcgi|uwsgi)[_. -]pass\b"
)
# A round of work, and then its commit.
_PASS_AND_COMMIT = (
    r"(?i)\b(?:(?:commit(?:ted)?|merged?|landed|pushed) (?:[\w-]+ ){0,2}\w+-pass as"
    r"|(?:fix|lint|clean-?up|polish|refactor|review|third|final)-pass(?: as| is| was)?)\W{1,4}[0-9a-f]{7,40}$"
)
_IN_CALL = r"[\w\]]\([^()]*$|^\s+$"  # or an argument on a line of its own
_LOGIN = r"(?ai)(?:\b|_)(?:user(?:name)?|uid|login|host|server|db|database)[=:]|\b(?:log ?in|credentials|creds)\b"
# The variables with which container images set up a throwaway service.
_IMAGE_VARIABLE = r"\b(?:POSTGRES|MYSQL|MARIADB|MONGO_INITDB|GF_SECURITY|KEYCLOAK|KC|RABBITMQ_DEFAULT|MINIO)[A-Z_]*$"
_SENTENCE_WORDS = r"the|see|from|not|for|and|here|pass\w+|vault|must|should|was|are|has|your|you|with|too|please"
_PASSPHRASE = rf"(?:(?!(?:{_SENTENCE_WORDS})\b)[a-z]{{3,12}}(?:[- ]|$)){{4,}}"


def _passwords(line: str) -> Iterator[Hit]:
    done = 0
    for found in regex(_NAMED).finditer(line):
        start, value = found.start("it"), found["it"]
        if not found["quote"]:
            value = regex(_END_OF_UNQUOTED).split(value, 1)[0]
            value = value.rstrip("*_") if line[start - 1] in "*_" else value
        if start >= done and _is_password(found, value):
            done = start + len(value)
            yield Hit(Span(start, done), "a password")


def _is_password(found: Match, value: str) -> bool:
    """The looser the link to the word "password", the more the value must stand out from the words around it."""
    if value.startswith("/") or value.count(" ") > 3:
        return False
    if found["link"] and regex(_OTHER_PASS).search(found.string, max(found.start() - 12, 0), found.start() + 6):
        return False
    if regex(_PASS_AND_COMMIT).search(found.string, max(found.start() - 60, 0), found.start("it") + len(value)):
        return False
    if values.is_stock(value) and regex(_IMAGE_VARIABLE).search(before(found, 30)):
        return False
    if found.string.startswith("...", found.start("it") + len(value)):  # cut short for a manual
        return False
    if _is_setting(found, value):
        return True
    if found["link"] and not found["vague"]:
        is_phrase = regex(_PASSPHRASE).fullmatch(value) and not values.is_stand_in(value)
        return bool(is_phrase) or values.is_password(value) or _is_one_word(found, value)
    if " " in value or (found["vague"] and not found["link"]) or not values.is_password(value):
        return False
    if regex(r"[!@#$%^&*]").search(value):
        return bool(regex(r"\d").search(value))
    is_mixed = not (value.islower() or value.isupper() or value.isdigit())
    return is_mixed and (values.is_random(value) or (not found["vague"] and bool(regex(r"\d.*\d").search(value))))


def _is_setting(found: Match, value: str) -> bool:
    """In `Password=x` of a connection string, a shell or a query, whatever follows is the password, however weak."""
    name = (found["vague"] or "").lower()
    if found["link"] != "=" or found.string[found.start("link") + 1] == " " or name not in ("", "pass"):
        return False
    lead, rest = before(found, 80), found.string[found.start("it") + len(value) :]
    if not found["quote"] and rest.startswith((",", ")")) and regex(_IN_CALL).search(lead.rstrip("_")):
        return False
    if not regex(r"[A-Za-z][A-Za-z0-9]{3,}[?!_]?").fullmatch(value) or not values.is_literal(value):
        return False
    if not name:
        return True
    # A compiler and a test have passes too.
    is_chosen = value in ("root", "toor", "admin", "guest") or regex("[a-z][A-Z0-9]").search(value)
    return bool(is_chosen or regex(_LOGIN).search(lead))


def _is_one_word(found: Match, value: str) -> bool:
    """A plain word must be set off as a value: in quotes, or alone after a colon."""
    link, rest = found["link"].strip(" *_"), found.string[found.start("it") + len(value) :][:3]
    if values.is_joined_words(value):
        is_code = link == "=" or (link.endswith(":") and rest.startswith((",", ";", " }", "}", ")")))
        return values.is_joined_password(value) if found["quote"] else values.is_literal(value) and not is_code
    if found["quote"]:
        is_value = not link.endswith("|") and value.islower()  # "Password": "Kennwort" is a translation
    else:  # "Wrong password: lockout" is a heading and its outcome
        is_label = regex(_OWNER).search(before(found, 12)) or found[0].startswith("_")
        is_value = bool(is_label and link.endswith(":") and value.islower() and regex(_END_OF_STATEMENT).match(rest))
    return is_value and values.is_word_password(value)


_LINK_CUE = rf"(?:{base.SAME_FIELD}(?:\"?[:=|]|[^ -~]|-[ >]| (?:{_IS}) ))?"
_NO_WORD = rf"(?:{base.ODD}|[!@#$%^&]|\w\*\w|\d{{6}}|[A-Za-z][-_.+?~]\d|[^ -~]\d|-[a-z]+-[a-z]+-|[a-z][A-Z][a-z])"
_CUE = (
    rf"""(?i:{NAMES})(?:{_LINK_CUE}(?:[^\w"]*[^ "]*|[^\w"]*["'][^"',]*){_NO_WORD}"""
    r"""|(?: \(?(?:for|of|on) [\w ]+| \(\w+\))?[ *_"'\\]*(?:=["']?[A-Za-z]|:[ *_]*[a-z]+[ *_.]*(?:$|[("#])"""
    r"""|(?:[:=]>?|is|was|to)[ *\\]*["'`][a-z]))"""
    r"|(?i:pass|secret|secret.key)\W*(?:[:=]|is)\W*(?:\S{3,}\d|\S*\d\S{3})|(?i:pass)=.?[A-Za-z]"
)
DETECTORS = (Detector((CREDENTIALS,), _CUE, _passwords),)
