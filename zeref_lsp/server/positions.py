"""Positions in the encoding that the client chose. The core counts code points; pygls converts nothing."""

import re
from itertools import islice

from lsprotocol import types

from zeref_core.text import Document, Location, Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE_END = re.compile(r"\r\n?|\n")


class Positions:
    def __init__(self, encoding: str = "utf-16") -> None:
        self._codec, self._unit = _CODECS[encoding]

    def range(self, location: Location) -> types.Range:
        return types.Range(
            types.Position(location.line - 1, self._units(location.source[: location.column - 1])),
            types.Position(location.end_line - 1, self._units(location.end_source[: location.end_column - 1])),
        )

    def offset(self, document: Document, position: types.Position) -> int:
        line = document.lines[position.line] if position.line < len(document.lines) else ""
        return document.offset(position.line + 1, self._code_points(line, position.character) + 1)

    def span(self, document: Document, range_: types.Range) -> Span:
        return Span(self.offset(document, range_.start), self.offset(document, range_.end))

    def edited(self, text: str, range_: types.Range, new_text: str) -> str:
        """`text` after an editor's incremental change. Only CR and LF end a line, as LSP says."""
        return text[: self._raw_offset(text, range_.start)] + new_text + text[self._raw_offset(text, range_.end) :]

    def selected(self, text: str, range_: types.Range) -> str:
        return text[self._raw_offset(text, range_.start) : self._raw_offset(text, range_.end)]

    def _raw_offset(self, text: str, position: types.Position) -> int:
        start = 0
        if position.line:
            previous = next(islice(_LINE_END.finditer(text), position.line - 1, None), None)
            start = previous.end() if previous else len(text)
        end = _LINE_END.search(text, start)
        return start + self._code_points(text[start : end.start() if end else None], position.character)

    def _units(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self._codec, "replace")) // self._unit

    def _code_points(self, line: str, units: int) -> int:
        return len(line.encode(self._codec, "replace")[: units * self._unit].decode(self._codec, "ignore"))
