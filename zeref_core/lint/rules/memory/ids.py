from collections.abc import Iterator
from typing import TYPE_CHECKING

from zeref_core.base import layout
from zeref_core.base.findings import Edit, Finding, Fix, Related, Severity
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Splice, shorten
from zeref_core.exchange.merge import numbering
from zeref_core.exchange.merge.numbering import Numbered
from zeref_core.formats import merge_markers
from zeref_core.lint.rules.base import file_rule, fix_in
from zeref_core.project.snapshot import Snapshot

if TYPE_CHECKING:
    from zeref_core.exchange.merge.references import Reference

_QUESTIONS = "### Q1 — 2026-03-02 — Who pays returns?\n\n### {} — 2026-03-03 — Do we ship abroad?\n"


@file_rule(
    "id-duplicate",
    Severity.ERROR,
    numbering.KINDS,
    failing={layout.QUESTIONS: _QUESTIONS.format("⟦Q1⟧")},
    passing={layout.QUESTIONS: _QUESTIONS.format("Q2")},
)
def id_duplicate(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """Two entries or promoted rules with one id, as when two branches each add the next one.

    The fix gives the newer one, or within a day the lower one, the next free number, and changes each reference
    to it. Git's history tells which one a line of prose means. Where nothing tells, the fix is unsafe and leaves
    that line. The event log, snapshots and the archive keep the ids of their day.
    """
    collisions = numbering.collisions(snapshot, document.kind)
    if not collisions or merge_markers.unfinished(document):  # there, they may be two versions of one entry
        return
    from zeref_core.exchange.merge import references

    free = numbering.free_ids(snapshot, document.kind)
    for first, *twins in collisions:
        cited = references.to_shared_ids(snapshot, document.kind)[first.id]
        unclear = [
            Related(each.document.locate(each.span), "This may mean either.") for each in cited if not each.meant
        ]
        other = Related(document.locate(first.id_span), f"The other {first.id}.")
        can_renumber = "_" not in first.id  # a later release's id is a digest, which no number can replace
        is_ready = not any(merge_markers.unfinished(each.document) for each in cited)
        for twin in twins:
            fix = _renumbering(document, twin, next(free), cited) if can_renumber and is_ready else None
            message = f"Two entries have the id {twin.id}. Renumber one."
            yield Finding(document.locate(twin.id_span), message, fix, (other, *unclear))


def _renumbering(document: Document, twin: Numbered, new: str, cited: "list[Reference]") -> Fix:
    edits = [Edit.of(document, Splice(twin.id_span, numbering.as_written_in_heading(twin, new)))]
    edits += (Edit.of(each.document, Splice(each.span, new)) for each in cited if each.meant == twin)
    notice = f"{twin.id} is now {new}: “{twin.title}”."
    return Fix(f"Renumber to {new}", all(each.meant for each in cited), tuple(edits), notice=notice)


def _promoted(rule: str) -> dict[str, str]:
    return {
        layout.SHARED_RULES: "## R1 — Fares\n\nRound down.\n\n## R2 — Dates\n\nStore UTC.\n\n- Used local time.\n",
        layout.NOTES: f"## Traps observed\n\n- 2026-03-02 [dates] Used local time. [promoted to {rule}]\n",
    }


@file_rule(
    "id-stale",
    Severity.WARNING,
    [Kind.DECISIONS, Kind.CONFLICTS, Kind.INDEX, Kind.NOTES],
    failing=_promoted("⟦R1⟧"),
    passing=_promoted("R2"),
)
def id_stale(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """An id that a command wrote, and that now belongs to another entry.

    One branch renumbered a conflict, say, while another settled it under its old id. The answer quotes both sides,
    so a safe fix can give it the new id. The same goes for `[SUPERSEDED by C4]`, index rows and promoted traps.
    """
    from zeref_core.exchange.merge import references

    for span, meant in references.left_behind(snapshot, document):
        fix = fix_in(document, f"Write {meant.id}", Splice(span, meant.id), safe=True)
        yield Finding(document.locate(span), f"This means “{shorten(meant.title)}”, which is now {meant.id}.", fix)
