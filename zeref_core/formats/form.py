"""The Markdown form through which an editor with no prompts of its own answers questions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from zeref_core.formats import escape

_HEADING = re.compile(r"^## (\d+)\. .*$", re.MULTILINE)
_BOX = re.compile(r"^[-*] \[([^\]\n]*)\].*$", re.MULTILINE)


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


def parse(text: str) -> dict[int, Filled]:
    """What stands under each numbered heading, by the index of its blank."""
    _, *pieces = _HEADING.split(text)
    return {
        int(number) - 1: Filled(
            [index for index, mark in enumerate(_BOX.findall(answer)) if mark.strip()], _BOX.sub("", answer).strip()
        )
        for number, answer in zip(pieces[::2], pieces[1::2], strict=True)
    }
