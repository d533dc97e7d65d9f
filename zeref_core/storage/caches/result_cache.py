"""What the last run of a command found in a project, and what it read: one file for each project and command."""

import os
import pickle
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import zeref_core
from zeref_core.base.text import sha256
from zeref_core.project.query_results import StoredResults
from zeref_core.storage import signatures
from zeref_core.storage.caches import expiry, user_cache
from zeref_core.storage.disk import Readings


class LastRun(NamedTuple):
    readings: Readings
    results: StoredResults


class ResultCache:
    """A file begins with a seal that only this installation can make, so one that came with a clone is never loaded."""

    def __init__(self, root: str, command: str, model_files: Iterable[Path]) -> None:
        self._file = user_cache.folder() / "checks" / sha256(f"{command} {root}")[:32]
        libraries = (folder for folder in sys.path if folder.endswith("-packages"))
        program = [sys.executable, *libraries, *_files_below(zeref_core.__path__[0]), *map(str, model_files)]
        self._seal = sha256(repr([root, *map(signatures.of, program)])).encode()

    def read(self) -> LastRun | None:
        with suppress(OSError, ValueError):
            seal, checksum, data = self._file.read_bytes().split(b"\n", 2)
            if (seal, checksum) == (self._seal, _checksum(data)):
                last: LastRun = pickle.loads(data)
                return last
        return None

    def write(self, last: LastRun) -> None:
        """Findings quote their pages, so only the user may read the file."""
        data = pickle.dumps(last, pickle.HIGHEST_PROTOCOL)
        partial = self._file.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            partial.touch(mode=0o600)
            partial.write_bytes(b"\n".join([self._seal, _checksum(data), data]))
            partial.replace(self._file)
        expiry.remove_old_entries(self._file.parent)


def _checksum(data: bytes) -> bytes:
    return b"%d" % zlib.crc32(data)


def _files_below(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not entry.is_dir():
            yield entry.path
        elif entry.name != "__pycache__":
            yield from _files_below(entry.path)
