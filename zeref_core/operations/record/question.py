from typing import Annotated

from zeref_core.base import layout
from zeref_core.changes.change import Change
from zeref_core.memory import recording
from zeref_core.operations.base import Operation, Param, Report
from zeref_core.operations.record import entry_report


class RecordQuestion(Operation):
    """Record an open question."""

    title: Annotated[str, Param("The question.", ask="What is the question?")]
    asked_by: Annotated[str, Param("A person or an agent.")] = ""
    blocks: Annotated[str, Param("The work that waits for the answer.", ask="What does it block?")] = ""
    owner: Annotated[str, Param("Who can answer.", ask="Who can answer?")] = ""
    notes: Annotated[str, Param("Anything that helps.")] = ""

    adds_to_memory = True

    def plan(self, change: Change) -> Report:
        fields = {"Asked by": self.asked_by, "Blocks": self.blocks, "Owner": self.owner, "Notes": self.notes}
        return entry_report.record(change, "Question", layout.QUESTIONS, recording.Note(self.title, fields))
