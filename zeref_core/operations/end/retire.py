from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from zeref_core.base import layout
from zeref_core.base.errors import Outdated, Refusal
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, shorten
from zeref_core.changes.change import Change
from zeref_core.formats.pages import entries, field_values
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import active_entries, conflicts, decisions, index_rows, pages, repeats
from zeref_core.operations.base import DIGEST, Choice, Offer, Operation, Param, Report
from zeref_core.privacy import redactor
from zeref_core.project.snapshot import Snapshot


class Retire(Operation):
    """Retire a decision that no longer holds, with nothing in its place.

    It stays in the log, marked as superseded, with the date and the reason. To put another in its place, use
    `decide --supersedes`.
    """

    title: Annotated[
        str,
        Param(
            "The decision's title, after its date if two share it.", "Which decision?", positional=True, verbatim=True
        ),
    ]
    reason: Annotated[str, Param("Why it no longer holds.", ask="Why does it no longer hold?")]
    digest: Annotated[str, DIGEST] = ""

    adds_to_memory = True
    offered_in = (Kind.DECISIONS,)

    def plan(self, change: Change) -> Report:
        entry = self._decision(change.snapshot)
        title = change.filtered(entry.title)
        name, data = f"“{shorten(title)}”", {"title": title, "reason": self.reason, "result": "written"}
        if entry.superseded and repeats.ends_with(entry.value("retired"), self.reason):
            return Report(f"{name} is already retired.", {**data, "result": "repeat"})
        if entry.superseded and not entry.value("retired"):
            raise Refusal(f"{name} is already superseded. `zeref-lsp list decisions --all` shows by what.")
        ending = (entry,) if entry.superseded else decisions.with_copies(change.snapshot, entry)
        waiting = [
            f"{label} still waits, and quotes it. Settle it with `zeref-lsp arbitrate {label}`."
            for label in _conflicts_about(change.snapshot, ending)
        ]
        self._mark(change, ending)
        change.log("wiki-write", {"summary": f"Retired: {shorten(title)}"}, layout.DECISIONS)
        remark = "was already retired. The new reason is added" if entry.superseded else "is retired"
        return Report("\n".join([f"{name} {remark}.", *waiting]), data)

    def _decision(self, snapshot: Snapshot) -> Entry:
        """An active one if any has the title, and else the last that had it."""
        log = pages.required_entries(snapshot, layout.DECISIONS)
        if self.digest:
            if entry := next((entry for entry in log if entry.digest == self.digest), None):
                return entry
            raise Outdated("The decision")
        named = [*decisions.named(log, self.title), *decisions.with_bare_title(log, self.title)]
        if named and all(entry.superseded for entry in named):
            return max(named, key=decisions.age)
        return decisions.require_active(snapshot, self.title)

    def _mark(self, change: Change, ending: tuple[Entry, ...]) -> None:
        places = [place for place, entry in enumerate(entries.parse(change.page(layout.DECISIONS))) if entry in ending]
        decisions.supersede(change, ending)
        index_rows.retire(change, ending)
        marked = pages.entries_of(change.snapshot, layout.DECISIONS)
        note = field_values.joined(str(change.now.date()), ": ", self.reason)
        change.splice(change.page(layout.DECISIONS), *(marked[place].extending("Retired", note) for place in places))

    @classmethod
    def offers(cls, snapshot: Snapshot, document: Document) -> Iterator[Offer]:
        """The digest finds the entry, so no title has to be filtered at each move of the cursor."""
        for entry in entries.parse(document):
            if not entry.superseded:
                yield Offer("Retire this decision", entry.span, {"title": "this decision", "digest": entry.digest})

    @classmethod
    def choices(cls, snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Iterable[Choice]:
        if name != "title":
            return ()
        active = sorted(decisions.active(snapshot), key=decisions.age, reverse=True)
        if not active:
            raise Refusal("No decision is active.")
        redact = redactor.for_credentials(snapshot).redact
        return [Choice(decisions.reference(entry), shorten(redact(decisions.claim(entry)))) for entry in active]


def _conflicts_about(snapshot: Snapshot, ending: Iterable[Entry]) -> Iterator[str]:
    identities = set(map(decisions.identity_of, ending))
    for entry in pages.entries_of(snapshot, layout.CONFLICTS):
        sides = {side.identity for side in conflicts.sides(entry)}
        if active_entries.is_active(layout.CONFLICTS, entry) and sides & identities:
            yield conflicts.label(entry)
