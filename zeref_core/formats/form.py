"""The Markdown form through which an editor with no prompts of its own answers questions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from zeref_core.formats import escape

_BOX = re.compile(r"^[ \t]*[-*+] \[([^\]\n]*)\](.*)$", re.MULTILINE)


class Blank(NamedTuple):
    prompt: str
    boxes: Sequence[str] = ()  # none: free text


class Filled(NamedTuple):
    ticked: list[int]
    text: str


def render(title: str, note: str, context: str, blanks: Sequence[Blank]) -> tuple[str, int]:
    """The form, and the index of the line on which the first answer goes."""
    quoted = [f"> {escape.inline(line)}".rstrip() for line in context.splitlines()]
    lines = [f"# {escape.inline(title)}", "", note, "", *quoted, *([""] if quoted else [])]
    first_answer = len(lines) + 1 if blanks else 0
    for number, blank in enumerate(blanks, 1):
        boxes = [f"- [ ] {escape.inline(box)}" for box in blank.boxes]
        lines += f"## {number}. {escape.inline(blank.prompt)}", *(boxes or [""]), ""
    return "\n".join(lines), first_answer


def parse(text: str, blanks: Sequence[Blank]) -> list[Filled]:
    """What follows each question. An answer may hold headings and task lists of its own."""
    headings = [_heading(text, number, blank) for number, blank in enumerate(blanks, 1)]
    starts = [heading.start() for heading in headings if heading]

    def answer(heading: re.Match[str]) -> str:
        return text[heading.end() : min((start for start in starts if start > heading.start()), default=None)]

    return [_filled(answer(found) if found else "", blank) for found, blank in zip(headings, blanks, strict=True)]


def _heading(text: str, number: int, blank: Blank) -> re.Match[str] | None:
    """The question as it was written, or else the line with its number, which a formatter may have changed."""
    patterns = (rf"^## {number}\. {words}" for words in (re.escape(escape.inline(blank.prompt)), ".*"))
    return next(filter(None, (re.search(pattern, text, re.MULTILINE) for pattern in patterns)), None)


def _filled(answer: str, blank: Blank) -> Filled:
    """A box is known by its words, not by its place: people delete the lines that they do not want."""
    if not blank.boxes:
        return Filled([], answer.strip())
    ticked = {_letters(label) for mark, label in _BOX.findall(answer) if mark.strip()}
    return Filled([n for n, box in enumerate(blank.boxes) if _letters(box) in ticked], _BOX.sub("", answer).strip())


def _letters(label: str) -> str:
    return re.sub(r"[\W_]", "", label)
