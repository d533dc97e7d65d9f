from typing import Annotated, Literal

from zeref_core.base import layout
from zeref_core.base.kinds import Kind
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.formats.pages import field_values
from zeref_core.memory import repeats
from zeref_core.operations.base import Param, Report
from zeref_core.operations.end.note_operation import NoteOperation, label, with_status


class CloseRisk(NoteOperation):
    """Close a risk as mitigated, accepted or retired.

    The risk stays on its page, and its `Resolution` keeps each closing with its date and reason. A handoff still
    tells of a mitigated or accepted risk, and leaves out a retired one.
    """

    id: Annotated[
        str, Param("The risk: its id, such as R2, or its title.", ask="Which risk?", positional=True, verbatim=True)
    ]
    status: Annotated[Literal["mitigated", "accepted", "retired"], Param("How it ended.", ask="How did it end?")]
    reason: Annotated[str, Param("What was done, or why nothing is.", ask="Why?")] = ""

    offered_in = (Kind.RISKS,)
    page = layout.RISKS
    noun = "risk"
    actions = {f"close as {status}": {"status": status} for status in ("mitigated", "accepted", "retired")}  # noqa: RUF012

    def plan(self, change: Change) -> Report:
        entry = self.note(change.snapshot, self.id)
        name, title = shorten(change.filtered(label(entry))), change.filtered(entry.title)
        data = {"id": entry.id, "title": title, "status": self.status, "reason": self.reason, "result": "written"}
        has_status = entry.enum("status") == self.status
        if has_status and repeats.ends_with(entry.value("resolution"), self.reason):
            return Report(f"{name} is already {self.status}.", {**data, "result": "repeat"})
        closing = field_values.joined(f"{self.status} on {change.now.date()}", ": ", self.reason)
        splices = [] if has_status else [with_status(entry, self.status)]
        # An added field goes last, since it may start where the value of the other ends.
        splices.insert(len(splices) if entry.field("status") else 0, entry.extending("Resolution", closing))
        self.write(change, entry, splices, f"Risk {self.status}")
        return Report(f"{name} is {self.status}.", data)
