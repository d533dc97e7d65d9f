from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from zeref_core.base import dates, layout, spelling
from zeref_core.base.findings import Finding, Related, Severity
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Span, Splice, shorten
from zeref_core.formats import ignore_comments, merge_markers
from zeref_core.formats.pages import entries, entry_shape
from zeref_core.formats.pages.entries import ENTRY_KINDS, Entry
from zeref_core.formats.pages.entry_shape import Field
from zeref_core.lint.rules.base import Example, file_rule, first_few, fix_in
from zeref_core.memory import active_entries, conflicts
from zeref_core.project.snapshot import Snapshot

STALE_DAYS = 90
# The fields without which an entry says nothing, and those that it only ought to have.
_NEEDED = {Kind.DECISIONS: ("Decided",), Kind.CONFLICTS: ("Status", "Side A", "Side B")}
_EXPECTED = {Kind.DECISIONS: ("Why", "Evidence"), Kind.RISKS: ("Severity", "Likelihood", "Status")}
# Values beyond the enums that Zeref OS's own tools write.
_TOLERATED = {"evidence": {"unverified"}, "evidence grade": {"unverified", *"abcdf"}, "severity": {"critical"}}


class _Fault(NamedTuple):
    span: Span
    message: str
    meant: str | None = None
    severity: Severity = Severity.WARNING


def _risk(likelihood: str) -> Example:
    fields = f"**Severity**: high\n**Likelihood**: {likelihood}\n**Status**: open\n"
    return {layout.RISKS: f"### R1 — 2026-03-02 — The supplier is late\n{fields}"}


