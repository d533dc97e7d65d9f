"""Documents, spans and splices.

Parsers see `Document.text`: no BOM, and every line ending as a line feed. Only this module
knows how the file was really saved, and it keeps that when it applies a splice.
"""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, wraps
from itertools import accumulate, count
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from zeref_core.base import kinds
from zeref_core.base.errors import Unreadable
from zeref_core.base.kinds import Kind

P = ParamSpec("P")
T = TypeVar("T")

BOM = "\ufeff"
_STEP = 2**11  # characters


class Span(NamedTuple):
    """A half-open range of code points in `Document.text`."""

    start: int
    end: int

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def covers(self, offset: int) -> bool:
        return self.start <= offset <= self.end

    def without(self, parts: Iterable["Span"]) -> list["Span"]:
        """What lies before, between and after these parts of it, which are in order and do not overlap."""
        edges = [self.start, *(edge for part in parts for edge in part), self.end]
        return list(map(Span, edges[::2], edges[1::2]))


class Splice(NamedTuple):
    """Put `text` in place of `span`."""

    span: Span
    text: str


def insertion(offset: int, text: str) -> Splice:
    return Splice(Span(offset, offset), text)


def difference(old: str, new: str) -> Splice:
    """One splice that turns `old` into `new`, leaving their common start and end alone."""
    start = _shared_start(old, new)
    kept = _shared_start(old[start:][::-1], new[start:][::-1])
    return Splice(Span(start, len(old) - kept), new[start : len(new) - kept])


def _shared_start(a: str, b: str) -> int:
    return bisect_left(range(min(len(a), len(b))), True, key=lambda end: a[: end + 1] != b[: end + 1])


