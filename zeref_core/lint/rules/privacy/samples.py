"""Credentials that a project with no workspace may show. Only a check excuses them: the filter still removes them."""

import re
from binascii import a2b_base64
from itertools import pairwise
from string import ascii_lowercase

from zeref_core.base.text import Document, Span
from zeref_core.formats import markdown, path_wording, sentences
from zeref_core.privacy.scanner import Leak

_REACH = 600  # how far from a password its section may say what it opens
_STEP = "|".join(
    f"{first}(?={second})" for order in (ascii_lowercase, "01234567890") for first, second in pairwise(order)
)
_COUNTING = f"(?:{_STEP}){{2,}}+."  # `abc`, `12345`
_DEFAULT_WORD = (
    "admin|root|guest|user|test|demo|dev|local|default|my|new|super|secure|strong|secret|key|changeit|qwerty"
    "|p[a@]ss(?:w[o0]rd)?"
)
_DEFAULT_PASSWORD = rf"(?i)(?:(?:{_DEFAULT_WORD})[-_:@]?){{1,4}}(?:1|{_COUNTING})?!?"
_STOCK_PASSWORD = (
    r"(?i)(?:[a-z]+[-_]?)?(?:dev|test|local|pass|secret)[a-z_-]{0,12}(?:123)?|(?:asdf|qwer(?:ty)?|zxcv|1234)+"
)
_FOR_TESTS = r"(?i)\b(?:test|demo|dummy|seed(?:ed)?|dev|local) (?:user |account )?password(?: is)?\W*$"
_NAMED_FOR_TESTS = (
    r"(?:[A-Za-z]{0,20}[a-z](?:[-_]|(?=[A-Z])))?"
    r"(?i:(?:test|demo|e2e|local|playwright|cypress)[-_]?(?:pass(?:word)?)?)(?:1234?|(?P<year>20\d\d))?!?"
)
_FACTORY_PASSWORD = r"(?:root|guest){1,2}"
_LOOPBACK = r"(?:localhost|127\.0\.0\.1)(?![\w.-])"
_EXAMPLE_HOST = r"example\.(?:com|net|org)(?!\.?[\w-])"
_NOT_DEPLOYED = (
    rf"(?i){_LOOPBACK}|\b0\.0\.0\.0|host\.docker\.internal"
    rf"|(?<![\w.-])(?:[\w-]+\.)*{_EXAMPLE_HOST}|(?<=\w)@(?:[\w-]+\.local|(?:test|company|domain)\.com)(?!\.?[\w:-])"
    r"|\b(?:change|never use|do not use)(?: \w+){0,2} (?:in|for|before) production"
)
_DEPLOYED = (
    r"(?i)(?<![a-z])(?:prod|production|staging|vpn|wi-?fi|ssh)(?![a-z])|\b\d{1,3}(?:\.\d{1,3}){3}\b"
    r"|(?:://|(?:\w|: ?)@|(?:host|server|url)[*\"']*[:=][^\w\n]{0,6})[\w-]+\.\w"
    r"|\w\.(?:com|net|org|io|co|internal|corp|lan)\b"
)
_ALLOWED = r"(?i)\b(?:pragma: ?allowlist[ -]secret|gitleaks:allow)\b"


def is_sample(document: Document, leak: Leak) -> bool:
    excuses = (_is_a_default, _is_for_development, _is_a_made_up_key, _is_an_allowed_password)
    return any(excuse(document, leak) for excuse in excuses)


def _is_a_default(document: Document, leak: Leak) -> bool:
    """In sample code. It is on every list of passwords to try, so the only secret is that a real system takes it."""
    block = next(iter(markdown.hidden_at(document, leak.span.start)), None)
    if block is None or not re.fullmatch(_DEFAULT_PASSWORD, _decoded(document[leak.span])):
        return False
    is_a_warning = "❌" in document.text[block.start : leak.span.start].rpartition("\n\n")[2]
    return is_a_warning or not _names_a_deployed_system(_nearby(document, leak))


def _decoded(value: str) -> str:
    """Kubernetes and HTTP keep passwords in base64."""
    try:
        return a2b_base64(value, strict_mode=True).decode("ascii").strip()
    except ValueError:
        return value


def _is_for_development(document: Document, leak: Leak) -> bool:
    if named := re.fullmatch(f"{_NAMED_FOR_TESTS}|{_FACTORY_PASSWORD}", document[leak.span]):
        around = path_wording.surroundings(document, leak.span)
        is_on_this_machine = not named["year"] and re.search(_LOOPBACK, document.text)
        if (is_on_this_machine or re.search(f"@{_EXAMPLE_HOST}", around)) and not _names_a_deployed_system(around):
            return True
    is_local = re.compile(f"@{_LOOPBACK}").match(document.text, leak.span.end)
    before = document.text[max(leak.span.start - 40, 0) : leak.span.start]
    return bool((is_local or re.search(_FOR_TESTS, before)) and re.fullmatch(_STOCK_PASSWORD, document[leak.span]))


def _names_a_deployed_system(text: str) -> bool:
    return bool(re.search(_DEPLOYED, re.sub(_NOT_DEPLOYED, " ", text)))


def _nearby(document: Document, leak: Leak) -> str:
    """The page's path, the headings above a leak, and its section on either side of it."""
    headings = sentences.headings_above(document, leak.span.start)
    section = headings[-1].section if headings else Span(0, len(document.text))
    before = document.text[max(section.start, leak.span.start - _REACH) : leak.span.start]
    after = document.text[leak.span.end : min(section.end, leak.span.end + _REACH)]
    return "\n".join([document.path, *(heading.title for heading in headings), f"{before} {after}"])


def _is_a_made_up_key(document: Document, leak: Leak) -> bool:
    letters = "".join(filter(str.isalpha, document[leak.span][:200])).lower()
    if not any(ascii_lowercase[start : start + 10] in letters for start in range(17)):
        return False
    return any("example" in each.title.lower() for each in sentences.headings_above(document, leak.span.start))


def _is_an_allowed_password(document: Document, leak: Leak) -> bool:
    line = document[document.line_span(leak.span.start)]
    return leak.label.startswith("a password") and bool(re.search(_ALLOWED, line))
