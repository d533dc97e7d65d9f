"""The entries of DECISIONS.md, CONFLICTS.md, RISKS.md and OPEN_QUESTIONS.md, in every shape Zeref OS writes."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from zeref_core import layout
from zeref_core.formats import dates, escape, markdown
from zeref_core.formats.dates import DASH_SET
from zeref_core.layout import Kind
from zeref_core.text import Document, Span, Splice, insertion, per_document

T = TypeVar("T")

ID_LETTERS = {Kind.CONFLICTS: "C", Kind.RISKS: "R", Kind.QUESTIONS: "Q"}
# A section with one of these fields is an entry, whatever its heading looks like.
_TELLING_FIELDS = {
    Kind.DECISIONS: {"decided"},
    Kind.CONFLICTS: {"side a", "side b"},
    Kind.RISKS: {"severity", "likelihood"},
    Kind.QUESTIONS: {"asked by", "blocks"},
}
ENTRY_KINDS = tuple(_TELLING_FIELDS)
GRADES = ("high", "medium", "low")
ENUMS: dict[Kind, dict[str, tuple[str, ...]]] = {
    Kind.DECISIONS: {"evidence": GRADES, "evidence grade": GRADES},
    Kind.CONFLICTS: {"status": ("open", "snoozed-until-done", "resolved")},
    Kind.RISKS: {"severity": GRADES, "likelihood": GRADES, "status": ("open", "mitigated", "accepted", "retired")},
    Kind.QUESTIONS: {},
}
_ALIASES = {"decision": "decided", "rationale": "why", "existing": "side a", "incoming": "side b"}
# These names make a field without bold, too. Any other line belongs to the value above it.
_KNOWN = (
    "decided|decision|why|rationale|evidence grade|evidence|provenance|supersedes|date|status|side a|side b"
    "|existing|incoming|title|summary|reason|detected by|earlier resolution|resolution|snooze reason|severity"
    "|likelihood|impact|mitigation|asked by|blocks|owner|notes"
)
KNOWN_NAMES = frozenset(_KNOWN.split("|"))
_FIELD = re.compile(
    rf"^ {{0,3}}(?:(?P<bullet>[-*+][ \t]+)?(?P<bold>\*\*|__|)(?P<known>{_KNOWN})"
    r"(?:[ \t]?[:：](?P=bold)|(?P=bold)[ \t]?[:：])"
    r"|\*\*(?P<other>[^*:\n]{1,60})(?::\*\*|\*\*:))",
    re.IGNORECASE | re.MULTILINE,
)
_BOUNDARY = re.compile(r"\n {0,3}(?:(#{1,6})[ \t\xa0]|(?:-{3,}|\*{3,}|_{3,})[ \t]*(?=\n|\Z))")
_SEPARATOR = rf"[\s{DASH_SET}:.|]*"
_HEADING = re.compile(
    r" {0,3}#+[\s*]*(?:\[superseded[^\]]*\]\s*)?"
    rf"(?:\[?(?P<id>[CRQ][{DASH_SET}]?\d{{1,9}}|(?:conflict|contradiction)_[0-9a-f]+)\b\]?{_SEPARATOR})?"
    rf"(?:[\[(]?(?P<date>{dates.PATTERN})(?:[T ]\d\d:\d\d[\d:]*Z?)?[\])]?\**[\s{DASH_SET}:|]*)?",
    re.IGNORECASE,
)
_MARK = r"(?<![\\`])\[superseded\b[^\]\n]{0,80}\]"
_SUPERSEDED = re.compile(_MARK, re.IGNORECASE)
_SUPERSEDED_IN_BODY = re.compile(rf"(?:^|:)[\s>*_-]{{0,9}}{_MARK}|{_MARK}[ \t*_]*$", re.IGNORECASE | re.MULTILINE)
_WORD = re.compile(r"[^\W_]+(?:[-‐‑_][^\W_]+)*")


class Field(NamedTuple):
    name: str  # in lower case, and in our words: `Rationale` is "why"
    value: str
    label: Span
    span: Span  # of the value

    @property
    def word(self) -> Span:
        """The first word of the value, from which an enum is read."""
        found = _WORD.search(self.value)
        return Span(*found.span()).shifted(self.span.start) if found else self.span


class _Shape(NamedTuple):
    """An entry's text, parsed, with spans relative to its start."""

    id: str
    id_span: Span
    title: str
    day: date | None
    date_span: Span | None
    heading_end: int
    end: int
    fields: tuple[Field, ...]
    values: Mapping[str, str]
    superseded: bool
    bulleted: bool
    is_entry: bool
    derived: dict[object, Any]  # see `per_entry`


class Entry(NamedTuple):
    start: int
    text: str
    shape: _Shape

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
        return hashlib.sha256(self.text[: self.shape.end].encode()).hexdigest()[:16]

    def value(self, name: str) -> str:
        return self.shape.values.get(name, "")

    def enum(self, name: str) -> str:
        """The first word of a field, in lower case."""
        found = _WORD.search(self.value(name))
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
        return insertion(self.span.end, f"\n{label} {escape.inline(value)}")

    def extending(self, name: str, value: str) -> Splice:
        """A splice that puts `value` after whatever the field already says."""
        field = self.field(name.lower())
        if field is None:
            return self.adding(name, value)
        gap = "\n" if field.value.endswith(("```", "~~~")) else " — " if field.value else " "
        return insertion(field.span.end, gap + escape.inline(value))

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


