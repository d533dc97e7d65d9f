from typing import Annotated

from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.changes.change import Change
from zeref_core.memory import conflicts, decisions, reviewed_pairs
from zeref_core.memory.conflicts import Side
from zeref_core.operations.base import Param, Report
from zeref_core.operations.settle.decision_pair_operation import DecisionPairOperation


class Dismiss(DecisionPairOperation):
    """Say that two decisions do not conflict.

    The pair is kept in memory/DISMISSED.md, so the team and CI do not see it again.
    """

    reason: Annotated[str, Param("Why both hold.")] = ""

    def plan(self, change: Change) -> Report:
        old, new, seen = self.pair(change.snapshot)
        data = {"a": decisions.reference(old), "b": decisions.reference(new), "reason": self.reason}
        if seen and seen.conflict and not conflicts.is_resolved(seen.conflict):
            name = conflicts.label(seen.conflict)
            raise Refusal(f"This pair waits as {name}. If both hold, run `zeref-lsp arbitrate {name} --choice both`.")
        if seen:
            return Report("This pair is already settled.", data)
        reviewed_pairs.dismiss(change, Side.of_decision(old), Side.of_decision(new), self.reason)
        change.log("conflict-dismissed", data, layout.DISMISSED, **change.origin.signature)
        return Report(f"Dismissed. Commit {layout.DISMISSED} to share that.", data)
