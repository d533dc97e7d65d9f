"""The project around the memory: which files it has now, and where git's history stands."""

import posixpath
from collections.abc import Iterable
from functools import cached_property

from zeref_core.base import layout
from zeref_core.formats import gitignore
from zeref_core.project.snapshot import Snapshot, query
from zeref_core.project.source import FileList, Head


class Files:
    """Every present file. Paths are relative to the root, in their exact letter case, with no `/` at the end."""

    def __init__(self, listed: FileList) -> None:
        self.paths = listed.paths
        self.links = listed.links
        self.submodules = listed.submodules

    @cached_property
    def folders(self) -> frozenset[str]:
        return frozenset(folders_of(self.paths | self.submodules) | self.submodules)

    def is_file(self, path: str) -> bool:
        """A link counts as a file, wherever it leads."""
        return path in self.paths

    def is_folder(self, path: str) -> bool:
        return path in self.folders

    def exists(self, path: str) -> bool:
        return path in self.paths or path in self.folders

    def may_hide(self, path: str) -> bool:
        """Whether `path` lies in a submodule or behind a link, where the list does not look."""
        return any(folder in self.submodules or folder in self.links for folder in folders_of([path]))

    def ending_in(self, segments: str) -> list[str]:
        """The files and folders whose last segments are these, in order."""
        named = self._by_name.get(segments.rpartition("/")[2], ())
        return sorted(path for path in named if path == segments or path.endswith(f"/{segments}"))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in (*self.paths, *self.folders):
            by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return by_name


def folders_of(paths: Iterable[str]) -> set[str]:
    """Every folder above these paths, apart from the root."""
    folders: set[str] = set()
    for folder in {path.rpartition("/")[0] for path in paths}:
        while folder and folder not in folders:
            folders.add(folder)
            folder = folder.rpartition("/")[0]
    return folders


@query
def files(snapshot: Snapshot) -> Files:
    """Git's tracked files that exist, and untracked ones that it does not ignore. A sparse checkout lacks none."""
    listed = snapshot.file_list()
    gone = {path for path, data in snapshot.overlays.items() if data is None}
    new = {path for path in snapshot.overlays.keys() - gone - listed.paths if not _is_saved(snapshot, path)}
    return Files(listed._replace(paths=(listed.paths - gone) | new) if gone or new else listed)


def _is_saved(snapshot: Snapshot, path: str) -> bool:
    folder, _, name = path.rpartition("/")
    return name in snapshot.source.entries(folder)


@query
def is_ignored(snapshot: Snapshot, path: str) -> bool:
    """Whether a .gitignore names a file or folder, which may then exist on other machines only."""
    for folder in sorted({"", *folders_of([path])}, key=len, reverse=True):
        inner = path.removeprefix(f"{folder}/")
        spelling = inner if posixpath.splitext(inner)[1] else f"{inner}/"  # it may be a folder
        if (verdict := _ignore_patterns(snapshot, folder).verdict(spelling)) is not None:
            return verdict
    return False


@query
def _ignore_patterns(snapshot: Snapshot, folder: str) -> gitignore.Patterns:
    document = snapshot.get(posixpath.join(folder, layout.GIT_IGNORE))
    return gitignore.Patterns(document.text if document else "")


def head(snapshot: Snapshot) -> Head | None:
    """None without git. A query that asks is computed again after a commit, a checkout or a deeper fetch."""
    return snapshot.head()


def text_at(snapshot: Snapshot, revision: str, path: str) -> str:
    """A file as it was committed. Empty if it was not there."""
    return snapshot.source.history.text(revision, path) if head(snapshot) else ""
