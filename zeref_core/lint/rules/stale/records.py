"""Text that tells how things were on some day, and so cannot go stale."""

from zeref_core.base import dates, kinds, layout
from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span
from zeref_core.formats import sentences
from zeref_core.formats.markdown import Heading
from zeref_core.formats.pages import index
from zeref_core.lint.rules.stale import page_sorts

_DAY = rf"(?<![\d.]){dates.PATTERN}"
_DAY_IN_A_NAME = r"(?<!\d)20\d\d([-_]?)[01]\d\1[0-3]\d(?!\d)"
_PUT_AWAY = Regex(rf"(?i){_DAY_IN_A_NAME}|(?:^|/)[._]?(?:archived?|archives|backups?|deprecated)/(?!SKILL\.md)")
_KEPT_AS_HISTORY = Regex(r"(?i)/(?:history|old|obsolete|(?:\w+[-_])?(?:completed|done)|completed[-_]\w+)/")
_FILES_TOUCHED = Regex(r"(?i)\W*(?:files (?:modified|changed|created)|(?:modified|changed|created) files)\W*$")
_LOG_HEADING = Regex(rf"^\W*(?:\w+, )?{_DAY}|(?i:(?:\brecent(?:ly)? (?:changes|completed)|^\W*change ?log)\W*$)")
_DATED_ITEM = Regex(rf"(?:[-*+] )?[*\[(]*{_DAY}")
_TICKED = Regex(r"\s*(?:[-*+]|\d+[.)]) ✅")
_DATE = Regex(_DAY)  # a month alone tells of a revision
_STAMPED_DONE = Regex(r"(?i)^\W*completed\b|[-:(\[–—✅][\s*_]*+(?:completed?|done|finished)[\s*_]*+(?:[^\w\s-]|$)")
_WITHDRAWN = Regex(
    r"(?i)\W*(?:status\W+)?(?:superseded|obsolete|historical|archived)(?:\W+(?:by|on)\b|[*_]*[:.(,]| [(—–-])"
)
_OPENING_LINE = Regex(r"\s*+(?![-*+] |[#|`]).{0,200}")
_LONGEST_ITEM = 3000  # characters
_KEPT_CURRENT = Regex(r"(?i)\b(?:updated|as of|since|current|verified)\b")
_WORK_DONE = Regex(
    r"\s*(?:[-*+]|\d+[.)]) (?:\[[xX]\]|\W*"
    r"(?:Added|Created|Implemented|Fixed|Refactored|Modified|Updated|Successfully [a-z]+ed) "
    r"(?!(?:as|at|by|in|on|via|when|with) )[`.a-z])"  # "Implemented in" says how things are
)


def is_in_a_record(document: Document, span: Span) -> bool:
    """On a dated or archived page, or in a section or item that is dated or tells of work done."""
    if document.kind in kinds.DATED_KINDS or _PUT_AWAY.search(document.path):
        return True
    if document.kind is kinds.Kind.INDEX and _repeats_a_record(document, span):
        return True
    if document.kind.schema:  # our own entries bear the day that they were made, and hold until they are retired
        return False
    line_start = document.line_span(span.start).start
    if _is_memory(document) and (
        _KEPT_AS_HISTORY.search(document.path)
        or _FILES_TOUCHED.match(sentences.lead_in(document, span.start))
        or _TICKED.match(document.text, line_start)
    ):
        return True
    if any(_opens_a_record(document, heading) for heading in sentences.headings_above(document, span.start)):
        return True
    if document.kind.loader and _is_in_a_dated_item(document, span):
        return True
    return bool(_WORK_DONE.match(document.text, line_start))


def _is_memory(document: Document) -> bool:
    """A note or one of a workspace's pages, as opposed to an instruction or a skill."""
    return page_sorts.is_a_note(document) or document.kind not in (*kinds.STANDING_KINDS, *kinds.ON_DEMAND_KINDS)


def _is_in_a_dated_item(document: Document, span: Span) -> bool:
    """An item of a log, or a paragraph of notes, starts with its day, and may go on over indented lines."""
    lines = document.text[max(span.start - _LONGEST_ITEM, 0) : span.end].split("\n")
    first = next((line for line in reversed(lines) if not line.startswith((" ", "\t"))), "")
    is_an_item = first.startswith(("- ", "* ", "+ "))
    return bool(_DATED_ITEM.match(first)) and (is_an_item or _is_memory(document))


def _repeats_a_record(document: Document, span: Span) -> bool:
    """A row of the index sums up the page that it leads to."""
    targets = [target for row in index.parse(document) if row.row.span.covers(span.start) for target in row.targets]
    paths = [path for target in targets for path in (target.path, f"{layout.MEMORY}/{target.path}")]
    return any(kinds.in_workspace(path) in kinds.DATED_KINDS for path in paths)


def _opens_a_record(document: Document, heading: Heading) -> bool:
    """Among notes, a section is a report if it bears a day, or if its title or opening line stamps it as done."""
    title = heading.title
    if _LOG_HEADING.search(title):
        return True
    opening = _OPENING_LINE.match(document.text, document.line_span(heading.span.start).end)
    is_signed_off = opening and "✅" in opening[0] and _DATE.search(opening[0]) and not _KEPT_CURRENT.search(opening[0])
    if is_signed_off and document.kind not in kinds.STANDING_KINDS:
        return True
    if opening and _WITHDRAWN.match(opening[0]):
        return True
    if not _is_memory(document):  # a date only says when the rule was made
        return False
    if _FILES_TOUCHED.match(title) or _STAMPED_DONE.search(title) or (opening and _STAMPED_DONE.search(opening[0])):
        return True
    return bool(_DATE.search(title)) and not _KEPT_CURRENT.search(title)
