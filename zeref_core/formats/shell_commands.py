"""The calls of package managers and task runners that a page shows, in code spans, shell blocks and prose."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from zeref_core.base.regex import Regex, Words
from zeref_core.base.text import Document, Span
from zeref_core.formats import markdown

# Each needs an argument to be of interest.
_PROGRAMS = Words(
    [
        *("npm ", "pnpm ", "yarn ", "bun ", "deno ", "make ", "just ", "task ", "composer ", "poe ", "mise "),
        *("poetry ", "pipenv ", "pdm ", "uv "),
    ]
)
_SHELL_FENCE = Regex(r"(?i)[^`~<]*[`~]{3,} *(?:(?:ba|z|fi)?sh|shell\S*|console|terminal|powershell|pwsh|cmd)? *$")
_COMMAND_START = Regex(
    r"(?:\A\s*(?:[$>%] )?|(?:&&|;|\|\|) *)"
    r"(?:[A-Z_][A-Z\d_]*=\S* +|(?:sudo|time|corepack|(?:uv|poetry) run) )*\Z"
)
_WORD = Regex(r""" *(?![#(]|\d?>|< )((?:"[^"\n]*"|'[^'\n]*'|<[^<>\n]*>|[^\s;&|`)])+)""")
_CHANGE_OF_FOLDER = Regex(r"(?:^|[\s(;&])(?:cd|pushd) +([^\s;&|)]+)")
_BEFORE_AN_ARGUMENT = Regex(r"\s*(?:[$>%] )?[a-z.][\w./-]* [^#]*")
_IN_PROSE = Regex(
    r"(?>(?:npm|pnpm|yarn|bun) run [\w-]+:[\w:-]*\w|npm run [\w-]*\w)(?![:-]\\?[*<{](?!\*))"  # and no pattern of names
    r"|p?npm (?:install|ci)(?=[.,)\n])"
)
_LOOK_BACK = 2000  # characters


class Word(NamedTuple):
    text: str
    span: Span

    def shifted(self, by: int) -> "Word":
        return Word(self.text, self.span.shifted(by))


class Command(NamedTuple):
    program: Word
    arguments: tuple[Word, ...]
    folders: tuple[str, ...] = ()  # where `cd` led on its own line, or else on earlier lines of its block
    is_folder_sure: bool = False  # the `cd` is on its own line

    @property
    def span(self) -> Span:
        return Span(self.program.span.start, (self.program, *self.arguments)[-1].span.end)

    def shifted(self, by: int) -> "Command":
        arguments = tuple(word.shifted(by) for word in self.arguments)
        return Command(self.program.shifted(by), arguments, self.folders, self.is_folder_sure)


@markdown.listed_by_stretch
def commands(document: Document) -> list[Command]:
    found: list[Command] = []
    blocks = iter(markdown.hidden(document))
    block: Span | None = Span(0, 0)
    for start, end in _PROGRAMS.spans(document.text):
        if start and document.text[start - 1] not in " \t\n`(;&":
            continue
        while block and block.end <= start:
            block = next(blocks, None)
        word = Word(document.text[start : end - 1], Span(start, end - 1))
        found += _in_block(document, word, block) if block and block.start <= start else _in_text(document, word)
    return found


def is_an_argument(document: Document, span: Span) -> bool:
    """Of any program."""
    return bool(_BEFORE_AN_ARGUMENT.fullmatch(_code_before(document, span).rpartition("\n")[2]))


def follows_a_cd(document: Document, span: Span) -> bool:
    return bool(_CHANGE_OF_FOLDER.search(_code_before(document, span)))


def _code_before(document: Document, span: Span) -> str:
    """In its code span or shell block. Empty anywhere else."""
    line = document.line_span(span.start)
    for block in markdown.hidden_at(document, span.start):
        is_shell = _SHELL_FENCE.match(document[document.line_span(block.start)])
        return document.text[max(block.start, span.start - _LOOK_BACK) : span.start] if is_shell else ""
    is_code = markdown.in_code_span(document, span.start, line)
    return document.text[line.start : span.start].rpartition("`")[2] if is_code else ""


def _in_block(document: Document, program: Word, block: Span) -> Iterator[Command]:
    if _SHELL_FENCE.match(document[document.line_span(block.start)]):
        line = document.line_span(program.span.start)
        earlier = document.text[max(block.start, line.start - _LOOK_BACK) : line.start]
        yield from _in_code(document, program, line, earlier)


def _in_text(document: Document, program: Word) -> Iterator[Command]:
    line = document.line_span(program.span.start)
    if markdown.in_code_span(document, program.span.start, line):
        start = document.text.rfind("`", line.start, program.span.start) + 1
        yield from _in_code(document, program, Span(start, line.end))
    elif prose := _IN_PROSE.match(document.text, program.span.start):
        yield Command(program, tuple(_words(document, Span(program.span.end, prose.end()))))


def _in_code(document: Document, program: Word, code: Span, earlier: str = "") -> Iterator[Command]:
    if program.span.start - code.start > _LOOK_BACK:
        return
    before = document.text[code.start : program.span.start]
    if _COMMAND_START.search(before) and "#" not in before and before.count('"') % 2 == before.count("'") % 2 == 0:
        own = _CHANGE_OF_FOLDER.findall(before)
        steps = own or _CHANGE_OF_FOLDER.findall(earlier)
        folders = (steps[-1], posixpath.join(*steps)) if steps else ()  # each `cd` may start afresh
        arguments = _words(document, Span(program.span.end, min(code.end, program.span.end + _LOOK_BACK)))
        yield Command(program, tuple(arguments), folders, bool(own))


def _words(document: Document, span: Span) -> Iterator[Word]:
    position = span.start
    while word := _WORD.match(document.text, position, span.end):
        yield Word(word[1], Span(*word.span(1)))
        position = word.end()
