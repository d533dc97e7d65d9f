"""The decision log."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from zeref_core.base import layout
from zeref_core.base.dates import DASHES
from zeref_core.base.errors import Refusal
from zeref_core.base.kinds import Kind
from zeref_core.base.text import insertion, shorten
from zeref_core.changes.change import Change
from zeref_core.formats import escape
from zeref_core.formats.pages import entries
from zeref_core.formats.pages.entries import Entry, Page
from zeref_core.memory import pages
from zeref_core.privacy import redactor
from zeref_core.project.snapshot import Snapshot, query

_ONE_DASH = str.maketrans(dict.fromkeys(DASHES, "-"))
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_TERSE_WORDS = 4


class Decision(NamedTuple):
    """A decision that is yet to be written."""

    title: str
    decided: str
    why: str = ""
    evidence: str = "medium"
    provenance: str = ""
    day: date | None = None  # default: today
    inactive: bool = False  # superseded or rejected at its source: stored with the mark, and never checked
    replaces: tuple[Entry, ...] = ()  # stored decisions, read from `change.snapshot`, that it supersedes
    supersedes: str = ""  # what the field says, if not the names of `replaces`
    contests: Entry | None = None  # a stored decision that it reverses, but has no right to supersede
    is_new: bool = False  # it is known not to be an old copy of a superseded entry


class Identity(NamedTuple):
    """Equal for two statements of one claim. A terse claim, such as “Use Redis”, needs its title to say of what."""

    claim: str
    title: str = ""


@query
def active(snapshot: Snapshot) -> list[Entry]:
    return [entry for entry in pages.entries_of(snapshot, layout.DECISIONS) if not entry.superseded]


def age(entry: Entry) -> tuple[date, int]:
    """Sorts the oldest first."""
    day, direction = _dating(entry, Kind.DECISIONS)
    return day, direction * entry.start


def oldest_first(log: Page) -> list[int]:
    """The numbers of the entries, by `age`."""
    ages = [(day, direction * number) for number, (day, direction) in enumerate(log.each(_dating))]
    return sorted(range(len(ages)), key=ages.__getitem__)


def _dating(entry: Entry, kind: Kind) -> tuple[date, int]:
    """Its day, and which way time runs within that: headings are added at the top and `zeref` blocks at the end."""
    return entry.day or date.min, 1 if entry.text[0] == "*" else -1


def claim(entry: Entry) -> str:
    return entry.value("decided") or entry.title


def grade(entry: Entry) -> str:
    """high, medium or low; empty if none is given. In a `zeref` block, Evidence is the source."""
    word = entry.enum("evidence grade") or entry.enum("evidence")
    return word if word in entries.GRADES else ""


def reference(entry: Entry) -> str:
    """How one entry names another."""
    return f"{entry.day} — {entry.title}" if entry.day else entry.title


def superseded_names(entry: Entry) -> list[str]:
    """The references in its Supersedes field, comparable. A title may hold a semicolon itself."""
    written = entry.value("supersedes")
    parts = re.split(r"; (?=\d{4}-)" if written[:4].isdecimal() else ";", written)
    return [name for name in map(comparable, parts) if name not in ("", "-", "none", "n/a")]


def normalized(text: str) -> str:
    """Equal for texts that differ only in spacing, dashes, a full stop or our escapes."""
    return escape.inline(text).replace("\\", "").translate(_ONE_DASH).rstrip(".")


@lru_cache(maxsize=2**14)
def comparable(text: str) -> str:
    """`normalized`, in any letter case."""
    return normalized(text).casefold()


def fingerprint(text: str) -> str:
    """A coarser and much quicker `comparable`, for looking among thousands of claims."""
    return text.encode("ascii", "ignore").lower().translate(None, _NOT_ALPHANUMERIC).decode() or comparable(text)


def with_fingerprint_of(text: str, candidates: Iterable[Entry]) -> list[Entry]:
    wanted = fingerprint(text)
    return [entry for entry in candidates if fingerprint(claim(entry)) == wanted]


def bare_title(title: str) -> str:
    """Without the conflict's id that an arbitration adds."""
    return re.sub(r" \((?:C\d+|(?:conflict|contradiction)_[0-9a-f]+)\)$", "", title)


