"""A folder of architecture decision records, taken in as decisions."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from datetime import date

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.errors import Refusal, Unreadable
from zeref_core.formats import adr
from zeref_core.formats.entries import Entry
from zeref_core.memory import arrivals, decisions, index_rows
from zeref_core.memory.arrivals import Arrival
from zeref_core.memory.decisions import Decision
from zeref_core.snapshot import Snapshot
from zeref_core.source import Node
from zeref_core.text import Document, shorten

MAX_FILES = 20_000
MARKDOWN = (".md", ".markdown", ".mdx")
_OTHER_MARKUP = (".adoc", ".asciidoc", ".rst", ".txt", ".org")
_CITES = "ADR "
_MEMORY_PAGES = {
    posixpath.basename(path) for path in (layout.DECISIONS, layout.CONFLICTS, layout.RISKS, layout.QUESTIONS)
}


def files(folder: Snapshot) -> list[str]:
    found: list[str] = []
    folders = [""]
    while folders:
        for path, node in folder.children(folders.pop()).items():
            name = path.rpartition("/")[2]
            if not name.startswith(".") and name != "node_modules":
                (folders if node is Node.FOLDER else found).append(path)
        if len(found) > MAX_FILES:
            raise Refusal(f"That folder holds more than {MAX_FILES:,} files. Name the one that holds the records.")
    return sorted(path for path in found if path.lower().endswith(MARKDOWN + _OTHER_MARKUP))


def take(change: Change, folder: Snapshot, paths: Iterable[str], shown_as: str) -> list[Arrival]:
    """`shown_as` is what provenance puts before each path."""
    records: dict[str, adr.Record] = {}
    skipped = []
    for path in paths:
        record = _read(change, folder, path)
        if isinstance(record, str):
            skipped.append(Arrival(arrivals.SKIPPED, path, record))
        else:
            records[path] = record
    replaced = _replaced(records)
    batch = []
    for path, record in records.items():
        inactive = record.standing == "inactive" or path in replaced
        status = f" ({record.status})" if record.standing == "inactive" else ""
        provenance = f"{_CITES}`{shown_as}{path}`{status}"
        why = record.why or "See the record."
        batch.append(Decision(record.title, record.decided, why, "medium", provenance, record.day, inactive))
    batch.sort(key=lambda decision: decision.day or date.max)
    retired = _retire(change, batch)
    stored = _by_record(change)
    batch = [decision._replace(replaces=_earlier_wordings(stored, decision)) for decision in batch]
    gone = {arrival.name for arrival in retired}
    taken = arrivals.take_decisions(change, batch, "import")
    return [*retired, *(each for each in taken if each.fate != arrivals.KNOWN or each.name not in gone), *skipped]


def _replaced(records: Mapping[str, adr.Record]) -> set[str]:
    """The paths that other records say they supersede. A name or a number counts within its own folder, if unique."""
    named: dict[tuple[str, str], list[str]] = {}
    for path in records:
        folder, name = posixpath.split(path)
        for key in (name, *re.findall(r"(?i)^(?:adr[\W_]?)?0*(\d+)", name)):
            named.setdefault((folder, key), []).append(path)
    found = set()
    for path, record in records.items():
        folder = posixpath.dirname(path)
        for reference in record.supersedes:
            linked = posixpath.normpath(posixpath.join(folder, reference))
            meant = [linked] if linked in records else named.get((folder, posixpath.basename(reference)), [])
            if len(meant) == 1 and meant != [path]:
                found.update(meant)
    return found


def _read(change: Change, folder: Snapshot, path: str) -> adr.Record | str:
    if not path.lower().endswith(MARKDOWN):
        return "not Markdown"
    if posixpath.basename(path) in _MEMORY_PAGES:
        return "a page of many entries, not one record. Run `export` in its workspace, and import the bundle"
    try:
        document = folder.read(path)
    except Unreadable as error:
        return error.cause
    # Filtering comes first: the parser cuts and joins text, which could hide a secret from the filter.
    record = adr.parse(Document(path, change.filtered(document.text if document else "")))
    if isinstance(record, str) or record.standing in ("accepted", "inactive"):
        return record
    why = "not decided yet" if record.standing == "undecided" else "its status is not understood"
    return f"{why}: {shorten(record.status)}"


def _key(title: str, provenance: str) -> tuple[str, str]:
    """A record is known by its path and its title. Two services may each have a `0002-database.md`."""
    return provenance.partition("`")[2].partition("`")[0], decisions.comparable(title)


def _by_record(change: Change) -> dict[tuple[str, str], list[Entry]]:
    stored: dict[tuple[str, str], list[Entry]] = {}
    for entry in decisions.active(change.snapshot):
        if entry.value("provenance").startswith(_CITES):
            stored.setdefault(_key(entry.title, entry.value("provenance")), []).append(entry)
    return stored


def _retire(change: Change, batch: Iterable[Decision]) -> list[Arrival]:
    """Follow the records that have been superseded since they were imported."""
    stored = _by_record(change)
    losers = [e for each in batch if each.inactive for e in stored.pop(_key(each.title, each.provenance), ())]
    decisions.supersede(change, losers)
    index_rows.retire(change, losers)
    return [Arrival(arrivals.RETIRED, entry.title) for entry in losers]


def _earlier_wordings(stored: dict[tuple[str, str], list[Entry]], decision: Decision) -> tuple[Entry, ...]:
    earlier = stored.get(_key(decision.title, decision.provenance), [])
    return () if any(decisions.is_copy(entry, decision) for entry in earlier) else tuple(earlier)
