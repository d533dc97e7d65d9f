"""The text of a section of a decision record, as the value of one field."""

import re
import textwrap
from collections.abc import Sequence

from zeref_core.base.text import Document, shorten
from zeref_core.formats import markdown
from zeref_core.formats.pages import field_values

_WIDTH = 700
_CODE_WIDTH = 2_000  # of all the fenced blocks of one value
_BLOCKS = 40
_ITEM = r"(?m)^[ \t>]*+(?:[-*+]|\d+[.)])[ \t]+"
_INDENTED = r"\n(?:[^\S\n]{4}|[^\S\n]*\t)"
_TARGET = r"\((?:[^()]|\([^()]*\))*+\)"
_CODE = r"(?m:^\|```(\d{1,9})$)"
_QUOTED_FENCE = r"(?m)^> ?```.*\n(?:>(?! ?```).*\n)*+> ?```"


def without_code(document: Document) -> tuple[str, list[str]]:
    """The visible text, and its fenced blocks. Each leaves a bar behind, as a table does, and then its number."""
    unquoted = re.sub(_QUOTED_FENCE, lambda found: re.sub(r"(?m)^> ?", "", found[0]), document.text)
    document = Document(document.path, unquoted)
    visible, pieces, code, done = markdown.visible(document), list[str](), list[str](), 0
    for span in markdown.hidden(document):
        if not document[span].startswith(("<!--", "---")):
            pieces += visible[done : span.start], f"|```{len(code)}\n"
            code.append(textwrap.dedent(document[span]))
            done = span.end
    return "".join(pieces) + visible[done:], code


def without_indented_code(text: str, code: list[str]) -> str:
    """Move each indented block to `code`, with fences. Text that is indented under an item or a callout is prose."""
    if not re.search(_INDENTED, f"\n{text}"):
        return text
    kept, block, margin = list[str](), list[str](), 0
    for line in [*text.split("\n"), "end"]:
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        may_be_code = bool(block or not kept or not kept[-1].strip())
        if may_be_code and (indent >= margin + 4 if line.strip() else block):
            block.append(line)
            continue
        if block:
            lines = textwrap.dedent("\n".join(block)).strip("\n")
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", lines))])
            kept += f"|```{len(code)}", ""
            code.append(f"{fence}\n{lines}\n{fence}")
            block = []
        if item := re.match(_ITEM, line):
            margin = len(item[0].expandtabs(4))
        elif line.lstrip().startswith(("!!!", "???", "===", "<")):
            margin = indent + 4
        elif may_be_code and line.strip() and not re.match(_CODE, line):
            margin = min(margin, indent)
        kept.append(line)
    return "\n".join(kept[:-1])


def value(text: str, code: Sequence[str], paragraphs: int = _BLOCKS) -> str:
    """The first paragraphs as one line, each with what it introduces, cut at a sentence's end. Code keeps its lines."""
    finished, line, width, code_width = "", "", _WIDTH, _CODE_WIDTH
    for block in re.split(r"\n\s*\n|\n(?=\|)", text.strip())[:_BLOCKS]:
        is_introduced = line.endswith((":", "because"))
        if len(line) > width:
            break
        fenced = "".join(_code_in(block, code))
        if 0 < len(fenced) <= code_width and (paragraphs or is_introduced):
            finished += f"{line.strip()}\n{fenced}\n"
            line, width, code_width = "", width - len(line), code_width - len(fenced)
            continue
        if block.lstrip().startswith("|"):
            block = "see the record." if is_introduced else ""
        items = [item for item in map(plain, re.split(_ITEM, block)) if item]
        paragraphs -= bool(items) and not is_introduced and not (line and re.match(_ITEM, block))
        if paragraphs < 0:
            break
        for item in items:
            line += f" {item}" if not line or line.endswith((*".:;,?!", "because", " and", " or")) else f"; {item}"
    line = line.strip()
    if len(line) > width and (end := line.rfind(". ", 0, width)) > 0:
        line = line[:end] + "."
    elif len(line) > width:
        line = "" if finished else shorten(line, width)
    return field_values.tidy(finished + line) if finished else line


def with_code_of(text: str, sentence: str, code: Sequence[str]) -> str:
    """A sentence that sums up `text`, then the fenced blocks of `text`, if they fit."""
    fenced = "\n".join(_code_in(text, code))
    return f"{sentence}\n{fenced}" if 0 < len(fenced) <= _CODE_WIDTH else sentence


def plain(text: str) -> str:
    """One line, without pictures, emphasis or link targets, which would be broken anywhere else."""
    text = re.sub(rf"!\[[^\[\]]*\]{_TARGET}|(?m:^[ \t]*+>+|^---+$)|{_CODE}", "", text)
    text = re.sub(rf"{markdown.CODE_SPAN.pattern}|\*\*", lambda found: found[0] if found[1] else "", text)
    text = re.sub(rf"\[([^\[\]]*)\](?:{_TARGET}|\[[^\[\]]*\])", r"\1", text)
    return " ".join(text.split())


def _code_in(text: str, code: Sequence[str]) -> list[str]:
    return [code[number] for number in map(int, re.findall(_CODE, text)) if number < len(code)]
