"""Which files are read, and as what: a workspace's own, and those that agents read in any project."""

from zeref_core.base import kinds, layout
from zeref_core.base.kinds import Kind
from zeref_core.project import agent_files, policy_files, repository, workspace_files
from zeref_core.project.snapshot import Snapshot, query, stored_query


def paths(snapshot: Snapshot, kind: Kind) -> list[str]:
    if snapshot.is_workspace and (kind is Kind.AGENTS_MD or not kind.loader):
        return workspace_files.by_kind(snapshot).get(kind, [])
    if kind is Kind.LINT:
        return [found[0]] if (found := snapshot.find(layout.LINT)) and snapshot.is_taken(layout.LINT) else []
    if kind is Kind.IMPORTED:
        return [path for path in agent_files.imported(snapshot) if kind_of(snapshot, path) is kind]
    return _agent_files_by_kind(snapshot).get(kind, []) if kind.loader else []


@stored_query
def _agent_files_by_kind(snapshot: Snapshot) -> dict[Kind, list[str]]:
    """A file that a workspace reads as its own, by any name, is not read a second time."""
    own = workspace_files.by_kind(snapshot).values() if snapshot.is_workspace else ()
    taken = {snapshot.source.behind_links(path) for of_one_kind in own for path in of_one_kind}
    by_kind: dict[Kind, list[str]] = {}
    for path, file in agent_files.found(snapshot).items():
        if path not in taken:
            by_kind.setdefault(file.kind, []).append(path)
    return by_kind


def kind_of(snapshot: Snapshot, path: str) -> Kind | None:
    if snapshot.is_workspace and (kind := workspace_files.kind_of(snapshot, path)):
        return kind
    if path.lower() == layout.LINT.lower():
        return Kind.LINT
    if kind := kinds.in_any_repository(path):
        return kind
    if not kinds.is_page(path) or agent_files.is_vendored(path):  # spares a gate that reads .zeref/ the list of files
        return None
    if linked := agent_files.found(snapshot).get(path):
        return linked.kind
    return Kind.IMPORTED if path in agent_files.imported(snapshot) else None


def reported_as(snapshot: Snapshot, path: str) -> str | None:
    """The path under which a check of the whole project reports a file, which need not be saved yet. None: unread."""
    if snapshot.is_workspace and kinds.in_workspace(path) and not policy_files.is_namesake(snapshot, path):
        return path
    if kinds.in_any_repository(path) and agent_files.is_skipped(path):
        return None
    if kind_of(snapshot, path) is None:
        return None
    return snapshot.source.behind_links(path) if snapshot.exists(path) else path


def may_edit(snapshot: Snapshot, path: str) -> bool:
    if kinds.is_writable(path) and not policy_files.is_namesake(snapshot, path):
        return True
    is_there = kinds.is_plain(path) and snapshot.exists(path)
    kind = kind_of(snapshot, snapshot.source.behind_links(path)) if is_there else None
    return kind is not None and kind.loader is not None


@query
def marked_folders(snapshot: Snapshot) -> list[str]:
    """The subfolders that hold a file by which a workspace is known, apart from samples and vendored code."""
    endings = tuple(f"/{marker}" for marker in (*layout.MARKERS, *layout.POLICY_MARKERS))
    folders: set[str] = set()
    for path in repository.files(snapshot).paths:
        if path.endswith(endings) and not agent_files.is_skipped(path):
            folders.update(path.removesuffix(ending) for ending in endings if path.endswith(ending))
    return sorted(folders)
