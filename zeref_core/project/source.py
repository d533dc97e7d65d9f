"""What a snapshot needs from the place where its files are, and what can change there."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Protocol

from zeref_core.base.text import Document
from zeref_core.project.history import History


class Node(Enum):
    FILE = auto()
    FOLDER = auto()
    BLOCKED = auto()  # a link out of the workspace, a device, or a folder that cannot be listed


class GitStatus(Enum):
    TRACKED = auto()
    UNTRACKED = auto()  # the next `git add` takes it
    IGNORED = auto()
    NO_REPOSITORY = auto()
    UNKNOWN = auto()  # there is a repository, and git could not be asked


class LockHolder(NamedTuple):
    """Who holds the lock on memory. `alive` is None where this machine cannot tell."""

    description: str
    alive: bool | None


class Head(NamedTuple):
    """Where git's history begins and ends."""

    commit: str  # empty before the first one
    shallow_ends: frozenset[str]  # the commits whose parents a shallow clone lacks; empty in a whole one


class FileList(NamedTuple):
    """The project's files: tracked and present, or untracked and not ignored."""

    paths: frozenset[str]
    links: frozenset[str]  # those of `paths` that are symbolic links, to files or folders
    submodules: frozenset[str]  # and other checkouts inside this one; their files are not listed
    is_complete: bool = True  # False: a folder with no git has more files than are read


class Commit(NamedTuple):
    name: str
    parents: tuple[str, ...]
    author: str
    added: frozenset[str]  # its new lines, without the space around them


class Stages(NamedTuple):
    """The versions of a file that git could not merge."""

    base: str  # empty if both sides added the file
    ours: str
    theirs: str
    as_left: str  # with its markers; empty where git keeps no copy of that


class DriverStatus(Enum):
    NO_REPOSITORY = auto()  # or git cannot be asked
    MISSING = auto()
    SET_UP = auto()
    MOVED = auto()  # set up, but the program is no longer where it was
    CUSTOM = auto()  # someone gave the driver a command of their own, which stays


class Merges(Protocol):
    """What git knows of a merge."""

    def driver_status(self) -> DriverStatus: ...

    def stages(self, path: str) -> Stages | None: ...

    def merge_lines(self, base: str, ours: str, theirs: str) -> str:
        """Git's own merge, with markers where it needs a person."""

    def history(self, paths: Collection[str], words: Collection[str]) -> list[Commit]:
        """The commits of these files, parents first. Only files whose change has one of the words give lines."""


class Source(Protocol):
    """Where a snapshot's files come from. Paths are relative to `root`; reads raise Unreadable."""

    root: str
    history: History

    def entries(self, folder: str) -> Mapping[str, Node]: ...
    def watch(self, folder: str) -> None: ...
    def read(self, path: str) -> bytes: ...
    def count_parts(self, path: str) -> int: ...
    def read_part(self, path: str, index: int) -> Document: ...
    def lines_backward(self, path: str, holding: bytes = b"") -> Iterator[bytes]: ...
    def behind_links(self, path: str) -> str: ...

    def permissions(self, path: str) -> int | None: ...

    def git_statuses(self, paths: Collection[str]) -> Mapping[str, GitStatus]: ...

    def first_added(self) -> Mapping[str, date]: ...

    def file_list(self) -> FileList: ...
    def head(self) -> Head | None: ...
    def merges(self) -> Merges: ...

    def clone_mark(self) -> str: ...
    def lock_holder(self) -> LockHolder | None: ...
    def elsewhere(self, folder: str) -> "Source": ...


class Aspect(StrEnum):
    PRESENCE = auto()
    CONTENT = auto()
    NAMES = auto()  # in a folder
    SOURCE_CODE = auto()  # whether a folder holds any
    FILE_LIST = auto()  # of the whole project
    HEAD = auto()  # of git


# What a query can depend on: a path in lower case, and an aspect of it or the index of one of its parts.
Input = tuple[str, Aspect | int]
