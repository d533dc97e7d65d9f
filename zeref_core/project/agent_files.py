"""Finding the files that coding agents read in any project, each once, at the place where it really lies."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from zeref_core.base import kinds, layout
from zeref_core.base.errors import PERMISSION_DENIED, Unreadable
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document
from zeref_core.formats import links
from zeref_core.project import repository
from zeref_core.project.snapshot import Snapshot, query, stored_query
from zeref_core.project.source import Node

# Agents read these even where git ignores them.
_PERSONAL_FILES = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "AGENTS.md", "AGENTS.override.md", "GEMINI.md")
_PERSONAL_FOLDERS = (
    ".claude/memory",
    ".claude/agent-memory",
    ".claude/agent-memory-local",
    ".serena/memories",
    "memory-bank",
)
# Files made for a test, or to be copied into some other project.
_SAMPLE_FOLDER = re.compile(
    r"(?:.*[-_.])?(?:fixtures?|templates?|test[-_]?data|snapshots|test[-_]?(?:projects?|repos?|workspaces?))_*"
)
_PLUGIN_FOLDER = ".claude-plugin/"
_PLUGIN_MANIFESTS = (f"{_PLUGIN_FOLDER}plugin.json", f"{_PLUGIN_FOLDER}marketplace.json")
_DEEPEST_IMPORT = 5


class AgentFile(NamedTuple):
    kind: Kind
    names: tuple[str, ...]  # the paths by which agents find it; links make more than one


@query
def found(snapshot: Snapshot) -> dict[str, AgentFile]:
    """By real path. A link that is broken or leaves the project leads to nothing of this project's."""
    by_real_path: dict[str, list[str]] = {}
    files = dict(_skills_of_plugins(snapshot))
    for path in sorted(set(_candidates(snapshot))):
        place = snapshot.find(path) if kinds.in_any_repository(path) and not is_skipped(path) else None
        if place == (path, Node.FILE):
            by_real_path.setdefault(snapshot.source.behind_links(path), []).append(path)
        elif place and place[1] is Node.BLOCKED and _is_denied(snapshot, place[0]):
            files[place[0]] = AgentFile(Kind.SKILL_PAGE, (place[0],))  # reading it fails, and that becomes the finding
    for real, paths in sorted(by_real_path.items()):
        kind = kinds.in_any_repository(real) or (kinds.in_any_repository(paths[0]) if kinds.is_page(real) else None)
        if kind and not is_vendored(real):
            files[real] = AgentFile(kind, tuple(paths))
    return files


def _is_denied(snapshot: Snapshot, folder: str) -> bool:
    try:
        snapshot.data(folder)
    except Unreadable as error:
        return error.cause == PERMISSION_DENIED
    return False


def _skills_of_plugins(snapshot: Snapshot) -> Iterator[tuple[str, AgentFile]]:
    """They lie in a plain `skills/`, beside the plugin's `.claude-plugin/`."""
    files = repository.files(snapshot)
    manifests = (path for path in files.paths if path.endswith(_PLUGIN_MANIFESTS))
    for plugin in sorted({path.rpartition(_PLUGIN_FOLDER)[0] for path in manifests}):
        for path in snapshot.walk(f"{plugin}skills"):
            inner = path.removeprefix(plugin)
            as_installed = f"{plugin}.claude/{inner}"
            is_in_a_skill = inner.count("/") > 1 and path in files.paths and not is_skipped(as_installed)
            kind = kinds.in_any_repository(as_installed) if is_in_a_skill else None
            if kind and snapshot.source.behind_links(path) == path:
                yield path, AgentFile(kind, (path,))


def _candidates(snapshot: Snapshot) -> Iterator[str]:
    files = repository.files(snapshot)
    yield from filter(kinds.in_any_repository, files.paths)
    yield from _PERSONAL_FILES
    for folder in _PERSONAL_FOLDERS:
        yield from snapshot.walk(folder)
    for path in files.paths:
        if path.endswith("/CLAUDE.md"):
            yield path.removesuffix("md") + "local.md"
    for link in files.links:
        if not layout.AGENT_FOLDERS.isdisjoint(link.split("/")) and snapshot.find(link) == (link, Node.FOLDER):
            yield from snapshot.walk(link)


def is_vendored(path: str) -> bool:
    above, within = _folders(path)
    return "node_modules" in within or not layout.VENDORED_FOLDERS.isdisjoint(above)


def is_skipped(path: str) -> bool:
    """Inside `.claude/` or memory-bank/, a folder's name is only a subject, unless it is a part of a skill."""
    above, within = _folders(path)
    in_a_skill = within[3:] if within[1:2] == ["skills"] else []
    return is_vendored(path) or any(map(_SAMPLE_FOLDER.fullmatch, (*above, *in_a_skill)))


def _folders(path: str) -> tuple[list[str], list[str]]:
    """Those above the last folder of an agent, and those from there on."""
    folders = path.lower().split("/")[:-1]
    start = max((index for index, name in enumerate(folders) if name in layout.AGENT_FOLDERS), default=len(folders))
    return folders[:start], folders[start:]


def names(snapshot: Snapshot, path: str) -> tuple[str, ...]:
    """The paths by which agents find a file."""
    file = found(snapshot).get(path)
    return file.names if file else (path,)


def tool_folders(snapshot: Snapshot, path: str) -> set[str]:
    """Such as `.claude`. They tell which agents load a file."""
    return {folder for name in names(snapshot, path) for folder in _folders(name)[1][:1]}


def home(path: str) -> str:
    """The folder that a file speaks for: the one that holds its `.claude/` or the like, or else its own."""
    return "/".join(path.split("/")[: len(_folders(path)[0])])


def behind_links(snapshot: Snapshot, path: str) -> list[str]:
    """The paths under which a file or folder is reported."""
    if snapshot.is_workspace and kinds.in_workspace(path):
        return [path]
    files = found(snapshot).items()
    linked = [real for real, file in files if any(name != real and layout.is_under(name, path) for name in file.names)]
    is_link_to_one_file = len(linked) == 1 and path in found(snapshot)[linked[0]].names and path != linked[0]
    return linked if is_link_to_one_file else [path, *linked]


@stored_query
def imported(snapshot: Snapshot) -> list[str]:
    """The pages that instruction files take in with `@path`."""
    known = found(snapshot)
    reached: set[str] = set()
    importers = {name for file in known.values() for name in file.names if may_import(name)}
    for _ in range(_DEEPEST_IMPORT):
        importers = {page for path in importers for page in _pages_imported_by(snapshot, path)} - reached
        reached |= importers
    return sorted(path for path in reached if not is_vendored(path))


def may_import(path: str) -> bool:
    return kinds.in_any_repository(path) in kinds.IMPORTING_KINDS


@query
def _pages_imported_by(snapshot: Snapshot, path: str) -> list[str]:
    """This reads the bytes itself, because a document's kind depends on the answer."""
    try:
        data = snapshot.data(snapshot.source.behind_links(path)) or b""
        written = links.imports(Document.decode(path, data)) if b"@" in data else []
    except Unreadable:
        return []
    targets = (posixpath.normpath(posixpath.join(posixpath.dirname(path), each.path)) for each in written)
    places = (snapshot.find(target) for target in targets if kinds.is_page(target))
    return [snapshot.source.behind_links(place[0]) for place in places if place and place[1] is Node.FILE]
