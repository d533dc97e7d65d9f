import shlex
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from zeref_core.base import layout
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.changes.origin import Route
from zeref_core.formats.pages.entries import Entry
from zeref_core.meaning import project_rivals
from zeref_core.meaning.claim import Wording
from zeref_core.meaning.contradictions.nearness import Neighbourhood
from zeref_core.memory import (
    claims,
    conflicts,
    contradicting_decisions,
    decisions,
    pages,
    recording,
    repeats,
    reviewed_pairs,
)
from zeref_core.memory.decisions import Decision
from zeref_core.memory.recording import Submission, SubmissionStatus
from zeref_core.operations.base import FollowUp, Operation, Param, Question, Report, Unanswered

_BY = "zeref-lsp decide"
_SHOWN = 3  # of the nearest decisions
_LOOKS_ALIKE = (
    "Once redacted it reads the same as “{}”, which stays. To tell them apart, name a role or where the value is kept."
)
_HALTS = {
    SubmissionStatus.QUEUED: "Both sides are in {page} as {id}.",
    SubmissionStatus.WAITING: "This pair already waits as {id}.",
    SubmissionStatus.SETTLED: "This pair was settled in {id}.",
}
_TO_SETTLE = " A person settles it with `zeref-lsp arbitrate {id}`, choosing a or b."
_TO_UNSETTLE = " To change that, give --supersedes, or run `zeref-lsp reopen {id}`."


