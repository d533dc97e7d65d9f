from collections.abc import Iterator, Mapping
from typing import Any

from zeref_core.base import layout
from zeref_core.base.text import Splice
from zeref_core.changes.change import Change
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import conflicts
from zeref_core.operations.base import Report
from zeref_core.operations.settle.conflict_operation import ConflictOperation


class Reopen(ConflictOperation):
    """Open a resolved or snoozed conflict again.

    The decision of an earlier answer stands until the next answer supersedes it.
    """

    applies_to = (conflicts.ConflictStatus.RESOLVED, conflicts.ConflictStatus.SNOOZED)

    def plan(self, change: Change) -> Report:
        entry = self.conflict(change)
        name, document = conflicts.label(entry), change.page(layout.CONFLICTS)
        splices = [entry.setting("Status", conflicts.ConflictStatus.OPEN)]
        if (resolution := entry.field("resolution")) and resolution.value:
            label = document[resolution.label].lower().replace("resolution", "Earlier resolution")
            splices.append(Splice(resolution.label, label))
        change.splice(document, *splices)
        change.log("conflict-reopened", {"id": name}, layout.CONFLICTS, **change.origin.signature)
        remark = " Its earlier answer stands until the next one." if conflicts.is_resolved(entry) else ""
        return Report(f"{name} is open again.{remark}", {"id": name})

    @classmethod
    def actions(cls, entry: Entry) -> Iterator[tuple[str, str, Mapping[str, Any]]]:
        yield "reopen", "", {}
