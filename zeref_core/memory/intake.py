"""The one way in for decisions, risks and questions, whether typed, imported or pushed by a child project.

Each function takes a whole batch and edits each page once. Repeating a batch changes nothing. Queued conflicts are
logged here; the caller logs the rest, and filters text that did not come through an operation's parameters.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Literal, NamedTuple

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.contradictions.search import Claim, Clash, Index
from zeref_core.errors import Refusal
from zeref_core.formats import entries, escape
from zeref_core.formats.entries import Entry
from zeref_core.memory import clashes, conflicts, decisions, index_rows, pages, pairs
from zeref_core.memory.conflicts import Side
from zeref_core.memory.decisions import Decision
from zeref_core.text import Document


class Result(NamedTuple):
    """What became of a decision.

    written: it is in the log. repeat: it was there already. queued: it is side B of a new conflict.
    waiting: it is a side of a conflict that is not resolved. settled: a person has already ruled on it.
    """

    status: Literal["written", "repeat", "queued", "waiting", "settled"]
    conflict: str = ""  # such as C4
    against: Entry | None = None  # the stored decision that it clashes with
    reason: str = ""  # "$80k here, $50k there"; beside `written`, a guess that halted nothing


class Note(NamedTuple):
    """A risk or a question. `fields` are written in order, as given: {"Severity": "high", …}."""

    title: str
    fields: Mapping[str, str]
    day: date | None = None  # default: today


class Added(NamedTuple):
    id: str
    is_new: bool


def submit_decisions(change: Change, batch: Iterable[Decision], detected_by: str, anew: bool = False) -> list[Result]:
    """Write each decision, or queue it beside the stored or earlier one that it contradicts. Oldest first.

    A copy of anything that was ever stored or queued is a repeat. With `anew`, a person is deciding now,
    and may go back to a claim that was superseded.
    """
    intake = _Intake(change, detected_by, anew)
    results = [intake.submit(_as_written(change, decision)) for decision in batch]
    intake.write()
    return results


def add_risks(change: Change, batch: Iterable[Note], anew: bool = False) -> list[Added]:
    return _add_notes(change, layout.RISKS, batch, anew)


def add_questions(change: Change, batch: Iterable[Note], anew: bool = False) -> list[Added]:
    return _add_notes(change, layout.QUESTIONS, batch, anew)


def _add_notes(change: Change, path: str, batch: Iterable[Note], anew: bool) -> list[Added]:
    """A note is a repeat when an entry has its title and all that its fields say. A copy's status may be old."""
    stored: dict[str, list[Entry]] = {}
    for entry in entries.parse(change.page(path)) if change.snapshot.exists(path) else ():
        stored.setdefault(decisions.comparable(entry.title), []).append(entry)
    ids, results, rendered = pages.new_ids(change.snapshot, path), [], []
    for note in batch:
        title, fields = change.filtered(note.title), {name: change.filtered(v) for name, v in note.fields.items()}
        if anew and not escape.inline(title):
            raise Refusal("The title has no visible text.")
        said = {name.lower(): decisions.comparable(v) for name, v in fields.items() if v}
        if not anew:
            said.pop("status", None)
        namesakes = stored.setdefault(decisions.comparable(title), [])
        same = next((e for e in namesakes if all(decisions.comparable(e.value(k)) == said[k] for k in said)), None)
        if same is None:
            rendered.append(entries.render(f"{next(ids)} — {note.day or change.now.date()} — {title}", fields))
            namesakes += entries.parse(Document(path, rendered[-1]))
        results.append(Added((same or namesakes[-1]).id, is_new=same is None))
    if rendered:
        pages.add_first(change, path, "\n".join(reversed(rendered)))
        index_rows.add(change, path, rendered)
    return results


def _as_written(change: Change, decision: Decision) -> Decision:
    """Compare what would be stored, or a claim with a secret in it would never equal its stored copy."""
    return decision._replace(
        title=escape.inline(change.filtered(decision.title)),
        decided=escape.inline(change.filtered(decision.decided or decision.title)),
        day=decision.day or change.now.date(),
    )


