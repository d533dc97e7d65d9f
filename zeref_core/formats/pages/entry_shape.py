"""The grammar of one entry: its heading, its fields and its marks, in every shape that Zeref OS writes."""

import re
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from zeref_core.base import dates
from zeref_core.base.dates import DASH_SET
from zeref_core.base.kinds import Kind
from zeref_core.base.regex import Regex
from zeref_core.base.text import Span, sha256

ID_LETTERS = {Kind.CONFLICTS: "C", Kind.RISKS: "R", Kind.QUESTIONS: "Q"}
# A section with one of these fields is an entry, whatever its heading looks like.
TELLING_FIELDS = {
    Kind.DECISIONS: {"decided"},
    Kind.CONFLICTS: {"side a", "side b"},
    Kind.RISKS: {"severity", "likelihood"},
    Kind.QUESTIONS: {"asked by", "blocks"},
}
# These names make a field without bold, too. Any other line belongs to the value above it.
KNOWN_NAMES = frozenset(
    "decided|decision|why|rationale|evidence grade|evidence|provenance|supersedes|date|status|side a|side b"  # noqa: SIM905
    "|existing|incoming|title|summary|reason|detected by|earlier resolution|resolution|snooze reason|severity"
    "|likelihood|impact|mitigation|asked by|blocks|owner|notes|answer|answered|earlier answer|retired".split("|")
)
WORD = Regex(r"[^\W_]+(?:[-‐‑_][^\W_]+)*")

_ALIASES = {"decision": "decided", "rationale": "why", "existing": "side a", "incoming": "side b"}
_LABEL = Regex(
    r"\n {0,3}(?P<bullet>[-*+][ \t]+)?(?P<bold>\*\*|__|)(?P<name>(?:[^*_:：\n]|_(?!_)){1,60}+)"
    r"(?:[:：](?P=bold)|(?P=bold)[ \t]?[:：])"
)
_HEADING = Regex(
    r"(?i) {0,3}#+[\s*]*(?:\[superseded[^\]]*\]\s*)?"
    rf"(?:\[?(?P<id>[CRQ][{DASH_SET}]?\d{{1,9}}|(?:conflict|contradiction)_[0-9a-f]+)\b\]?[\s{DASH_SET}:.|]*)?"
    rf"(?:[\[(]?(?P<date>{dates.PATTERN})(?:[T ]\d\d:\d\d[\d:]*Z?)?[\])]?\**\s*[{DASH_SET}:|]*\s*)?"
)
# These are compiled on first use, since most pages need neither.
_MARK = r"(?<![\\`])\[(?i:superseded)\b[^\]\n]{0,80}\]"
_MARK_IN_BODY = rf"(?m)(?:^|:)[\s>*_-]{{0,9}}{_MARK}|{_MARK}[ \t*_]*$"


class Field(NamedTuple):
    name: str  # in lower case, and in our words: `Rationale` is "why"
    value: str
    label: Span
    span: Span  # of the value

    @property
    def word(self) -> Span:
        """The first word of the value, from which an enum is read."""
        found = WORD.search(self.value)
        return Span(*found.span()).shifted(self.span.start) if found else self.span


class Shape:
    """One stretch of a page, parsed. Spans are relative to its start. `visible` is `text` less what is hidden."""

    def __init__(self, kind: Kind, text: str, visible: str) -> None:
        self._text = text
        self.end = _own_length(text)
        self._labels, self.bulleted = _labels(visible[: self.end])
        self.values = {name: text[start:end].strip() for name, _, start, end in reversed(self._labels)}
        self.derived: dict[object, Any] = {}  # see `entries.per_entry`

        first_line = visible.partition("\n")[0].rstrip()
        self.heading_end = len(first_line)
        head = _HEADING.match(first_line)
        self.id = canonical_id(head["id"]) if head and head["id"] else ""
        if self.id[:1].upper() != ID_LETTERS.get(kind):
            self.id = ""
        self.id_span = Span(*head.span("id")) if head and self.id else Span(0, 0)
        self.date_span = Span(*head.span("date")) if head and head["date"] else self._date_field()
        self.day = dates.find(text[slice(*self.date_span)]) if self.date_span else None

        told = not TELLING_FIELDS[kind].isdisjoint(self.values)
        if head:
            title = first_line[head.end() if self.id or not head["id"] else head.start("id") :]
            dated = kind is Kind.DECISIONS and head["date"] and (title or self._labels)
            self.is_entry = bool(told or self.id or dated)
        else:
            title = self.values.get("decided", "").partition("\n")[0]
            self.is_entry = told and self._labels[0][1] == 0
        self.superseded = False
        if "[" in visible and "[superseded" in visible.lower():
            self.superseded = bool(re.search(_MARK, first_line) or re.search(_MARK_IN_BODY, visible))
            title = re.sub(_MARK, "", title)
            if "decided" in self.values:
                self.values["decided"] = re.sub(_MARK, "", self.values["decided"]).strip()
        self.title = title.strip() or self.values.get("title") or self.values.get("summary", "")

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        found = []
        for name, label_start, start, end in self._labels:
            written = self._text[start:end].rstrip()
            value, stop = written.lstrip(), start + len(written)
            found.append(Field(name, value, Span(label_start, start), Span(stop - len(value), stop)))
        return tuple(found)

    @cached_property
    def digest(self) -> str:
        return sha256(self._text[: self.end])[:16]

    def _date_field(self) -> Span | None:
        return next(field.span for field in self.fields if field.name == "date") if self.values.get("date") else None


# Cached by text, so that typing in one entry does not parse all the others again.
parse = lru_cache(maxsize=2**14)(Shape)


def canonical_id(written: str) -> str:
    """`c-04` and `C4` are one id."""
    numbered = re.fullmatch(rf"([a-z])[{DASH_SET}]?(\d{{1,9}})", written.strip().lower())
    return f"{numbered[1].upper()}{int(numbered[2])}" if numbered else written.strip().lower()


def id_order(name: str) -> tuple[int, str]:
    """Sorts C9 before C10."""
    return len(name), name


def _own_length(text: str) -> int:
    """An ignore comment on the last line is about the next entry's heading, and must stay above that."""
    above, _, last_line = text.removesuffix("\n").rpartition("\n")
    is_for_the_next = above and last_line.lstrip().startswith("<!--") and "zeref-ignore" in last_line
    return len((above if is_for_the_next else text).rstrip())


def _labels(visible: str) -> tuple[list[tuple[str, int, int, int]], bool]:
    """Each field's name, where its label starts, and where its value starts and ends; and whether they are bullets."""
    labels: list[tuple[str, int, int]] = []
    in_bold = bulleted = False
    for found in _LABEL.finditer("\n" + visible):
        bullet, bold, name = found.groups()
        name = " ".join(name.lower().split())
        # Where an entry's fields are bold, a plain `Status:` inside a value is only text.
        if (name in KNOWN_NAMES and (bold or not in_bold)) or (bold == "**" and not bullet):
            if not labels:
                in_bold, bulleted = bool(bold), bool(bullet and not bold)
            labels.append((_ALIASES.get(name, name), found.start(), found.end() - 1))
    ends = [*(start for _, start, _ in labels[1:]), len(visible)]
    return [(*label, end) for label, end in zip(labels, ends, strict=False)], bulleted
