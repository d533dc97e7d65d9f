"""What `start` and `status` both say about a workspace."""

import os
from contextlib import suppress
from typing import Any, NamedTuple

from zeref_core.agents import model_tiers, permissions, skills, teams
from zeref_core.base import layout
from zeref_core.base.errors import Refusal, Unreadable
from zeref_core.base.text import plural, shorten
from zeref_core.changes.change import Change
from zeref_core.exchange.parent import parent_link
from zeref_core.formats import merge_markers
from zeref_core.formats.pages.active_team import SOLO
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import active_entries, conflicts, token_budget
from zeref_core.operations.base import Param, Report
from zeref_core.privacy import policy, redactor
from zeref_core.project.snapshot import Snapshot, stored_query

MODEL = Param("The agent's model; a larger one is told more. Default: as in config/BUDGET.md, else the agent's own.")
_CONFLICTS_NAMED = 5


class Settings(NamedTuple):
    project: str
    tier: str
    knows_the_model: bool
    always_on_target: int
    session_overrides: Any
    parent_sync: bool


def settings(snapshot: Snapshot, model: str) -> Settings:
    return _settings(snapshot, model, tuple(os.environ.get(variable, "") for variable in model_tiers.VARIABLES))


@stored_query
def _settings(snapshot: Snapshot, model: str, named_by_the_harness: tuple[str, ...]) -> Settings:
    """All that takes YAML to read. The tier goes by the environment too, so that is among the arguments."""
    project, overrides = active_entries.project_name(snapshot), permissions.overrides(snapshot)
    current, target = tier(snapshot, model), token_budget.always_on_target(snapshot)
    quoted = [project, overrides, model, *named_by_the_harness]
    if redactor.for_workspace(snapshot).redact_data(quoted) != quoted:
        snapshot.forbid_storing()
    return Settings(project, current.label, current.is_known, target, overrides, parent_link.is_enabled(snapshot))


def tier(snapshot: Snapshot, model: str) -> model_tiers.CurrentTier:
    """A report must come out even when BUDGET.md cannot be read."""
    try:
        return model_tiers.current(snapshot, model)
    except Unreadable:
        return model_tiers.CurrentTier(f"the default, as {layout.BUDGET} cannot be read")


def overview(snapshot: Snapshot, model: str) -> Report:
    problems, unmerged = [], []
    for path in (layout.HOT, layout.NOTES, layout.SHARED_RULES, *active_entries.PAGES):
        try:
            if (document := snapshot.read(path)) and merge_markers.unfinished(document):
                unmerged.append(path)
        except Unreadable as error:
            problems.append(str(error))
    if unmerged:
        problems.append(f"A merge is unfinished in {', '.join(unmerged)}. Run `zeref-lsp --check --fix` first.")
    waiting, configured = _waiting(snapshot), settings(snapshot, model)
    team, elsewhere = "unknown", None
    with suppress(Refusal):
        team = teams.active(snapshot).name
        if (shown := teams.shown(snapshot).name) not in (team, SOLO):
            elsewhere = shown
    data: dict[str, Any] = {
        "project": configured.project,
        "privacy_mode": policy.mode(snapshot),
        "read_only": policy.read_only_cause(snapshot),
        "tier": configured.tier,
        "team": team,
        "team_elsewhere": elsewhere,
        "active_decisions": _count_open(snapshot, layout.DECISIONS),
        "open_questions": _count_open(snapshot, layout.QUESTIONS),
        "open_risks": _count_open(snapshot, layout.RISKS),
        "active_conflicts": len(waiting),
        "snoozed_conflicts": sum(conflicts.status(entry) != "open" for entry in waiting),
        "drafts": len(skills.drafts(snapshot)),
        "always_on_tokens": sum(token_budget.always_on(snapshot).values()),
        "always_on_target": configured.always_on_target,
        "problems": problems,
    }
    return Report("\n".join(_lines(data, configured.knows_the_model)), data)


@stored_query
def _count_open(snapshot: Snapshot, page: str) -> int:
    return sum(not active_entries.ending(page, entry) for entry in active_entries.readable(snapshot, page))


def _waiting(snapshot: Snapshot) -> list[Entry]:
    """Mostly there are none, and the stored count says so without a parse."""
    return active_entries.readable(snapshot, layout.CONFLICTS) if _count_open(snapshot, layout.CONFLICTS) else []


def waiting_conflicts(change: Change) -> list[str]:
    waiting = _waiting(change.snapshot)
    lines = []
    for entry in waiting[:_CONFLICTS_NAMED]:
        name, title = (shorten(change.filtered(text), 80) for text in (conflicts.label(entry), entry.title))
        lines.append(f"Conflict {name} ({conflicts.status(entry)}): {title}")
    if len(waiting) > _CONFLICTS_NAMED:
        lines.append(f"{plural(len(waiting) - _CONFLICTS_NAMED, 'more conflict')} in {layout.CONFLICTS}")
    return lines


def _lines(data: dict[str, Any], knows_the_model: bool) -> list[str]:
    nouns = ("active_decisions", "open_questions", "open_risks", "active_conflicts")
    counts = active_entries.tally({key: data[key] for key in nouns})
    used, target = data["always_on_tokens"], data["always_on_target"]
    tier = f" | Tier: {data['tier']}" if knows_the_model else ""
    lines = [
        f"Project: {shorten(data['project'], 100)}",
        f"Privacy: {data['privacy_mode']}{tier} | Team: {shorten(data['team'])}",
        f"Memory: {counts}",
        f"Always-on context: about {used:,} of {target:,} tokens{', over the budget' if used > target else ''}",
        *data["problems"],
    ]
    if other := data["team_elsewhere"]:
        lines.append(f"{layout.NOTES} names the {shorten(other)} team, which binds only where `team` began it.")
    if data["read_only"]:
        lines.append(f"The workspace is read-only, because {data['read_only']}.")
    if data["drafts"]:
        lines.append(f"{plural(data['drafts'], 'skill draft')} to review: `zeref-lsp review-skill`")
    return lines
