import json

from zeref_core.agents import permissions
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.operations.base import Operation, Report


class ResetPermissions(Operation):
    """End the permissions given for one session: `session_overrides` in config/PERMISSIONS.md. The rest stays."""

    def plan(self, change: Change) -> Report:
        cleared = permissions.reset(change)
        shown = shorten(change.filtered(json.dumps(cleared, ensure_ascii=False)), 200)
        message = f"Cleared the session overrides: {shown}" if cleared else "There are no session overrides to clear."
        return Report(message, {"cleared": cleared})
