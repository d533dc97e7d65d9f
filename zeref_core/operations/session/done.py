from typing import Annotated

from zeref_core.agents import teams
from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.base.text import plural, shorten
from zeref_core.changes.change import Change
from zeref_core.exchange.handoff import latest
from zeref_core.exchange.merge import merged_paths
from zeref_core.formats.pages.active_team import SOLO
from zeref_core.learning import patterns
from zeref_core.memory import active_entries, conflicts, dated_copies, hot, index_rows, recording
from zeref_core.memory.decisions import Decision
from zeref_core.operations.base import Operation, Param, Report


class Done(Operation):
    """Close a piece of work: note it in hot.md (the latest sessions), update the index, and keep a dated copy.

    It also brings back snoozed conflicts, scans for repeated work, and ends this clone's team. Text that
    no longer fits in hot.md moves to the archive. It refuses while the active team still owes an output.
    """

    summary: Annotated[
        str,
        Param("What this session did, for hot.md. Default: the work in the log.", ask="What did this session do?"),
    ] = ""
    override: Annotated[
        str, Param("Why the team may finish without its outputs. A person gives it, and it becomes a decision.")
    ] = ""

    def plan(self, change: Change) -> Report:
        team = teams.active(change.snapshot).name
        overridden = self._finish_team(change, team)
        woken = _wake_snoozed(change)
        latest.end_all(change)
        archive = hot.refresh(change, self.summary)
        rows = index_rows.refresh(change)
        candidates = patterns.scan(change)
        snapshot = dated_copies.take(change, hot.SNAPSHOT_REASON)
        change.wants_merge_driver = merged_paths.has_attributes(change.snapshot)  # with hooks, nobody runs `start`

        waiting = [conflicts.label(entry) for entry in active_entries.active(change.snapshot, layout.CONFLICTS)]
        words = len(change.page(layout.HOT).text.split())
        lines = [
            f"hot.md has {plural(words, 'word')}." + (f" Older text moved to {archive}." if archive else ""),
            rows and f"index.md has {plural(rows, 'new row')}.",
            overridden and "The override is recorded as a decision.",
            team != SOLO and f"The {team} team is done, and solo is active again.",
            woken and f"No longer snoozed: {shorten(', '.join(woken), 200)}",
            waiting and f"Waiting for a person (`zeref-lsp arbitrate`): {shorten(', '.join(waiting), 200)}",
            *(f"Repeated work: {candidate.describe()}" for candidate in candidates),
            snapshot.describe(),
        ]
        data = {
            "hot_words": words,
            "archive": archive,
            "index_rows_added": rows,
            "overridden": overridden,
            "unsnoozed": woken,
            "open_conflicts": waiting,
            "patterns": [candidate.as_data() for candidate in candidates],
            "snapshot": snapshot.folder,
            "not_copied": snapshot.not_copied,
        }
        return Report("\n".join(line for line in lines if isinstance(line, str) and line), data)

    def _finish_team(self, change: Change, team: str) -> list[str]:
        """Return to solo. The result is what the override excused."""
        owed = teams.unfinished(change.snapshot)
        if owed and not self.override:
            advice = "Finish that. Or a person can give `--override REASON`, or leave the team with `team solo`."
            raise Refusal("\n".join([f"The {team} team is not done:", *(f"  {item}" for item in owed), advice]))
        if owed:
            decided = f"The {team} team finished on {change.now.date()} with this undone: {' '.join(owed)}"
            title = f"Override: the {team} team finished early"
            recording.record(change, [Decision(title, decided, self.override, "medium", "zeref-lsp done --override")])
            change.log("wiki-write", {"summary": f"Decision: {title}"}, layout.DECISIONS, **change.origin.signature)
        teams.finish(change)
        return owed


def _wake_snoozed(change: Change) -> list[str]:
    snoozed = [e for e in active_entries.active(change.snapshot, layout.CONFLICTS) if conflicts.status(e) != "open"]
    if snoozed:
        change.splice(change.page(layout.CONFLICTS), *(entry.setting("Status", "open") for entry in snoozed))
    for entry in snoozed:
        change.log("conflict-reopened", {"id": conflicts.label(entry), "after": "snooze"}, layout.CONFLICTS)
    return [conflicts.label(entry) for entry in snoozed]
