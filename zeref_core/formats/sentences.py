"""A page's sentences: those that it asserts, and the one around a place, with the heading or label above it."""

import re
from collections import deque
from functools import lru_cache
from typing import NamedTuple

from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span, per_document
from zeref_core.formats import markdown
from zeref_core.formats.markdown import Heading

_MARK = r"(?:[-*+]|\d+[.)])[ \t]+"
# A heading, or a paragraph or list item with the lines that continue it.
_BLOCK = Regex(
    rf"^(?P<indent>[ \t]*+)(?:(?P<level>#+)[ \t]|(?P<item>{_MARK}))?(?P<text>[^\s|<>][^\n]*+"
    rf"(?(level)|(?:(?<![.:])\n[ \t]*+(?!{_MARK}|\*\*)[^\s#|<>][^\n]*+)*+))",
    re.MULTILINE,
)
_SENTENCE = Regex(r"\S.*?(?:(?<!\be\.g)(?<!\bi\.e)[.!?](?=\s+[^a-z\s])|(?=\s*<!--)|\Z)", re.DOTALL)
_DATE_OR_BOX = Regex(r"(?:[\[(*]*\d{4}-\d\d-\d\d[\d :T]*[\])*:]*[\s:—–-]*|\[[xX]\] )+")
# What stands under such a heading or lead-in, or has such a mark, is not asserted: it is ruled out, planned or over.
_NOT_ASSERTED = Regex(
    r"(?i)\b(?:don['’]?ts?|not|never|avoid|anti-?patterns?|bad|wrong|incorrect|forbidden|prohibited|mistakes?"
    r"|pitfalls?|examples?|alternatives?|options?|considered|context|before|previous(?:ly)?|old|future|planned|todo|if|when)\b|❌|🚫"
)
_ENDED = Regex(r"(?i)~~|❌|\A\[ \]|\b(?:superseded|deprecated|rejected|reverted|obsolete|withdrawn|retired)\b")
_ENDED_STATUS = Regex(r"(?im)^[\W_]*(?:status[\W_]+(?:super|deprec|reject|revert|obsol|withdr|propos)|superseded by)")
_SENTENCE_END = Regex(
    r"[.!?](?<!e\.g.)(?<!i\.e.)[*_)\"]*\s|\n[ \t>]*(?:\n|[-*+] |\d+[.)] |[|#]|```|(?=<!--))|\n(?<=\|\n)"
    r"|<!--[^>\n]*-->|-->[ \t]*\n"
)
_IN_A_LIST = Regex(r"\s|[-*+] |\d+[.)] |\||$")
_BELOW_ALL_HEADINGS = 7  # a level
REACH = 300  # characters, on each side of a place


class Sentence(NamedTuple):
    heading: str
    text: str  # on one line, with its Markdown
    span: Span
    above: tuple[str, ...]  # the headings, the lead-in, the items around it, and the opening of its paragraph


class Above(NamedTuple):
    """All that one of `markdown.chapters` takes from those before it."""

    headings: tuple[tuple[int, str], ...] = ()  # with their levels
    ended_level: int = _BELOW_ALL_HEADINGS  # of the outermost section that is open, and not asserted


def asserted(chapter: Document, before: Above) -> tuple[list[Sentence], Above]:
    """Code, comments, tables and quotations are left out, and so is what a heading, lead-in or status takes back."""
    visible, headings, found = markdown.visible(chapter), before.headings, []
    sections, ended_level = _sections_not_asserted(chapter, before.ended_level)
    skipped = deque(sections)
    leads: list[tuple[int, str]] = []  # the blocks that this one may stand under, with their indents
    for block in _BLOCK.finditer(visible):
        if level := len(block["level"] or ""):
            headings = (*(each for each in headings if each[0] < level), (level, markdown.plain(block["text"])))
            leads = []
            continue
        depth, text = len(block["indent"]) + bool(block["item"]), block["text"].rstrip(" *_")
        leads = [each for each in leads if each[0] < depth]
        above = tuple(each for _, each in (*headings, *leads))
        is_taken_back = any(_takes_back(lead) for _, lead in leads)
        if block["item"] or _is_lead_in(text):
            leads.append((depth, text[-REACH:]))
        while skipped and skipped[0].end < block.start():
            skipped.popleft()
        if is_taken_back or (skipped and skipped[0].covers(block.start())) or _ENDED.search(text):
            continue
        opening = _DATE_OR_BOX.match(visible, block.start("text"))
        earlier: tuple[str, ...] = ()
        for sentence in _SENTENCE.finditer(visible, opening.end() if opening else block.start("text"), block.end()):
            said, span = " ".join(sentence[0].split()), chapter.trim(Span(*sentence.span()))
            found.append(Sentence(headings[-1][1] if headings else "", said, span, above + earlier))
            earlier = earlier or (said,)
    return found, Above(headings, ended_level)


