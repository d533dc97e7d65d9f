"""The results of a snapshot's queries: which outlive a change, and which pass to a later process."""

from collections.abc import Hashable, Iterable
from datetime import date
from typing import Any, NamedTuple

Results = dict[Hashable, tuple[Any, set[Hashable]]]  # each with what it read, and after the results that it read


class StoredKey(NamedTuple):
    function: str
    arguments: tuple[Hashable, ...]


class StoredResults(NamedTuple):
    day: date
    results: Results


class Survivors(NamedTuple):
    """Results that rest on none of `inputs`. Typing changes the same inputs again, and need not look at these."""

    inputs: frozenset[Hashable]
    results: Results

    def after(self, changed: frozenset[Hashable], computed_since: Results) -> "Survivors":
        if not changed <= self.inputs:
            return Survivors(changed, _without(self.results | computed_since, changed))
        newer = _without(computed_since.copy(), changed)
        return Survivors(changed, self.results | newer if newer else self.results)


def to_store(results: Results) -> Results:
    """Of any other query than a stored one, only what it read is kept, under a number."""
    needed: set[Hashable] = {key for key in results if isinstance(key, StoredKey)}
    for key, (_, reads) in reversed(results.items()):
        if key in needed:
            needed |= reads
    names: dict[Hashable, Hashable] = {}
    stored: Results = {}
    for key, (result, reads) in results.items():
        if key in needed:
            names[key], kept = (key, result) if isinstance(key, StoredKey) else (len(names), None)
            stored[names[key]] = kept, {names.setdefault(read, read) for read in reads}
    return stored


def _without(results: Results, changed: Iterable[Hashable]) -> Results:
    """In place. A query finishes after the queries it calls, so one pass in order finds all that are stale."""
    stale = set(changed)
    for key, (_, reads) in results.items():
        if not stale.isdisjoint(reads):
            stale.add(key)
    for key in stale:
        results.pop(key, None)
    return results
