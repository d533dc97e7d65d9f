"""What waits for a person: open conflicts, second strikes and drafts, each with its actions."""

from typing import NamedTuple

from zeref_core import layout
from zeref_core.formats import entries
from zeref_core.layout import Kind
from zeref_core.memory import conflicts, skills
from zeref_core.operations import catalog
from zeref_core.operations.base import Offer
from zeref_core.privacy import redactor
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
    redact = redactor.for_credentials(snapshot).redact
    by_start = {entry.start: entry for entry in entries.parse(document)}
    found = []
    for span, actions in sorted(by_span.items()):
        title, sides = (
            layout.folder_name(path) if kind is Kind.DRAFT else shorten(document[span].lstrip("-* "), 90),
            list[str](),
        )
        if entry := by_start.get(span.start):
            title = " — ".join(filter(None, [entry.id, entry.title]))
            sides = [redact(str(conflicts.side(entry, letter))) for letter in "ab"]
        location = document.locate(document.line_span(span.start))
        found.append(Waiting(_KINDS[kind], redact(title), location, actions, tuple(sides)))
    return found