def _is_lead_in(text: str) -> bool:
    return text.endswith(":") or (text.startswith("**") and text.count("**") == 1)


@lru_cache(maxsize=64)
def _takes_back(lead: str) -> bool:
    return _is_lead_in(lead) and bool(_NOT_ASSERTED.search(lead))


def around(document: Document, span: Span) -> tuple[str, str]:
    """The rest of the sentence, before and after `span`. In a code block or a heading, the rest of the line."""
    line = document.line_span(span.start)
    start, end = max(span.start - REACH, 0), span.end + REACH
    for heading in headings_above(document, span.start)[-1:]:
        start = max(start, min(heading.span.end, line.start))
    if markdown.is_hidden(document, span.start) or document.text.startswith("#", line.start):
        start, end = max(start, line.start), min(end, line.end)
    before = _SENTENCE_END.split(document.text[start : span.start])[-1]
    return before, _SENTENCE_END.split(document.text[span.end : end], 1)[0]


@per_document
def headings_above(document: Document, offset: int) -> list[Heading]:
    """Those whose section holds `offset`, the outermost first."""
    found: list[Heading] = []
    for start, stretch in reversed(markdown.stretches(document)):
        level = found[0].level if found else _BELOW_ALL_HEADINGS
        if level == 1:
            break
        if start <= offset < len(document.text) and _top_level(stretch) < level:
            at = min(offset - start, len(stretch.text) - 1)
            around = (each for each in markdown.headings(stretch) if each.section.start <= at < each.section.end)
            found[:0] = [_in_page(document, start, each) for each in around if each.level < level]
    return found


@per_document
def _top_level(stretch: Document) -> int:
    return min((heading.level for heading in markdown.headings(stretch)), default=_BELOW_ALL_HEADINGS)


@per_document
def _in_page(document: Document, start: int, heading: Heading) -> Heading:
    """A heading of the stretch at `start`. Its section may run on into later ones."""
    span = heading.span.shifted(start)
    for at, stretch in markdown.stretches(document):
        for other in markdown.headings(stretch) if at >= start and _top_level(stretch) <= heading.level else ():
            if other.level <= heading.level and at + other.span.start > span.start:
                return heading._replace(span=span, section=Span(span.start, at + other.span.start))
    return heading._replace(span=span, section=Span(span.start, len(document.text)))


def lead_in(document: Document, offset: int) -> str:
    """The line that ends in a colon above a list, a table or a block."""
    start = document.line_span(offset).start
    start = next((block.start for block in markdown.hidden_at(document, start)), start)
    for line in reversed(document.text[max(start - 5 * REACH, 0) : start].split("\n")):
        if line.rstrip(" *_").endswith(":"):
            return line[-REACH:]
        if not _IN_A_LIST.match(line):
            break
    return ""


def column_title(document: Document, offset: int) -> str:
    """In lower case. Empty outside a table."""
    if not document.text.startswith("|", document.line_span(offset).start):
        return ""
    for table in markdown.tables(document):
        for row in table.rows if table.span.covers(offset) else ():
            for column, cell in zip(table.columns, row.cells, strict=False):
                if cell.covers(offset):
                    return column
    return ""


def _sections_not_asserted(chapter: Document, ended_level: int) -> tuple[list[Span], int]:
    """And `Above.ended_level` for the next chapter."""
    headings, spans = markdown.headings(chapter), []
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        own_end = following.span.start if following else heading.section.end
        if heading.level <= ended_level:
            has_ended = _ENDED.search(heading.title) or _ENDED_STATUS.search(chapter.text, heading.span.end, own_end)
            is_skipped = has_ended or (heading.level > 1 and _NOT_ASSERTED.search(heading.title))
            ended_level = heading.level if is_skipped else _BELOW_ALL_HEADINGS
        if ended_level < _BELOW_ALL_HEADINGS:
            spans.append(Span(heading.span.start, own_end))
    return spans, ended_level
