"""How an operation ended, in a form that each front end can translate."""

import difflib
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.operations.base import Question
from zeref_core.text import Document


class Outcome(NamedTuple):
    status: Literal["done", "halted", "refused", "unsaved", "questions", "usage"]
    message: str
    data: Mapping[str, Any] = {}
    questions: tuple[Question, ...] = ()
    files: tuple[str, ...] = ()  # those written; for "unsaved", those to save first
    diff: str = ""  # of a dry run

    def as_json(self) -> dict[str, Any]:
        questions = [{**q._asdict(), "choices": [c._asdict() for c in q.choices]} for q in self.questions]
        return {**self._asdict(), "questions": questions, "files": list(self.files)}


def written_files(change: Change) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*change.files, *([layout.EVENTS] if change.events else [])]))


def diff(change: Change) -> str:
    """A unified diff of a change. Old lines are redacted too, so that it never repeats a secret."""
    return "".join(f"{line}\n" for line in _diff_lines(change))


def _diff_lines(change: Change) -> Iterator[str]:
    for path, (before, after, _) in change.files.items():
        old, new = _lines(path, before), _lines(path, after)
        names = (
            "/dev/null" if before is None else f"a/{path}",
            "/dev/null" if after is None else f"b/{path}",
        )
        yield from change.filtered("\n".join(difflib.unified_diff(old, new, *names, lineterm=""))).split("\n")
    for target, content in change.exports.items():
        for name, data in {"": content}.items() if isinstance(content, bytes) else content.items():
            path = f"{target}/{name}".rstrip("/")
            yield from difflib.unified_diff([], _lines(path, data), "/dev/null", path, lineterm="")
    if change.events:
        yield from (f"--- a/{layout.EVENTS}", f"+++ b/{layout.EVENTS}", "@@ appended @@")
        yield from (f"+{event.rstrip()}" for event in change.events)


def _lines(path: str, data: bytes | None) -> list[str]:
    lines = Document(path, (data or b"").decode(errors="replace")).lines
    return lines if lines[-1] else lines[:-1]
