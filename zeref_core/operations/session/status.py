import json
from itertools import islice
from typing import Annotated

from zeref_core.agents import write_restrictions
from zeref_core.base import layout
from zeref_core.base.errors import Unreadable
from zeref_core.base.text import plural, shorten
from zeref_core.changes.change import Change
from zeref_core.exchange.parent import inbox
from zeref_core.memory import event_log, hot
from zeref_core.operations.base import Operation, Report
from zeref_core.operations.session import workspace_overview

_EVENTS = 5


class Status(Operation):
    """Show where the project stands. It writes nothing."""

    model: Annotated[str, workspace_overview.MODEL] = ""

    works_read_only = True
    cached_as = "status"

    def plan(self, change: Change) -> Report:
        snapshot = change.snapshot
        overview = workspace_overview.overview(snapshot, self.model)
        lines = [overview.message, *workspace_overview.waiting_conflicts(change)]
        try:
            events = list(islice(event_log.backward(snapshot), _EVENTS))[::-1]
            cool_down = write_restrictions.cool_down_left(snapshot, change.now)
        except Unreadable as error:
            events, cool_down = [], 0
            lines.append(str(error))
        context = shorten(change.filtered(" ".join(hot.latest(snapshot.get(layout.HOT), snapshot.today))), 160)
        settings, pushes = workspace_overview.settings(snapshot, self.model), inbox.pending(snapshot)
        overrides = settings.session_overrides
        facts = {
            "Last session": context,
            "Session overrides": overrides and shorten(change.filtered(json.dumps(overrides)), 160),
            "Parent sync": settings.parent_sync and "on",
            "From child projects": pushes and f"{len(pushes):,} to take in at the next `start`",
            "Cool-down": cool_down and f"{plural(cool_down, 'second')} left, or until `confirm`",
            "Last events": ", ".join(shorten(event.name, 40) for event in events),
        }
        lines += (f"{label}: {value}" for label, value in facts.items() if value)
        data = {
            **overview.data,
            "last_session": context,
            "session_overrides": overrides,
            "parent_sync": settings.parent_sync,
            "pending_pushes": pushes,
            "cool_down_seconds": cool_down,
            "last_events": [{"ts": event.record["ts"], "event": event.name} for event in events],
        }
        return Report(change.filtered("\n".join(lines)), data)
