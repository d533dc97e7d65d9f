"""Taking in entries that were written somewhere else: in a bundle, a child project or a folder of records."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.formats import entries
from zeref_core.formats.entries import Entry
from zeref_core.layout import Kind
from zeref_core.memory import conflicts, decisions, intake, pages, pairs
from zeref_core.memory.decisions import Decision
from zeref_core.text import Document, shorten

# What can become of a thing that arrives, in the order of a report.
ADDED, INACTIVE, RETIRED, HALTED, COPIED, ARCHIVED, KNOWN, SKIPPED = FATES = (
    "added",
    "inactive",
    "retired",
    "halted",
    "copied",
    "archived",
    "known",
    "skipped",
)

PAGES = (layout.DECISIONS, layout.RISKS, layout.QUESTIONS, layout.CONFLICTS, layout.DISMISSED)
_DECISION_FIELDS = ("Decided", "Why", "Provenance", "Supersedes")


class Arrival(NamedTuple):
    fate: str
    name: str
    detail: str = ""


def as_data(arrivals: Iterable[Arrival]) -> dict[str, list[dict[str, Any]]]:
    data: dict[str, list[dict[str, Any]]] = {fate: [] for fate in FATES}
    for fate, name, detail in arrivals:
        data[fate].append({"name": name, "detail": detail})
    return data


def take_decisions(change: Change, batch: Sequence[Decision], detected_by: str) -> list[Arrival]:
    """Oldest first. Only a decision that conflicts halts."""
    found = []
    for decision, result in zip(batch, intake.submit_decisions(change, batch, detected_by), strict=True):
        title = change.filtered(decision.title)
        if result.status == "written":
            claim = shorten(change.filtered(decision.decided).removeprefix(f"{title}: "), 90)
            found.append(
                Arrival(INACTIVE, title)
                if decision.inactive
                else Arrival(ADDED, title, "" if claim == title else claim)
            )
        elif result.status == "queued":
            found.append(Arrival(HALTED, title, f"{result.conflict}: {result.reason}"))
        else:
            found.append(Arrival(KNOWN, title, result.conflict))
    return found


def take_pages(change: Change, texts: Mapping[str, str], source: str) -> list[Arrival]:
    """Take in the entries of copies of the pages that `PAGES` names, by path."""

    def of(path: str) -> list[Entry]:
        document = Document(path, change.filtered(texts.get(path, "")))
        return entries.parse_as(document, Kind.CONFLICTS) if path == layout.DISMISSED else entries.parse(document)

    batch = [_decision(entry, source) for entry in reversed(of(layout.DECISIONS))]
    queue = _by_id(of(layout.CONFLICTS))
    rulings = [*of(layout.DISMISSED), *(entry for entry in queue if conflicts.status(entry) == "resolved")]
    found = list(_take_rulings(change, rulings, batch, source))
    found += take_decisions(change, batch, source)
    for path, add in ((layout.RISKS, intake.add_risks), (layout.QUESTIONS, intake.add_questions)):
        notes = [intake.Note(e.title, _fields(e), e.day) for e in _by_id(of(path)) if not e.superseded]
        for note, added in zip(notes, add(change, notes), strict=True):
            found.append(Arrival(ADDED if added.is_new else KNOWN, f"{added.id} {note.title}"))
    return found + _take_conflicts(change, queue)


def _take_rulings(
    change: Change, rulings: Iterable[Entry], batch: Iterable[Decision], source: str
) -> Iterator[Arrival]:
    """Two arriving decisions that a person let stand together must not halt each other. We judge other pairs."""
    active = {decisions.identity(each.title, each.decided) for each in batch if not each.inactive}
    seen = dict(pairs.seen(change.snapshot))
    for entry in rulings:
        a, b = (conflicts.side(entry, letter) for letter in "ab")
        if {a.identity, b.identity} <= active and not pairs.find(seen, a.identity, b.identity):
            pairs.dismiss(change, a, b, f"{source}: {entry.value('dismissed') or entry.value('resolution')}")
            seen[frozenset((a.identity, b.identity))] = pairs.Seen(None)
            yield Arrival(ADDED, f"Dismissal of {a.title} / {b.title}")


def _decision(entry: Entry, source: str) -> Decision:
    """Whatever has no field of its own in our format follows the reason."""
    earlier, grade = entry.value("provenance"), decisions.grade(entry)
    rest = {name: value for name, value in _fields(entry).items() if name not in _DECISION_FIELDS and value}
    evidence = rest.pop("Evidence grade", "") or (rest.pop("Evidence", "") if grade else "")
    if entry.day:
        rest.pop("Date", None)
    return Decision(
        title=entry.title or shorten(decisions.claim(entry)) or "Untitled",
        decided=decisions.claim(entry),
        why=" — ".join(filter(None, [entry.value("why"), *(f"{name}: {value}" for name, value in rest.items())])),
        evidence=evidence,
        provenance=f"{source}: {earlier}" if earlier else source,
        day=entry.day,
        inactive=entry.superseded,
        supersedes=entry.value("supersedes"),
    )


def _by_id(found: Iterable[Entry]) -> list[Entry]:
    return sorted(found, key=lambda entry: (len(entry.id), entry.id))


def _fields(entry: Entry) -> dict[str, str]:
    fields: dict[str, str] = {}
    for field in entry.fields():
        name = field.name.capitalize().replace("Side a", "Side A").replace("Side b", "Side B")
        fields[name] = f"{fields[name]}; {field.value}" if name in fields else field.value
    body_end = min((field.label.start for field in entry.fields()), default=entry.span.end)
    if prose := entry.text[entry.heading.end - entry.start : body_end - entry.start].strip():
        fields["Notes"] = f"{prose} {fields.get('Notes', '')}".strip()
    return fields


def _take_conflicts(change: Change, incoming: Sequence[Entry]) -> list[Arrival]:
    """They keep their status and get new ids. A pair that is queued here already stays as it is."""

    def pair(entry: Entry) -> frozenset[str]:
        return frozenset(decisions.comparable(conflicts.side(entry, s).claim or entry.title) for s in "ab")

    known = {pair(entry) for entry in pages.entries_of(change.snapshot, layout.CONFLICTS)}
    ids, rendered, found = pages.new_ids(change.snapshot, layout.CONFLICTS), [], []
    for entry in incoming:
        if pair(entry) in known:
            found.append(Arrival(KNOWN, entry.title))
            continue
        known.add(pair(entry))
        name = next(ids)
        rendered.append(entries.render(f"{name} — {entry.day or change.now.date()} — {entry.title}", _fields(entry)))
        found.append(Arrival(ADDED, f"{name} {entry.title}", conflicts.status(entry)))
    if rendered:
        pages.add_last(change, layout.CONFLICTS, "\n".join(rendered))
    return found
