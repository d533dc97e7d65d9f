"""The things that have names in a workspace: what is under the cursor, where it is defined, and where it is used."""

import os
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from zeref_core.assist import mentions
from zeref_core.base import kinds, layout
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Location, Span
from zeref_core.formats import frontmatter, markdown
from zeref_core.formats.pages import entry_shape, index
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import pages
from zeref_core.project import template
from zeref_core.project.snapshot import Snapshot, query
from zeref_core.project.source import Node

ID_PAGES = {"C": layout.CONFLICTS, "R": layout.RISKS, "Q": layout.QUESTIONS}
_INSTRUCTION_FOLDERS = (layout.SKILLS, layout.AGENTS, layout.COMMANDS, layout.CONFIG, layout.SHARED, "references")
_ID = re.compile(r"[CRQ]-?\d+|(?:conflict|contradiction)_[0-9a-f]+")


class SymbolKind(Enum):
    ENTRY = auto()
    SKILL = auto()
    PACK = auto()
    PATH = auto()
    HEADING = auto()
    KEY = auto()
    VALUE = auto()
    SNIPPET = auto()


class Name(NamedTuple):
    kind: SymbolKind
    text: str
    span: Span
    section: str = ""  # of a path


class Definition(NamedTuple):
    document: Document
    span: Span
    root: str = ""  # set for a built-in, which lies outside the workspace

    @property
    def folder(self) -> str:
        """As the workspace's own text spells it."""
        return self.document.path.removeprefix(f"{layout.PLUGIN_CLONE}/").rpartition("/")[0]

    @property
    def location(self) -> Location:
        return self.document.locate(self.span)._replace(path=os.path.join(self.root, self.document.path))


def word_at(document: Document, offset: int, characters: str = r"[\w-]") -> Span:
    start = max(offset - mentions.NEARBY, 0)
    words = re.compile(f"{characters}+").finditer(document.text, start, offset + mentions.NEARBY)
    return next((Span(*word.span()) for word in words if word.start() <= offset <= word.end()), Span(offset, offset))


def at(snapshot: Snapshot, document: Document, offset: int) -> Name | None:
    """The name under the cursor, if it names something."""
    if document.kind is Kind.INDEX:
        for row in index.parse(document):
            for target in row.targets if row.row.span.covers(offset) else ():
                if target.span.covers(offset):
                    return Name(SymbolKind.PATH, target.path, target.span, target.section)
    word = word_at(document, offset)
    ids = (Span(*found.span()) for found in _ID.finditer(document.text, *word))
    named = [
        Name(SymbolKind.ENTRY, entry_shape.canonical_id(document[span]), span) for span in ids if span.covers(offset)
    ]
    for name in (*named, *(Name(kind, document[word], word) for kind in (SymbolKind.SKILL, SymbolKind.PACK))):
        if name.text and (found := definition(snapshot, name)) and _is_use(snapshot, document, name, found):
            return name
    return None


def entry(snapshot: Snapshot, name: str) -> Entry | None:
    return next((each for each in pages.entries_of(snapshot, ID_PAGES[name[0].upper()]) if each.id == name), None)


def definition(snapshot: Snapshot, name: Name) -> Definition | None:
    if name.kind is SymbolKind.PATH:
        return _page(snapshot, name)
    if name.kind is SymbolKind.ENTRY:
        found = entry(snapshot, name.text)
        document = snapshot.get(ID_PAGES[name.text[0].upper()]) if found else None
        return Definition(document, found.id_span) if document and found else None
    own = layout.skill_file(name.text) if name.kind is SymbolKind.SKILL else layout.pack_file(name.text)
    drafted = [layout.skill_file(name.text, layout.DRAFTS)] if name.kind is SymbolKind.SKILL else []
    for path in (own, *drafted, f"{layout.PLUGIN_CLONE}/{own}"):
        if (document := snapshot.get(path)) and name.text in document.path:
            return Definition(document, _name_key(document))
    builtins = template.builtins(snapshot)
    document = builtins.get(own) if name.text.islower() else None
    return Definition(document, _name_key(document), builtins.root) if document else None


def uses(snapshot: Snapshot, name: Name) -> Iterator[tuple[Document, Span]]:
    """Every place that names the same thing, its definition included."""
    defined = definition(snapshot, name)
    if defined is None:
        return
    text = name.text.removeprefix(f"{layout.MEMORY}/")
    numbered = name.kind is SymbolKind.ENTRY and text[0] in ID_PAGES
    pattern = re.compile(rf"{text[0]}-?0*{text[1:]}" if numbered else re.escape(text))
    for document in filter(None, map(snapshot.get, searched(snapshot))):
        if not numbered and text not in document.text:  # quicker than the pattern
            continue
        for span in (Span(*found.span()) for found in pattern.finditer(document.text)):
            if _is_use(snapshot, document, name._replace(span=span), defined):
                yield document, span


def _name_key(document: Document) -> Span:
    tree = frontmatter.tree(document)
    return tree.place("name").value if tree and "name" in tree.data else Span(0, 0)


def _page(snapshot: Snapshot, name: Name) -> Definition | None:
    for path in (name.text.strip("/"), f"{layout.MEMORY}/{name.text.strip('/')}"):
        found = snapshot.find(path.removeprefix("./"))
        if found is None:
            continue
        file = next(snapshot.walk(found[0]), "") if found[1] is Node.FOLDER else found[0]
        if layout.is_streamed(file):
            return Definition(Document(file, ""), Span(0, 0))
        if file and (document := snapshot.get(file)):
            heading = markdown.section(document, name.section) if name.section else None
            return Definition(document, heading.span if heading else Span(0, 0))
    return None


@query
def searched(snapshot: Snapshot) -> list[str]:
    """What agents read. Logs, archives and provenance record the past: a name in them is not a use."""
    checked = snapshot.paths(*kinds.MARKDOWN_KINDS, Kind.REGISTRY)
    beside = (path for folder in _INSTRUCTION_FOLDERS for path in snapshot.walk(folder))
    notes = (path for path in beside if re.search(r"(?i)(?<!/provenance)\.md$", path))
    return sorted({*checked, *notes, *layout.HARNESS_STUBS.values(), "SOUL.md"})


def _is_use(snapshot: Snapshot, document: Document, name: Name, found: Definition) -> bool:
    if not mentions.is_whole(document, name.span):
        return False
    if name.kind is SymbolKind.SKILL:
        return mentions.is_skill(snapshot, document, name.span, found.folder)
    if name.kind is SymbolKind.PACK:
        return mentions.is_pack(document, name.span)
    return name.kind is SymbolKind.PATH or mentions.is_entry(document, name.span)
