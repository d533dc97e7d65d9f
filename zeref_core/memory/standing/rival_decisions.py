"""Active decisions that hold one place, whatever they say. No command writes such a pair, but a merge can."""

import re
from collections.abc import Iterator
from itertools import pairwise

from zeref_core.base.kinds import Kind
from zeref_core.formats.pages.entries import Entry, Page, per_entry
from zeref_core.meaning.contradictions.clash import Clash
from zeref_core.memory import arbitrations, claims, decisions
from zeref_core.project.snapshot import Snapshot

# Records from elsewhere may share a title, or divide what one record said between them.
_FROM_ELSEWHERE = re.compile(r"ADR `|Imported from |push \S+ from child ")


def clashes(snapshot: Snapshot) -> Iterator[Clash]:
    log = claims.log(snapshot)
    held = log.each(_held_by)
    first_with_title: dict[str, int] = {}
    by_title: dict[str, list[int]] = {}
    by_replaced: dict[str, list[int]] = {}
    by_conflict: dict[str, list[int]] = {}
    for number in claims.oldest_first(snapshot):
        title, replaced, sides = held[number]
        if sides:
            by_conflict.setdefault(sides, []).append(number)
        if title and (first := first_with_title.setdefault(title, number)) != number:
            by_title.setdefault(title, [first]).append(number)
        for name in replaced:
            by_replaced.setdefault(name, []).append(number)
    for rivals in by_conflict.values():
        yield from _between(log, rivals, "another answer to the same conflict")
    for name, rivals in by_replaced.items():
        if len(rivals) > 1 and any(decisions.comparable(name) in names for names in log.each(_names)):
            yield from _between(log, rivals, "both replace the same decision")
    for rivals in by_title.values():
        yield from _between(log, rivals, "another claim under the same title")


@per_entry
def _held_by(entry: Entry, kind: Kind) -> tuple[str, tuple[str, ...], str]:
    """Its title, the names of those that it replaces, and the sides of the conflict that it answers."""
    if entry.superseded or _FROM_ELSEWHERE.match(entry.value("provenance")):
        return "", (), ""
    title = decisions.comparable_title(entry.title)
    return title, tuple(decisions.superseded_names(entry)), arbitrations.sides_cited(entry)


@per_entry
def _names(entry: Entry, kind: Kind) -> set[str]:
    return decisions.names_of(entry)


def _between(log: Page, rivals: list[int], reason: str) -> Iterator[Clash]:
    """Each with the one before it: as those are settled, the rest become neighbours."""
    for old, new in pairwise(claims.of_decision(log[number]).wording for number in rivals):
        if decisions.comparable(old.text) != decisions.comparable(new.text):
            yield Clash(new, old, reason)