def comparable_title(title: str) -> str:
    return comparable(bare_title(title))


def names_of(entry: Entry) -> set[str]:
    """What a Supersedes field may call it, comparable."""
    return {comparable(entry.title), comparable(reference(entry))}


def identity(title: str, text: str) -> Identity:
    said = comparable(text)
    return Identity(said, comparable_title(title) if said.count(" ") < _TERSE_WORDS else "")


def identity_of(entry: Entry) -> Identity:
    return identity(entry.title, claim(entry))


def is_copy(entry: Entry, decision: Decision) -> bool:
    same_title = comparable_title(entry.title) == comparable_title(decision.title)
    return same_title and comparable(claim(entry)) == comparable(decision.decided)


def named(candidates: Iterable[Entry], name: str, shown: Callable[[str], str] = str) -> list[Entry]:
    """The entries that have this title, with or without their date before it."""
    wanted = comparable(name)
    return [
        each for each in candidates if wanted in (comparable(shown(each.title)), comparable(shown(reference(each))))
    ]


def with_bare_title(candidates: Iterable[Entry], name: str) -> list[Entry]:
    wanted = comparable(name)
    return [entry for entry in candidates if comparable_title(entry.title) == wanted]


def require_active(snapshot: Snapshot, name: str) -> Entry:
    """Where no title matches exactly, one that an arbitration has added its id to will do."""
    candidates = active(snapshot)
    found = named(candidates, name) or with_bare_title(candidates, name)
    if not found:  # a title is offered with its secrets removed
        found = named(candidates, name, redactor.for_credentials(snapshot).redact)
    if not found:
        raise Refusal(f"No active decision has the title “{shorten(name)}”.")
    if len(set(map(identity_of, found))) > 1:
        choices = "; ".join(reference(entry) for entry in found)
        raise Refusal(f"Several active decisions have that title. Give the date too, or retitle one: {choices}")
    return found[0]


def with_copies(snapshot: Snapshot, of: Entry) -> tuple[Entry, ...]:
    """Every active entry that makes this claim: an arbitration repeats the side that it keeps."""
    alike = with_fingerprint_of(claim(of), active(snapshot))
    return tuple(entry for entry in alike if identity_of(entry) == identity_of(of))


def supersede(change: Change, losers: Iterable[Entry], by: str = "") -> None:
    """Mark entries that were read from `change.snapshot`. Their text stays."""
    losers = list(losers)
    for entry in losers:
        if len({field.value for field in entry.fields("decided")}) > 1 and not entry.superseded:
            raise Refusal(
                f"“{shorten(entry.title)}” holds more than one decision, and all would be superseded. "
                "Part them first: `zeref-lsp fix --rule field-repeated --unsafe`."
            )
    mark = f" [SUPERSEDED by {by}]" if by else " [SUPERSEDED]"
    if ends := {entry.heading.end for entry in losers if not entry.superseded}:
        change.splice(change.page(layout.DECISIONS), *(insertion(end, mark) for end in ends))


def render(decision: Decision) -> str:
    fields = {
        "Decided": decision.decided,
        "Why": decision.why,
        "Evidence": decision.evidence,
        "Provenance": decision.provenance,
    }
    if supersedes := decision.supersedes or "; ".join(map(reference, decision.replaces)):
        fields["Supersedes"] = supersedes
    return entries.render(f"{decision.day} — {decision.title}", fields, decision.inactive)


def insert(change: Change, batch: Iterable[Decision]) -> None:
    """Place dated decisions in the log, newest first. One of today goes at the very top."""
    stored = iter(entries.parse(change.page(layout.DECISIONS)))
    below, today, placed = next(stored, None), change.now.date(), []
    for decision in sorted(batch, key=lambda decision: decision.day or today)[::-1]:
        day = decision.day or today
        while below and day < today and (below.day or date.min) > day:
            below = next(stored, None)
        placed.append((below, render(decision)))
    pages.add_above(change, layout.DECISIONS, placed)
