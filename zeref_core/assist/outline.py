"""The structure of one file, and a search through the whole workspace's."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from zeref_core.agents import skills
from zeref_core.assist import display_text
from zeref_core.assist.names import ID_PAGES, SymbolKind
from zeref_core.base import layout
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Location, Span, file_start
from zeref_core.formats import markdown
from zeref_core.formats.pages import entries, registry
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import conflicts, decisions, pages
from zeref_core.project.snapshot import Snapshot

_MOST_MATCHES = 100


class Item(NamedTuple):
    name: str
    detail: str
    kind: SymbolKind
    title: Span
    span: Span
    children: list["Item"]


class Match(NamedTuple):
    name: str
    kind: SymbolKind
    location: Location


def of(snapshot: Snapshot, document: Document) -> list[Item]:
    top: list[Item] = []
    if document.kind is Kind.REGISTRY and (listed := registry.parse(document)):
        for name, position in listed.positions.items():
            whole = listed.tree.place("skills", position).value
            top.append(Item(display_text.text(snapshot, name), "", SymbolKind.SKILL, listed.span(name), whole, []))
    page = entries.page(document)
    for entry, detail in zip(page, page.each(_detail), strict=True):
        top.append(Item(display_text.name(snapshot, entry), detail, SymbolKind.ENTRY, entry.heading, entry.span, []))
    if top or document.kind is Kind.REGISTRY or layout.is_streamed(document.path):
        return [item for item in top if item.name.strip()]
    for heading in markdown.headings(document):
        siblings = top
        while siblings and heading.span.start < siblings[-1].span.end:
            siblings = siblings[-1].children
        name = display_text.text(snapshot, heading.title).strip() or "(untitled)"
        siblings.append(Item(name, "", SymbolKind.HEADING, heading.span, heading.section, []))
    return top


def search(snapshot: Snapshot, query: str) -> list[Match]:
    """The entries, skills and packs whose names hold every word of `query`."""
    found = islice(_matches(snapshot, query.casefold().split()), _MOST_MATCHES)
    return [match._replace(name=display_text.text(snapshot, match.name)) for match in found]


def _matches(snapshot: Snapshot, words: list[str]) -> Iterator[Match]:
    def wanted(name: str) -> bool:
        return all(word in name.casefold() for word in words)

    for name, path in (skills.own(snapshot) | skills.drafts(snapshot)).items():
        if wanted(name):
            yield Match(name, SymbolKind.SKILL, file_start(path))
    for path in snapshot.paths(Kind.PACK):
        if wanted(name := path.rpartition("/")[2].removesuffix(".md")):
            yield Match(name, SymbolKind.PACK, file_start(path))
    for path in (*ID_PAGES.values(), layout.DECISIONS):
        for entry in pages.entries_of(snapshot, path):
            if wanted(f"{entry.id} {entry.title}") and (document := snapshot.get(path)):
                yield Match(display_text.name(snapshot, entry), SymbolKind.ENTRY, document.locate(entry.heading))


def _detail(entry: Entry, kind: Kind) -> str:
    state = conflicts.status(entry) if kind is Kind.CONFLICTS else entry.enum("status") or decisions.grade(entry)
    known = state if any(state in words for words in entries.ENUMS[kind].values()) else ""
    return " · ".join(filter(None, [str(entry.day or ""), "superseded" if entry.superseded else known]))
