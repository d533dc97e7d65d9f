from typing import Annotated, Any

from zeref_core.agents import model_tiers
from zeref_core.base import layout
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.exchange.merge import merged_paths
from zeref_core.exchange.parent import inbox
from zeref_core.memory import token_budget
from zeref_core.operations.base import Operation, Report
from zeref_core.operations.session import brief, workspace_overview
from zeref_core.privacy import policy

_PUSHES_SHOWN = 10


class Start(Operation):
    """Begin a session: show where the project stands, the next step, the rules, and recent mistakes and work.

    The step is the newest handoff's, from any clone, until a later `done` or `stop`. It also takes in what other
    projects sent with `sync-parent`. It prints less for a smaller model. In a read-only workspace it reports, names
    the cause, and writes nothing.
    """

    model: Annotated[str, workspace_overview.MODEL] = ""

    works_read_only = True

    def plan(self, change: Change) -> Report:
        writable = not policy.read_only_cause(change.snapshot)
        pushes = _take_in(change, writable)
        overview = workspace_overview.overview(change.snapshot, self.model)
        lines = [overview.message]
        for push in pushes[:_PUSHES_SHOWN]:
            lines.append(f"{'Took in' if push['taken'] else 'Not taken in:'} {push['folder']}")
            lines += (f"  {shorten(line, 240)}" for line in push["lines"][:3])
        if len(pushes) > _PUSHES_SHOWN:
            lines.append(f"{len(pushes) - _PUSHES_SHOWN:,} more under {layout.INBOUND}/")
        told = brief.build(change)
        head = change.filtered("\n".join([*lines, told.message]).rstrip())
        tier = workspace_overview.tier(change.snapshot, self.model)
        hot = _hot(change, model_tiers.TOKEN_CAPS[tier.tier] - token_budget.count(head))
        if writable:
            change.wants_merge_driver = merged_paths.has_attributes(change.snapshot)
            change.log("session-start", {"tier": tier.label, "team": overview.data["team"]})
        data = {**overview.data, **told.data, "pushes": pushes, "hot": hot}
        return Report(f"{head}\n\n{hot}".rstrip(), data)


def _take_in(change: Change, writable: bool) -> list[dict[str, Any]]:
    folders = inbox.pending(change.snapshot)
    if not (folders and writable):
        return [{"folder": folder, "taken": False, "lines": ["The workspace is read-only."]} for folder in folders]
    from zeref_core.exchange.parent import receiving  # most sessions have no push, and need no conflict check

    return [receipt._asdict() for receipt in receiving.take_in(change, folders)]


def _hot(change: Change, budget: int) -> str:
    document = change.snapshot.get(layout.HOT)
    text = change.filtered(document.text).strip() if document else ""
    if token_budget.count(text) < budget:
        return text
    note = f"\n… {layout.HOT} goes on past this tier's token cap. `zeref-lsp done` trims it."
    return text.encode()[: max(budget - token_budget.count(note) - 2, 0) * 4].decode(errors="ignore") + note
