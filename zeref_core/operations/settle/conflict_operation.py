"""What the operations on one conflict share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar

from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, shorten
from zeref_core.changes.change import Change
from zeref_core.formats.pages import entries
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import conflicts, pages
from zeref_core.memory.conflicts import ConflictStatus
from zeref_core.operations.base import DIGEST, Choice, Offer, Operation, Param
from zeref_core.project.snapshot import Snapshot


class ConflictOperation(Operation):
    id: Annotated[str, Param("The conflict, such as C4.", ask="Which conflict?", positional=True, verbatim=True)]
    digest: Annotated[str, DIGEST] = ""

    offered_in = (Kind.CONFLICTS,)
    applies_to: ClassVar[tuple[ConflictStatus, ...]] = (ConflictStatus.OPEN, ConflictStatus.SNOOZED)

    def conflict(self, change: Change) -> Entry:
        entry = conflicts.require(change.snapshot, self.id, self.digest)
        status, name = conflicts.status(entry), conflicts.label(entry)
        if status not in self.applies_to:
            advice = f" To answer it anew, run `zeref-lsp reopen {name}`." if conflicts.is_resolved(entry) else ""
            raise Refusal(f"{name} is already {status}.{advice}")
        return entry

    @classmethod
    def actions(cls, entry: Entry) -> Iterable[tuple[str, str, Mapping[str, Any]]]:
        """The title, the lens and the answers of each code action on an entry."""
        raise NotImplementedError

    @classmethod
    def offers(cls, snapshot: Snapshot, document: Document) -> Iterator[Offer]:
        for entry in entries.parse(document):
            if conflicts.status(entry) in cls.applies_to:
                name = conflicts.label(entry)
                for title, lens, answers in cls.actions(entry):
                    yield Offer(f"{name}: {title}", entry.span, {"id": name, "digest": entry.digest, **answers}, lens)

    @classmethod
    def choices(cls, snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Iterable[Choice]:
        if name != "id":
            return ()
        queue = pages.entries_of(snapshot, layout.CONFLICTS)
        found = [Choice(conflicts.label(e), shorten(e.title)) for e in queue if conflicts.status(e) in cls.applies_to]
        if not found:
            raise Refusal(f"No conflict is {' or '.join(cls.applies_to)}.")
        return found
