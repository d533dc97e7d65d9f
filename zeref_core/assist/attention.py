"""What waits for a person: open conflicts, second strikes and drafts, each with its actions."""

from typing import NamedTuple

from zeref_core import layout
from zeref_core.assist import shown
from zeref_core.formats import entries
from zeref_core.layout import Kind
from zeref_core.memory import conflicts, skills
from zeref_core.operations import catalog
from zeref_core.operations.base import Offer
from zeref_core.snapshot import Snapshot, query
from zeref_core.text import Location, Span, shorten

_KINDS = {Kind.CONFLICTS: "conflict", Kind.NOTES: "second-strike", Kind.DRAFT: "draft"}


class Waiting(NamedTuple):
    kind: str
    title: str
    location: Location  # one line, where its lenses go
    actions: list[tuple[str, Offer]]  # with the name of each operation
    sides: tuple[str, ...] = ()


@query
def everywhere(snapshot: Snapshot) -> list[Waiting]:
    paths = [layout.CONFLICTS, layout.NOTES, *skills.drafts(snapshot).values()]
    return [item for path in paths for item in in_file(snapshot, path)]


@query
def in_file(snapshot: Snapshot, path: str) -> list[Waiting]:
    kind = layout.kind_of(path)
    document = snapshot.get(path) if kind in _KINDS else None
    if document is None or kind is None:
        return []
    by_span: dict[Span, list[tuple[str, Offer]]] = {}
    for name, offer in catalog.offers(snapshot, document):
        if offer.lens:
            by_span.setdefault(offer.span, []).append((name, offer))
    by_start = {entry.start: entry for entry in entries.parse(document)}
    found = []
    for span, actions in sorted(by_span.items()):
        sides: tuple[str, ...] = ()
        if entry := by_start.get(span.start):
            title = shown.name(snapshot, entry)
            sides = tuple(shown.text(snapshot, str(conflicts.side(entry, letter))) for letter in "ab")
        else:
            words = layout.folder_name(path) if kind is Kind.DRAFT else document[span].lstrip("-* ")
            title = shorten(shown.text(snapshot, words), 90)
        location = document.locate(document.line_span(span.start))
        found.append(Waiting(_KINDS[kind], title, location, actions, sides))
    return found
