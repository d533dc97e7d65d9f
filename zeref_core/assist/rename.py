"""Renaming a skill everywhere, its folder included."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zeref_core import schemas
from zeref_core.agents import routes, skills
from zeref_core.assist import mentions, names
from zeref_core.assist.names import Name, SymbolKind
from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.base.findings import Edit
from zeref_core.base.text import Span, Splice, insertion
from zeref_core.formats import escape, events, frontmatter
from zeref_core.formats.pages import skill_pointer
from zeref_core.project import agent_files, repository
from zeref_core.project.snapshot import Snapshot

_RECORDS = (layout.PLUGIN_CLONE, layout.ARCHIVE, layout.SNAPSHOTS, layout.SYNC)


class Rename(NamedTuple):
    edits: tuple[Edit, ...]  # at the old paths: apply them before the folder moves
    old_folder: str
    new_folder: str


def folder_of(snapshot: Snapshot, name: Name | None) -> str:
    """The folder of the skill to rename. Refused for anything else."""
    found = names.definition(snapshot, name) if name and name.kind is SymbolKind.SKILL else None
    if name is None or found is None:
        raise Refusal("Only skills can be renamed. Put the cursor on a skill's name.")
    if found.root or layout.is_under(found.document.path, layout.PLUGIN_CLONE):
        raise Refusal(f"`{name.text}` is not one of this project's own skills, so it cannot be renamed here.")
    return found.folder


def plan(snapshot: Snapshot, name: Name | None, new: str) -> Rename:
    old_folder = folder_of(snapshot, name)
    assert name is not None  # folder_of has refused otherwise
    if problems := schemas.violations("skill", {"name": new, "description": "-"}):
        raise Refusal(problems[0].message)
    if _is_taken(snapshot, new):
        raise Refusal(f"The name `{new}` is already in use.")
    for path in names.searched(snapshot):
        if snapshot.get(path) is None and name.text.encode() in (snapshot.data(path) or b""):
            snapshot.read(path)  # refuses, and says why the file cannot be edited
    edits = [Edit.of(document, Splice(span, new)) for document, span in names.uses(snapshot, name)]
    edits += paths_in_other_pages(snapshot, old_folder, new, searched=names.searched(snapshot))
    pointers = skills.pointers(snapshot)
    edits = [*(edit for edit in edits if edit.location.path not in pointers), *_pointers(snapshot, name.text, new)]
    return Rename((*edits, *_former_name(snapshot, old_folder)), old_folder, f"{old_folder.rpartition('/')[0]}/{new}")


def paths_in_other_pages(snapshot: Snapshot, folder: str, new: str, searched: Iterable[str]) -> Iterator[Edit]:
    """In pages for people, such as README.md, only what would otherwise lead nowhere is changed."""
    old, files = folder.rpartition("/")[2], repository.files(snapshot)
    for path in sorted(files.paths.difference(searched, files.links)):
        document = snapshot.get(path) if _is_current_page(path) else None
        if document is None:
            continue
        for found in re.finditer(re.escape(old), document.text):
            if mentions.leads_to(snapshot, document, span := Span(*found.span()), folder):
                yield Edit.of(document, Splice(span, new))


def _is_current_page(path: str) -> bool:
    is_record = layout.is_under(path, *_RECORDS) or path.lower().endswith("/provenance.md")
    return path.lower().endswith((".md", ".mdx", ".markdown")) and not is_record and not agent_files.is_skipped(path)


def _is_taken(snapshot: Snapshot, name: str) -> bool:
    """A route names skills, agents and commands alike, so they share their names."""
    paths = [f"{folder}/{name}" for folder in (layout.SKILLS, layout.DRAFTS, layout.IMPORTED_SKILLS)]
    is_reserved = paths[0] in (layout.DRAFTS, layout.IMPORTED_SKILLS)
    return is_reserved or name in routes.names(snapshot) or any(map(snapshot.exists, paths))


def _former_name(snapshot: Snapshot, folder: str) -> Iterator[Edit]:
    """The log is never edited, so a skill that a logged route names must say what it was called."""
    old, document = folder.rpartition("/")[2], snapshot.get(f"{folder}/{layout.SKILL_FILE}")
    block = frontmatter.parse(document) if document else None
    if not (document and block and block.tree and _is_routed(snapshot, old)):
        return
    written = skills.settings(document).get("former_names") or []
    former = dict.fromkeys([*map(str, written if isinstance(written, list) else [written]), old])
    place = block.tree.places.get(skills.key_path(block.tree, "former_names"))
    line = f"former_names: {escape.yaml_string('; '.join(former))}"
    metadata = re.compile(r"(?m)^metadata:[ \t]*\n(?=( +)\w)").search(document.text, *block.inside)
    if "former_names" in block.tree.data or ("metadata" in block.tree.data and not metadata):
        line = f"former_names: [{', '.join(map(escape.yaml_string, former))}]"
    elif not place:
        line = f"{metadata[1]}{line}" if metadata else f"metadata:\n  {line}"
    if place and place.key:
        yield Edit.of(document, Splice(document.trim(place.value._replace(start=place.key.start)), line))
    else:
        yield Edit.of(document, insertion(metadata.end() if metadata else block.inside.end, f"{line}\n"))


def _pointers(snapshot: Snapshot, old: str, new: str) -> Iterator[Edit]:
    """Agents go on loading the skill, under its old name until `init` renames the pointers."""
    for path, name in skills.pointers(snapshot).items():
        if name == old and (document := snapshot.get(path)) and (span := skill_pointer.target(document)):
            yield Edit.of(document, Splice(span, new))


def _is_routed(snapshot: Snapshot, name: str) -> bool:
    quoted = f'"{name}"'.encode(errors="replace")
    logged = map(events.decode, snapshot.lines_backward(layout.EVENTS, holding=quoted))
    payloads = (event.get("payload") for event in logged if isinstance(event, dict))
    return any(isinstance(payload, dict) and name in routes.members(payload) for payload in payloads)
