import heapq
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal

from zeref_core.base import dates, layout
from zeref_core.base.errors import Refusal
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.formats.pages.entries import GRADES, Entry
from zeref_core.meaning import word_search
from zeref_core.memory import arbitrations, conflicts, decisions, recording
from zeref_core.memory.decisions import Decision
from zeref_core.memory.standing import sides
from zeref_core.operations.base import Choice, Param, Question, Report, Unanswered
from zeref_core.operations.settle.conflict_operation import ConflictOperation
from zeref_core.project.snapshot import Snapshot

_LOSING_SIDES = {"a": "b", "b": "a", "both": "", "merge": "ab"}
_OUTCOMES = {"a": "kept side A", "b": "kept side B", "both": "kept both sides", "merge": "merged both sides"}
_EVENTS = {"both": "conflict-resolved-both", "merge": "conflict-resolved-merge"}
_LOSERS_OFFERED = 20
_EARLIER_REASON = " Earlier reason: "


class Arbitrate(ConflictOperation):
    """Settle a conflict between two decisions.

    The answer becomes a decision that cites both sides. The losing entry is marked superseded, and so is the winner's
    earlier entry, whose reason is carried over. There is no default answer: it is for a person to give.
    """

    choice: Annotated[
        Literal["a", "b", "both", "merge"],
        Param("Which side holds. `a` is the stored or older one.", ask="Which side holds?"),
    ]
    reason: Annotated[str, Param("Why. For `both`, the context that separates the sides.", ask="Why?")]
    claim: Annotated[str, Param("The decision in your own words. `merge` needs it.")] = ""
    loser: Annotated[
        tuple[str, ...],
        Param(
            "The title of a decision that lost, or `none`. Needed when the conflict does not say.",
            verbatim=True,
        ),
    ] = ()

    def plan(self, change: Change) -> Report:
        entry = self.conflict(change)
        name, outcome = conflicts.label(entry), _OUTCOMES[self.choice]
        a, b = conflicts.sides(entry)
        losers = self._losers(change.snapshot, entry)
        if questions := list(self._questions(change.snapshot, entry, losers)):
            raise Unanswered(*questions)
        decided = self.claim or {"a": a.claim, "b": b.claim}.get(self.choice, "")
        if self.choice == "both":
            decided = f"Both hold. A: {_closed(a.claim)} B: {_closed(b.claim)} Context: {self.claim or self.reason}"
        if not decided:
            raise Refusal(f"Side {self.choice.upper()} of {name} is empty. Fill it in, or give the claim.")

        winner = {"a": a, "b": b}.get(self.choice)
        superseded = self._superseded(change.snapshot, entry, losers or [])
        titles = [decisions.reference(loser) for loser in superseded]
        restated = _restated(change.snapshot, winner, superseded) if winner else []
        earlier_why = restated[0].value("why").split(_EARLIER_REASON)[-1] if restated else ""
        has_two_reasons = earlier_why and earlier_why != self.reason
        title, grade = decisions.bare_title((winner and winner.title) or entry.title), f"side {self.choice} evidence"
        citation = arbitrations.citing(name, change.origin)
        decision = Decision(
            title=f"{title} ({name})" if entry.id and title else name,
            decided=decided,
            why=f"{_closed(self.reason)}{_EARLIER_REASON}{earlier_why}" if has_two_reasons else self.reason,
            evidence=entry.enum(grade) if entry.enum(grade) in GRADES else "medium",
            provenance=f"{citation} {outcome}. Side A: {_closed(str(a))} Side B: {_closed(str(b))}",
            replaces=(*superseded, *restated),
        )
        recording.record(change, [decision], superseded_by=entry.id)
        change.splice(
            change.page(layout.CONFLICTS),
            entry.setting("Status", conflicts.ConflictStatus.RESOLVED),
            entry.extending("Resolution", f"{dates.stamp(change.now)}: {outcome}. {self.reason}"),
        )
        data = {"id": name, "choice": self.choice, "reason": self.reason, "superseded": titles}
        change.log(_EVENTS.get(self.choice, "conflict-resolved"), data, layout.CONFLICTS, **change.origin.signature)
        lines = [f"{name} is resolved: {outcome}.", *(f"Superseded: {title}" for title in titles)]
        if restated:
            lines.append(f"It now stands as “{decision.title}”, with your reason.")
        return Report("\n".join(lines), data)

    def _superseded(self, snapshot: Snapshot, entry: Entry, losers: list[Entry]) -> tuple[Entry, ...]:
        """The losers, any earlier answer to this conflict, and what a halted side B set out to replace."""
        replaced = f"; {entry.value('side b supersedes')}; " if self.choice != "a" else ""
        others = [
            stored
            for stored in decisions.active(snapshot)
            if arbitrations.answered_by(stored) == conflicts.label(entry)
            or f"; {decisions.reference(stored)}; " in replaced
        ]
        return tuple({e.start: e for e in [*losers, *others] if not e.superseded}.values())

    def _losers(self, snapshot: Snapshot, entry: Entry) -> list[Entry] | None:
        """The decisions that lose. None if a person has yet to say."""
        if self.loser:
            return [decisions.require_active(snapshot, t) for t in self.loser if t.strip().lower() != "none"]
        lost = [conflicts.stored_entries(snapshot, conflicts.side(entry, s)) for s in _LOSING_SIDES[self.choice]]
        if None in lost and decisions.active(snapshot):
            return None
        return [loser for stored in lost for loser in stored or ()]

    def _questions(self, snapshot: Snapshot, entry: Entry, losers: list[Entry] | None) -> Iterator[Question]:
        if self.choice == "merge" and not self.claim:
            yield Question("claim", "What is the merged decision?")
        if losers is None:
            lost = " ".join(entry.value(f"side {letter}") for letter in _LOSING_SIDES[self.choice])
            active = decisions.active(snapshot)
            matches = word_search.matches(lost, [f"{each.title} {decisions.claim(each)}" for each in active])
            nearness = dict(zip(active, (match.bm25 for match in matches), strict=True))
            ranked = heapq.nlargest(_LOSERS_OFFERED, active, nearness.__getitem__)
            choices = [Choice(decisions.reference(e), shorten(e.value("decided"))) for e in ranked]
            yield Question("loser", "Which decision lost?", (*choices, Choice("none", "No stored decision")))

    @classmethod
    def actions(cls, entry: Entry) -> Iterator[tuple[str, str, Mapping[str, Any]]]:
        for letter in "ab":
            claim = shorten(conflicts.side(entry, letter).claim, 50)
            yield f"keep {letter.upper()} — {claim}", f"Keep {letter.upper()}", {"choice": letter}
        yield "keep both, each in its own context", "Keep both", {"choice": "both"}
        yield "merge into a new decision", "Merge", {"choice": "merge"}

    @classmethod
    def choices(cls, snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Iterable[Choice]:
        if name == "choice" and "id" in answers:
            entry = conflicts.require(snapshot, answers["id"])
            return [Choice(given["choice"], title) for title, _, given in cls.actions(entry)]
        return super().choices(snapshot, name, answers)

    @classmethod
    def context(cls, snapshot: Snapshot, answers: Mapping[str, Any]) -> str:
        if "id" not in answers or "choice" in answers:
            return ""
        return sides.as_text(sides.of(snapshot, conflicts.require(snapshot, answers["id"])))


def _restated(snapshot: Snapshot, winner: conflicts.Side, superseded: tuple[Entry, ...]) -> list[Entry]:
    """The winner's own entries. The answer says the same, and one claim must not stand twice."""
    stored = conflicts.stored_entries(snapshot, winner) or []
    standing = (entry for entry in stored if not entry.superseded and entry not in superseded)
    return [entry for entry in standing if decisions.identity_of(entry) == winner.identity]


def _closed(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."
