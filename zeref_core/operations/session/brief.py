"""What an agent must hear as a session begins: waiting conflicts, the next step, the rules and recent traps."""

from collections.abc import Iterator, Sequence
from typing import Any

from zeref_core.base import layout
from zeref_core.base.text import plural, shorten
from zeref_core.changes.change import Change
from zeref_core.exchange.handoff import latest
from zeref_core.memory import token_budget
from zeref_core.memory.standing import lessons
from zeref_core.operations.base import Report
from zeref_core.operations.session import workspace_overview

_STEPS_NAMED = 5
_RULE_TOKENS = 400
_TRAP_TOKENS = 250
_LONGEST_STEP = 1_000  # in characters, as is the next
LONGEST_LESSON = 300


def build(change: Change) -> Report:
    """Filtered, and short however much memory holds. It writes nothing, and passes over a page it cannot read."""
    snapshot = change.snapshot
    lines = workspace_overview.waiting_conflicts(change)
    steps = [each._replace(step=change.filtered(each.step)) for each in latest.find(snapshot, change.now.date())]
    lines += _next_steps(steps)
    rules = lessons.rules_in_force(snapshot.get(layout.SHARED_RULES))
    traps = lessons.recent_traps(snapshot.get(layout.NOTES))
    data: dict[str, Any] = {
        "handoff": next((each.folder for each in steps if each.folder), None),
        "next_step": steps[0].step if steps else None,
        "next_steps": [each.step for each in steps],
    }
    sections = (("Rules", "rules", rules, _RULE_TOKENS), ("Recent traps", "traps", traps, _TRAP_TOKENS))
    for title, sort, known, tokens in sections:
        data[sort] = told = _fitting(change, known, tokens)
        if known:
            lines += f"{title}:", *(f"- {line}" for line in told)
        if left_out := len(known) - len(told):
            lines.append(f"- {left_out:,} more: `zeref-lsp list {sort}`")
    return Report("\n".join(lines), data)


def _next_steps(steps: list[latest.PendingHandoff]) -> Iterator[str]:
    if len(steps) > 1:
        yield f"Merged branches left {len(steps):,} next steps. All stand until the next `done`."
    for folder, step in steps[:_STEPS_NAMED]:
        if folder:
            yield f"Handoff: {folder}"
        yield f"Next step: {shorten(step, _LONGEST_STEP // min(len(steps), _STEPS_NAMED))}"
    if len(steps) > _STEPS_NAMED:
        yield f"{plural(len(steps) - _STEPS_NAMED, 'more step')} in {layout.HOT}"


def _fitting(change: Change, lines: Sequence[str], tokens: int) -> list[str]:
    """Filtered before it is cut, so that no cut can hide a secret from the filter."""
    told = []
    for line in lines:
        short = shorten(change.filtered(line), LONGEST_LESSON)
        tokens -= token_budget.count(f"- {short}\n")
        if tokens < 0:
            break
        told.append(short)
    return told
