"""How an operation ended, in a form that each front end can translate."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from zeref_core.base import layout
from zeref_core.base.text import Document
from zeref_core.changes.change import Change
from zeref_core.operations.base import Choice, FollowUp, Question
from zeref_core.privacy import masking
from zeref_core.project.snapshot import Snapshot

CANCELLED = "Cancelled. Nothing was written."


class Status(StrEnum):
    DONE = auto()
    HALTED = auto()
    REFUSED = auto()
    UNSAVED = auto()
    QUESTIONS = auto()
    USAGE = auto()


class Outcome(NamedTuple):
    status: Status
    message: str
    data: Mapping[str, Any] = {}
    questions: tuple[Question, ...] = ()
    files: tuple[str, ...] = ()  # those written; for UNSAVED, those to save first
    diff: str = ""  # of a dry run
    follow_ups: tuple[FollowUp, ...] = ()
    opens: str = ""

    def as_json(self) -> dict[str, Any]:
        questions = [
            asked._asdict() | {"choices": list(map(Choice._asdict, asked.choices))} for asked in self.questions
        ]
        said = {"status": self.status, "message": self.message, "data": self.data}
        return {**said, "questions": questions, "files": list(self.files), "diff": self.diff}


def written_files(change: Change) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*change.files, *([layout.EVENTS] if change.events else [])]))


def diff(change: Change) -> str:
    """A unified diff of a change, with a star for each character of a secret."""
    return "".join(f"{line}\n" for line in _diff_lines(change))


def _diff_lines(change: Change) -> Iterator[str]:
    from zeref_core.formats.diff import hunks

    snapshot = change.snapshot
    for path, (before, after, _) in change.files.items():
        name = masking.path(snapshot, path)
        yield "--- /dev/null" if before is None else f"--- a/{name}"
        yield "+++ /dev/null" if after is None else f"+++ b/{name}"
        yield from hunks(_lines(snapshot, path, before), _lines(snapshot, path, after))
    for target, content in change.exports.items():
        for name, data in {"": content}.items() if isinstance(content, bytes) else content.items():
            yield from ("--- /dev/null", f"+++ {target}/{name}".rstrip("/"))
            yield from hunks([], _lines(snapshot, name, data))
    if change.events:
        yield from (f"--- a/{layout.EVENTS}", f"+++ b/{layout.EVENTS}", "@@ appended @@")
        yield from (f"+{event.rstrip()}" for event in change.events)


def _lines(snapshot: Snapshot, path: str, data: bytes | None) -> list[str]:
    """The whole file is masked before it is compared, since a hunk may show only the middle of a key."""
    lines = masking.lines(snapshot, Document(path, (data or b"").decode(errors="replace")))
    return lines if lines[-1] else lines[:-1]
