from zeref_core.agents import write_restrictions
from zeref_core.changes.change import Change
from zeref_core.operations.base import Operation, Report


class Confirm(Operation):
    """Accept how `gate` restated an unclear request. Until then, or for 90 seconds, memory takes no new entry."""

    def plan(self, change: Change) -> Report:
        seconds = write_restrictions.cool_down_left(change.snapshot, change.now)
        if not seconds:
            return Report("No brief is waiting, so there is nothing to confirm.", {"confirmed": False})
        change.log(write_restrictions.CONFIRMED, {"seconds_left": seconds}, **change.origin.signature)
        return Report("The brief is confirmed, and the cool-down is over.", {"confirmed": True})
