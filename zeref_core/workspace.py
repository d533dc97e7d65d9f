"""The front door of the core: `snapshot()`, `check()` and `run(operation)`.

A check needs none of the write path, and most operations need no rule, so each is imported on first use.
"""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zeref_core.base.errors import Refusal
from zeref_core.base.findings import Finding
from zeref_core.base.text import is_unedited
from zeref_core.operations.caller import ANONYMOUS, Caller
from zeref_core.project.snapshot import Snapshot
from zeref_core.storage import files
from zeref_core.storage.disk import Disk
from zeref_core.storage.root import find_lone_root, find_project, find_root, is_workspace

if TYPE_CHECKING:
    from zeref_core.operations.base import Operation
    from zeref_core.operations.outcome import Outcome

__all__ = ["Workspace", "find_lone_root", "find_project", "find_root", "is_saved", "is_workspace"]


class Workspace:
    """A workspace or any other project, with the editor's unsaved text laid over it. Safe to share between threads."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._disk = Disk(root)
        self._snapshot = Snapshot(self._disk, date.today())
        self._advancing = threading.RLock()
        self.has_earlier_results = False

    @classmethod
    @contextmanager
    def cached(cls, root: Path, command: str = "check") -> Iterator["Workspace"]:
        """One that begins with what still holds of a command's last run, and keeps its own results for the next."""
        from zeref_core.meaning import model_files
        from zeref_core.storage.caches.result_cache import LastRun, ResultCache

        workspace = cls(root)
        disk = workspace.disk
        cache = ResultCache(disk.root, command, [file.place() for file in model_files.FILES])
        if last := cache.read():
            changed = disk.resume(last.readings)
            workspace._snapshot = Snapshot.with_stored(disk, last.results).advance(changed, today=date.today())
            workspace.has_earlier_results = True
        loaded, count = workspace.snapshot(), workspace.snapshot().count_stored()
        yield workspace
        has_news = workspace.snapshot() is not loaded or loaded.count_stored() > count
        if has_news and (readings := disk.readings()):
            cache.write(LastRun(readings, workspace.snapshot().to_store()))

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def check(self) -> Mapping[str, tuple[Finding, ...]]:
        from zeref_core.lint import checker

        return checker.check(self._snapshot)

    def refresh(self) -> Snapshot:
        """Notice what others have written, and that the date has changed."""
        with self._advancing:
            changed = self._disk.refresh()
            overlays = self._snapshot.overlays.items() if changed else ()
            saved = {path for path, data in overlays if data is not None and _is_on_disk(self._disk, path, data)}
            unsaved = {path: data for path, data in self._snapshot.overlays.items() if path not in saved}
            self._snapshot = self._snapshot.advance(changed, unsaved, date.today())
            return self._snapshot

    @property
    def disk(self) -> Disk:
        """For a watcher, which needs to know what was read."""
        return self._disk

    def set_buffer(self, path: str, text: str | None) -> None:
        """Take an editor's text for a file, or None once it is closed. A saved buffer follows the disk."""
        with self._advancing:
            overlays = {other: data for other, data in self._snapshot.overlays.items() if other != path}
            if text is not None and not _is_on_disk(self._disk, path, data := text.encode(errors="replace")):
                overlays[path] = data
            self._snapshot = self._snapshot.advance(overlays=overlays)
            if path not in overlays:
                self.refresh()

    def write_scratch(self, name: str, text: str) -> Path:
        """Write a form or a result for an editor to show. The path is spelled from `self.root`."""
        from zeref_core.privacy import redactor

        written = files.write_scratch(self._disk.root, name, redactor.for_credentials(self._snapshot).redact(text))
        return self.root / written.relative_to(self._disk.root)

    def remove_scratch(self, path: Path) -> None:
        files.remove(path)

    def recover(self) -> str | None:
        """Clean up after a writer of ours that died. Returns what a person should be told."""
        from zeref_core import running

        return running.recover(self._disk.root)

    def run(
        self,
        operation: "type[Operation]",
        arguments: Mapping[str, Any],
        dry_run: bool = False,
        caller: Caller = ANONYMOUS,
    ) -> "Outcome":
        """Plan an operation and write its change, whole or not at all. Nothing in the result is a secret."""
        from zeref_core import running

        return running.Run(self.refresh, operation, arguments, caller).outcome(dry_run)


def is_saved(file: Path, text: str) -> bool:
    """Whether an editor's text is what the file holds. The file may lie anywhere."""
    real = file.resolve()
    return _is_on_disk(Disk(real.parent), real.name, text.encode(errors="replace"))


def _is_on_disk(disk: Disk, path: str, data: bytes) -> bool:
    try:
        return is_unedited(data, disk.read(path))
    except Refusal:
        return not data.strip()  # a file that is only opened, not yet created
