"""The two restrictions on adding to memory: a read-only team, and the cool-down after an unconfirmed brief.

Each binds only the clone or worktree that began it.
"""

import math
from datetime import datetime, timedelta
from itertools import islice

from zeref_core.agents import teams
from zeref_core.base.errors import Refusal
from zeref_core.base.text import plural
from zeref_core.memory import event_log
from zeref_core.project.snapshot import Snapshot

COOL_DOWN = timedelta(seconds=90)
CONFIRMED = "brief-confirmed"
# More than anyone logs in 90 seconds. It bounds the read when a wrong clock has dated the whole log in the future.
_MOST_EVENTS = 5_000


def require_free(snapshot: Snapshot, now: datetime) -> None:
    if cause := teams.read_only_cause(snapshot):
        raise Refusal(f"{cause} Nothing may be added to memory until a person changes team: `zeref-lsp team solo`.")
    if seconds := cool_down_left(snapshot, now):
        raise Refusal(
            f"A brief is not confirmed, so the cool-down holds for {plural(seconds, 'more second')}. "
            "Wait, or have the person read the brief and run `zeref-lsp confirm`."
        )


def cool_down_left(snapshot: Snapshot, now: datetime) -> int:
    """In seconds; 0 if there is no cool-down. An event from the future neither starts nor ends one."""
    if not any(map(_is_unconfirmed_brief, islice(event_log.since(snapshot, now - COOL_DOWN), _MOST_EVENTS))):
        return 0  # without asking git whose the events are
    for event in islice(event_log.own_since(snapshot, now - COOL_DOWN), _MOST_EVENTS):
        if event.at > now:
            continue
        if event.name == CONFIRMED:
            break
        if _is_unconfirmed_brief(event):
            return math.ceil((event.at + COOL_DOWN - now).total_seconds())
    return 0


def _is_unconfirmed_brief(event: event_log.Event) -> bool:
    is_brief = event.payload.get("restructured", event.payload.get("classification") == "UNSTRUCTURED")
    return event.name == "prompt-gate" and bool(is_brief) and not event.payload.get("brief_confirmed")
