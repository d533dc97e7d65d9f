"""The claims of a workspace's decision log."""

from zeref_core.base import layout
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document
from zeref_core.formats.pages import entries
from zeref_core.formats.pages.entries import Entry, Page, per_entry
from zeref_core.meaning.claim import Claim, Wording
from zeref_core.memory import decisions
from zeref_core.project.snapshot import Snapshot, query


@query
def of_workspace(snapshot: Snapshot) -> list[Claim]:
    """Oldest first, with those that no longer hold."""
    page = log(snapshot)
    return [of_decision(page[number]) for number in oldest_first(snapshot)]


def log(snapshot: Snapshot) -> Page:
    document = snapshot.get(layout.DECISIONS) if snapshot.is_workspace else None
    return entries.page(document or Document("", ""))


@query
def oldest_first(snapshot: Snapshot) -> list[int]:
    """Numbers in the `log`."""
    return decisions.oldest_first(log(snapshot))


@query
def active(snapshot: Snapshot) -> dict[Wording, Claim]:
    """Each wording once, at the place of its newest copy."""
    page = log(snapshot)
    return {wording: of_decision(page[number]) for wording, number in active_wordings(snapshot).items()}


@query
def active_wordings(snapshot: Snapshot) -> dict[Wording, int]:
    """`active` with numbers in the `log`, for a keystroke, which needs the places of only a few."""
    wordings = log(snapshot).each(_active_wording)
    return {wording: number for number in oldest_first(snapshot) if (wording := wordings[number])}


def with_wording(snapshot: Snapshot, wording: Wording) -> Claim:
    """One of `active`."""
    return of_decision(log(snapshot)[active_wordings(snapshot)[wording]])


def of_decision(entry: Entry) -> Claim:
    wording = _wording(entry, Kind.DECISIONS)
    return Claim(wording, layout.DECISIONS, entry.span, entry.day, not entry.superseded, is_logged=True)


@per_entry
def _wording(entry: Entry, kind: Kind) -> Wording:
    return Wording(entry.title, decisions.claim(entry))


def _active_wording(entry: Entry, kind: Kind) -> Wording | None:
    return None if entry.superseded else _wording(entry, kind)


def decision_of(snapshot: Snapshot, claim: Claim) -> Entry:
    page = log(snapshot)
    return page[page.number_at(claim.span.start)]