class Decide(Operation):
    """Record a decision.

    One that contradicts an active decision, or has its title, is not written: both go to CONFLICTS.md, for a person
    to settle. Otherwise the nearest active decisions are shown, in case the new one replaces any of them.
    The same claim with a new reason, grade or provenance supersedes its earlier entry.
    """

    title: Annotated[str, Param("What it is about, in a few words.", ask="What is it about?")]
    decided: Annotated[str, Param("The claim, in one sentence.", ask="What was decided?")]
    why: Annotated[str, Param("The reason.", ask="Why?")]
    evidence: Annotated[
        Literal["high", "medium", "low"] | None,
        Param("How well it is supported. By default medium, or as before for a claim that is recorded already."),
    ] = None
    supersedes: Annotated[str, Param("The title or code of the active decision that it replaces.", verbatim=True)] = ""
    provenance: Annotated[str, Param("Who said so, and where.")] = ""
    yes: Annotated[bool, Param("Record it even if the evidence is low.")] = False

    adds_to_memory = True

    def plan(self, change: Change) -> Report:
        replaces: tuple[Entry, ...] = ()
        if self.supersedes.strip():
            named = contradicting_decisions.named(change.snapshot, self.supersedes)
            replaces = decisions.with_copies(change.snapshot, named)
        copies = self._copies(change)
        # Two addresses redact to one placeholder, so a redacted copy may be another decision, and must stay.
        restated = [] if change.redacted_arguments & {"title", "decided"} else copies
        title = shorten(self.title)
        if any(self._repeats(change, entry, replaces) for entry in restated):
            repeat = {"result": "repeat", "title": self.title, "conflict": "", "reason": "", "related": []}
            return Report(f"“{title}” is already recorded.", repeat)
        # The answer to a conflict stays beside it, since that entry is the record of the ruling.
        unruled = (entry for entry in restated if entry.title == decisions.bare_title(entry.title))
        replaces = tuple(dict.fromkeys([*replaces, *unruled]))
        earlier_grade = decisions.grade(restated[0]) if restated else ""
        evidence = self.evidence or earlier_grade or "medium"
        decision = Decision(self.title, self.decided, self.why, evidence, self.provenance or _BY, replaces=replaces)
        [result] = recording.submit_decisions(change, [decision], _BY, anew=True)
        is_stored = result.status in (SubmissionStatus.WRITTEN, SubmissionStatus.QUEUED)
        if self.evidence == "low" and is_stored and not self.yes:
            raise Unanswered(Question("yes", "The evidence is low. Record it all the same?", confirm=True))
        wording = recording.wording_as_written(change, decision)
        related = _related(change, wording, result.against)
        data = {"result": result.status, "title": self.title, "conflict": result.conflict, "reason": result.reason}
        facts = {**data, "related": related}
        if result.status is not SubmissionStatus.WRITTEN:
            message = self._halt(change, result)
            return Report(message, facts, halted=True, follow_ups=tuple(self._ways_on(change, wording, result)))
        change.log("wiki-write", {"summary": f"Decision: {title}"}, layout.DECISIONS, evidence_grade=evidence)
        lines = [f"Recorded “{title}” in {layout.DECISIONS}."]
        lines += (f"Superseded: {decisions.reference(entry)}" for entry in replaces)
        if copies and not restated and copies[0] not in replaces:
            lines.append(_LOOKS_ALIKE.format(decisions.reference(copies[0])))
        lines += [*_still_waiting(change, wording, replaces), *_nearest(related)]
        if related and change.origin.route is not Route.EDITOR:  # which has buttons
            lines += self._commands(wording)
        return Report("\n".join(lines), facts, follow_ups=tuple(self._about_the_nearest(wording, related)))

    def _halt(self, change: Change, result: Submission) -> str:
        """Give a waiting conflict what is new, and say why nothing was recorded."""
        halt = _HALTS[result.status]
        if change.origin.route is not Route.EDITOR:
            halt += _TO_UNSETTLE if result.status is SubmissionStatus.SETTLED else _TO_SETTLE
        other = f"“{decisions.reference(result.against)}”: {result.reason}." if result.against else ""
        stored, new = _letters(change, result)
        lines = [
            f"Not recorded, because it conflicts with {other}",
            f"  {stored}stored: {shorten(decisions.claim(result.against), 200) if result.against else ''}",
            f"  {new}new:    {shorten(self.decided, 200)}",
            halt.format(page=layout.CONFLICTS, id=result.conflict),
        ]
        if result.status is SubmissionStatus.WAITING and self._add_support(change, result.conflict):
            lines.append(f"What is new in your reason or evidence was added to {result.conflict}.")
        return "\n".join(lines)

    def _said(self, wording: Wording) -> dict[str, str]:
        """The answers that say this decision again."""
        said = {"title": wording.title, "decided": wording.text, "why": self.why, "provenance": self.provenance}
        return {name: text for name, text in said.items() if text or name == "why"}

    def _about_the_nearest(self, wording: Wording, related: list[dict[str, Any]]) -> Iterator[FollowUp]:
        for each in related:
            title = f"{shorten(each['title'])}: {shorten(each['text'], 100)}"
            yield FollowUp(title, "decide", {**self._said(wording), "supersedes": each["code"]}, "It replaces")
            pair = {"a": contradicting_decisions.code(wording), "b": each["code"]}
            yield FollowUp(title, "queue-conflict", pair, "It conflicts with")

    def _ways_on(self, change: Change, wording: Wording, halted: Submission) -> Iterator[FollowUp]:
        conflict, new = self._conflict(change, halted.conflict)
        named = {"id": halted.conflict, "digest": conflict.digest}
        if halted.status is not SubmissionStatus.SETTLED:
            yield FollowUp("Keep the stored", "arbitrate", {**named, "choice": "b" if new == "a" else "a"})
            yield FollowUp("Keep the new", "arbitrate", {**named, "choice": new})
            yield FollowUp("Compare them", "arbitrate", named)
            return
        if halted.against:
            stored = contradicting_decisions.code(claims.of_decision(halted.against).wording)
            again = {**self._said(wording), "evidence": self.evidence, "supersedes": stored}
            yield FollowUp("Replace the stored", "decide", again)
        yield FollowUp(f"Reopen {halted.conflict}", "reopen", named)

    def _commands(self, wording: Wording) -> list[str]:
        flags = (f"--{name}={shlex.quote(text)}" for name, text in self._said(wording).items())
        return [
            f"If it replaces one: {_BY} {' '.join(flags)} --supersedes CODE",
            f"If a person must choose: zeref-lsp queue-conflict {contradicting_decisions.code(wording)} CODE",
        ]

    def _copies(self, change: Change) -> list[Entry]:
        """The active entries with this title and this claim, newest first."""
        alike = decisions.with_fingerprint_of(self.decided, decisions.active(change.snapshot))
        copies = [entry for entry in alike if decisions.is_copy(entry, Decision(self.title, self.decided))]
        return sorted(copies, key=decisions.age, reverse=True)

    def _repeats(self, change: Change, entry: Entry, replaces: tuple[Entry, ...]) -> bool:
        """Whether the entry says all of this. To supersede an older entry by its own words renews its date."""
        if replaces and (entry not in replaces or entry.day != change.now.date()):
            return False
        if change.redacted_arguments or not repeats.says_exactly(decisions.claim(entry), self.decided):
            return False
        stored = (
            decisions.bare_title(entry.title),
            entry.value("why"),
            entry.value("provenance"),
            decisions.grade(entry),
        )
        said = decisions.bare_title(self.title), self.why, self.provenance, self.evidence or ""
        return all(map(repeats.says_exactly if replaces else repeats.says, stored, said))

    def _conflict(self, change: Change, name: str) -> tuple[Entry, str]:
        """The conflict that halted this claim, and the letter of the claim's side."""
        queue = pages.entries_of(change.snapshot, layout.CONFLICTS)
        entry = next(entry for entry in queue if conflicts.label(entry) == name)
        claim = decisions.comparable(self.decided)
        return entry, "a" if decisions.comparable(conflicts.side(entry, "a").claim) == claim else "b"

    def _add_support(self, change: Change, name: str) -> bool:
        """Put a new reason or grade for a halted claim before the person who will settle it."""
        entry, letter = self._conflict(change, name)
        side = f"Side {letter.upper()}"
        splices = []
        if decisions.comparable(self.why) not in decisions.comparable(entry.value(f"{side} why".lower())):
            splices.append(entry.extending(f"{side} why", self.why))
        if self.evidence and entry.enum(f"{side} evidence".lower()) != self.evidence:
            splices.append(entry.setting(f"{side} evidence", self.evidence))
        if splices:
            change.splice(change.page(layout.CONFLICTS), *splices)
        return bool(splices)


