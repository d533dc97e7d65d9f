"""Finding the claims that clash, without comparing every pair."""

from collections.abc import Iterable
from functools import lru_cache

from zeref_core.contradictions import reading
from zeref_core.contradictions.compare import Clash, compare
from zeref_core.contradictions.reading import Claim

__all__ = ["Claim", "Clash", "Index"]

_CANDIDATES = 32  # the newest claims on one subject. Only a generated log has more.


class Index:
    """Claims, oldest first. Each word has a bit for every claim that says it, so a search is a few ANDs."""

    def __init__(self, claims: Iterable[Claim] = ()) -> None:
        self._claims: list[Claim] = []
        self._saying: dict[str, int] = {}
        for claim in claims:
            self.add(claim)

    def add(self, claim: Claim) -> None:
        bit, saying = 1 << len(self._claims), self._saying
        self._claims.append(claim)
        for stem in reading.outline(claim).stems:
            saying[stem] = saying.get(stem, 0) | bit

    def against(self, claim: Claim) -> list[tuple[Claim, Clash]]:
        """The claims that this newer one clashes with, newest first."""
        read = reading.read(claim)
        if read.unclear or not read.head:
            return []
        found = self._all_saying(read.subject)
        if read.head != read.subject:
            found |= self._all_saying(read.head) & self._saying.get(reading.NEGATIVE, 0)
        candidates: list[Claim] = []
        while found and len(candidates) < _CANDIDATES:
            position = found.bit_length() - 1
            candidates.append(self._claims[position])
            found ^= 1 << position
        return _clashes(claim, tuple(candidates)) if candidates else []

    def _all_saying(self, stems: Iterable[str]) -> int:
        found = -1
        for stem in stems:
            found &= self._saying.get(stem, 0)
        return found


@lru_cache(maxsize=reading.CACHED_CLAIMS)
def _clashes(claim: Claim, candidates: tuple[Claim, ...]) -> list[tuple[Claim, Clash]]:
    return [(other, clash) for other in candidates if (clash := compare(claim, other))]
