"""What a snapshot needs from git's history. Paths are relative to the root, and a failure is an empty answer."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

STRETCH_MARK = ".."  # between the ends of a stretch of old commits, which is read as one change


class Rename(NamedTuple):
    path: str
    similarity: int  # percent


class Commit(NamedTuple):
    name: str
    day: str
    added: Sequence[str]
    deleted: Sequence[str]  # the old paths of renames too
    renames: Mapping[str, Rename]

    def deleted_in(self, folder: str) -> list[str]:
        return [path for path in self.deleted if path.startswith(f"{folder}/")]


class History(Protocol):
    # What was found lacking so far. Without old files, one that changed as it moved looks deleted.
    lacks_trees: bool
    lacks_files: bool

    def at(self, commit: str, is_ignored: Callable[[str], bool]) -> "History": ...
    def committed_files(self) -> Sequence[str]: ...
    def ignored(self, paths: Sequence[str]) -> Sequence[str]: ...
    def at_hand(self) -> AbstractContextManager[None]:
        """For many questions, during which no file changes."""

    def read_ahead(self) -> None:
        """Begin on `deletions`, beside other work."""

    def deletions(self) -> Mapping[str, str]:
        """For each path, the last commit or stretch that deleted or moved it; the oldest first."""

    def first_to_touch(self, path: str) -> str: ...
    def last_to_touch(self, stretch: str, path: str) -> str: ...
    def commit(self, name: str) -> Commit: ...
    def text(self, revision: str, path: str) -> str: ...
