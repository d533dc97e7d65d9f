"""A commit as the source of snapshots. What git ignores belongs to no commit, so it is taken from the disk."""

import io
import os
import posixpath
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import date

from zeref_core.base import kinds, layout
from zeref_core.base.errors import Refusal, Unreadable
from zeref_core.base.text import Document, shorten
from zeref_core.formats import gitignore
from zeref_core.project import repository
from zeref_core.project.source import FileList, GitStatus, Head, LockHolder, Merges, Node, Source
from zeref_core.storage import git, log_parts
from zeref_core.storage.commits.blobs import Blobs
from zeref_core.storage.disk import LINK_LEADS_NOWHERE
from zeref_core.storage.file_list import LINK_MODE, SUBMODULE_MODE, is_named_as_ignored

_MOST_LINKS = 40  # on the way to one file, as on Linux


class CommitSource:
    """Close `blobs` after use."""

    def __init__(self, disk: Source, commit: str) -> None:
        self.root = disk.root
        self.history = disk.history.at(commit, self._is_ignored)
        self.blobs = Blobs(disk.root)
        self._disk = disk
        self._commit = commit
        self._blob_names, listed = _tree(disk.root, commit)
        self._then, self._now = repository.Files(listed), repository.Files(disk.file_list())
        self._file_list = listed
        self._names: dict[str, list[str]] = {}
        for path in (*self._then.paths, *self._then.folders):
            folder, _, name = path.rpartition("/")
            self._names.setdefault(folder, []).append(name)
        self._targets: dict[str, str | None] = {}  # of links; None for one that leads nowhere
        self._patterns: dict[str, gitignore.Patterns] = {}
        self._logs: dict[str, tuple[io.BytesIO, list[log_parts.Part]]] = {}

    def entries(self, folder: str) -> Mapping[str, Node]:
        real = self.behind_links(folder)
        prefix = f"{real}/" if real else ""
        names = (name for name in self._names.get(real, ()) if not name.startswith(layout.UNLISTED_PREFIXES))
        committed = {name: self._node(prefix + name) for name in names}
        is_replaced = not self._now.links.isdisjoint({real, *repository.folders_of([real])})
        on_disk = {} if is_replaced else self._disk.entries(real)
        return {name: node for name, node in on_disk.items() if not self._now.exists(prefix + name)} | committed

    def read(self, path: str) -> bytes:
        real = self.behind_links(path)
        if real in self._then.links:
            raise Unreadable(path, LINK_LEADS_NOWHERE)
        name = self._blob_names.get(real)
        return self.blobs.read(path, name) if name else self._disk.read(real)

    def count_parts(self, path: str) -> int:
        if not self._then.is_file(real := self.behind_links(path)):
            return self._disk.count_parts(real)
        if path not in self._logs:
            file = io.BytesIO(self.read(path))
            self._logs[path] = file, log_parts.split(path, file, [])
        return len(self._logs[path][1])

    def read_part(self, path: str, index: int) -> Document:
        if path not in self._logs:
            return self._disk.read_part(path, index)
        file, parts = self._logs[path]
        return Document.decode(path, log_parts.read(file, parts[index]), parts[index].first_line)

    def lines_backward(self, path: str, holding: bytes = b"") -> Iterator[bytes]:
        if not self._then.is_file(real := self.behind_links(path)):
            return self._disk.lines_backward(real, holding)
        return log_parts.lines_backward(path, io.BytesIO(self.read(path)), holding)

    def behind_links(self, path: str) -> str:
        folder, _, name = path.rpartition("/")
        real = posixpath.join(self.behind_links(folder), name) if folder else name
        if real in self._then.links:
            return self._target(real) or real
        return real if self._then.exists(real) else self._disk.behind_links(real)

    def file_list(self) -> FileList:
        return self._file_list

    def head(self) -> Head | None:
        now = self._disk.head()
        return now and now._replace(commit=self._commit)

    def watch(self, folder: str) -> None:
        """A commit never changes."""

    def permissions(self, path: str) -> int | None:
        return self._disk.permissions(path)

    def git_statuses(self, paths: Collection[str]) -> Mapping[str, GitStatus]:
        return {**self._disk.git_statuses(paths), **dict.fromkeys(self._then.paths & {*paths}, GitStatus.TRACKED)}

    def first_added(self) -> Mapping[str, date]:
        return self._disk.first_added()

    def merges(self) -> Merges:
        return self._disk.merges()

    def clone_mark(self) -> str:
        return self._disk.clone_mark()

    def lock_holder(self) -> LockHolder | None:
        return self._disk.lock_holder()

    def elsewhere(self, folder: str) -> Source:
        return self._disk.elsewhere(folder)

    def _is_ignored(self, path: str) -> bool:
        above = (f"{folder}/" for folder in repository.folders_of([path]))
        return any(is_named_as_ignored(each, self._patterns_in) for each in (path, *above))

    def _patterns_in(self, folder: str) -> gitignore.Patterns:
        if folder not in self._patterns:
            path, data = posixpath.join(folder, layout.GIT_IGNORE), b""
            with suppress(Unreadable):
                data = self.read(path) if self._then.is_file(path) else b""
            self._patterns[folder] = gitignore.Patterns(data.decode("utf-8-sig", "replace"))
        return self._patterns[folder]

    def _node(self, path: str) -> Node:
        target = self._target(path) if path in self._then.links else path
        if target is None:
            return Node.BLOCKED
        if self._then.exists(target):
            return Node.FILE if self._then.is_file(target) else Node.FOLDER
        return self.entries(posixpath.dirname(target))[posixpath.basename(target)]

    def _target(self, link: str) -> str | None:
        """By the same rules as on the disk."""
        if link not in self._targets:
            self._targets[link] = None
            target = self._followed(link)
            if target and not layout.is_under(link, target) and kinds.is_plain(target):
                is_disguised = kinds.is_disguised(*map(posixpath.basename, (link, target)))
                if self._then.is_folder(target) or (self._is_there(target) and not is_disguised):
                    self._targets[link] = target
        return self._targets[link]

    def _followed(self, link: str) -> str | None:
        """None if it leaves the project or loops."""
        done: list[str] = []
        left, links = link.split("/"), 0
        while left:
            name = left.pop(0)
            path = "/".join([*done, name])
            if path in self._then.links:
                try:
                    written = os.fsdecode(self.blobs.read(path, self._blob_names[path]))
                except Unreadable:
                    return None
                if written.startswith("/") or (links := links + 1) > _MOST_LINKS:
                    return None
                left[:0] = written.split("/")
            elif name == "..":
                if not done:
                    return None
                done.pop()
            elif name not in ("", "."):
                done.append(name)
        return "/".join(done)

    def _is_there(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return self._then.exists(path) or (not self._now.exists(path) and name in self.entries(folder))


def _tree(root: str, commit: str) -> tuple[dict[str, str], FileList]:
    """The name of each file's blob, and the list. Git starts the paths at `root`."""
    try:
        rows = git.run(root, "ls-tree", "-r", "-z", commit).split("\0")[:-1]
    except git.GitFailed as error:
        raise Refusal(f"Git could not list the files of {commit[:12]}: {shorten(str(error), 200)}") from None
    blob_names, links, submodules = {}, set(), set()
    for row in rows:
        facts, _, path = row.partition("\t")
        mode, _, name = facts.split()
        if mode == SUBMODULE_MODE:
            submodules.add(path)
        else:
            blob_names[path] = name
        if mode == LINK_MODE:
            links.add(path)
    return blob_names, FileList(frozenset(blob_names), frozenset(links), frozenset(submodules))
