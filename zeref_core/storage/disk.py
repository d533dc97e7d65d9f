"""A folder on disk as the source of snapshots. It remembers what it read, so it can say what has changed."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from itertools import zip_longest
from typing import BinaryIO, NamedTuple

from zeref_core.base import kinds, layout, limits
from zeref_core.base.errors import PERMISSION_DENIED, Unreadable
from zeref_core.base.text import Document, sha256
from zeref_core.project.history import History
from zeref_core.project.source import Aspect, FileList, GitStatus, Head, Input, LockHolder, Merges, Node
from zeref_core.storage import checkout, git, log_parts, signatures
from zeref_core.storage.git_history import GitHistory
from zeref_core.storage.root import is_inside

LINK_LEADS_NOWHERE = "it is a link that is broken, loops, leaves the workspace or leads to another kind of file"


class Extent(NamedTuple):
    """How much has been read. Quick to get, and different once a reading may have added to `Disk.folders`."""

    listed_folders: int
    needs_refresh: bool  # before `Disk.folders` is complete


class Readings(NamedTuple):
    """All that a disk has seen, without the content of any file."""

    folders: dict[str, tuple[signatures.Signature, dict[str, Node]]]
    links: dict[str, dict[str, str]]
    files: dict[str, signatures.Signature]
    parts: dict[str, list[log_parts.Part]]
    of_git: checkout.Readings
    ignored: dict[str, bool]
    history_was_short: bool  # git failed, or lacked objects that may have been fetched since


class Disk:
    def __init__(self, root: str | os.PathLike[str]) -> None:
        self.root = os.path.realpath(root)
        self._folders: dict[str, tuple[signatures.Signature, dict[str, Node]]] = {}
        self._watched: set[str] = set()
        self._links: dict[str, dict[str, str]] = {}  # for each listed folder, where its links lead
        self._files: dict[str, signatures.Signature] = {}
        self._parts: dict[str, list[log_parts.Part]] = {}
        self._checkout = checkout.Checkout(self.root)
        self._git_history = GitHistory(self.root)
        self.history: History = self._git_history
        self._knows_of_a_merge = False

    def elsewhere(self, folder: str) -> "Disk":
        return Disk(os.path.join(self.root, os.path.expanduser(folder)))

    def clone_mark(self) -> str:
        """Tells this folder from every other clone and worktree. Letters only, so no privacy pattern takes it."""
        import platform

        place = f"{platform.node()}:{os.path.normcase(self.root)}:{os.stat(self.root).st_ino}"
        return sha256(place)[:10].translate(str.maketrans("0123456789", "ghjkmnpqrs"))

    def lock_holder(self) -> LockHolder | None:
        from zeref_core.storage import lock

        return lock.holder(self.root)

    def behind_links(self, path: str) -> str:
        """Where `path` really is. Every folder on its way must have been listed."""
        folder, _, name = path.rpartition("/")
        if not self._links:
            return path
        if target := self._links.get(folder, {}).get(name):
            return target
        return f"{self.behind_links(folder)}/{name}" if folder else name

    def permissions(self, path: str) -> int | None:
        try:
            return os.stat(f"{self.root}/{path}").st_mode & 0o777
        except (OSError, ValueError):
            return None

    def git_statuses(self, paths: Collection[str]) -> Mapping[str, GitStatus]:
        return git.statuses(self.root, paths)

    def first_added(self) -> Mapping[str, date]:
        return git.first_added(self.root)

    def file_list(self) -> FileList:
        return self._checkout.file_list()

    def head(self) -> Head | None:
        return self._checkout.head()

    def merges(self) -> Merges:
        from zeref_core.storage.merging.git_merges import GitMerges

        self._knows_of_a_merge = True
        return GitMerges(self.root)

    def entries(self, folder: str) -> Mapping[str, Node]:
        if folder not in self._folders:
            self._folders[folder] = (self._stat(folder), self._list(folder))
        return self._folders[folder][1]

    def watch(self, folder: str) -> None:
        """A result depends on what `folder` lacks, so a new name there must be noticed."""
        self._watched.add(folder)

    def read(self, path: str) -> bytes:
        with self._open(path, buffering=0) as file:
            if os.fstat(file.fileno()).st_size > limits.FILE_BYTES and not layout.is_streamed(path):
                raise Unreadable(path, limits.TOO_LARGE)
            return file.read()

    def count_parts(self, path: str) -> int:
        if path not in self._parts:
            self._split(path, [])
        return len(self._parts[path])

    def read_part(self, path: str, index: int) -> Document:
        for part in self._parts.get(path, [])[index : index + 1]:
            with self._open(path) as file:
                return Document.decode(path, log_parts.read(file, part), part.first_line)
        return Document(path, "")

    def lines_backward(self, path: str, holding: bytes = b"") -> Iterator[bytes]:
        with self._open(path) as file:
            yield from log_parts.lines_backward(path, file, holding)

    def refresh(self, trusts_appends: bool = True) -> set[Input]:
        """Look again at everything that was read, and return what is different. A log that grew is read at its end."""
        changed = set(self._checkout.refresh())
        root = f"{self.root}/"
        for path, signature in list(self._files.items()):
            if (now := signatures.of(root + path)) != signature:
                del self._files[path]
                may_have_grown = trusts_appends and now[-1:] == signature[-1:]  # the same inode
                changed |= {(path.lower(), Aspect.CONTENT), *self._changed_parts(path, may_have_grown)}
        for folder, (signature, nodes) in list(self._folders.items()):
            # A skill's folder seldom holds more than its one file, and then a look at that file is enough.
            is_covered = len(nodes) == 1 and folder not in self._watched and f"{folder}/{min(nodes)}" in self._files
            # A link's target can go, and what is blocked can open, with no change to the folder that holds it.
            can_change_unseen = folder in self._links or Node.BLOCKED in nodes.values()
            if can_change_unseen or (not is_covered and signatures.of(root + folder) != signature):
                changed.update(self._changed_names(folder))
                parent = folder.rpartition("/")[0]
                if parent in self._folders and not self._folders[folder][1]:  # its permissions may now block it
                    changed.update(self._changed_names(parent))
        return changed

    def readings(self) -> Readings | None:
        """None in a merge, where git's answers can change unseen."""
        if self._knows_of_a_merge:
            return None
        history = self._git_history
        was_short = history.lacks_trees or history.lacks_files or history.has_failed
        of_git = self._checkout.readings, history.was_asked, was_short
        return Readings(self._folders, self._links, self._files, self._parts, *of_git)

    def resume(self, earlier: Readings) -> set[Input]:
        """Go on from another process's readings, before any of our own. Returns what is different now."""
        self._folders, self._links, self._files, self._parts, *_ = earlier
        self._watched = set(self._folders)  # there is no later refresh to mend a listing
        changed = self.refresh(trusts_appends=False) | set(self._checkout.changes_since(earlier.of_git))
        ignored_now = set(self.history.ignored(list(earlier.ignored))) if earlier.ignored else set()
        ignored_before = {path for path, was_ignored in earlier.ignored.items() if was_ignored}
        if earlier.history_was_short or ignored_now != ignored_before:  # ignore files lie outside the project too
            changed.add(("", Aspect.HEAD))
        return changed

    def extent(self) -> Extent:
        return Extent(len(self._folders), self._checkout.has_unwatched_reading)

    def folders(self) -> set[str]:
        """The real folders in which `refresh` could find a change."""
        behind_links = (os.path.dirname(target) for target in self._link_targets())
        listed = map(self.behind_links, list(self._folders))
        inside = {os.path.normpath(f"{self.root}/{folder}") for folder in ("", *listed, *behind_links)}
        return inside | self._checkout.folders()

    def has_read(self, names: Collection[str]) -> bool:
        """Whether an edit to a file with one of these names could matter."""
        read = (*self._files, *self._link_targets(), *checkout.DECIDING_NAMES)
        return any(path.rpartition("/")[2] in names for path in read)

    def _link_targets(self) -> list[str]:
        return [target for links in list(self._links.values()) for target in list(links.values())]

    def _changed_names(self, folder: str) -> Iterator[Input]:
        old_nodes, old_links = self._folders[folder][1], self._links.pop(folder, {})
        self._folders[folder] = (self._stat(folder), nodes := self._list(folder))
        for name, _ in (old_nodes.items() ^ nodes.items()) | (old_links.items() ^ self._links.get(folder, {}).items()):
            yield folder.lower(), Aspect.NAMES
            yield f"{folder}/{name}".lstrip("/").lower(), Aspect.PRESENCE

    def _changed_parts(self, path: str, may_have_grown: bool) -> Iterator[Input]:
        if (known := self._parts.pop(path, None)) is None:
            return
        with suppress(Unreadable):  # whoever reads it next meets the same error
            self._split(path, known if may_have_grown else [])
        pairs = enumerate(zip_longest(known, self._parts.get(path, [])))
        yield from ((path.lower(), index) for index, (old, new) in pairs if old != new)

    def _split(self, path: str, known: list[log_parts.Part]) -> None:
        with self._open(path) as file:
            self._parts[path] = log_parts.split(path, file, known)

    def _stat(self, path: str) -> signatures.Signature:
        return signatures.to_remember(signatures.of(f"{self.root}/{path}"))

    @contextmanager
    def _open(self, path: str, buffering: int = -1) -> Iterator[BinaryIO]:
        if path not in self._files:
            self._files[path] = self._stat(path)
        folder, _, name = path.rpartition("/")
        if self.entries(folder).get(name) is Node.BLOCKED:
            raise Unreadable(path, self._why_blocked(path))
        try:
            with open(f"{self.root}/{path}", "rb", buffering) as file:
                yield file
        except OSError as error:
            raise Unreadable(path, (error.strerror or str(error)).lower()) from None

    def _why_blocked(self, path: str) -> str:
        absolute = f"{self.root}/{path}"
        if os.path.islink(absolute):
            return LINK_LEADS_NOWHERE
        return PERMISSION_DENIED if os.path.isdir(absolute) else "it is not a regular file"

    def _list(self, folder: str) -> dict[str, Node]:
        try:
            with os.scandir(f"{self.root}/{folder}") as entries:
                listed = (entry for entry in entries if not entry.name.startswith(layout.UNLISTED_PREFIXES))
                nodes = {entry.name: self._node(folder, entry) for entry in listed}
        except (OSError, ValueError):
            return {}
        if folder == layout.MEMORY:
            nodes.pop(os.path.basename(layout.LOCK), None)
        return nodes

    def _node(self, folder: str, entry: os.DirEntry[str]) -> Node:
        if entry.is_symlink():
            target = os.path.realpath(entry.path)
            loops = is_inside(target, os.path.dirname(entry.path))
            if loops or not os.path.exists(target) or not is_inside(self.root, target):
                return Node.BLOCKED
            if entry.is_file() and kinds.is_disguised(entry.name, os.path.basename(target)):
                return Node.BLOCKED
            self._links.setdefault(folder, {})[entry.name] = os.path.relpath(target, self.root).replace(os.sep, "/")
        if entry.is_dir():
            return Node.FOLDER if os.access(entry.path, os.R_OK | os.X_OK) else Node.BLOCKED
        return Node.FILE if entry.is_file() else Node.BLOCKED
