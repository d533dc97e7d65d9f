from collections.abc import Iterator
from typing import Annotated

from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document
from zeref_core.changes.change import Change
from zeref_core.formats.pages import entries
from zeref_core.operations.base import Offer, Operation, Param, Question, Report, Unanswered
from zeref_core.project.snapshot import Snapshot


class Unlock(Operation):
    """Remove the lock that a dead writer left on memory. A live writer's lock is never removed."""

    yes: Annotated[bool, Param("Remove a lock whose holder cannot be looked up from this machine.")] = False

    works_read_only = True
    offered_in = (Kind.CONFLICTS,)

    def plan(self, change: Change) -> Report:
        holder = change.snapshot.source.lock_holder()
        if holder is None:
            return Report("Memory is not locked.", {"removed": False})
        if holder.alive:
            raise Refusal(f"{layout.LOCK} is held by {holder.description}, which is still running.")
        if holder.alive is None and not self.yes:
            prompt = f"{layout.LOCK} is held by {holder.description}, which may still be running. Remove it?"
            raise Unanswered(Question("yes", prompt, confirm=True))
        change.breaks_lock = True
        return Report(f"Removed the lock of {holder.description}.", {"removed": True})

    @classmethod
    def offers(cls, snapshot: Snapshot, document: Document) -> Iterator[Offer]:
        holder = snapshot.source.lock_holder()
        if holder and not holder.alive:
            title = f"Unlock memory, held by {holder.description}"
            yield from (Offer(title, entry.span, {}) for entry in entries.parse(document))
