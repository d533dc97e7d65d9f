"""What a hook says as a session begins. An agent that hears it runs no `start`, so it must stand in for that too."""

from collections.abc import Iterator

from zeref_core.base import layout
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.exchange.merge import merged_paths
from zeref_core.exchange.parent import inbox
from zeref_core.memory import hot
from zeref_core.operations.session import brief, workspace_overview
from zeref_core.privacy import policy
from zeref_core.project.snapshot import Snapshot
from zeref_core.project.source import DriverStatus

_LONGEST_SUMMARY = 500  # characters


def lines(change: Change) -> Iterator[str]:
    yield from _what_is_owed(change.snapshot)
    if workspace_overview.waiting_conflicts(change):
        yield "Only the person settles a conflict. Before you rely on a side, show them `zeref-lsp list conflicts`."
    told = brief.build(change).message
    yield from told.splitlines()
    work = change.filtered("\n".join(hot.latest(change.snapshot.get(layout.HOT), change.now.date())))
    items = (line.removeprefix("- ") for line in work.splitlines())
    if summary := " / ".join(item for item in items if item.rstrip("…") not in told):  # it may list the same traps
        yield f"Latest work ({layout.HOT}): {shorten(summary, _LONGEST_SUMMARY)}"


def _what_is_owed(snapshot: Snapshot) -> Iterator[str]:
    """A hook changes nothing in the project or its git config, so it asks for the command that does."""
    if cause := policy.read_only_cause(snapshot):
        yield f"Nothing can be recorded here, because {cause}."
    elif inbox.pending(snapshot):
        yield "Run `zeref-lsp start` once: a child project's push waits to be taken in."
    elif merged_paths.has_attributes(snapshot) and snapshot.source.merges().driver_status() is DriverStatus.MISSING:
        yield "Run `zeref-lsp start` once, so that git merges memory by entry. If a sandbox stops it, tell the person."
