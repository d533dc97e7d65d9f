"""Folders as people draw them in a fenced block: with branches, as `tree` does, or by indentation alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span
from zeref_core.formats import markdown

_SIGNS_OF_A_TREE = (
    Regex(r"─(?<=[├└┣┗╰]─)"),
    Regex(r"━(?<=[├└┣┗╰]━)"),
    Regex(r"--(?<=[|`+\\]--)-* ?[\w.]"),
    Regex(r"\n([ \t]*+)(?:- )?[\w.-][\w./-]*+(?<=/)(?:[ \t][^\n]*+)?\n\1[ \t]++(?:- )?[\w.]"),
)
_LINE = Regex(
    r"(?P<indent>(?:[\s│┃|├└┣┗╰─━┬📁📂📄]|[`+\\]?-++(?<=--)|- )*+)(?P<name>[^\s#,:]*+)(?P<rest>.*)",
)
_NAME = Regex(r"[\w./@$+()\[\]-]*\w[\w./@$+()\[\]-]*")


class Line(NamedTuple):
    span: Span  # the name
    under: tuple[str, ...]  # the names that it is drawn under, the outermost first


def lines(document: Document) -> Iterator[Line]:
    for block in markdown.hidden(document):
        text = document[block]
        if text.lstrip().startswith(("```", "~~~")) and any(sign.search(text) for sign in _SIGNS_OF_A_TREE):
            yield from _in_block(document, Span(block.start + text.find("\n") + 1, block.start + text.rfind("\n")))


def _in_block(document: Document, block: Span) -> Iterator[Line]:
    above: list[tuple[int, str]] = []
    for line in _matches(document, block):
        depth, name = len(line["indent"].expandtabs(4)), line["name"]
        is_branch = bool(re.search(r"[─━]|--", line["indent"]))
        is_alone = not re.match(r" \w", line["rest"])
        if not name or not (is_branch or is_alone or name.endswith("/")):
            if name and not depth and line["rest"].endswith(":"):  # a label opens another tree
                above.clear()
            continue
        while above and above[-1][0] >= depth:
            above.pop()
        if _NAME.fullmatch(name) and ((is_branch and is_alone) or re.search(r"/|\.[A-Za-z]", name)):
            yield Line(Span(*line.span("name")), tuple(parent for _, parent in above))
        above.append((depth, name.rstrip("/")))


def _matches(document: Document, block: Span) -> Iterator[re.Match[str]]:
    start = block.start
    for text in document[block].split("\n"):
        if found := _LINE.match(document.text, start, start + len(text)):
            yield found
        start += len(text) + 1
