"""Finding a workspace's own files, and telling them from the project's own."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache

from zeref_core.base import globs, kinds, layout
from zeref_core.base.kinds import Kind, Role
from zeref_core.project import policy_files
from zeref_core.project.snapshot import Snapshot, stored_query
from zeref_core.project.source import Node

# Only their folder makes these ours, and a project may have a folder of that name for its own use.
_KINDS_IN_DOUBT = (Kind.PAGE, Kind.RECORD, Kind.ATTACHMENT, Kind.OTHER, Kind.FOLDER_README, Kind.AGENT, Kind.COMMAND)
_RECORD_FOLDERS = (layout.ARCHIVE, layout.PATTERNS, layout.SNAPSHOTS, layout.SYNC, layout.VIEWS)
_DOCUMENTATION = ("readme", "changelog", "changes", "contributing", "license", "security", "authors", "maintainers")
_BUILT_IN_PACKS = ("solo", "build", "research", "red", "audit", "ship")


@stored_query
def by_kind(snapshot: Snapshot) -> dict[Kind, list[str]]:
    found: dict[Kind, list[str]] = {}
    candidates = (path for place in _places() for path in _candidates(snapshot, "", place.split("/")))
    aside = filter(snapshot.is_taken, layout.POLICY_ASIDE.values())
    for path in dict.fromkeys((*candidates, *aside)):
        if policy_files.is_namesake(snapshot, path):
            continue
        kind = kind_of(snapshot, path)
        if kind is None and snapshot.find(path) == (path, Node.BLOCKED) and not kinds.is_source_code(path):
            kind = Kind.OTHER  # reading it fails, and that becomes the finding
        if kind:
            found.setdefault(kind, []).append(path)
    return found


@cache
def _places() -> list[str]:
    """The patterns to look for, with none that lies in a folder which is walked whole."""
    cut = ("".join(kind.pattern.partition("**")[:2]) for kind in Kind if not kind.loader or kind is Kind.AGENTS_MD)
    places = list(dict.fromkeys(place for pattern in cut for place in globs.expand(pattern)))
    walked = [place.removesuffix("/**") for place in places if place.endswith("/**")]
    return [place for place in places if not layout.is_under(posixpath.dirname(place.removesuffix("/**")), *walked)]


def _candidates(snapshot: Snapshot, folder: str, steps: list[str]) -> Iterator[str]:
    """The files that these steps lead to, and whatever blocks the view on the way."""
    step, *later_steps = steps
    if step == "**":
        yield from snapshot.walk(folder)
        return
    if "*" in step:
        pattern = posixpath.join(folder, step).lower()
        reached = [child for child in snapshot.children(folder).items() if fnmatchcase(child[0].lower(), pattern)]
    else:
        reached = list(filter(None, [snapshot.find(posixpath.join(folder, step))]))
    for path, node in reached:
        if node is Node.FOLDER and later_steps:
            yield from _candidates(snapshot, path, later_steps)
        elif node is Node.BLOCKED or (not later_steps and (node is Node.FILE or "*" not in step)):
            yield path


def kind_of(snapshot: Snapshot, path: str) -> Kind | None:
    kind = kinds.in_workspace(path)
    if kind in kinds.POLICY_KINDS and policy_files.is_namesake(snapshot, path):
        return None
    if kind not in (*_KINDS_IN_DOUBT, Kind.RAW):
        return kind
    is_record = layout.is_under(path, *_RECORD_FOLDERS) or _is_team_output(snapshot, path)
    if _lies_in_source_code(snapshot, path, is_record):
        # A team may write code beside its report, and the report may still hold a credential.
        return Kind.OTHER if is_record and path.lower().endswith(".md") else None
    if kind.role is Role.INSTRUCTIONS:
        return kind
    is_stray = layout.is_under(path, layout.TEAM) and not is_record
    return Kind.OTHER if is_stray or _leads_into_the_project(snapshot, path) else kind


def _is_team_output(snapshot: Snapshot, path: str) -> bool:
    if not layout.is_under(path, layout.TEAM):
        return False
    pack = path.split("/")[1].lower()
    homes = ("", f"{layout.PLUGIN_CLONE}/")
    return pack in _BUILT_IN_PACKS or any(snapshot.exists(home + layout.pack_file(pack)) for home in homes)


def _lies_in_source_code(snapshot: Snapshot, path: str, is_record: bool) -> bool:
    """Pages go directly into memory/, and records into our own folders, even where source code lies there too."""
    folder, name = posixpath.split(path)
    if folder.lower() == layout.MEMORY:
        is_page = name.lower().endswith(".md") and name.lower().partition(".")[0] not in _DOCUMENTATION
        return not is_page and snapshot.holds_source_code(folder)
    if layout.is_under(path, layout.RAW, layout.DRAFTS) or fnmatchcase(path, f"{layout.ARCHIVE}/hot-*.md"):
        return False
    above = path.partition("/")[0] if is_record else ""
    while folder != above and not snapshot.holds_source_code(folder):
        folder = posixpath.dirname(folder)
    return folder != above


def _leads_into_the_project(snapshot: Snapshot, path: str) -> bool:
    """Whether a link takes `path` out of its top folder."""
    found = snapshot.find(path)
    if found is None:
        return False
    top = snapshot.source.behind_links(found[0].partition("/")[0])
    return not layout.is_under(snapshot.source.behind_links(found[0]), top)
