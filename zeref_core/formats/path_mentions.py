"""The words of a Markdown page that may be paths: in code, prose, links, globs and drawn trees.

Whether one is a path is not decided here: `and/or` and `owner/repo` look like any other.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span, per_document
from zeref_core.formats import drawn_trees, links, markdown

# Web frameworks name files `[id]`, `(group)`, `$param`, `+page` and `@slot`. Unity hides a `folder~`.
_NAME = r"(?:[\w.+-]++|\\_|\[{1,2}[\w.-]++\]{1,2}(?=[/.])|\([\w.-]++\)(?=/)|(?<=/)[$@](?=[a-z])|(?<=\w)~(?![\w~]))++"
_WORD = Regex(
    r"(?:(?<![^\s`'\"(\[|,;=“‘«—–→])|(?:(?<=\*\*)(?<!/\*\*)|(?<=\s\*)|(?<=^\*))(?=[\w(\[]|\.\w+/)|(?<=<code>)|(?<=\(mdc:)|(?<=#file:))"
    rf"@?(?P<path>/?{_NAME}(?:[/\\]{_NAME})*+/?)"
    r"(?P<after>[<{$%]|\*+(?:[\w./]|(?<=/\*))|://|(?<=/):\w|@\w|\(\))?"
)
_URL = Regex(r"\b[a-z]{2,10}://[^\s`)>\]]*+")
# The root as Claude Code names it, and the words that Chinese and Japanese set against a path with no space.
_UNSPACED = "\u3000-\u30ff\u4e00-\u9fff\uff01-\uff65"
_NO_PART_OF_A_PATH = Regex(rf"\$\{{?CLAUDE_PROJECT_DIR\}}?\"?/|(?<![/{_UNSPACED}])[{_UNSPACED}]++(?!/|\.\w|[-_\d])")
_SPACED = [Regex(quote + r"([\w.-]++/[\w./-]*+(?: [\w./-]++){1,5})(?=[`\"])") for quote in '`"']
_FILE_NAME = Regex(r"(?:\.[A-Za-z][\w-]*|(?:^|/)[A-Z][a-z]+file|(?:^|/)(?:justfile|LICENSE|CODEOWNERS))$")
_NO_NAME = Regex(r"(?i)e\.g|i\.e|[./]*|.*\.\.\.(?!\w+\]).*")
_WILDCARD = Regex(r"\{[\w.-]++,|(?!\*\*\.?(?:\s|$))\*")  # and not the end of bold text
_PLACEHOLDER = Regex(r"\{[\w.-]++\}|<[\w-]++>")
# Most words have none, and need no closer look.
_FROM_A_MARK = [Regex(rf"({mark}\S*)") for mark in ("/", r"\.\w", r"file(?<=[a-z]file)", "LICENSE", "CODEOWNERS")]
_MAY_END_EMPHASIS = Regex(r"_(?!\w)")
_BETWEEN_SPACES = Regex(r"\S+")
_PLAIN = Regex(rf"{_NAME}(?:/{_NAME})*")
_SEVERAL_WORDS = Regex(r"[a-z][A-Z]|[^\W_][_-][^\W_]")
_DEEP = 3  # folders
_LONGEST = 300
_MOST_SOUGHT = 100  # words, each of which takes a pass over the page


class Setting(Enum):
    PROSE = auto()
    CODE = auto()
    GLOB = auto()  # the folder that a pattern, or a path with a placeholder, starts with
    LINK = auto()  # or an `@` import of a page
    TREE = auto()


class Mention(NamedTuple):
    span: Span  # without `:41` or an anchor
    path: str  # with forward slashes and no escapes
    setting: Setting
    drawn_under: tuple[str, ...] = ()  # the lines above it in a tree, the outermost first

    @property
    def name(self) -> str:
        return last_part(self.path)

    def shifted(self, by: int) -> "Mention":
        return Mention(self.span.shifted(by), *self[1:])


def last_part(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def is_file_name(path: str) -> bool:
    return bool(_FILE_NAME.search(path))


def is_distinctive(path: str) -> bool:
    """Whether it is long, or holds a name of several words, so that few projects would have it."""
    return path.strip("./").count("/") >= _DEEP or bool(_SEVERAL_WORDS.search(path))


def has_placeholder(document: Document, folder: Span) -> bool:
    """Whether a name such as `{id}` or `<name>` follows, as opposed to a wildcard."""
    return bool(_PLACEHOLDER.search(re.split(r"[\s`]", document.text[folder.end : folder.end + _LONGEST])[0]))


@markdown.united_by_stretch
def written(document: Document) -> set[str]:
    """Each distinct path outside trees: quick to get, and enough to clear most pages."""
    linked = (target.path for target in map(links.target, links.written(document)) if target and target.path)
    in_words = chain.from_iterable(map(_paths_in, _marked_words(document)))
    return {*in_words, *(mention.path for mention in _with_spaces(document)), *linked}


@per_document
def _marked_words(document: Document) -> list[str]:
    words = set()
    for pattern in _FROM_A_MARK:
        pieces = pattern.split(document.text)
        for before, rest in zip(pieces[::2], pieces[1::2], strict=False):
            words.add((before + rest).rsplit(None, 1)[-1])
    return list(words)


@lru_cache(maxsize=2**16)
def _paths_in(word: str) -> tuple[str, ...]:
    as_code = _in_word(word, True) if _MAY_END_EMPHASIS.search(word) else ()  # where `_` is no emphasis
    return tuple(mention.path for mention in (*_in_word(word, False), *as_code))


@per_document
def _words_by_name(document: Document) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for word in _marked_words(document):
        for path in _paths_in(word):
            found.setdefault(last_part(path), []).append(word)
    return found


@per_document
def _with_spaces(document: Document) -> list[Mention]:
    found = (each for pattern in _SPACED for each in pattern.finditer(document.text))
    return [Mention(Span(*each.span(1)), each[1], Setting.CODE) for each in found]


@markdown.listed_by_stretch
def in_trees(document: Document) -> list[Mention]:
    return [Mention(line.span, document[line.span], Setting.TREE, line.under) for line in drawn_trees.lines(document)]


def named(document: Document, names: set[str]) -> list[Mention]:
    """The mentions whose last part is one of `names`, in order."""
    return list(markdown.gathered(document, lambda stretch: _named(stretch, frozenset(names & _names(stretch)))))


@per_document
def _names(document: Document) -> set[str]:
    drawn, imported = (line.path for line in in_trees(document)), (each.path for each in links.imports(document))
    return set(map(last_part, (*written(document), *drawn, *imported)))


@per_document
def _named(document: Document, names: frozenset[str]) -> list[Mention]:
    if not names:
        return []
    found = {mention.span.start: mention for mention in _in_lines(document, names)}
    spaced = (mention for mention in _with_spaces(document) if mention.name in names)  # or else it is a command
    for mention in (*spaced, *_in_links(document, names), *in_trees(document)):
        found[mention.span.start] = mention
    ordered: list[Mention] = []
    for _, mention in sorted(found.items()):
        if mention.name in names and (not ordered or ordered[-1].span.end <= mention.span.start):
            ordered.append(mention)
    return ordered


def at(document: Document, offset: int) -> Mention | None:
    line = document.line_span(offset)
    near = Document("", document[line])
    names = {last_part(path) for path in written(near)}
    names.update(mention.name for mention in in_trees(document) if mention.span.covers(offset))
    return next((mention for mention in named(document, names) if mention.span.covers(offset)), None)


def words_of(spaced: Mention) -> Iterator[Mention]:
    """What looks like one path with spaces may be a command with its arguments."""
    for word in _BETWEEN_SPACES.finditer(spaced.path):
        for mention in _in_word(word[0], True):
            yield mention.shifted(spaced.span.start + word.start())


def respelled(document: Document, mention: Mention, path: str) -> str | None:
    """`path` in the manner of `mention`. None if it cannot stand there without quoting."""
    old = document[mention.span]
    path += "/" if mention.path.endswith("/") else ""
    if mention.setting is Setting.LINK and document.text[mention.span.start - 1] != "@":
        from urllib.parse import quote

        is_bracketed = document.text[mention.span.start - 1] == "<"
        return re.sub(r"[^\w./+ -]" if is_bracketed else r"[^\w./+-]", lambda found: quote(found[0]), path)
    if "\\" in path or not _PLAIN.fullmatch(path.strip("/").replace(" ", "" if " " in old else " ")):
        return None
    if "\\_" in old:
        return path.replace("_", "\\_")
    return path.replace("/", "\\") if "\\" in old else path


def _in_lines(document: Document, names: frozenset[str]) -> Iterator[Mention]:
    wanted = {word for name in names for word in _words_by_name(document).get(name, ())}
    every_line = (Span(*line.span()) for line in re.finditer(".+", document.text))
    for line in document.lines_with(wanted) if len(wanted) <= _MOST_SOUGHT else every_line:
        is_code = False
        for word in _BETWEEN_SPACES.finditer(document.text, *line):
            for mention in _in_word(word[0], is_code) if word[0] in wanted else ():
                is_fenced = mention.setting is Setting.PROSE and markdown.is_hidden(document, line.start)
                setting = Setting.CODE if is_fenced else mention.setting
                yield Mention(mention.span.shifted(word.start()), mention.path, setting)
            is_code ^= word[0].count("`") % 2 == 1


def _in_links(document: Document, names: frozenset[str]) -> Iterator[Mention]:
    paths = {text: target.path for text in links.written(document) if (target := links.target(text))}
    wanted = {text for text, path in paths.items() if last_part(path) in names}
    for imported in links.imports(document):
        if imported.path.endswith(".md") and document[imported.span] == imported.path:
            yield Mention(imported.span, imported.path, Setting.LINK)
    for span in links.places(document, wanted):
        text = document[span]
        bare = re.sub(r"(?::\d+)?(?:[#?].*|>)?$", "", text, count=1)
        yield Mention(Span(span.start + text.startswith("<"), span.start + len(bare)), paths[text], Setting.LINK)


def _in_word(word: str, starts_in_code: bool) -> list[Mention]:
    """A word is all that lies between two spaces."""
    text = _URL.sub(lambda url: " " * len(url[0]), word) if "://" in word else word
    if "PROJECT_DIR" in word or not (word.isascii() or starts_in_code or "`" in word):
        text = _NO_PART_OF_A_PATH.sub(lambda words: " " * len(words[0]), text)
    found, is_code, counted = [], starts_in_code, 0
    for path in _WORD.finditer(text):
        is_code ^= text.count("`", counted, path.start()) % 2 == 1
        counted = path.start()
        if mention := _mention(text, path, is_code):
            found.append(mention)
    return found


def _mention(line: str, word: re.Match[str], is_code: bool) -> Mention | None:
    start, text, after = word.start("path"), word["path"], word["after"]
    if after and line.startswith("</", word.end("path")):
        after = None
    has_placeholder = not text.startswith("/") and _PLACEHOLDER.match(line, word.end("path"))  # routes have them too
    if after and (has_placeholder or _WILDCARD.match(line, word.end("path"))):
        text, setting = text[: text.rfind("/") + 1], Setting.GLOB
    elif after and not after.startswith("*"):
        return None
    else:
        setting = Setting.CODE if is_code else Setting.PROSE
        text = text.rstrip(".")
        if setting is Setting.PROSE and text.startswith("_") and text.endswith("_"):  # emphasis
            start, text = start + len(text) - len(text.lstrip("_")), text.strip("_")
    path = text.replace("\\_", "_").replace("\\", "/")
    if len(path) > _LONGEST or _NO_NAME.fullmatch(path) or not ("/" in path or is_file_name(path)):
        return None
    return Mention(Span(start, start + len(text)), path, setting)
