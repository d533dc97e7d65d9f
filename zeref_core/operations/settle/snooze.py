from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from zeref_core.base import layout
from zeref_core.changes.change import Change
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import conflicts
from zeref_core.operations.base import Param, Report
from zeref_core.operations.settle.conflict_operation import ConflictOperation


class Snooze(ConflictOperation):
    """Put a conflict off until the next `done`."""

    reason: Annotated[str, Param("Why it must wait.", ask="Why must it wait?")]

    def plan(self, change: Change) -> Report:
        entry = self.conflict(change)
        name, count = conflicts.label(entry), conflicts.snoozes(entry) + 1
        change.splice(
            change.page(layout.CONFLICTS),
            entry.setting("Status", conflicts.ConflictStatus.SNOOZED),
            entry.adding("Snooze reason", f"{change.now.date()}: {self.reason}"),
        )
        data = {"id": name, "reason": self.reason, "snoozes": count}
        change.log("conflict-snoozed", data, layout.CONFLICTS, **change.origin.signature)
        nag = f" That makes {count} snoozes, so it stays a warning." if count >= conflicts.LOUD_SNOOZES else ""
        return Report(f"{name} is snoozed until the next `done`.{nag}", data)

    @classmethod
    def actions(cls, entry: Entry) -> Iterator[tuple[str, str, Mapping[str, Any]]]:
        is_snoozed = conflicts.status(entry) is conflicts.ConflictStatus.SNOOZED
        yield "snooze until the next done", "Snooze again" if is_snoozed else "Snooze", {}
