"""What `answer` and `close-risk` share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar

from zeref_core.base import kinds
from zeref_core.base.errors import Outdated, Refusal
from zeref_core.base.text import Document, Splice, shorten
from zeref_core.changes.change import Change
from zeref_core.formats.pages import entries, entry_shape
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import active_entries, decisions, index_rows, pages
from zeref_core.operations.base import DIGEST, Choice, Offer, Operation
from zeref_core.privacy import redactor
from zeref_core.project.snapshot import Snapshot


class NoteOperation(Operation):
    digest: Annotated[str, DIGEST] = ""

    adds_to_memory = True
    page: ClassVar[str]
    noun: ClassVar[str]
    actions: ClassVar[Mapping[str, Mapping[str, str]]]  # the title of each code action, and its answers

    def note(self, snapshot: Snapshot, name: str) -> Entry:
        """The entry with this id, or else with this title."""
        stored = pages.required_entries(snapshot, self.page)
        letter = entry_shape.ID_LETTERS[kinds.FIXED_FILES[self.page]]
        wanted = entry_shape.canonical_id(letter + name if name.isdecimal() else name)
        found = [entry for entry in stored if entry.id == wanted]
        found = found or decisions.named(stored, name, redactor.for_credentials(snapshot).redact)
        if not found:
            waiting = shorten(", ".join(map(label, self._open(stored))), 200) or "none"
            raise Refusal(f"{self.page} has no {self.noun} “{shorten(name)}”. Open: {waiting}.")
        if self.digest:
            found = [entry for entry in found if entry.digest == self.digest]
        if not found:
            raise Outdated(name)
        if len(found) > 1:
            choices = shorten("; ".join(f"{entry.id} “{entry.title}”".strip() for entry in found), 300)
            raise Refusal(
                f"{len(found)} {self.noun}s go by that name. Give an id or title that only one has: {choices}"
            )
        return found[0]

    def write(self, change: Change, entry: Entry, splices: Iterable[Splice], summary: str) -> None:
        change.splice(change.page(self.page), *splices)
        edited = (each for each in pages.entries_of(change.snapshot, self.page) if each.start == entry.start)
        if not any(active_entries.ending(self.page, each) for each in edited):
            raise Refusal(f"{label(entry)} ends in a code block or comment that is not closed. Close that first.")
        index_rows.follow(change, self.page, [entry.id])
        payload = {"summary": f"{summary}: {shorten(change.filtered(entry.title))}", "id": entry.id}
        change.log("wiki-write", payload, self.page)

    @classmethod
    def _open(cls, stored: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in stored if not active_entries.ending(cls.page, entry)]

    @classmethod
    def offers(cls, snapshot: Snapshot, document: Document) -> Iterator[Offer]:
        for entry in cls._open(entries.parse(document)):
            name = entry.id or redactor.for_credentials(snapshot).redact(entry.title)
            for title, answers in cls.actions.items():
                yield Offer(f"{shorten(name)}: {title}", entry.span, {"id": name, "digest": entry.digest, **answers})

    @classmethod
    def choices(cls, snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Iterable[Choice]:
        if name != "id":
            return ()
        waiting = cls._open(pages.entries_of(snapshot, cls.page))
        if not waiting:
            raise Refusal(f"No {cls.noun} is open.")
        redact = redactor.for_credentials(snapshot).redact
        return [Choice(label(entry), shorten(redact(entry.title))) for entry in waiting]


def label(entry: Entry) -> str:
    return entry.id or entry.title


def with_status(entry: Entry, status: str) -> Splice:
    """A status of several words, such as “in progress”, stays behind the new one."""
    field = entry.field("status")
    if field and field.value and entry.enum("status") not in entries.ENUMS[kinds.Kind.RISKS]["status"]:
        return Splice(field.span._replace(end=field.span.start), f"{status} — was: ")
    return entry.setting("Status", status)
