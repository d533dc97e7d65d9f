from typing import Annotated

from zeref_core.base import layout
from zeref_core.changes.change import Change
from zeref_core.exchange.parent import parent_link
from zeref_core.operations.base import Param, Report
from zeref_core.operations.exchange.handoff import NEXT, TO, Handoff
from zeref_core.operations.session.done import Done
from zeref_core.operations.session.reset_permissions import ResetPermissions


class Stop(Done):
    """End a session: do `done`, end its temporary permissions, and leave the next agent a summary if asked.

    All of it is written, or none of it.
    """

    handoff: Annotated[bool, Param("Also do `handoff`, which writes that summary. `--to` and `--next` imply it.")] = (
        False
    )
    to: Annotated[str, TO] = ""
    next: Annotated[str, NEXT] = ""

    def plan(self, change: Change) -> Report:
        hands_off = bool(self.handoff or self.to or self.next)
        if hands_off:
            change.require_sharing("handed off")
        done = Done.plan(self, change)
        reset = ResetPermissions().plan(change)
        handoff = Handoff(to=self.to, next=self.next).write(change, tells_sizes=False) if hands_off else None
        change.log("session-stop", {"handoff": hands_off})
        lines = [done.message]
        if layout.PERMISSIONS in change.files:
            lines.append(reset.message)
        if handoff:
            lines.append(handoff.message)
        if parent_link.is_enabled(change.snapshot):
            lines.append("Nothing was pushed to the parent project. For that, a person runs `zeref-lsp sync-parent`.")
        data = {**done.data, **reset.data, "handoff": handoff and handoff.data}
        return Report("\n".join(lines), data, opens=handoff.opens if handoff else "")
