import re
from collections.abc import Iterator

from zeref_core.base import layout
from zeref_core.base.findings import Finding, Fix, Related, Severity
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Span, Splice, difference
from zeref_core.formats import markdown, merge_markers
from zeref_core.formats.pages import entries, entry_shape
from zeref_core.formats.pages.entries import Entry
from zeref_core.formats.pages.entry_shape import Field
from zeref_core.lint.rules.base import file_rule, fix_in
from zeref_core.memory import pages
from zeref_core.project.snapshot import Snapshot

# The fields that hold one value. Any other, such as Snooze reason or Reviewed, may be a list.
_SINGLE = {
    Kind.DECISIONS: {"decided", "why", "evidence", "evidence grade", "provenance", "supersedes", "date"},
    Kind.CONFLICTS: {"status", "side a", "side b", "detected by", "resolution"},
    Kind.RISKS: {"severity", "likelihood", "impact", "mitigation", "status"},
    Kind.QUESTIONS: {"asked by", "blocks", "owner", "notes", "status"},
}
_CLAIMS = {"decided", "side a", "side b"}
_WHOLE_ENTRY = 3  # repeated fields. Fewer are two edits of one risk or question.
_CACHE = "### 2026-03-02 — Cache\n**Decided**: Pages are cached in Redis.\n{} Images are cached by the CDN.\n"


@file_rule(
    "field-repeated",
    Severity.ERROR,
    entries.ENTRY_KINDS,
    failing={layout.DECISIONS: _CACHE.format("⟦**Decided**:⟧")},
    passing={layout.DECISIONS: _CACHE.format("\n### 2026-03-02 — Images\n**Decided**:")},
)
def field_repeated(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """One entry with a field twice, as when a merge that keeps both sides leaves them one heading.

    Only the first value is read, so the other is lost to every count and check. Snooze reason and fields of your own
    may repeat, and so may a field under a subheading or in a nested list.

    A safe fix removes exact copies. Where two entries have run together, an unsafe fix parts them: each gets the
    heading and the fields that are given once, and the second gets the next free id. Two values for the Status of
    one entry are for a person to choose between.
    """
    kind = document.kind
    free_ids = None
    for entry, repeated in entries.page(document).having(_repeated):
        if free_ids is None and kind in entry_shape.ID_LETTERS:
            free_ids = pages.new_ids(snapshot, kind.path)
        first, second, *_ = min(repeated.values(), key=lambda fields: fields[1].label)
        differing = {name for name, fields in repeated.items() if len({field.value for field in fields}) > 1}
        fix, advice = None, "Keep one."
        if not differing:
            fix = _removing_copies(document, entry, repeated)
        elif differing & _CLAIMS or (kind in (Kind.RISKS, Kind.QUESTIONS) and len(repeated) >= _WHOLE_ENTRY):
            fix = _parting(document, entry, repeated, free_ids)
            advice = "If a merge joined two entries, give each its own heading."
        names = ", ".join(name.title() if name.startswith("side") else name.capitalize() for name in repeated)
        yield Finding(
            document.locate(document.trim(second.label.shifted(entry.start))),
            f"This entry repeats {names}, and only the first value is read. {advice}",
            fix,
            (Related(document.locate(document.trim(first.label.shifted(entry.start))), "The first one."),),
        )


@entries.per_entry
def _repeated(entry: Entry, kind: Kind) -> dict[str, list[Field]]:
    """Each single field that is given more than once. Spans count from the entry's start."""
    if len(entry.shape.fields) == len(entry.shape.values) or merge_markers.first_marker(entry.text):
        return {}
    by_name: dict[str, list[Field]] = {}
    for field in _own_fields(entry):
        by_name.setdefault(field.name, []).append(field)
    return {name: fields for name, fields in by_name.items() if len(fields) > 1 and name in _SINGLE[kind]}


def _own_fields(entry: Entry) -> list[Field]:
    """The fields that are not under a subheading, or in a list that belongs to another field."""

    def depth(field: Field) -> tuple[bool, bool]:
        label = entry.text[slice(*field.label)]
        return label.startswith("  "), bool(re.match(r" *[-*+][ \t]", label))

    fields = entry.shape.fields
    below = (heading.span.start for heading in markdown.headings(Document("", entry.text)))
    end = next((start for start in below if start > fields[0].label.start), len(entry.text))
    return [field for field in fields if field.label.start < end and depth(field) == depth(fields[0])]


def _removing_copies(document: Document, entry: Entry, repeated: dict[str, list[Field]]) -> Fix:
    copies = (field for fields in repeated.values() for field in fields[1:])
    lines = (Span(field.label.start - 1, field.span.end).shifted(entry.start) for field in copies)
    return fix_in(document, "Remove the copies", *(Splice(line, "") for line in lines), safe=True)


def _parting(
    document: Document, entry: Entry, repeated: dict[str, list[Field]], free_ids: Iterator[str] | None
) -> Fix | None:
    """Git writes once the lines that both sides share, wherever they stand, so each entry gets a copy of those."""
    if "_" in entry.id:  # a later release's id is a digest, which we cannot make
        return None
    fields = _own_fields(entry)
    starts = [field.label.start for field in fields]
    written: dict[str, list[str]] = {}
    for field, end in zip(fields, [*starts[1:], entry.shape.end], strict=True):
        written.setdefault(field.name, []).append(entry.text[field.label.start : end].rstrip())
    count = max(map(len, repeated.values()))
    parts = []
    for number in range(count):
        lines = []
        for name, texts in written.items():
            is_divided = name in repeated or len(texts) == count
            lines += [texts[min(number, len(texts) - 1)]] if is_divided else texts
        opening = _opening(entry, free_ids) if number else entry.text[: starts[0]]
        parts.append(opening + "\n".join(lines))
    span, text = difference(entry.text[: entry.shape.end], "\n\n".join(parts))
    return fix_in(document, "Give each entry its own heading", Splice(span.shifted(entry.start), text), safe=False)


def _opening(entry: Entry, free_ids: Iterator[str] | None) -> str:
    """The entry's heading for another entry: with a new id, and with no mark, which was meant for the first."""
    heading = entry.text[: entry.shape.heading_end]
    if not heading.lstrip().startswith("#"):
        return "---\n"
    if entry.id and free_ids:
        start, end = entry.shape.id_span
        heading = heading[:start] + next(free_ids) + heading[end:]
    return re.sub(r"(?i) ?(?<!\\)\[superseded[^\]]*\]", "", heading) + "\n"
