"""Running one operation: plan it, then write its change under the lock, whole or not at all."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from zeref_core.agents import write_restrictions
from zeref_core.base.errors import Refusal
from zeref_core.changes.change import Change
from zeref_core.operations import outcome, parameters, redactions
from zeref_core.operations.base import Choice, Operation, Report, Unanswered
from zeref_core.operations.caller import Caller
from zeref_core.operations.outcome import Outcome, Status
from zeref_core.privacy import policy, redactor
from zeref_core.project.snapshot import Snapshot
from zeref_core.storage.merging import driver_setup
from zeref_core.storage.watched_disk import WatchedDisk


def recover(root: str) -> str | None:
    from zeref_core.storage import journal, lock

    if journal.is_interrupted(root) or lock.has_own_marker(root):
        with suppress(Refusal, OSError), lock.locked(root):
            return journal.recover(root)
    return None


class Run:
    """`current_snapshot` gives the workspace as it is at that moment."""

    def __init__(
        self,
        current_snapshot: Callable[[], Snapshot],
        operation: type[Operation],
        arguments: Mapping[str, Any],
        caller: Caller,
    ) -> None:
        self._current_snapshot = current_snapshot
        self._caller = caller
        self._operation = operation
        self._arguments = arguments
        self._snapshot = current_snapshot()
        self._notices: list[str | None] = []

    def outcome(self, dry_run: bool) -> Outcome:
        try:
            result = self._attempt(dry_run)
        except Unanswered as unanswered:
            result = Outcome(Status.QUESTIONS, unanswered.context, questions=unanswered.questions)
        except parameters.BadUsage as error:
            result = Outcome(Status.USAGE, str(error))
        except Refusal as refusal:
            result = Outcome(Status.REFUSED, str(refusal))
        except OSError as error:
            where = f" ({os.path.relpath(Path(error.filename).parent, self._snapshot.root)}/)" if error.filename else ""
            result = Outcome(Status.REFUSED, f"Nothing was written: {error.strerror or error}{where}.")
        message = "\n".join(filter(None, [*self._notices, result.message]))
        return _without_secrets(self._snapshot, result._replace(message=message))

    def _attempt(self, dry_run: bool) -> Outcome:
        root = self._snapshot.root
        if not dry_run and not self._operation.works_read_only and (notice := recover(root)):
            self._notices.append(notice)
            self._snapshot = self._current_snapshot()
        unsaved, would_write = self._unsaved_files_used()
        if not unsaved.issubset(self._snapshot.overlays):  # the plan would go by their old text
            return _save_first(unsaved)
        change, report = self._plan(self._snapshot)
        unsaved.update(self._snapshot.overlays.keys() & outcome.written_files(change))
        if unsaved and (change or would_write):
            return _save_first(unsaved)
        prepared = self._operation.prepare(dry_run)
        if change and not dry_run:
            change, report = self._commit(change, report)
        if change.wants_merge_driver and not dry_run and (told := driver_setup.set_up(root)):
            report = report._replace(message=f"{report.message}\n{told}")
        if change.drops_merge_driver and not dry_run and (told := driver_setup.remove(root)):
            report = report._replace(message=f"{told}\n{report.message}")
        status = Status.HALTED if report.halted else Status.DONE
        diff = outcome.diff(change) if dry_run else ""
        message, data = "\n".join(filter(None, [report.message, prepared.message])), {**report.data, **prepared.data}
        result = Outcome(status, message, data, files=outcome.written_files(change), diff=diff)
        return result if dry_run else result._replace(follow_ups=report.follow_ups, opens=report.opens)

    def _commit(self, change: Change, report: Report) -> tuple[Change, Report]:
        """Gives the plan that was written."""
        from zeref_core.storage import journal, lock  # slow to import for an operation that only reads

        root = self._snapshot.root
        with lock.locked(root, break_marker=change.breaks_lock):
            self._notices.append(journal.recover(root))
            # Unsaved text is not policy yet, and others may have written while we waited.
            saved = self._current_snapshot().advance(overlays={})
            if saved is not self._snapshot and not change.breaks_lock:
                self._snapshot = saved
                change, report = self._plan(saved)
            if not self._caller.may_commit():
                raise Refusal(outcome.CANCELLED)
            journal.commit(root, change)
        return change, report

    def _unsaved_files_used(self) -> tuple[set[str], bool]:
        """Rehearse on the saved files. Gives those with unsaved edits that it reads, and whether it would write."""
        root, paths = self._snapshot.root, (*self._caller.unsaved, *self._snapshot.overlays)
        unsaved = {os.path.realpath(os.path.join(root, path)): path for path in paths}
        seen: set[str] = set()
        would_write = False
        if unsaved:
            with suppress(Refusal, Unanswered):
                would_write = bool(self._plan(Snapshot(WatchedDisk(root, unsaved, seen), self._snapshot.today))[0])
        return {unsaved[file] for file in seen}, would_write

    def _plan(self, snapshot: Snapshot) -> tuple[Change, Report]:
        if not self._operation.works_read_only:
            policy.require_writable(snapshot)
        change = Change(snapshot, datetime.now().astimezone(), self._caller.origin)
        if self._operation.adds_to_memory:
            write_restrictions.require_free(snapshot, change.now)
        bound = parameters.bind(self._operation, snapshot, self._arguments)
        change.redacted_arguments = {redaction.field for redaction in bound.redactions}
        return change, redactions.told(bound.operation.plan(change), change, bound.redactions)


def _save_first(paths: set[str]) -> Outcome:
    files = tuple(sorted(paths))
    return Outcome(Status.UNSAVED, f"Save {' and '.join(files)} first, then try again.", files=files)


def _without_secrets(snapshot: Snapshot, result: Outcome) -> Outcome:
    scrub = redactor.for_credentials(snapshot)
    questions = []
    for asked in result.questions:
        choices = tuple(map(Choice._make, scrub.redact_data(asked.choices)))
        questions.append(asked._replace(prompt=scrub.redact(asked.prompt), choices=choices))
    message, data = scrub.redact(result.message), scrub.redact_data(result.data)
    return result._replace(message=message, data=data, questions=tuple(questions))
