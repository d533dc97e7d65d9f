"""Keeping index.md in step with the decisions, risks and questions."""

import re
from collections.abc import Iterable

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.formats import entries, escape, index, markdown
from zeref_core.formats.entries import Entry
from zeref_core.memory import decisions, pages
from zeref_core.text import Document, insertion, shorten

_COLUMNS = ("Domain", "Page", "Last Updated", "Evidence", "Summary")
_PAGES = (layout.DECISIONS, layout.RISKS, layout.QUESTIONS)
_RECENT = 20  # of each page. Agents read the whole index, so `refresh` does not fill it with old entries.
_SUMMARY_WIDTH = 120


def add(change: Change, path: str, rendered: Iterable[str]) -> None:
    """Give a row to each active entry among these, which were just written to the page at `path`."""
    written = entries.parse(Document(path, "\n".join(rendered)))
    _append(change, [_cells(path, entry) for entry in written if not entry.superseded])


def retire(change: Change, superseded: Iterable[Entry]) -> None:
    """Mark the rows that we wrote for these decisions. A row that a person wrote or edited stays as it is."""
    stale = {(cells["domain"], cells["summary"]) for cells in (_cells(layout.DECISIONS, e) for e in superseded)}
    document = change.snapshot.read(layout.INDEX) if stale else None
    if document is None:
        return
    marks = [
        insertion(summary.start, "Superseded: ")
        for row in index.parse(document)
        if (row.domain, row.summary) in stale and (summary := row.table.cell(row.row, "summary"))
    ]
    change.splice(document, *marks)


def refresh(change: Change) -> int:
    """Catch up with entries that were written or superseded by hand. Returns how many rows are new."""
    current = {decisions.identity_of(entry) for entry in decisions.active(change.snapshot)}
    log = pages.entries_of(change.snapshot, layout.DECISIONS)
    retire(change, [entry for entry in log if entry.superseded and decisions.identity_of(entry) not in current])
    rows = index.parse(change.page(layout.INDEX))
    domains = {(row.domain, row.summary) for row in rows}
    missing = []
    for path in _PAGES:
        targets = (target for row in rows for target in row.targets if path.lower().endswith(target.path.lower()))
        sections = tuple(target.section.lower() for target in targets if target.section)
        active = [entry for entry in pages.entries_of(change.snapshot, path) if not entry.superseded]
        for entry in sorted(active, key=lambda entry: str(entry.day or ""), reverse=True)[:_RECENT]:
            cells = _cells(path, entry)
            if not _heading(entry).lower().startswith(sections) and (cells["domain"], cells["summary"]) not in domains:
                missing.append(cells)
    _append(change, missing)
    return len(missing)


def _heading(entry: Entry) -> str:
    line = entry.text.partition("\n")[0].strip()
    return markdown.plain(line.lstrip("#").strip()) if line.startswith("#") else ""


def _cells(path: str, entry: Entry) -> dict[str, str]:
    # A section is the start of a heading, so it can stop before any character that means something in a cell.
    section = re.split(r"[,;§`|\\*<\[{]", shorten(_heading(entry), 80).removesuffix("…"))[0].rstrip(" —")
    summary = {
        layout.DECISIONS: decisions.claim(entry),
        layout.RISKS: f"Risk {entry.id}. {entry.value('impact')}",
        layout.QUESTIONS: f"Question {entry.id}. {entry.value('blocks') and 'Blocks: '}{entry.value('blocks')}",
    }[path]
    return {
        "domain": escape.cell(shorten(markdown.plain(entry.title))),
        "page": f"`{path}` §{section}" if section else f"`{path}`",
        "last updated": str(entry.day or ""),
        "evidence": decisions.grade(entry),
        "summary": escape.cell(shorten(markdown.plain(summary), _SUMMARY_WIDTH)),
    }


def _append(change: Change, rows: list[dict[str, str]]) -> None:
    """Add to the last table, in the order of its own columns."""
    if not rows:
        return
    if not index.tables(change.page(layout.INDEX)):
        pages.add_last(change, layout.INDEX, f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|\n")
    document = change.page(layout.INDEX)
    table = index.tables(document)[-1]
    lines = (f"\n| {' | '.join(cells.get(column, '') for column in table.columns)} |" for cells in rows)
    change.splice(document, insertion(table.span.end, "".join(lines)))