def _related(change: Change, wording: Wording, against: Entry | None) -> list[dict[str, Any]]:
    """The decisions that are active after the change and nearest to this one. One that halted it comes first."""
    snapshot, active = change.snapshot, claims.active(change.snapshot)
    others = [each for each in active if each != wording]
    nearest = [each for each, _ in Neighbourhood(others, project_rivals.load(snapshot)).nearest(wording, _SHOWN)]
    halting = [claims.of_decision(against).wording] if against else []
    log = change.page(layout.DECISIONS)
    return [
        {
            "title": change.filtered(each.title),
            "text": change.filtered(each.text),
            "path": layout.DECISIONS,
            "line": log.locate(active[each].span).line,
            "code": contradicting_decisions.code(each),
        }
        for each in list(dict.fromkeys([*halting, *nearest]))[:_SHOWN]
    ]


def _nearest(related: list[dict[str, Any]]) -> list[str]:
    rows = [f"  {each['code']}  {shorten(each['title'])}: {shorten(each['text'], 160)}" for each in related]
    return ["The nearest active decisions:", *rows] if rows else []


def _still_waiting(change: Change, wording: Wording, replaced: tuple[Entry, ...]) -> Iterator[str]:
    """Only a person closes a conflict, even one that `--supersedes` has overtaken."""
    for entry in replaced:
        pair = decisions.identity(*wording), decisions.identity_of(entry)
        seen = reviewed_pairs.find(reviewed_pairs.seen(change.snapshot), *pair)
        if seen and seen.conflict and not conflicts.is_resolved(seen.conflict):
            name = conflicts.label(seen.conflict)
            yield f"{name} still waits for a person, who can close it with `zeref-lsp arbitrate {name}`."


def _letters(change: Change, halt: Submission) -> tuple[str, str]:
    """What `arbitrate` calls the stored claim and the new one, while the conflict waits."""
    if halt.status is SubmissionStatus.SETTLED or halt.against is None:
        return "", ""
    side_b = conflicts.side(conflicts.require(change.snapshot, halt.conflict), "b")
    return ("(b) ", "(a) ") if side_b.identity == decisions.identity_of(halt.against) else ("(a) ", "(b) ")