@per_document
def parse(document: Document) -> list[Entry]:
    """The entries of a page, in order. Other kinds of file have none."""
    kind = layout.kind_of(document.path)
    return parse_as(document, kind) if kind in _TELLING_FIELDS else []


def parse_as(document: Document, kind: Kind) -> list[Entry]:
    """The entries of a copy of a page, kept under some other path."""
    text, visible = document.text, markdown.visible(document)
    found: list[Entry] = []
    open_level = 0  # of the entry that a deeper heading would still belong to
    for level, start, end in _segments(visible):
        written = text[start:end]
        shape = _shape(kind, written, visible[start:end])
        if not shape.is_entry and 0 < open_level < level:
            start = found.pop().start
            written = text[start:end]
            shape, level = _shape(kind, written, visible[start:end]), open_level
        if shape.is_entry:
            found.append(Entry(start, written, shape))
        open_level = level if shape.is_entry else 0
    return found


def _segments(visible: str) -> Iterator[tuple[int, int, int]]:
    """The stretches between headings and rules: heading level (0 after a rule), start and end."""
    level, start = 0, 0
    for boundary in _BOUNDARY.finditer("\n" + visible):
        yield level, _first_line(visible, start, boundary.start()) if not level else start, boundary.start()
        level, start = (len(boundary[1]), boundary.start()) if boundary[1] else (0, boundary.end() - 1)
    yield level, _first_line(visible, start, len(visible)) if not level else start, len(visible)


def _first_line(visible: str, start: int, end: int) -> int:
    return end - len(visible[start:end].lstrip())


@lru_cache(maxsize=2**14)
def _shape(kind: Kind, text: str, visible: str) -> _Shape:
    """Cached by text, so that typing in one entry does not parse all the others again."""
    first_line = visible.partition("\n")[0].rstrip()
    labels = _labels(visible)
    fields = tuple(_fields(text, labels))
    values = {field.name: field.value for field in reversed(fields)}
    head = _HEADING.match(first_line)
    name = _id(kind, head["id"] or "") if head else ""
    if head:
        title = first_line[head.end() if name or not head["id"] else head.start("id") :]
        titled = bool(name or (head["date"] and kind is Kind.DECISIONS and (title or fields)))
    else:
        title, titled = values.get("decided", "").partition("\n")[0], False
    title = _SUPERSEDED.sub("", title).strip() or values.get("title") or values.get("summary", "")
    told = not _TELLING_FIELDS[kind].isdisjoint(values) and bool(head or (labels and labels[0].start() == 0))
    if "decided" in values:
        values["decided"] = _SUPERSEDED.sub("", values["decided"]).strip()
    date_field = next((field.span for field in fields if field.name == "date" and field.value), None)
    date_span = Span(*head.span("date")) if head and head["date"] else date_field
    return _Shape(
        id=name,
        id_span=Span(*head.span("id")) if head and name else Span(0, 0),
        title=title,
        day=dates.find(text[slice(*date_span)]) if date_span else None,
        date_span=date_span,
        heading_end=len(first_line),
        end=len(text.rstrip()),
        fields=fields,
        values=values,
        superseded="[superseded" in visible.lower()
        and bool(_SUPERSEDED.search(first_line) or _SUPERSEDED_IN_BODY.search(visible)),
        bulleted=bool(labels and labels[0]["bullet"] and not labels[0]["bold"]),
        is_entry=titled or told,
        derived={},
    )


def _labels(visible: str) -> list[re.Match[str]]:
    """Where an entry's fields are bold, a plain `Status:` inside a value is only text."""
    labels = list(_FIELD.finditer(visible))
    if labels and (labels[0]["bold"] or labels[0]["other"]):
        return [label for label in labels if label["bold"] or label["other"]]
    return labels


def _fields(text: str, labels: list[re.Match[str]]) -> Iterator[Field]:
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(text)], strict=False):
        name = (label["known"] or label["other"]).strip().lower()
        written = text[label.end() : end].rstrip()
        value = written.lstrip()
        stop = label.end() + len(written)
        yield Field(_ALIASES.get(name, name), value, Span(*label.span()), Span(stop - len(value), stop))


def _id(kind: Kind, written: str) -> str:
    name = canonical_id(written)
    return name if name[:1].upper() == ID_LETTERS.get(kind) else ""


def canonical_id(written: str) -> str:
    """`c-04` and `C4` are one id."""
    numbered = re.fullmatch(rf"([a-z])[{DASH_SET}]?(\d{{1,9}})", written.strip().lower())
    return f"{numbered[1].upper()}{int(numbered[2])}" if numbered else written.strip().lower()


def render(heading: str, fields: Mapping[str, str]) -> str:
    """A new entry in the 2.6.1 format. No text in it can forge another entry or field."""
    lines = [f"**{name}**: {escape.inline(value)}".rstrip() for name, value in fields.items()]
    return "\n".join([f"### {escape.inline(heading)}", *lines]) + "\n"
