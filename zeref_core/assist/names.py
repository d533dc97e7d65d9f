"""The things that have names in a workspace: what is under the cursor, where it is defined, and where it is used."""

import os
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from zeref_core import layout, template
from zeref_core.formats import entries, frontmatter, index, markdown, registry
from zeref_core.formats.entries import Entry
from zeref_core.layout import Kind
from zeref_core.memory import pages
from zeref_core.snapshot import Node, Snapshot
from zeref_core.text import Document, Location, Span

ID_PAGES = {"C": layout.CONFLICTS, "R": layout.RISKS, "Q": layout.QUESTIONS}
# Logs, archives and provenance record the past, so a name in them is not a use, and is never renamed.
_LIVE_KINDS = [kind for kind in Kind if kind not in (Kind.RECORD, Kind.RAW, Kind.EVENTS)]
_ID = re.compile(r"[CRQ]\d+|(?:conflict|contradiction)_[0-9a-f]+")
_NEARBY = 80  # characters around a name that can decide what it is


class Sort(Enum):
    ENTRY = auto()
    SKILL = auto()
    PACK = auto()
    PATH = auto()


class Name(NamedTuple):
    sort: Sort
    text: str
    span: Span
    section: str = ""  # of a path


class Definition(NamedTuple):
    document: Document
    span: Span
    root: str = ""  # set for a built-in, which lies outside the workspace

    @property
    def location(self) -> Location:
        return self.document.locate(self.span)._replace(path=os.path.join(self.root, self.document.path))


def word_at(document: Document, offset: int, characters: str = r"[\w-]") -> Span:
    start = max(offset - _NEARBY, 0)
    words = re.compile(f"{characters}+").finditer(document.text, start, offset + _NEARBY)
    return next((Span(*word.span()) for word in words if word.start() <= offset <= word.end()), Span(offset, offset))


def at(snapshot: Snapshot, document: Document, offset: int) -> Name | None:
    """The name under the cursor, if it names something."""
    if layout.kind_of(document.path) is Kind.INDEX:
        for row in index.parse(document):
            for target in row.targets if row.row.span.covers(offset) else ():
                if target.span.covers(offset):
                    return Name(Sort.PATH, target.path, target.span, target.section)
    word, token = word_at(document, offset, r"\w"), word_at(document, offset)
    for sort, span in ((Sort.ENTRY, word), (Sort.SKILL, token), (Sort.PACK, token)):
        name = Name(sort, document[span], span)
        if name.text and definition(snapshot, name) and _is_use(document, name):
            return name
    return None


def entry(snapshot: Snapshot, name: str) -> Entry | None:
    found = pages.entries_of(snapshot, ID_PAGES[name[0].upper()]) if _ID.fullmatch(name) else []
    return next((each for each in found if each.id == entries.canonical_id(name)), None)


def definition(snapshot: Snapshot, name: Name) -> Definition | None:
    if name.sort is Sort.PATH:
        return _page(snapshot, name)
    if name.sort is Sort.ENTRY:
        found = entry(snapshot, name.text)
        document = snapshot.get(ID_PAGES[name.text[0].upper()]) if found else None
        return Definition(document, found.id_span) if document and found else None
    own = layout.skill_file(name.text) if name.sort is Sort.SKILL else layout.pack_file(name.text)
    drafted = [layout.skill_file(name.text, layout.DRAFTS)] if name.sort is Sort.SKILL else []
    for path in (own, *drafted, f"{layout.PLUGIN_CLONE}/{own}"):
        if (document := snapshot.get(path)) and name.text in document.path:
            return Definition(document, _name_key(document))
    builtins = template.builtins(snapshot)
    document = builtins.get(own) if name.text.islower() else None
    return Definition(document, _name_key(document), builtins.root) if document else None


def uses(snapshot: Snapshot, name: Name) -> Iterator[tuple[Document, Span]]:
    """Every place that names the same thing, its definition included."""
    text = name.text
    if name.sort is Sort.PATH:
        text = text.removeprefix(f"{layout.MEMORY}/")
    pattern = re.compile(rf"{re.escape(text)}(?!\w)")
    for path in sorted(snapshot.paths(*_LIVE_KINDS)):
        document = snapshot.get(path)
        for found in pattern.finditer(document.text) if document and text in document.text else ():
            if document and _is_use(document, Name(name.sort, text, Span(*found.span()))):
                yield document, Span(*found.span())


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


def _is_use(document: Document, name: Name) -> bool:
    """Whether this text stands as the name here. `review` and `build` are also ordinary words."""
    line = document.line_span(name.span.start)
    before = document.text[max(line.start, name.span.start - _NEARBY) : name.span.start]
    after = document.text[name.span.end : min(line.end, name.span.end + _NEARBY)]
    kind = layout.kind_of(document.path)
    if re.search(r"\w$|://\S*$", before):
        return False
    if name.sort is Sort.PATH:
        return True
    if name.sort is Sort.ENTRY:
        # Shared rules are numbered R1, R2 … too.
        is_rule = name.text.startswith("R") and (kind is Kind.SHARED_RULES or "rules.md" in before)
        return not is_rule and not (kind in entries.ENTRY_KINDS and _is_example(document, name.span))
    if before.endswith("-") or re.match(r"-\w", after):
        return False
    if name.sort is Sort.PACK:
        named = re.search(r"(?i)(\bteam(-packs)?[/ ]|active team\W+)$", before) or re.match(r"`? (team|pack)\b", after)
        return bool(named) or (kind in (Kind.PACK, Kind.NOTES) and _stands_alone(before, after))
    return _is_skill_use(document, name, before, after)


def _is_skill_use(document: Document, name: Name, before: str, after: str) -> bool:
    if re.search(rf"\b({layout.SKILLS}|{layout.DRAFTS})/$", before):
        return not re.match(r"\.\w", after)
    if re.search(r"[\w.]/$|\w\.$", before) or re.match(r"[./]\w", after):
        return False  # part of some other path or file name
    if "-" in name.text or re.search(r"(^|[\s`\"'])/$", before):
        return True
    kind = layout.kind_of(document.path)
    tree = frontmatter.tree(document)
    if kind is Kind.REGISTRY and (listed := registry.parse(document)):
        tree = listed.tree
    if tree and tree.place().value.covers(name.span.start):
        is_own = kind in (Kind.SKILL, Kind.DRAFT) and layout.folder_name(document.path) == name.text
        return any(
            place.value.covers(name.span.start)
            and document[place.value].strip("\"'") == name.text
            and ((is_own and path == ("name",)) or _holds_skills(path))
            for path, place in tree.places.items()
        )
    is_title = before.startswith("#") and document.path.endswith(f"/{name.text}/{layout.SKILL_FILE}")
    in_code = before.endswith("`") and after.startswith("`")
    return in_code or ((is_title or (kind is Kind.AGENTS_MD and "|" in before)) and _stands_alone(before, after))


def _holds_skills(path: tuple[str | int, ...]) -> bool:
    key = next((step for step in reversed(path) if isinstance(step, str)), "")
    return key in ("skill", "lead", "support", "qa") or key.endswith("skills")


def _stands_alone(before: str, after: str) -> bool:
    """Whether the name is all of its line, heading, cell, `name:` value or code span."""
    return bool(re.search(r"(^(#+|name:)?|[|`])[\s*\"']*$", before) and re.match(r"[\s*\"']*($|[|`—(])", after))


def _is_example(document: Document, span: Span) -> bool:
    return not markdown.visible(document)[span.start].strip()