class Location(NamedTuple):
    """A span that outlives its document. Lines and columns count from 1, in code points."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    source: str  # the whole of the first line, unmasked
    end_source: str


def file_start(path: str, line: int = 1) -> Location:
    """A location in a file whose text is missing or cannot be read."""
    return Location(path, line, 1, line, 1, "", "")


class LineIndex:
    """Lines by offset and by number, counted from 0. Counting line feeds is far quicker than listing the lines."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lines_before = [0, *accumulate(text.count("\n", at, at + _STEP) for at in range(0, len(text), _STEP))]

    def number_at(self, offset: int) -> int:
        return self._lines_before[offset // _STEP] + self._text.count("\n", offset - offset % _STEP, offset)

    def span_of(self, number: int) -> Span:
        """Without its line feed. Past the last line, the end of the text."""
        if number > self._lines_before[-1]:
            return Span(len(self._text), len(self._text))
        step = max(bisect_left(self._lines_before, number) - 1, 0)
        near = self._text[step * _STEP : (step + 1) * _STEP]
        start = step * _STEP + len(near) - len(near.split("\n", number - self._lines_before[step])[-1])
        end = self._text.find("\n", start)
        return Span(start, len(self._text) if end < 0 else end)


class Document:
    """The text of one file, or of one part of a streamed file that begins at `first_line`."""

    def __init__(self, path: str, raw: str, first_line: int = 1) -> None:
        self.path = path
        self.raw = raw
        self.first_line = first_line
        text = raw.removeprefix(BOM)
        self.text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
        self.parsed: dict[object, Any] = {}
        self._located_lines: dict[int, tuple[int, str]] = {}  # so that the findings on a long line share its text

    @classmethod
    def decode(cls, path: str, data: bytes, first_line: int = 1) -> "Document":
        try:
            return cls(path, data.decode(), first_line)
        except UnicodeDecodeError as error:
            line = first_line + data.count(b"\n", 0, error.start)
            raise Unreadable(path, "it is not UTF-8; save it as UTF-8", line) from None

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    @cached_property
    def kind(self) -> Kind:
        """By its path, unless the snapshot that read it knows better."""
        return kinds.of_path(self.path) or Kind.OTHER

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_index(self) -> LineIndex:
        return LineIndex(self.text)

    def line_span(self, offset: int) -> Span:
        """The line that holds `offset`, without its line feed."""
        end = self.text.find("\n", offset)
        return Span(self.text.rfind("\n", 0, offset) + 1, len(self.text) if end < 0 else end)

    def lines_with(self, marks: Iterable[str], reading: str | None = None) -> list[Span]:
        """In order, the lines that hold any of these: in the text, or in a `reading` of it with the same offsets."""
        text, lines = reading or self.text, set()
        for mark in marks:
            at = text.find(mark)
            while at >= 0:
                lines.add(line := self.line_span(at))
                at = text.find(mark, line.end)
        return sorted(lines)

    def trim(self, span: Span) -> Span:
        """`span` without white space at its edges. A blank span shrinks to its start."""
        text = self[span].rstrip()
        return Span(span.start + len(text) - len(text.lstrip()), span.start + len(text))

    def locate(self, span: Span) -> Location:
        line, column, source = self._position(span.start)
        end_line, end_column, end_source = self._position(span.end)
        return Location(self.path, line, column, end_line, end_column, source, end_source)

    def _position(self, offset: int) -> tuple[int, int, str]:
        """The line, the column and the line's text."""
        index = self._line_index.number_at(min(offset, len(self.text)))
        if index not in self._located_lines:
            line = self.line_span(offset)
            self._located_lines[index] = line.start, self[line]
        start, source = self._located_lines[index]
        return index + self.first_line, offset - start + 1, source

    def offset(self, line: int, column: int) -> int:
        """The offset of a line and column, clamped to the line and to the text."""
        start, end = self._line_index.span_of(line - self.first_line)
        return min(start + column - 1, end)

    def span(self, location: Location) -> Span:
        return Span(self.offset(location.line, location.column), self.offset(location.end_line, location.end_column))

    @cached_property
    def newline(self) -> str:
        """The ending of the first line, which new lines copy."""
        first = re.search(r"\r\n?|\n", self.raw)
        return first[0] if first else "\n"

    def spliced(self, splices: Iterable[Splice]) -> "Document":
        """This document after splices that do not overlap. All other bytes stay as they were."""
        bom = int(self.raw.startswith(BOM))
        pairs = [found.start() - bom - count for count, found in enumerate(re.finditer("\r\n", self.raw))]
        pieces: list[str] = []
        done = 0
        for span, text in sorted(splices, key=lambda splice: splice.span):
            start, end = (offset + bom + bisect_left(pairs, offset) for offset in span)
            if start < done:
                raise ValueError(f"splices overlap in {self.path}")
            pieces += self.raw[done:start], text.replace("\n", self.newline)
            done = end
        return Document(self.path, "".join(pieces) + self.raw[done:], self.first_line)


def is_unedited(buffer: bytes, saved: bytes) -> bool:
    """Editors drop the BOM, and may change line endings or add a last one. None of that is an edit."""
    ours, theirs = (data.removeprefix(BOM.encode()) for data in (buffer, saved))
    if b"\r" in ours or b"\r" in theirs:
        if ours.translate(None, b"\r\n") != theirs.translate(None, b"\r\n"):  # three times as quick as what follows
            return False
        ours, theirs = (data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") for data in (ours, theirs))
    return theirs in (ours, ours.removesuffix(b"\n"))


def per_document(parse: Callable[Concatenate[Document, P], T]) -> Callable[Concatenate[Document, P], T]:
    """Run a parser once for each document, and each set of hashable, positional arguments."""

    @wraps(parse)
    def cached(document: Document, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        key = (parse, arguments) if arguments else parse
        if key not in document.parsed:
            document.parsed[key] = parse(document, *arguments, **keywords)
        result: T = document.parsed[key]
        return result

    return cached


def latest_per_document(parse: Callable[Concatenate[Document, P], T]) -> Callable[Concatenate[Document, P], T]:
    """`per_document`, for arguments that may change again and again: only the last result is kept."""

    @wraps(parse)
    def cached(document: Document, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        latest: tuple[object, T] | None = document.parsed.get(parse)
        if latest is None or latest[0] != arguments:
            latest = document.parsed[parse] = arguments, parse(document, *arguments, **keywords)
        return latest[1]

    return cached


def gap_after(text: str) -> str:
    """The line feeds that leave one blank line after `text`. Empty text needs none."""
    return "\n" * (2 - (len(text) - len(text.rstrip("\n")))) if text else ""


def shorten(text: str, width: int = 60) -> str:
    """`text` on one line, cut between words: half of a secret would slip past the privacy filter."""
    line = " ".join(text.split())
    return line if len(line) <= width else line[: max(line.rfind(" ", 0, width), 0)] + "…"


def numbered(name: str, ending: str = "") -> Iterator[str]:
    """`name`, then `name-2` and so on, each with the ending: for finding one that is free."""
    yield name + ending
    yield from (f"{name}-{number}{ending}" for number in count(2))


def encodable(text: str) -> str:
    """`text` with a question mark for each lone surrogate, which a file name or JSON can hold and UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def sha256(text: str) -> str:
    """The digest of `encodable(text)`, in hexadecimal."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
