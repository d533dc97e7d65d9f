"""The active claims that contradict each other, and that no person has seen yet."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from zeref_core.base.errors import Refusal
from zeref_core.base.text import sha256
from zeref_core.formats.pages.entries import Entry
from zeref_core.meaning import project_rivals
from zeref_core.meaning.claim import Claim, Wording
from zeref_core.meaning.contradictions.clash import Clash
from zeref_core.meaning.contradictions.clash import measure as measure_clashes
from zeref_core.memory import claims, decisions, reviewed_pairs
from zeref_core.memory.standing import rival_decisions
from zeref_core.privacy import redactor
from zeref_core.project.snapshot import Snapshot, query

if TYPE_CHECKING:
    from zeref_core.meaning.contradictions.search import Search

_FOR_EACH_CLAIM = 3  # more appear as these are settled


class Contradiction(NamedTuple):
    new: Claim
    old: Claim
    clash: Clash

    @property
    def is_in_the_log(self) -> bool:
        return self.new.is_logged and self.old.is_logged


@query
def possible(snapshot: Snapshot) -> list[Contradiction]:
    """Those that the words show, and those that hold only if the model finds their subjects the same."""
    found = _search(snapshot).clashes if len(claims.active_wordings(snapshot)) > 1 else []
    certain = [clash for clash in found if not clash.similarity_needed]  # their reasons say more, so they go first
    in_log = [*certain, *rival_decisions.clashes(snapshot), *(clash for clash in found if clash.similarity_needed)]
    return [*unseen(snapshot, in_log), *_unseen(snapshot, _on_other_pages(snapshot))]


@query
def _search(snapshot: Snapshot) -> "Search":
    from zeref_core.meaning.contradictions import search  # most repositories have no log

    return search.run(list(claims.active_wordings(snapshot)), project_rivals.load(snapshot))


def _on_other_pages(snapshot: Snapshot) -> Iterator[Contradiction]:
    from zeref_core.memory.stated import disagreements  # slow to import for a check whose result is stored

    chapters = disagreements.of_pages(snapshot)
    wordings = chain.from_iterable(chapter.wordings for _, chapter in chapters)
    decided = _search(snapshot).near(wordings) if chapters and claims.active_wordings(snapshot) else []
    for new, old, reason in disagreements.among(snapshot, decided, chapters):
        yield Contradiction(new, old, Clash(new.wording, old.wording, reason))


def by_words(snapshot: Snapshot) -> list[Contradiction]:
    return first_few(found for found in possible(snapshot) if not found.clash.similarity_needed)


def by_model(snapshot: Snapshot) -> list[Contradiction]:
    """As far as `measure` has come. It never loads the model."""
    return first_few(found for found in possible(snapshot) if found.clash.similarity_needed and found.clash.holds)


def measure(snapshot: Snapshot) -> None:
    measure_clashes(found.clash for found in possible(snapshot))


def in_the_log(snapshot: Snapshot) -> list[Contradiction]:
    """The pairs of decisions that can be queued or dismissed."""
    measure(snapshot)
    return [found for found in (*by_words(snapshot), *by_model(snapshot)) if found.is_in_the_log]


def reason_between(snapshot: Snapshot, new: Entry, old: Entry) -> str:
    """Why two decisions of the log contradict each other. Empty if nothing shows that they do."""
    from zeref_core.meaning.contradictions.compare import compare

    pair = claims.of_decision(new).wording, claims.of_decision(old).wording
    compared = list(filter(None, [compare(*pair, project_rivals.load(snapshot))]))
    measure_clashes(compared)
    rivals = (clash for clash in rival_decisions.clashes(snapshot) if (clash.new, clash.old) == pair)
    holding = (clash for clash in chain(compared, rivals) if clash.holds)
    return next((quotable(snapshot, clash).reason for clash in holding), "")


def first_few(found: Iterable[Contradiction]) -> list[Contradiction]:
    counts, kept = Counter[Claim](), []
    for each in found:
        counts[each.new] += 1
        if counts[each.new] <= _FOR_EACH_CLAIM:
            kept.append(each)
    return kept


def unseen(snapshot: Snapshot, clashes: Iterable[Clash]) -> list[Contradiction]:
    """Of these clashes between decisions of the log."""
    placed = partial(claims.with_wording, snapshot)
    return _unseen(snapshot, (Contradiction(placed(clash.new), placed(clash.old), clash) for clash in clashes))


def _unseen(snapshot: Snapshot, found: Iterable[Contradiction]) -> list[Contradiction]:
    """Each pair of claims once, however often they are repeated."""
    kept: dict[frozenset[decisions.Identity], Contradiction] = {}
    for pair in found:
        a, b = decisions.identity(*pair.clash.new), decisions.identity(*pair.clash.old)
        if a != b and frozenset((a, b)) not in kept and not reviewed_pairs.find(reviewed_pairs.seen(snapshot), a, b):
            kept[frozenset((a, b))] = pair._replace(clash=quotable(snapshot, pair.clash))
    return list(kept.values())


def quotable(snapshot: Snapshot, clash: Clash) -> Clash:
    """A reason quotes single words, and the privacy filter would not know a piece of a secret."""
    leaks = any(redactor.for_workspace(snapshot).find(claim.text) for claim in (clash.new, clash.old))
    return clash._replace(reason="the two disagree") if leaks else clash


def code(wording: Wording) -> str:
    """A name for a decision that is safe in a shell, tells namesakes apart, and lapses when the claim is edited."""
    return sha256("\n".join(wording))[:8]


def named(snapshot: Snapshot, name: str) -> Entry:
    """The active decision with this code or title."""
    wanted = name.strip().lower()
    if re.fullmatch(r"[0-9a-f]{8}", wanted):
        for wording, claim in claims.active(snapshot).items():
            if code(wording) == wanted:
                return claims.decision_of(snapshot, claim)
        if not decisions.named(decisions.active(snapshot), name):
            raise Refusal(f"No active decision has the title or code “{wanted}”. If it was edited, check again.")
    return decisions.require_active(snapshot, name)
