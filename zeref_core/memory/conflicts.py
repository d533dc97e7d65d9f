"""The conflict queue."""

import re
from typing import Literal, NamedTuple

from zeref_core import layout
from zeref_core.errors import Refusal
from zeref_core.formats import entries
from zeref_core.formats.entries import Entry
from zeref_core.memory import decisions, pages
from zeref_core.snapshot import Snapshot
from zeref_core.text import shorten

Status = Literal["open", "snoozed-until-done", "resolved"]

LOUD_SNOOZES = 3
_DECISION_SOURCE = "DECISIONS.md § "
_SOURCE = " (source: "
_SETTLED = re.compile(r"resolved|closed|dismissed|superseded")


class Side(NamedTuple):
    """One claim, written `claim (source: provenance)` by us and as free prose by others."""

    claim: str
    source: str = ""

    @classmethod
    def of_decision(cls, entry: Entry) -> "Side":
        return cls(decisions.claim(entry), _DECISION_SOURCE + decisions.reference(entry))

    def __str__(self) -> str:
        return f"{self.claim}{_SOURCE}{self.source})" if self.source else self.claim


def status(entry: Entry) -> Status:
    """A status that is missing or unknown counts as open: no conflict disappears through a typo."""
    word = entry.enum("status")
    if _SETTLED.match(word):
        return "resolved"
    return "snoozed-until-done" if word.startswith("snooze") else "open"


def snoozes(entry: Entry) -> int:
    return sum(bool(field.value) for field in entry.fields("snooze reason"))


def label(entry: Entry) -> str:
    """What a person calls the conflict: its id, or its title if it has none."""
    return entry.id or entry.title


def side(entry: Entry, letter: str) -> Side:
    text = " ".join(entry.value(f"side {letter}").split())
    claim, marker, source = text.rpartition(_SOURCE)
    return Side(claim, source[:-1]) if marker and source.endswith(")") else Side(text)


def stored_entries(snapshot: Snapshot, of: Side) -> list[Entry] | None:
    """The decisions that a side stands for. None if it does not say, and a person must."""
    if not of.source:
        return None
    log = pages.entries_of(snapshot, layout.DECISIONS)
    same_claim = [e for e in log if decisions.comparable(decisions.claim(e)) == decisions.comparable(of.claim)]
    if not of.source.startswith(_DECISION_SOURCE):
        return same_claim
    name = of.source.removeprefix(_DECISION_SOURCE)
    by_name = decisions.named(log, name)
    return decisions.named(same_claim, name) or same_claim or (by_name if len(by_name) == 1 else None)


def waiting(snapshot: Snapshot) -> list[Entry]:
    return [entry for entry in pages.entries_of(snapshot, layout.CONFLICTS) if status(entry) != "resolved"]


def require(snapshot: Snapshot, name: str, digest: str = "") -> Entry:
    """The conflict with this id. With a digest, it must still read as it did when an action was offered."""
    document = snapshot.read(layout.CONFLICTS)
    wanted = entries.canonical_id(name).lower()
    found = [entry for entry in (entries.parse(document) if document else ()) if label(entry).lower() == wanted]
    if not found:
        open_ids = ", ".join(label(entry) for entry in waiting(snapshot)) or "none"
        raise Refusal(f"{layout.CONFLICTS} has no conflict {shorten(name)}. Waiting: {shorten(open_ids, 200)}.")
    if digest:
        found = [entry for entry in found if entry.digest == digest]
    if not found:
        raise Refusal(f"{name} has changed since this action was offered. Read it again, then choose again.")
    if len(found) > 1:
        raise Refusal(f"{len(found)} conflicts have the id {name}. Renumber one first.")
    return found[0]
