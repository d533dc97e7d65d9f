"""The entries of DECISIONS.md, CONFLICTS.md, RISKS.md and OPEN_QUESTIONS.md."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import lru_cache
from itertools import compress, count, pairwise
from typing import Any, NamedTuple, TypeVar

from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Span, Splice, insertion, per_document
from zeref_core.formats import escape, markdown
from zeref_core.formats.pages import entry_shape, field_values
from zeref_core.formats.pages.entry_shape import TELLING_FIELDS, WORD, Field, Shape

T = TypeVar("T")

ENTRY_KINDS = tuple(TELLING_FIELDS)
GRADES = ("high", "medium", "low")
ENUMS: dict[Kind, dict[str, tuple[str, ...]]] = {
    Kind.DECISIONS: {"evidence": GRADES, "evidence grade": GRADES},
    Kind.CONFLICTS: {"status": ("open", "snoozed-until-done", "resolved")},
    Kind.RISKS: {"severity": GRADES, "likelihood": GRADES, "status": ("open", "mitigated", "accepted", "retired")},
    Kind.QUESTIONS: {},
}
_STRETCH = 2**13  # characters, at least
_BOUNDARY = re.compile(r"\n {0,3}(?:(#{1,6})[ \t\xa0]|(?:-{3,}|\*{3,}|_{3,})[ \t]*(?=\n|\Z))")


class Entry(NamedTuple):
    start: int
    text: str
    shape: Shape

    @property
    def id(self) -> str:
        """`C4`, `R1` or `conflict_ab12`. A decision has none."""
        return self.shape.id

    @property
    def id_span(self) -> Span:
        return self.shape.id_span.shifted(self.start)

    @property
    def title(self) -> str:
        return self.shape.title

    @property
    def day(self) -> date | None:
        return self.shape.day

    @property
    def date_span(self) -> Span | None:
        """Where the date is written. With a span and no `day`, it is impossible or ambiguous."""
        return self.shape.date_span and self.shape.date_span.shifted(self.start)

    @property
    def superseded(self) -> bool:
        return self.shape.superseded

    @property
    def is_block(self) -> bool:
        """Whether it is a block of the `zeref` command line: it has no heading, and its Evidence is a source."""
        return "evidence grade" in self.shape.values or not self.text.lstrip().startswith("#")

    @property
    def heading(self) -> Span:
        """The first line, which for a block of the `zeref` command line is its Decision field."""
        return Span(self.start, self.start + self.shape.heading_end)

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + self.shape.end)

    @property
    def digest(self) -> str:
        """Changes when the entry does, so that an action offered on older text can be refused."""
        return self.shape.digest

    def value(self, name: str) -> str:
        return self.shape.values.get(name, "")

    def enum(self, name: str) -> str:
        """The first word of a field, in lower case."""
        found = WORD.search(self.value(name))
        return found[0].lower() if found else ""

    def fields(self, name: str | None = None) -> list[Field]:
        return [
            field._replace(label=field.label.shifted(self.start), span=field.span.shifted(self.start))
            for field in self.shape.fields
            if name in (None, field.name)
        ]

    def field(self, name: str) -> Field | None:
        return next(iter(self.fields(name)), None)

    def adding(self, name: str, value: str) -> Splice:
        """A splice that adds a field at the end, in the entry's own style."""
        label = f"- {name.lower()}:" if self.shape.bulleted else f"**{name}**:"
        return insertion(self.span.end, f"\n{label}{field_values.written(value)}")

    def extending(self, name: str, value: str) -> Splice:
        """A splice that puts `value` after whatever the field already says."""
        field = self.field(name.lower())
        if field is None:
            return self.adding(name, value)
        if field.value.endswith(("```", "~~~")):
            return insertion(field.span.end, f"\n—{field_values.written(value)}")
        return insertion(field.span.end, (" —" if field.value else "") + field_values.written(value))

    def setting(self, name: str, word: str) -> Splice:
        """A splice that changes an enum field's first word, and keeps any remark after it."""
        field = self.field(name.lower())
        return Splice(field.word, word) if field and field.value else self.extending(name, word)


def per_entry(function: Callable[[Entry, Kind], T]) -> Callable[[Entry, Kind], T]:
    """Run a function once for each entry's text, through all edits elsewhere. It sees the entry at offset 0."""

    def cached(entry: Entry, kind: Kind) -> T:
        derived = entry.shape.derived
        if function not in derived:
            derived[function] = function(Entry(0, entry.text, entry.shape), kind)
        result: T = derived[function]
        return result

    return cached


class _Stretch(NamedTuple):
    entries: list[Entry]  # at their offsets in it
    derived: dict[object, list[Any]]  # see `Page.each`


