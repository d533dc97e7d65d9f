"""Passwords, known by what the text calls them. People choose them, so they need not look random."""

from collections.abc import Iterator

from zeref_core.privacy.detectors import values
from zeref_core.privacy.detectors.base import CREDENTIALS, ODD, SAME_FIELD, UNSPACED, Detector, Hit, Match, regex
from zeref_core.text import Span

NAMES = (
    "pass(?:word|wd|phrase|code|wort)|pwd|[_.-]pass|_pw|kennwort|wachtwoord|contraseña|senha|mot de passe|hasło"
    "|пароль|密码|密碼|パスワード|비밀번호|पासवर्ड|كلمة المرور"
)
_WRAP = r"""[\s"'`*_“”‘’«»「」\\\]]{0,8}+"""  # quotes and emphasis
_SCOPE = r"(?: (?:for|of|on|in|für|pour|para|de|do|от|для)(?: [^\s:=]{1,30}+){1,4}?| \([^()]{1,30}\))?"
_SIGN = r"(?:[:=：|—–→是为為はが는은]|->|- )[=>:：]?+"
_IS = "is|was|to|be|now|as|has been|still|set|reset|changed|rotated|ist|lautet|est|es|é|è|это|هي|هو"
# From a name up to its value: `": `, or ` for staging was changed to`.
LINK = rf"{_SCOPE}{_WRAP}(?:{_SIGN}|(?:(?:{_IS}) ?){{1,4}}(?:(?<= )|(?=:)):?)"
LINK_CUE = rf"(?:{SAME_FIELD}(?:\"?[:=|]|[^ -~]|-[ >]| (?:{_IS}) ))?"

_VALUE = (
    r"""[\s*_]{0,8}+(?:(?P<quote>["'`])|[“‘«「(])?+(?P<it>(?(quote)(?! )(?:(?!(?P=quote)).){1,128}+(?=(?P=quote))"""
    rf"""|[^\s"`”’»」。、，）{UNSPACED}]{{1,128}}+))"""
)
_NAMED = (
    rf"(?i:(?:{NAMES}|(?P<vague>\bpass|\bpw|secret(?:[_ -]?key)?))(?:[_-]?(?:prod|dev|staging|\d))?(?![a-z])"
    rf"(?:(?P<link>{LINK})|(?=[ *])))(?={_VALUE})"
)
# Where an unquoted password ends: at the next setting of a connection string or a query, or at a tag.
_AFTER = r"[;&][A-Za-z][a-z_]{2,}(?:[A-Z][A-Za-z]+)?(?:=|$(?<=[a-z]{4}))|</?[a-z]+>|\\n|(?:\*\*|__|[.,;:)\]}'|]){1,8}$"
_PASSPHRASE = r"(?:(?!(?:the|in|see|from|to|is|of|not|for|and|here|password|vault)\b)[a-z]{3,12}(?:-|$)){4,}"


def _passwords(line: str) -> Iterator[Hit]:
    done = 0
    for found in regex(_NAMED).finditer(line):
        start, value = found.start("it"), found["it"]
        if not found["quote"]:
            value = regex(_AFTER).split(value, 1)[0]
            value = value.rstrip("*_") if line[start - 1] in "*_" else value
        if start >= done and _is_password(found, value):
            done = start + len(value)
            yield Hit(Span(start, done), "a password")


def _is_password(found: Match, value: str) -> bool:
    """The looser the link to the word "password", the more the value must stand out from the words around it."""
    if value.startswith("/") or value.count(" ") > 3:
        return False
    if found["link"] and not found["vague"]:
        return values.is_password(value) or bool(regex(_PASSPHRASE).fullmatch(value) and not values.is_stand_in(value))
    if " " in value or (found["vague"] and not found["link"]) or not values.is_password(value):
        return False
    if regex(r"[!@#$%^&*]").search(value):
        return bool(regex(r"\d").search(value))
    is_mixed = not (value.islower() or value.isupper() or value.isdigit())
    return is_mixed and (values.is_random(value) or (not found["vague"] and bool(regex(r"\d.*\d").search(value))))


_NO_WORD = rf"(?:{ODD}|[!@#$%^&]|\w\*\w|\d{{6}}|[A-Za-z][-_.+?~]\d|[^ -~]\d|-[a-z]+-[a-z]+-)"
_CUE = (
    rf"""(?i:{NAMES}){LINK_CUE}(?:[^\w"]*[^ "]*|[^\w"]*["'][^"',]*){_NO_WORD}"""
    r"|(?i:pass|pw|secret|secret.key)\W*(?:[:=]|is)\W*\S*\d"
)
DETECTORS = (Detector((CREDENTIALS,), _CUE, _passwords),)
