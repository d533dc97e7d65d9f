import json

from zeref_core.change import Change
from zeref_core.memory import permissions
from zeref_core.operations.base import Operation, Report
from zeref_core.text import shorten


class ResetPermissions(Operation, kw_only=True, frozen=True):
    """Clear `session_overrides` in config/PERMISSIONS.md. The defaults and all comments stay."""

    def plan(self, change: Change) -> Report:
        cleared = permissions.reset(change)
        shown = shorten(change.filtered(json.dumps(cleared, ensure_ascii=False)), 200)
        message = f"Cleared the session overrides: {shown}" if cleared else "There are no session overrides to clear."
        return Report(message, {"cleared": cleared})
