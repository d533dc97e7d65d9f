from datetime import date
from typing import Annotated, Any, Literal

from zeref_core.base import dates
from zeref_core.base.text import plural, shorten
from zeref_core.changes.change import Change
from zeref_core.memory.sorts import Sort
from zeref_core.memory.standing import listing
from zeref_core.memory.standing.listing import Listed, Relative
from zeref_core.operations.base import Operation, Param, Report
from zeref_core.operations.parameters import BadUsage

_WIDTH = 200


class ListEntries(Operation):
    """List decisions, questions, risks, conflicts, traps (noted mistakes) or rules, newest first. It writes nothing."""

    kind: Annotated[
        Literal["decisions", "questions", "risks", "conflicts", "traps", "rules"],
        Param("What to list.", ask="List what?", positional=True),
    ]
    all: Annotated[bool, Param("Also those that have ended, and why.")] = False
    since: Annotated[str, Param("Only those dated this day or later, as YYYY-MM-DD.", verbatim=True)] = ""

    works_read_only = True

    def plan(self, change: Change) -> Report:
        first_day = self._first_day()
        sort = Sort(self.kind)
        found = listing.listed(change.snapshot, sort)
        if first_day:
            found = [item for item in found if item.day and item.day >= first_day]
        shown = [_filtered(change, item) for item in found if item.active or self.all]
        lines = [line for item in shown for line in _lines(item)]
        if not shown:
            lines.append(f"No {'active ' if found else ''}{self.kind}{f' since {first_day}' if first_day else ''}.")
        if ended := len(found) - len(shown):
            lines.append(f"`--all` adds {plural(ended, f'ended {sort.singular}')}.")
        return Report("\n".join(lines), {"entries": [_record(item) for item in shown]})

    def _first_day(self) -> date | None:
        day = dates.find(self.since)
        if self.since.strip() and day is None:
            raise BadUsage("`since` is not one clear day of the calendar. Write it as YYYY-MM-DD.")
        return day


def _filtered(change: Change, item: Listed) -> Listed:
    def relatives(stored: tuple[Relative, ...]) -> tuple[Relative, ...]:
        return tuple(other._replace(title=change.filtered(other.title)) for other in stored)

    return item._replace(
        title=change.filtered(item.title),
        text=change.filtered(item.text),
        ending=change.filtered(item.ending),
        sides=tuple(map(change.filtered, item.sides)),
        replaces=relatives(item.replaces),
        replaced_by=relatives(item.replaced_by),
    )


def _lines(item: Listed) -> list[str]:
    status = "" if item.status in ("active", "open") else f"[{item.status}]"
    head = [item.id, str(item.day or ""), shorten(item.title, _WIDTH), status, f"({item.path}:{item.line})"]
    details = [
        item.text if item.text != item.title else "",
        *(f"{letter}: {claim}" for letter, claim in zip("AB", item.sides, strict=False) if claim),
        item.ending,
        *(f"Replaces “{other.title}” (line {other.line})" for other in item.replaces),
        *(f"Replaced by “{other.title}” (line {other.line})" for other in item.replaced_by),
    ]
    return ["  ".join(filter(None, head)), *(f"    {shorten(detail, _WIDTH)}" for detail in details if detail)]


def _record(item: Listed) -> dict[str, Any]:
    return {
        **_dated(item),
        "id": item.id or None,
        "replaces": [_dated(other) for other in item.replaces],
        "replaced_by": [_dated(other) for other in item.replaced_by],
    }


def _dated(item: Listed | Relative) -> dict[str, Any]:
    fields = item._asdict()
    del fields["day"]
    return {**fields, "date": item.day and item.day.isoformat()}
