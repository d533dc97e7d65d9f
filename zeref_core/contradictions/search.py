"""Finding the claims that clash, without comparing every pair."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Claim(NamedTuple):
    title: str
    text: str


class Clash(NamedTuple):
    reason: str
    certain: bool = True


class Index:
    def __init__(self, claims: Iterable[Claim]) -> None:
        self._values: dict[str, list[tuple[Claim, str]]] = {}
        for claim in claims:
            self.add(claim)

    def add(self, claim: Claim) -> None:
        subject, _, value = claim.text.lower().rstrip(".").partition(" is ")
        self._values.setdefault(subject, []).append((claim, value))

    def against(self, claim: Claim) -> Iterator[tuple[Claim, Clash]]:
        subject, _, value = claim.text.lower().rstrip(".").partition(" is ")
        for other, there in self._values.get(subject, ()):
            if value != there:
                yield other, Clash(f"{value} here, {there} there")
