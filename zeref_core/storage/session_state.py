"""What the hooks remember of an agent's session: empty marks, and a few short-lived values.

It lies in git's own folder, or else in the user's cache, so `git status` never shows it and no clone can bring it.
Each step is one atomic call of the system, so hooks that run at once need no lock. A failure only forgets.
"""

import os
import zlib
from contextlib import suppress

from zeref_core.base import limits
from zeref_core.storage.caches import expiry
from zeref_core.storage.root import find_repository


class SessionState:
    """A key has a group, which can be counted or forgotten as a whole."""

    def __init__(self, root: str, session: str) -> None:
        self._sessions = _sessions_folder(root)
        self._folder = os.path.join(self._sessions, _digest(f"{root}\n{session}"))

    def claim(self, group: str, key: str = "") -> bool:
        """Set a mark. Of all who try, only the first gets True."""
        try:
            os.close(self._create(self._path(group, key)))
        except OSError:
            return not self.has(group, key)
        return True

    def has(self, group: str, key: str = "") -> bool:
        return os.path.exists(self._path(group, key))

    def marked_at(self, group: str, key: str = "") -> float | None:
        return modified_at(self._path(group, key))

    def release(self, group: str, key: str = "") -> bool:
        """Take a mark or a value away. Of all who try, only the first gets True."""
        try:
            os.unlink(self._path(group, key))
        except OSError:
            return False
        return True

    def put(self, group: str, key: str, value: str) -> None:
        path = self._path(group, key)
        with suppress(OSError):
            with open(self._create(f"{path}.{os.getpid()}"), "wb") as file:
                file.write(value.encode(errors="replace"))
            os.replace(f"{path}.{os.getpid()}", path)

    def get(self, group: str, key: str = "") -> str | None:
        return peek(self._path(group, key))

    def count(self, group: str) -> int:
        return len(self._members(group))

    def forget(self, group: str) -> None:
        for path in self._members(group):
            with suppress(OSError):
                os.unlink(path)

    def remove_old_sessions(self) -> None:
        expiry.remove_old_entries(self._sessions, in_use=self._folder)

    def _path(self, group: str, key: str) -> str:
        return os.path.join(self._folder, f"{_digest(group)}-{_digest(key)}")

    def _members(self, group: str) -> list[str]:
        start = f"{_digest(group)}-"
        with suppress(OSError):
            return [entry.path for entry in os.scandir(self._folder) if entry.name.startswith(start)]
        return []

    def _create(self, path: str) -> int:
        os.makedirs(self._folder, mode=0o700, exist_ok=True)
        return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600)


def peek(path: str) -> str | None:
    """The text of any file, as far as we read one. None for what is missing, and for a folder or a pipe."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.read(limits.FILE_BYTES).decode(errors="replace")
    return None


def modified_at(path: str) -> float | None:
    with suppress(OSError):
        return os.stat(path).st_mtime
    return None


def _sessions_folder(root: str) -> str:
    if repository := find_repository(root):
        git = os.path.join(repository, ".git")
        if pointer := peek(git):  # in a worktree or a submodule
            git = os.path.join(repository, pointer.removeprefix("gitdir:").strip())
        if os.path.isfile(os.path.join(git, "HEAD")) and os.access(git, os.W_OK):
            return os.path.join(git, "zeref-lsp-sessions")
    from zeref_core.storage.caches import user_cache

    return os.path.join(user_cache.folder(), "sessions")


def _digest(text: str) -> str:
    """hashlib would take a third of the time that an idle hook has."""
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"
