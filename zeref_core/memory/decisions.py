"""The decision log."""

from collections.abc import Iterable

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.errors import Refusal
from zeref_core.formats import entries, escape
from zeref_core.formats.dates import DASHES
from zeref_core.formats.entries import Entry
from zeref_core.memory import pages
from zeref_core.snapshot import Snapshot, query
from zeref_core.text import insertion, shorten

_ONE_DASH = str.maketrans(dict.fromkeys(DASHES, "-"))


@query
def active(snapshot: Snapshot) -> list[Entry]:
    return [entry for entry in pages.entries_of(snapshot, layout.DECISIONS) if not entry.superseded]


def claim(entry: Entry) -> str:
    return entry.value("decided") or entry.title


def grade(entry: Entry) -> str:
    """high, medium or low; empty if none is given. In a `zeref` block, Evidence is the source."""
    word = entry.enum("evidence grade") or entry.enum("evidence")
    return word if word in ("high", "medium", "low") else ""


def reference(entry: Entry) -> str:
    """How one entry names another."""
    return f"{entry.day} — {entry.title}" if entry.day else entry.title


def comparable(text: str) -> str:
    """Equal for texts that differ only in case, spacing, dashes or our escapes."""
    return escape.inline(text).replace("\\", "").translate(_ONE_DASH).casefold().rstrip(".")


def named(candidates: Iterable[Entry], name: str) -> list[Entry]:
    """The entries that have this title, with or without their date before it."""
    wanted = comparable(name)
    return [entry for entry in candidates if wanted in (comparable(entry.title), comparable(reference(entry)))]


def require_active(snapshot: Snapshot, name: str) -> Entry:
    found = named(active(snapshot), name)
    if not found:
        raise Refusal(f"No active decision has the title “{shorten(name)}”.")
    if len(found) > 1:
        choices = "; ".join(reference(entry) for entry in found)
        raise Refusal(f"Several active decisions have that title. Give the date too, or retitle one: {choices}")
    return found[0]


def supersede(change: Change, losers: Iterable[Entry], by: str = "") -> None:
    """Mark entries that were read from `change.snapshot`. Their text stays."""
    mark = f" [SUPERSEDED by {by}]" if by else " [SUPERSEDED]"
    if ends := {entry.heading.end for entry in losers if not entry.superseded}:
        change.splice(change.page(layout.DECISIONS), *(insertion(end, mark) for end in ends))


def record(
    change: Change, title: str, decided: str, why: str, evidence: str, provenance: str, supersedes: str = ""
) -> None:
    """Write a decision at the top of the log. The caller has checked it for conflicts, and logs the event."""
    fields = {"Decided": decided, "Why": why, "Evidence": evidence, "Provenance": provenance}
    if supersedes:
        fields["Supersedes"] = supersedes
    pages.add_first(change, layout.DECISIONS, entries.render(f"{change.now.date()} — {title}", fields))