class Page:
    """A page's entries by their number. A keystroke in a long log then handles only those that it needs."""

    def __init__(self, document: Document, kind: Kind) -> None:
        self._kind = kind
        self._stretches: list[tuple[int, _Stretch]] = []  # with their offsets
        self._numbers = [0]  # of the first entry of each
        text, visible = (document.text, markdown.visible(document)) if kind in TELLING_FIELDS else ("", "")
        start = 0
        while start < len(text):
            end = _next_cut(kind, text, visible, start + _STRETCH)
            written = text[start:end]  # as one object twice, it is hashed once
            stretch = _parse_stretch(
                kind, written, written if visible.startswith(written, start) else visible[start:end]
            )
            self._stretches.append((start, stretch))
            self._numbers.append(self._numbers[-1] + len(stretch.entries))
            start = end

    def __len__(self) -> int:
        return self._numbers[-1]

    def __getitem__(self, number: int) -> Entry:
        index = bisect_right(self._numbers, number) - 1
        start, stretch = self._stretches[index]
        offset, text, shape = stretch.entries[number - self._numbers[index]]
        return Entry(start + offset, text, shape)

    def __iter__(self) -> Iterator[Entry]:
        for start, stretch in self._stretches:
            for offset, text, shape in stretch.entries:
                yield Entry(start + offset, text, shape)

    def number_at(self, offset: int) -> int:
        """Of the last entry that starts there or above; -1 above them all."""
        return bisect_right(range(len(self)), offset, key=lambda number: self[number].start) - 1

    def each(self, function: Callable[[Entry, Kind], T]) -> list[T]:
        """What a function gives for each entry. It is run once for a stretch, so an entry's place must not matter."""
        found: list[T] = []
        for _, stretch in self._stretches:
            if function not in stretch.derived:
                stretch.derived[function] = [function(entry, self._kind) for entry in stretch.entries]
            found += stretch.derived[function]
        return found

    def having(self, function: Callable[[Entry, Kind], T | None]) -> Iterator[tuple[Entry, T]]:
        """The entries for which `each` has anything, and what that is."""
        found = self.each(function)
        return zip(map(self.__getitem__, compress(count(), found)), filter(None, found), strict=True)


@per_document
def page(document: Document) -> Page:
    """Other kinds of file have no entries."""
    return Page(document, document.kind)


@per_document
def parse(document: Document) -> list[Entry]:
    """The entries of a page, in order."""
    return [*page(document)]


def parse_as(document: Document, kind: Kind) -> list[Entry]:
    """The entries of a copy of a page, kept under some other path."""
    return [*Page(document, kind)]


def _next_cut(kind: Kind, text: str, visible: str, position: int) -> int:
    """The next rule or heading of an entry, or else the end. Nothing above changes how the rest is read."""
    boundaries = _BOUNDARY.finditer(visible, position)
    for boundary, following in pairwise(boundaries):
        start, end = boundary.start() + 1, following.start() + 1
        if not boundary[1] or entry_shape.parse(kind, text[start:end], visible[start:end]).is_entry:
            return start
    return len(text)


@lru_cache(maxsize=2**9)  # so that typing in a long log reads only one stretch again
def _parse_stretch(kind: Kind, text: str, visible: str) -> _Stretch:
    found: list[Entry] = []
    open_level = 0  # of the entry that a deeper heading would still belong to
    for level, start, end in _segments(visible):
        written = text[start:end]
        shape = entry_shape.parse(kind, written, visible[start:end])
        if not shape.is_entry and 0 < open_level < level:
            start = found.pop().start
            written = text[start:end]
            shape, level = entry_shape.parse(kind, written, visible[start:end]), open_level
        if shape.is_entry:
            found.append(Entry(start, written, shape))
        open_level = level if shape.is_entry else 0
    return _Stretch(found, {})


def _segments(visible: str) -> Iterator[tuple[int, int, int]]:
    """The stretches between headings and rules: heading level (0 after a rule), start and end."""
    level, start = 0, 0
    for boundary in _BOUNDARY.finditer("\n" + visible):
        yield level, _first_line(visible, start, boundary.start()) if not level else start, boundary.start()
        level, start = (len(boundary[1]), boundary.start()) if boundary[1] else (0, boundary.end() - 1)
    yield level, _first_line(visible, start, len(visible)) if not level else start, len(visible)


def _first_line(visible: str, start: int, end: int) -> int:
    return end - len(visible[start:end].lstrip())


def parse_one(text: str, kind: Kind) -> Entry:
    """What `render` gave, as an entry."""
    return Entry(0, text, entry_shape.parse(kind, text, markdown.visible(Document("", text))))


def render(heading: str, fields: Mapping[str, str], superseded: bool = False) -> str:
    """A new entry in the 2.6.1 format. No text in it can forge another entry or field."""
    lines = [f"**{name}**:{field_values.written(value)}" for name, value in fields.items()]
    return "\n".join([f"### {escape.inline(heading)}{' [SUPERSEDED]' if superseded else ''}", *lines]) + "\n"
