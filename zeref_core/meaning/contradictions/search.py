"""Finding the claims that clash, without comparing every pair."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count, islice
from operator import ne
from typing import NamedTuple

from zeref_core.meaning.claim import Wording
from zeref_core.meaning.contradictions import reading
from zeref_core.meaning.contradictions.clash import Clash
from zeref_core.meaning.contradictions.compare import compare
from zeref_core.meaning.rival_tools import RivalTools, Role

_BY_WORDS = 4  # the candidates that share the most words with a claim
_BY_ROLE = 8  # and the same, of those that name a tool in the role of one of its own
_MOST_CHANGES = 16  # after more, a search starts afresh


class Candidates(NamedTuple):
    claims: list[Wording]
    stems: frozenset[str]
    roles: frozenset[Role]
    fewest_shared: int  # of the stems, for an earlier claim to be a candidate
    fewest_in_role: int  # the same, for one that has a role in common

    def could_change_with(self, stems: frozenset[str], roles: frozenset[Role]) -> bool:
        """Whether it matters that an earlier claim with these has come or gone."""
        shared = len(self.stems & stems)
        return shared >= self.fewest_shared or (shared >= self.fewest_in_role and not self.roles.isdisjoint(roles))


class Result(NamedTuple):
    clashes: list[Clash]
    among: Candidates


class Index:
    """Claims, oldest first. Each word and role has a bit for every claim that has it, so counting is a few ANDs."""

    def __init__(self, table: RivalTools, claims: Iterable[Wording] = ()) -> None:
        self._table = table
        self._claims: list[Wording] = []
        self._having: dict[str | Role, int] = {}
        self._read_for_roles = 0  # the claims are searched for tools only once a newer one names any
        for claim in claims:
            self.add(claim)

    def add(self, claim: Wording) -> None:
        bit, having = 1 << len(self._claims), self._having
        self._claims.append(claim)
        for stem in reading.outline(claim):
            having[stem] = having.get(stem, 0) | bit

    def spliced(self, start: int, end: int, claims: Sequence[Wording]) -> "Index":
        """A copy with these claims in place of those from `start` to `end`."""
        copy, older, new_end = Index(self._table), (1 << start) - 1, start + len(claims)
        copy._claims = self._claims[:start]
        moved = ((key, bits & older | bits >> end << new_end) for key, bits in self._having.items())
        copy._having = {key: bits for key, bits in moved if bits}
        copy._read_for_roles = min(start, self._read_for_roles)
        for claim in claims:
            copy.add(claim)
        if self._read_for_roles > end:
            copy._read_roles(new_end)
            copy._read_for_roles += self._read_for_roles - end
        copy._claims += self._claims[end:]
        return copy

    def against(self, claim: Wording, before: int | None = None) -> Result:
        """The possible clashes of a newer claim with all, or with those `before` a position."""
        candidates = self.candidates(claim, before)
        return Result(
            [clash for other in candidates.claims if (clash := compare(claim, other, self._table))], candidates
        )

    def candidates(self, claim: Wording, before: int | None = None) -> Candidates:
        """Those that share the most words come first, then the newest."""
        before = len(self._claims) if before is None else before
        stems, roles = reading.outline(claim), reading.roles(claim, self._table)
        sharing = [(1 << before) - 1]  # at each place, the claims that share at least that many words
        for saying in filter(None, map(self._having.get, stems)):
            sharing.append(0)
            for level in range(len(sharing) - 1, 0, -1):
                sharing[level] |= sharing[level - 1] & saying
        in_role = self._in_any_of(roles, before) if roles else 0
        fewest = max(1, len(stems) // 5)
        by_words = list(islice(self._ranked(sharing[fewest:], -1), _BY_WORDS))
        by_role = list(islice(self._ranked(sharing, in_role), _BY_ROLE)) if in_role else []
        return Candidates(
            list(dict.fromkeys([*by_words, *by_role])),
            stems,
            roles,
            len(stems & reading.outline(by_words[-1])) if len(by_words) == _BY_WORDS else fewest,
            len(stems & reading.outline(by_role[-1])) if len(by_role) == _BY_ROLE else 0,
        )

    def _read_roles(self, before: int) -> None:
        for position in range(self._read_for_roles, before):
            for role in reading.roles(self._claims[position], self._table):
                self._having[role] = self._having.get(role, 0) | 1 << position
        self._read_for_roles = max(before, self._read_for_roles)

    def _in_any_of(self, roles: frozenset[Role], before: int) -> int:
        self._read_roles(before)
        found = 0
        for role in roles:
            found |= self._having.get(role, 0)
        return found

    def _ranked(self, sharing: list[int], among: int) -> Iterator[Wording]:
        for level in reversed(sharing):
            found, among = level & among, among & ~level
            while found:
                position = found.bit_length() - 1
                yield self._claims[position]
                found ^= 1 << position


class Search(NamedTuple):
    table: RivalTools
    claims: list[Wording]
    results: list[Result]
    words: Index
    outsiders: dict[Wording, Candidates]  # those that `near` was last asked about

    def near(self, others: Iterable[Wording]) -> list[Wording]:
        """The claims that any of these, which are written elsewhere, should be compared with."""
        known = {other: self.outsiders.get(other) or self.words.candidates(other) for other in others}
        self.outsiders.clear()
        self.outsiders.update(known)
        return list(dict.fromkeys(chain.from_iterable(among.claims for among in known.values())))

    @property
    def clashes(self) -> list[Clash]:
        return [clash for result in self.results if result.clashes for clash in result.clashes]


_last: list[Search] = []  # one at most; it is replaced whole, so threads may share it


def run(claims: list[Wording], table: RivalTools) -> Search:
    """Compare each claim with those before it. After an edit, only what it could change is redone."""
    last = _last[0] if _last and _last[0].table is table else Search(table, [], [], Index(table), {})
    start = _shared_start(claims, last.claims)
    end = _shared_start(claims[start:][::-1], last.claims[start:][::-1])
    changed = [claim for each in (claims, last.claims) for claim in each[start : len(each) - end]]
    if len(changed) > _MOST_CHANGES:
        end = 0
    new_end, old_end = len(claims) - end, len(last.claims) - end
    index = last.words.spliced(start, old_end, claims[start:new_end])
    results = last.results[:start] + [index.against(claims[at], before=at) for at in range(start, new_end)]
    results += last.results[old_end:]
    stems = frozenset[str]().union(*map(reading.outline, changed))
    roles = frozenset[Role]().union(*(reading.roles(claim, table) for claim in changed))
    for at in range(new_end, len(claims)) if changed else ():
        if results[at].among.could_change_with(stems, roles):
            results[at] = index.against(claims[at], before=at)
    outsiders = last.outsiders.copy().items()
    unaffected = {other: among for other, among in outsiders if not among.could_change_with(stems, roles)}
    search = Search(table, claims, results, index, unaffected)
    _last[:] = [search]
    return search


def _shared_start(one: list[Wording], other: list[Wording]) -> int:
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))
