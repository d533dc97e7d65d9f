import os
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Annotated

from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.changes.change import Change
from zeref_core.exchange import adr_import, bundle_import
from zeref_core.exchange.incoming.results import ItemResult, ItemStatus
from zeref_core.operations.base import Operation, Param, Question, Report, Unanswered
from zeref_core.project.snapshot import Snapshot
from zeref_core.project.source import Node

_HEADINGS = {
    ItemStatus.ADDED: "New",
    ItemStatus.INACTIVE: "New, and inactive as at the source",
    ItemStatus.UPDATED: "Changed at the source since the last import",
    ItemStatus.RETIRED: "Superseded at the source since the last import",
    ItemStatus.HALTED: f"In conflict, so queued in {layout.CONFLICTS} for a person",
    ItemStatus.COPIED: "Pages copied",
    ItemStatus.ARCHIVED: "Originals kept in the archive",
    ItemStatus.KNOWN: "Already here",
    ItemStatus.SKIPPED: "Skipped",
}
_SHOWN = 100


class Import(Operation):
    """Take in architecture decision records, or a file from `export`.

    Everything passes the privacy filter and the conflict check. It shows a preview first, and is harmless to repeat.
    """

    path: Annotated[
        str,
        Param("A folder of records, one record, or a bundle.", ask="Import from where?", positional=True, path=True),
    ]
    yes: Annotated[bool, Param("Import without showing the preview first.")] = False

    adds_to_memory = True

    def plan(self, change: Change) -> Report:
        change.snapshot.read(layout.DECISIONS)  # a log that cannot be read must not pass for an empty one
        source, taken = self._take(change)
        data: dict[str, list[dict[str, str]]] = {status.value: [] for status in ItemStatus}
        for status, name, detail in taken:
            data[status].append({"name": name, "detail": detail})
        report = "\n".join(_lines(taken))
        if not change:
            return Report(f"{report}\nNothing new to import.".lstrip(), data)
        if not self.yes:
            raise Unanswered(Question("yes", f"Import this from {source}?", confirm=True), context=report)
        counts = {status: len(found) for status, found in data.items() if found}
        change.log("memory-imported", {"source": source, **counts}, layout.DECISIONS, **change.origin.signature)
        halted = bool(data[ItemStatus.HALTED])
        advice = " Settle what conflicts with `zeref-lsp arbitrate`." if halted else ""
        return Report(f"{report}\nImported from {source}.{advice}", data, halted)

    def _take(self, change: Change) -> tuple[str, list[ItemResult]]:
        snapshot = change.snapshot
        folder, name = os.path.split(snapshot.elsewhere(self.path).root)
        parent = snapshot.elsewhere(folder)
        found = parent.find(name) if name else None
        if found is None or found[1] is Node.BLOCKED:
            raise Refusal(f"{self.path} does not exist, or cannot be read.")
        if found[1] is Node.FILE and not name.lower().endswith(adr_import.MARKDOWN):
            return name, bundle_import.take(change, bundle_import.read(parent, name))
        view = parent if found[1] is Node.FILE else snapshot.elsewhere(self.path)
        paths = [name] if found[1] is Node.FILE else adr_import.files(view)
        taken = adr_import.take(change, view, paths, _shown(snapshot, view))
        if all(each.status == ItemStatus.SKIPPED for each in taken):
            raise Refusal("\n".join([f"Found no decision to import in {self.path}.", *_lines(taken)]))
        return _shown(snapshot, view) + (name if found[1] is Node.FILE else "") or "./", taken


def _shown(workspace: Snapshot, folder: Snapshot) -> str:
    """Inside the workspace, the path from its root. Outside, only the end: the rest describes one machine."""
    path = PurePath(folder.root)
    if path.is_relative_to(workspace.root):
        return "".join(f"{part}/" for part in path.relative_to(workspace.root).parts)
    is_docs = path.parent.name.lower() in ("doc", "docs")
    return "".join(f"{part}/" for part in path.parts[1:][-3 if is_docs else -1 :])


def _lines(taken: Sequence[ItemResult]) -> Iterator[str]:
    for status, heading in _HEADINGS.items():
        found = [each for each in taken if each.status == status]
        if status == ItemStatus.KNOWN and found:
            yield f"{heading}: {len(found):,}."
        elif found:
            yield f"{heading} ({len(found):,}):"
            yield from (f"  {name}{detail and f' — {detail}'}" for _, name, detail in found[:_SHOWN])
            if len(found) > _SHOWN:
                yield f"  … and {len(found) - _SHOWN:,} more"
