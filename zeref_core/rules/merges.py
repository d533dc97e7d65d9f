import re
from collections.abc import Iterator

from zeref_core import layout, schemas
from zeref_core.findings import Finding, Fix, Related, Severity
from zeref_core.formats import entries, frontmatter, markdown, merges
from zeref_core.formats.merges import Marker
from zeref_core.memory import pages
from zeref_core.rules.base import MARKDOWN_KINDS, file_rule, fix_in
from zeref_core.snapshot import Snapshot, query
from zeref_core.text import Document, Span, Splice


@file_rule(
    "merge-marker",
    Severity.ERROR,
    MARKDOWN_KINDS,
    failing={layout.HOT: "⟦<<<<<<< HEAD⟧\n- Moved to Postgres.\n=======\n- Added refunds.\n>>>>>>> refunds\n"},
    passing={layout.HOT: "- Moved to Postgres.\n- Added refunds.\n"},
)
def merge_marker(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """The markers of a git merge that was never finished.

    Agents read both sides as one text. Markers inside a code block are examples. Where each side added whole
    entries or lines, an unsafe fix keeps both.
    """
    for hunk in _hunks(document):
        if any(marker.sign in "<>" for marker in hunk):
            message = "Git left this merge unfinished. Keep one side or both, and remove the markers."
            yield Finding(document.locate(hunk[0].span), message, _keeping_both(document, hunk))


def _hunks(document: Document) -> Iterator[list[Marker]]:
    hunk: list[Marker] = []
    for marker in merges.markers(document.text):
        if not hunk and (marker.sign in "|=" or _is_elsewhere(document, marker)):
            continue
        if hunk and marker.sign == "<":
            yield hunk
            hunk = []
        hunk.append(marker)
        if marker.sign == ">":
            yield hunk
            hunk = []
    yield hunk


def _is_elsewhere(document: Document, marker: Marker) -> bool:
    """In code it is an example, and in frontmatter that has a schema it is the cause of another finding."""
    block = frontmatter.fences(document)
    if block and block.inside.covers(marker.span.start):
        return layout.kind_of(document.path) in schemas.FRONTMATTER
    return markdown.is_hidden(document, marker.span.start)


def _keeping_both(document: Document, hunk: list[Marker]) -> Fix | None:
    """Git lifts the lines that both sides share out of the markers, so two entries may be left with one tail."""
    if [marker.sign for marker in hunk] != ["<", "=", ">"]:
        return None
    start, middle, end = (marker.span for marker in hunk)
    text, gap = document.text, ""
    if layout.kind_of(document.path) in entries.ENTRY_KINDS:
        boundary = re.compile(r"\s*+(?:#|---|\Z)")
        if not all(boundary.match(text, line.end) for line in (start, middle, end)):
            return None
        gap = "" if text.startswith("\n\n", middle.start - 2) or text.startswith("\n\n", middle.end) else "\n"
    lines = [Span(line.start, min(line.end + 1, len(text))) for line in (start, middle, end)]
    return fix_in(document, "Keep both sides", *map(Splice, lines, ("", gap, "")), safe=False)


_QUESTIONS = "### Q1 — 2026-03-02 — Who pays returns?\n\n### {} — 2026-03-03 — Do we ship abroad?\n"


@file_rule(
    "id-duplicate",
    Severity.ERROR,
    entries.ID_LETTERS,
    failing={layout.QUESTIONS: _QUESTIONS.format("⟦Q1⟧")},
    passing={layout.QUESTIONS: _QUESTIONS.format("Q2")},
)
def id_duplicate(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """Two entries with one id, as when two branches each add the next one.

    The fix gives the lower entry the next free number. It is unsafe if an entry page cites the id, because
    the citation may mean either.
    """
    first: dict[str, entries.Entry] = {}
    twins = [entry for entry in entries.parse(document) if entry.id and first.setdefault(entry.id, entry) is not entry]
    if not twins:
        return
    kind = layout.kind_of(document.path)
    free = pages.new_ids(snapshot, next(path for path, its in layout.FIXED_FILES.items() if its is kind))
    for entry in twins:
        fix = None
        if "_" not in entry.id:  # a later release's id is a digest, which no number can replace
            new, safe = next(free), entry.id not in _cited(snapshot)
            fix = fix_in(document, f"Renumber to {new}", Splice(entry.id_span, new), safe=safe)
        other = Related(document.locate(first[entry.id].id_span), f"The other {entry.id}.")
        yield Finding(
            document.locate(entry.id_span), f"Two entries have the id {entry.id}. Renumber one.", fix, (other,)
        )


@query
def _cited(snapshot: Snapshot) -> set[str]:
    paths = (path for path, kind in layout.FIXED_FILES.items() if kind in entries.ENTRY_KINDS)
    texts = (entry.text[entry.shape.id_span.end :] for path in paths for entry in pages.entries_of(snapshot, path))
    return {name for text in texts for name in re.findall(r"\b[CRQ]\d+\b", text)}
