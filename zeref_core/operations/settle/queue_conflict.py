from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.changes.change import Change
from zeref_core.changes.origin import Route
from zeref_core.memory import conflicts, contradicting_decisions, pages
from zeref_core.memory.conflicts import Side
from zeref_core.operations.base import FollowUp, Report
from zeref_core.operations.settle.decision_pair_operation import DecisionPairOperation


class QueueConflict(DecisionPairOperation):
    """Put two active decisions in CONFLICTS.md, for a person to settle.

    Any two will do, also a pair that no detector found. The older is side A.
    """

    def plan(self, change: Change) -> Report:
        snapshot = change.snapshot
        old, new, seen = self.pair(snapshot)
        if seen and seen.conflict:
            name = conflicts.label(seen.conflict)
            if conflicts.is_resolved(seen.conflict):
                raise Refusal(f"This pair was settled in {name}. To answer anew, run `zeref-lsp reopen {name}`.")
            return _waiting(f"This pair already waits as {name}.", name)
        name = pages.next_id(snapshot, layout.CONFLICTS)
        reason = contradicting_decisions.reason_between(snapshot, new, old)
        a, b = Side.of_decision(old), Side.of_decision(new)
        text = conflicts.raised(change, name, a, b, "zeref-lsp queue-conflict", reason, conflicts.details(old, new))
        pages.add_last(change, layout.CONFLICTS, text)
        advice = "" if change.origin.route is Route.EDITOR else f" Settle it with `zeref-lsp arbitrate {name}`."
        return _waiting(f"Queued as {name}.{advice}", name)


def _waiting(message: str, name: str) -> Report:
    return Report(message, {"id": name}, follow_ups=(FollowUp(f"Settle {name}", "arbitrate", {"id": name}),))