class _Intake:
    def __init__(self, change: Change, detected_by: str, anew: bool) -> None:
        snapshot = change.snapshot
        pairs.require_readable(snapshot)
        self._change, self._detected_by, self._anew = change, detected_by, anew
        self._seen = pairs.seen(snapshot)
        self._ids = pages.new_ids(snapshot, layout.CONFLICTS)
        self._active = decisions.by_claim(snapshot).copy()
        self._index = Index(self._active)
        self._known: dict[str, list[Entry]] = {}
        for entry in decisions.active(snapshot) if anew else pages.entries_of(snapshot, layout.DECISIONS):
            self._known.setdefault(decisions.fingerprint(decisions.claim(entry)), []).append(entry)
        self._halted = {
            conflicts.side(entry, "b").identity: Result(_status(entry), conflicts.label(entry))
            for entry in (() if anew else pages.entries_of(snapshot, layout.CONFLICTS))
        }
        self._written: list[Decision] = []
        self._queued: list[str] = []
        self._losers: list[Entry] = []

    def submit(self, decision: Decision) -> Result:
        identity = decisions.identity(decision.title, decision.decided)
        copies = self._known.get(decisions.fingerprint(decision.decided), [])
        copies = [entry for entry in copies if decisions.is_copy(entry, decision)]
        if any(entry not in decision.replaces for entry in copies) and not (self._anew and decision.replaces):
            return Result("repeat")
        if identity in self._halted:
            return self._halted[identity]
        result = Result("written") if decision.inactive else self._check(decision)
        if result.status == "written":
            self._store(decision)
        elif result.status == "queued":
            self._halted[identity] = result._replace(status="waiting")
        return result

    def _check(self, decision: Decision) -> Result:
        identity = decisions.identity(decision.title, decision.decided)
        replaced = {decisions.identity_of(entry) for entry in (*decision.replaces, *self._losers)}
        new: list[tuple[Entry, Clash]] = []
        for claim, clash in self._index.against(Claim(decision.title, decision.decided)):
            entry, clash = self._active[claim], clashes.quotable(self._change.snapshot, clash, claim)
            if (other := decisions.identity_of(entry)) in replaced:
                continue
            seen = pairs.find(self._seen, identity, other)
            if seen is None:
                new.append((entry, clash))
            elif seen.conflict:
                return Result(_status(seen.conflict), conflicts.label(seen.conflict), entry, clash.reason)
        if not new:
            return Result("written")
        entry, clash = max(new, key=lambda found: found[1].certain)
        if not clash.certain:
            return Result("written", "", entry, clash.reason)
        name = next(self._ids)
        a, b = Side.of_decision(entry), Side(decision.decided, decision.provenance or "proposed", decision.title)
        details = conflicts.details(entry, decision)
        self._queued.append(conflicts.raised(self._change, name, a, b, self._detected_by, clash.reason, details))
        return Result("queued", name, entry, clash.reason)

    def _store(self, decision: Decision) -> None:
        [entry] = entries.parse(Document(layout.DECISIONS, decisions.render(decision)))
        self._written.append(decision)
        self._losers += decision.replaces
        self._known.setdefault(decisions.fingerprint(decision.decided), []).append(entry)
        if not decision.inactive:
            claim = Claim(decision.title, decision.decided)
            self._active[claim] = entry
            self._index.add(claim)

    def write(self) -> None:
        record(self._change, self._written)
        if self._queued:
            pages.add_last(self._change, layout.CONFLICTS, "\n".join(self._queued))


def record(change: Change, batch: list[Decision], superseded_by: str = "") -> None:
    """Write and index decisions with no conflict check: only for a person's own ruling, or after the check."""
    if not batch:
        return
    losers = [entry for decision in batch for entry in decision.replaces]
    batch = [decision._replace(day=decision.day or change.now.date()) for decision in batch]
    decisions.supersede(change, losers, superseded_by)
    index_rows.retire(change, losers)
    decisions.insert(change, batch)
    index_rows.add(change, layout.DECISIONS, map(decisions.render, batch))


def _status(conflict: Entry) -> Literal["waiting", "settled"]:
    return "settled" if conflicts.status(conflict) == "resolved" else "waiting"