@file_rule("entry-invalid", Severity.WARNING, ENTRY_KINDS, failing=_risk("⟦meduim⟧"), passing=_risk("medium (a guess)"))
def entry_invalid(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """An entry with a field that is missing, misspelt or outside its enum, or with an unclear date.

    An enum is read from its first word, and extra fields are fine. A date such as 03/04/2026 is never guessed.
    A missing Why, Evidence, Severity, Likelihood or risk Status is only info, ten at a time.
    """
    faults = [(number, fault) for number, found in enumerate(entries.page(document).each(_faults)) for fault in found]
    yield from (_finding(document, *each) for each in faults if each[1].severity is Severity.WARNING)
    yield from first_few(_finding(document, *each) for each in faults if each[1].severity is Severity.INFO)


def _finding(document: Document, number: int, fault: _Fault) -> Finding:
    span, meant = fault.span.shifted(entries.page(document)[number].start), fault.meant
    fix = fix_in(document, f"Write {meant}", Splice(span, meant), safe=False) if meant else None
    return Finding(document.locate(span), fault.message, fix, severity=fault.severity)


@entries.per_entry
def _faults(entry: Entry, kind: Kind) -> list[_Fault]:
    if merge_markers.first_marker(entry.text):
        return []  # half of it may be another entry's
    faults = list(_field_faults(entry, kind))
    for name, values in entries.ENUMS[kind].items():
        if name in entry.shape.values and not (name == "evidence" and entry.is_block):
            first = next(field for field in entry.shape.fields if field.name == name)
            faults += _enum_faults(entry, first, values, kind)
    if entry.date_span and not entry.day:
        written = entry.text[slice(*entry.date_span)]
        cause = "could be either of two days" if dates.is_ambiguous(written) else "is not a day of the calendar"
        faults.append(_Fault(entry.date_span, f"`{shorten(written)}` {cause}. Write it as YYYY-MM-DD."))
    return faults


def _field_faults(entry: Entry, kind: Kind) -> Iterator[_Fault]:
    values = entry.shape.values
    needed, expected = _NEEDED.get(kind, ()), _EXPECTED.get(kind, ())
    absent = [name for name in (*needed, *expected, "Resolution") if name.lower() not in values]
    for field in entry.shape.fields:
        if field.name not in entry_shape.KNOWN_NAMES and (meant := spelling.closest(field.name, absent)):
            absent.remove(meant)
            values = {**values, meant.lower(): "misspelt"}
            label = entry.text[slice(*field.label)]
            span = Span(label.index("**") + 2, len(label.rstrip("*: "))).shifted(field.label.start)
            yield _Fault(span, f"The field `{entry.text[slice(*span)]}` is not read. Write `{meant}`.", meant)
    if kind is Kind.DECISIONS and entry.is_block:
        expected = ()  # the `zeref` command line leaves these empty at will
    for names, severity in ((needed, Severity.WARNING), (expected, Severity.INFO)):
        if (lacking := [name for name in names if not values.get(name.lower())]) and not entry.superseded:
            fields = " and ".join(f"`**{name}**:`" for name in lacking)
            yield _Fault(entry.heading, f"This entry lacks a value for {fields}.", severity=severity)
            return


def _enum_faults(entry: Entry, field: Field, values: tuple[str, ...], kind: Kind) -> Iterator[_Fault]:
    word, name = entry.enum(field.name), field.name.capitalize()
    choices = f"{', '.join(values[:-1])} or {values[-1]}"
    if word in values:
        if "|" in field.value and all(value in field.value.partition("\n")[0] for value in values):
            yield _Fault(field.span, f"{name} still lists every choice. Keep one of {choices}.")
        return
    understood = kind is Kind.CONFLICTS and conflicts.status(entry) != "open"
    if word and not understood and word not in _TOLERATED.get(field.name, ()):
        message = f"{name} must start with {choices}, not `{shorten(word)}`."
        yield _Fault(field.word, message, spelling.closest(word, values))


def _conflict(status: str, resolution: str) -> Example:
    sides = "**Side A**: Orders live in Postgres.\n**Side B**: Orders live in MySQL.\n"
    heading = "### C1 — 2026-03-02 — Order storage"
    return {layout.CONFLICTS: f"{heading}\n**Status**: {status}\n{sides}**Resolution**: {resolution}\n"}


@file_rule(
    "status-mismatch",
    Severity.WARNING,
    [Kind.CONFLICTS],
    failing=_conflict("⟦resolved⟧", "Pending a load test."),
    passing=_conflict("resolved", "Kept side A."),
)
def status_mismatch(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A conflict whose Status is at odds with its Resolution.

    It is resolved with no answer on record, or still open with one. Only a person knows which is true, so
    there is no fix.
    """
    for entry, message in entries.page(document).having(_mismatch):
        if status := entry.field("status"):
            resolution = entry.field("resolution")
            related = (Related(document.locate(resolution.label), "The Resolution."),) if resolution else ()
            yield Finding(document.locate(status.word), message, related=related)


@entries.per_entry
def _mismatch(entry: Entry, kind: Kind) -> str | None:
    name, status = conflicts.label(entry), entry.enum("status")
    answered = not active_entries.is_placeholder(entry.value("resolution"))
    if status == "open" and answered:
        return (
            f"{name} is open, yet it has a Resolution. Settle it with `zeref-lsp arbitrate`, or clear the Resolution."
        )
    # Later releases have no Resolution field, and some people write the answer after the status.
    told_elsewhere = "resolution" not in entry.shape.values and ("_" in entry.id or len(entry.value("status")) > 24)
    if status == "resolved" and not answered and not told_elsewhere:
        return f"{name} is resolved, yet its Resolution gives no answer. Write the answer, or run `zeref-lsp reopen`."
    return None


def _decision(heading: str) -> Example:
    return {layout.DECISIONS: f"{heading}\n**Decided**: Use Postgres.\n**Why**: We know it.\n**Evidence**: high\n"}


@file_rule(
    "evidence-stale",
    Severity.HINT,
    [Kind.DECISIONS],
    failing=_decision("⟦### 2021-03-02 — Order storage⟧"),
    passing=_decision("### 2021-03-02 — Order storage [SUPERSEDED]"),
)
def evidence_stale(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """Active decisions whose evidence is more than 90 days old, as one hint for the page.

    A grade never changes by itself. If a decision still holds, add `**Reviewed**:` with the date, which starts the
    90 days again. If not, `zeref-lsp retire` it. The hint stands at the first such decision that no comment
    silences, and a baseline that knows it covers the page.
    """
    cutoff, page = snapshot.today - timedelta(STALE_DAYS), entries.page(document)
    confirmed = page.each(_last_confirmed)
    for rule, line in ignore_comments.covered(document):
        start, end = document.offset(line, 1), document.offset(line + 1, 1)
        if rule == "evidence-stale" and (number := page.number_at(end - 1)) > page.number_at(start - 1):
            confirmed[number] = date.max
    stale = [number for number, day in enumerate(confirmed) if day < cutoff]
    which = f"this decision and {len(stale) - 1:,} more" if len(stale) > 1 else "this decision"
    message = f"The evidence of {which} is over {STALE_DAYS} days old. If it holds, add `**Reviewed**: YYYY-MM-DD`."
    if stale:
        yield Finding(document.locate(page[stale[0]].heading), message)


@entries.per_entry
def _last_confirmed(entry: Entry, kind: Kind) -> date:
    """An entry with no date, or that is superseded, never grows stale."""
    return max(entry.day, _reviewed(entry) or date.min) if entry.day and not entry.superseded else date.max


def _reviewed(entry: Entry) -> date | None:
    return max(filter(None, (dates.find(field.value) for field in entry.fields("reviewed"))), default=None)
