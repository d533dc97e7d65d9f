"""The front door of the core: `snapshot()`, `check()` and `run(operation)`."""

import os
import threading
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any

from zeref_core import outcome
from zeref_core.change import Change
from zeref_core.errors import Refusal
from zeref_core.findings import Finding
from zeref_core.memory import holds
from zeref_core.operations import parameters
from zeref_core.operations.base import Choice, Operation, Report, Unanswered
from zeref_core.outcome import Outcome
from zeref_core.privacy import policy, redactor
from zeref_core.snapshot import Snapshot
from zeref_core.storage import journal, lock, scratch
from zeref_core.storage.disk import Disk
from zeref_core.storage.root import find_root
from zeref_core.text import is_unedited

__all__ = ["Workspace", "find_root"]


class Workspace:
    """One workspace on disk, with the editor's unsaved text laid over it. Safe to share between threads."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._disk = Disk(root)
        self._snapshot = Snapshot(self._disk, date.today())
        self._advancing = threading.RLock()

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def check(self) -> Mapping[str, tuple[Finding, ...]]:
        from zeref_core import checker  # most operations never need the rules

        return checker.check(self._snapshot)

    def refresh(self) -> Snapshot:
        """Notice what others have written, and that the date has changed."""
        with self._advancing:
            changed = self._disk.refresh()
            overlays = self._snapshot.overlays.items() if changed else ()
            saved = {path for path, data in overlays if data is not None and self._is_saved(path, data)}
            unsaved = {path: data for path, data in self._snapshot.overlays.items() if path not in saved}
            self._snapshot = self._snapshot.advance(changed, unsaved, date.today())
            return self._snapshot

    def set_buffer(self, path: str, text: str | None) -> None:
        """Take an editor's text for a file, or None once it is closed. A saved buffer follows the disk."""
        with self._advancing:
            overlays = {other: data for other, data in self._snapshot.overlays.items() if other != path}
            if text is not None and not self._is_saved(path, data := text.encode(errors="replace")):
                overlays[path] = data
            changed = () if path in overlays else self._disk.refresh()
            self._snapshot = self._snapshot.advance(changed, overlays)

    def write_scratch(self, name: str, text: str) -> Path:
        """Write a form or a result for an editor to show. The path is spelled from `self.root`."""
        written = scratch.write(self._disk.root, name, redactor.for_credentials(self._snapshot).redact(text))
        return self.root / written.relative_to(self._disk.root)

    def remove_scratch(self, path: Path) -> None:
        scratch.remove(path)

    def recover(self) -> str | None:
        """Clean up after a writer of ours that died. Returns what a person should be told."""
        root = self._disk.root
        if journal.is_interrupted(root) or lock.has_own_marker(root):
            with suppress(Refusal, OSError), lock.locked(root):
                return journal.recover(root)
        return None

    def run(self, operation: type[Operation], arguments: Mapping[str, Any], dry_run: bool = False) -> Outcome:
        """Plan an operation and write its change, whole or not at all. Nothing in the result is a secret."""
        notices: list[str | None] = []
        try:
            result = self._run(operation, arguments, dry_run, notices)
        except Unanswered as unanswered:
            result = Outcome("questions", unanswered.context, questions=unanswered.questions)
        except parameters.BadUsage as error:
            result = Outcome("usage", str(error))
        except Refusal as refusal:
            result = Outcome("refused", str(refusal))
        except OSError as error:
            where = f" ({os.path.relpath(Path(error.filename).parent, self._disk.root)}/)" if error.filename else ""
            result = Outcome("refused", f"Nothing was written: {error.strerror or error}{where}.")
        scrub = redactor.for_credentials(self._snapshot)
        message = "\n".join(filter(None, [*notices, result.message]))
        questions = tuple(
            asked._replace(
                prompt=scrub.redact(asked.prompt), choices=tuple(map(Choice._make, scrub.redact_data(asked.choices)))
            )
            for asked in result.questions
        )
        return result._replace(message=scrub.redact(message), data=scrub.redact_data(result.data), questions=questions)

    def _run(
        self,
        operation: type[Operation],
        arguments: Mapping[str, Any],
        dry_run: bool,
        notices: list[str | None],
    ) -> Outcome:
        root = self._disk.root
        if not dry_run and not operation.works_read_only:
            notices.append(self.recover())
        planned_on = self.refresh()
        change, report = _plan(operation, arguments, planned_on)
        if unsaved := tuple(path for path in outcome.written_files(change) if path in planned_on.overlays):
            return Outcome("unsaved", f"Save {' and '.join(unsaved)} first, then try again.", files=unsaved)
        if change and not dry_run:
            with lock.locked(root, break_marker=change.breaks_lock):
                notices.append(journal.recover(root))
                # Unsaved text is not policy yet, and others may have written while we waited.
                saved = self.refresh().advance(overlays={})
                if saved is not planned_on and not change.breaks_lock:
                    change, report = _plan(operation, arguments, saved)
                journal.commit(root, change)
        return Outcome(
            "halted" if report.halted else "done",
            report.message,
            report.data,
            files=outcome.written_files(change),
            diff=outcome.diff(change) if dry_run else "",
        )

    def _is_saved(self, path: str, data: bytes) -> bool:
        try:
            return is_unedited(data, self._disk.read(path))
        except Refusal:
            return not data.strip()  # a file that is only opened, not yet created


def _plan(operation: type[Operation], arguments: Mapping[str, Any], snapshot: Snapshot) -> tuple[Change, Report]:
    if not operation.works_read_only and (cause := policy.read_only_cause(snapshot)):
        raise Refusal(f"The workspace is read-only, because {cause}.")
    change = Change(snapshot, datetime.now().astimezone())
    if operation.adds_to_memory:
        holds.require_free(snapshot, change.now)
    return change, parameters.bind(operation, snapshot, arguments).plan(change)
