from typing import Annotated, Literal

from zeref_core.base import layout
from zeref_core.changes.change import Change
from zeref_core.memory import recording
from zeref_core.operations.base import Operation, Param, Report
from zeref_core.operations.record import entry_report


class Risk(Operation):
    """Record a risk."""

    title: Annotated[str, Param("What could go wrong.", ask="What could go wrong?")]
    severity: Annotated[Literal["critical", "high", "medium", "low"], Param("How bad it would be.")] = "medium"
    likelihood: Annotated[Literal["high", "medium", "low"], Param("How likely it is.")] = "medium"
    impact: Annotated[str, Param("What it would cost.", ask="What would it cost?")] = ""
    mitigation: Annotated[str, Param("What is being done.", ask="What is being done about it?")] = ""
    status: Annotated[Literal["open", "mitigated", "accepted", "retired"], Param("Where it stands.")] = "open"

    adds_to_memory = True

    def plan(self, change: Change) -> Report:
        fields = {
            "Severity": self.severity,
            "Likelihood": self.likelihood,
            "Impact": self.impact,
            "Mitigation": self.mitigation,
            "Status": self.status,
        }
        return entry_report.record(change, "Risk", layout.RISKS, recording.Note(self.title, fields))
