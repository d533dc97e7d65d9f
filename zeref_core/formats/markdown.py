"""The block structure of Markdown that memory pages rely on: headings, sections and tables.

This is a fence-aware line grammar, not CommonMark, which would read the decision blocks of the
`zeref` command line as headings.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, wraps
from operator import itemgetter
from typing import NamedTuple, Protocol, Self, TypeVar

from zeref_core.base import layout
from zeref_core.base.regex import Regex
from zeref_core.base.text import BOM, Document, Span, per_document
from zeref_core.formats import frontmatter

_FENCE = Regex(r"[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}(?=[^`]*$)|~{3,})")
_INLINE_CLOSER = r"-->|\n\n"
CODE_SPAN = Regex(r"(?<!`)(`{1,4})(?!`)(?:(?!\1(?!`))[^\n]){1,1000}+\1(?!`)")
_HEADING = Regex(r"\n {0,3}(#{1,6})[ \t\xa0]+(\S[^\n]*)")
_UNDERLINE = Regex(r"\n(?:==+|--+) *(?=\n|\Z)")
_TABLE = Regex(r"\n([^\n|]*+\|[^\n]*+)\n(?=[^\n]*-)[ \t:-]*+\|[ \t|:-]*+(?=\n|\Z)((?:\n[^\n|]*+\|[^\n]*+)*+)")
# Before a paragraph, a heading, an item or a row, or after a fence or rule. Never before what could open frontmatter.
_PLACE_TO_CUT = Regex(r"\n(?:\n(?=[\w*])|(?=#|[-*|] )|(?<=```\n)(?=\w)|(?<=\n---\n)(?=\*))")
_BEFORE_A_HEADING = Regex(r"\n(?=#{1,6} [^\s|<>])")
_LONG_PAGE = 2**15  # characters; a shorter one is not cut
_STRETCH = 2**13  # characters, at least
_CELL = Regex(r"(?:[^|\\]++|\\.?)*+")
# Emphasis wraps whole words. The marks of `**/*.py`, `a*b*c` and `__init__` are text, and so is `calls[0](x)`.
INLINE_MARKUP = Regex(
    r"(?<!`)(?P<code>`++)(?P<quoted>[^`]{1,500}+)(?P=code)(?!`)"
    r"|(?<![^\W_])\[(?P<label>[^\[\]]*+)\]\([^()]*+\)"
    r"|(?<![^\s(])(?!__[a-z_]{1,50}__)(?P<mark>\*{1,3}+|_{1,3}+)(?![\s./])(?P<stressed>.{1,300}?)(?<![\s/*])(?P=mark)"
    r"(?:(?<=:\*\*)|(?=[.,:;!?)]{0,3}(?:\s|$)|[—–]))"
)


class Heading(NamedTuple):
    level: int
    title: str
    span: Span  # the heading's line
    section: Span  # to the next heading of this level or above


class Row(NamedTuple):
    span: Span
    cells: tuple[Span, ...]


class Table(NamedTuple):
    span: Span
    columns: tuple[str, ...]  # in lower case
    rows: tuple[Row, ...]

    def cell(self, row: Row, column: str) -> Span | None:
        index = self.columns.index(column) if column in self.columns else len(row.cells)
        return row.cells[index] if index < len(row.cells) else None


class _Blocks(NamedTuple):
    closed: list[Span]
    unclosed: dict[str, Span]  # the first opener that waits for each pattern


class _Stretch(Document):
    """It is not cut again."""


class _Placed(Protocol):
    def shifted(self, by: int) -> Self: ...


Placed = TypeVar("Placed", bound=_Placed)


def stretches(document: Document) -> list[tuple[int, Document]]:
    """A page as whole paragraphs, items and blocks, each stretch with its offset.

    Typing in a long page leaves the other stretches the same objects, so a `per_document` parser skips them.
    """
    return _cut(document) or [(0, document)]


def chapters(document: Document) -> list[tuple[int, Document]]:
    """Like `stretches`, but each after the first begins with a heading."""
    return _cut(document, _BEFORE_A_HEADING) or [(0, document)]


def gathered(document: Document, find: Callable[[Document], Iterable[Placed]]) -> Iterator[Placed]:
    """What `find` gives for each stretch, at its place in the page."""
    for start, stretch in stretches(document):
        for found in find(stretch):
            yield found.shifted(start) if start else found


def matches(document: Document, pattern: Regex) -> Iterator[re.Match[str]]:
    """Of a pattern that stays within a paragraph. A stretch without it is searched only once."""
    for start, stretch in stretches(document):
        if _has_match(stretch, pattern):
            yield from pattern.finditer(document.text, start, start + len(stretch.text))


@per_document
def _has_match(stretch: Document, pattern: Regex) -> bool:
    return bool(pattern.search(stretch.text))


def holds(document: Document, word: str) -> bool:
    """Whether `word` stands anywhere in the page, in any letter case."""
    return any(_holds(stretch, word.lower()) for _, stretch in stretches(document))


@per_document
def _holds(stretch: Document, word: str) -> bool:
    return word in _in_lower_case(stretch)


@per_document
def _in_lower_case(stretch: Document) -> str:
    return stretch.text.lower()


def listed_by_stretch(parse: Callable[[Document], list[Placed]]) -> Callable[[Document], list[Placed]]:
    """`per_document`, for a parser that looks no further than a paragraph, item or block."""

    @per_document
    @wraps(parse)
    def of_page(document: Document) -> list[Placed]:
        return list(gathered(document, of_page)) if _cut(document) else parse(document)

    return of_page


def united_by_stretch(parse: Callable[[Document], set[str]]) -> Callable[[Document], set[str]]:
    """The same for a parser that gives words without their places."""

    @per_document
    @wraps(parse)
    def of_page(document: Document) -> set[str]:
        return set[str]().union(*(of_page(part) for _, part in _cut(document))) if _cut(document) else parse(document)

    return of_page


@per_document
def _cut(document: Document, places: Regex = _PLACE_TO_CUT) -> list[tuple[int, Document]]:
    text = document.text
    if len(text) < _LONG_PAGE or isinstance(document, _Stretch) or layout.is_streamed(document.path):
        return []
    latest = _latest_stretches(document.path, places)
    earlier, found = latest.copy(), []
    latest.clear()
    block = frontmatter.fences(document)
    start, least_end = 0, max(_STRETCH, block.body_start if block else 0)
    while start < len(text):
        cut = places.search(text, least_end)
        end = cut.end() if cut else len(text)
        written = text[start:end]
        stretch = earlier.get(written) or _Stretch("", BOM + written if written.startswith(BOM) else written)
        latest[stretch.text] = stretch
        closings = (re.compile(closer).search(text, end - 1) for closer in _blocks(stretch).unclosed)
        if closing := next(filter(None, closings), None):  # the cut lies in a block
            least_end = max(closing.end(), end + len(written) - 2 * _STRETCH)  # doubling keeps the tries few
        else:
            found.append((start, stretch))
            start, least_end = end, end + _STRETCH
    return found


@lru_cache(maxsize=16)
def _latest_stretches(path: str, places: Regex) -> dict[str, Document]:
    """Those of the version of a page that was cut last, by their text."""
    return {}


@listed_by_stretch
def hidden(document: Document) -> list[Span]:
    """The frontmatter, fenced blocks and HTML comments. One that is never closed hides nothing."""
    return _blocks(document).closed


def unclosed(document: Document) -> list[Span]:
    """The openers of fenced blocks and of comments that are never closed: the first of each sort."""
    first: dict[str, Span] = {}
    for start, stretch in stretches(document):
        for closer, opener in _blocks(stretch).unclosed.items():
            first.setdefault(closer, opener.shifted(start))
    return [opener for closer, opener in first.items() if closer != _INLINE_CLOSER]


def is_hidden(document: Document, offset: int) -> bool:
    return any(offset < span.end for span in hidden_at(document, offset))


def hidden_at(document: Document, offset: int) -> list[Span]:
    """What is `hidden` and covers `offset`: two, where one ends and the next starts."""
    parts = stretches(document)
    start, stretch = parts[bisect_right(parts, offset, 1, key=itemgetter(0)) - 1]
    spans = _blocks(stretch).closed
    index = bisect_right(spans, (offset - start, len(stretch.text)))
    return [span.shifted(start) for span in spans[max(index - 2, 0) : index] if offset - start <= span.end]


@per_document
def _blocks(document: Document) -> _Blocks:
    text = document.text
    block = frontmatter.fences(document)
    is_frontmatter = block and not block.flaw and not document[block.inside].lstrip().startswith("**")
    spans = [Span(0, block.body_start)] if block and is_frontmatter else []
    position = spans[0].end if spans else 0
    never_closed: dict[str, Span] = {}
    line, searched = Span(0, -1), 0  # no inline comment closes before `searched`
    for start in sorted(at for mark in ("```", "~~~", "<!--") for at in occurrences(text, mark)):
        if start < position:
            continue
        first_on_line = start > line.end
        line = document.line_span(start) if first_on_line else line
        if text[start] == "<":
            opener = Span(start, start + len("<!--"))
            is_text = text[start - 1 : start] == "\\" or in_code_span(document, start, line)
            closer = "" if is_text else _comment_closer(text, start, line)
        elif first_on_line and (fence := _FENCE.match(text, *line)):
            opener, closer = line, rf"\n[ \t]*{fence[1]}{fence[1][0]}*[ \t]*(?=\n|\Z)"
        else:
            continue
        position = opener.end
        if not closer or closer in never_closed or (closer == _INLINE_CLOSER and start < searched):
            continue
        closing = re.compile(closer).search(text, position)
        if not closing:
            never_closed[closer] = opener
        elif closing[0] == "\n\n":
            searched = closing.start()
        else:
            position = closing.end()
            spans.append(Span(opener.start, position))
    return _Blocks(spans, never_closed)


def occurrences(text: str, mark: str) -> Iterator[int]:
    """Where `mark` starts. A search for one character is many times quicker, so it goes first."""
    at = text.find(mark[0])
    while at >= 0 and (at := text.find(mark, at)) >= 0:
        yield at
        at += len(mark)


def in_code_span(document: Document, offset: int, line: Span) -> bool:
    """Whether `offset`, which lies in `line`, is between backticks."""
    known: dict[Span, list[int]] = document.parsed.setdefault(in_code_span, {})
    if line not in known:
        known[line] = [edge for found in CODE_SPAN.finditer(document.text, *line) for edge in found.span()]
    return bisect_right(known[line], offset) % 2 == 1


def _comment_closer(text: str, start: int, line: Span) -> str:
    """A comment that opens its line runs to `-->`; one inside a paragraph must close within it."""
    opens_line = start - line.start < 4 and not text[line.start : start].strip()
    return "-->" if opens_line else _INLINE_CLOSER


@per_document
def visible(document: Document) -> str:
    """The text with all that is `hidden` turned to spaces, so that offsets still hold."""
    pieces: list[str] = []
    done = 0
    for span in hidden(document):
        blank = "\n".join(" " * len(line) for line in document[span].split("\n"))
        pieces += document.text[done : span.start], blank
        done = span.end
    return "".join(pieces) + document.text[done:]


@per_document
def headings(document: Document) -> list[Heading]:
    found: list[Heading] = []
    next_start = [len(document.text)] * 7  # of the following heading, at each level or above
    for match in reversed(list(_HEADING.finditer("\n" + visible(document)))):
        level, title, start = len(match[1]), match[2].rstrip(), match.start()
        span = Span(start, match.start(2) - 1 + len(title))
        found.append(Heading(level, title, span, Span(start, next_start[level])))
        next_start[level:] = [start] * (7 - level)
    return found[::-1]


@united_by_stretch
def titles(document: Document) -> set[str]:
    """The text of each heading, underlined ones too: quicker to get than `headings`."""
    text = "\n" + visible(document)
    above = (text[text.rfind("\n", 0, found.start()) + 1 : found.start()] for found in _UNDERLINE.finditer(text))
    return {*(title for _, title in _HEADING.findall(text)), *filter(None, above)}


def section(document: Document, title: str) -> Heading | None:
    """The first heading that starts with `title`, in any letter case, and with or without its marks."""
    wanted = _unmarked(title)
    return next((h for h in headings(document) if _unmarked(plain(h.title)).startswith(wanted)), None)


def _unmarked(title: str) -> str:
    return " ".join(re.sub(r"[*_`]", "", title).lower().split())


@per_document
def tables(document: Document) -> list[Table]:
    found = []
    for match in _TABLE.finditer("\n" + visible(document)):
        header = _row(document, Span(*match.span(1)).shifted(-1))
        rows = [
            _row(document, Span(*line.span()).shifted(match.start(2) - 1)) for line in re.finditer(r"[^\n]+", match[2])
        ]
        columns = tuple(plain(document[cell]).lower() for cell in header.cells)
        found.append(Table(Span(match.start(), match.end() - 1), columns, tuple(rows)))
    return found


def table_under(document: Document, title: str) -> Table | None:
    heading = section(document, title)
    return next((t for t in tables(document) if heading and heading.section.covers(t.span.start)), None)


def _row(document: Document, line: Span) -> Row:
    start, end = document.trim(line)
    start += document.text.startswith("|", start)
    cells = []
    while start < end and (cell := _CELL.match(document.text, start, end)):
        cells.append(document.trim(Span(*cell.span())))
        start = cell.end() + 1
    return Row(line, tuple(cells))


def plain(text: str) -> str:
    """A cell or title without its emphasis, backticks or link. What stood between backticks stays as it is."""
    return INLINE_MARKUP.sub(
        lambda found: found["quoted"] or plain(found["label"] or found["stressed"] or ""), text
    ).strip()


def as_read(text: str) -> str:
    """Like `plain`, for text that was escaped to be rendered: the escapes go too."""

    def shown(found: re.Match[str]) -> str:
        return found["escaped"] or found["quoted"] or as_read(found["label"] or found["stressed"] or "")

    return re.sub(rf"\\(?P<escaped>[!-/:-@\[-`{{-~])|{INLINE_MARKUP.pattern}", shown, text)
