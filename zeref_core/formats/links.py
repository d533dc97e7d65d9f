"""The links of a Markdown page that name a file, and the names by which a page's sections are found."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span, Splice, per_document
from zeref_core.formats import markdown

# What follows a link's text: `](target "title")`, or `]: target` on a line of its own.
_TARGET = Regex(
    r"\](?:\( ?(?!https?:)(<[^<>\n]{1,500}+>|(?:[^\s()\[\]]|\([^\s()]{0,99}+\)){1,500}+)(?= ?\)| [\"'])"
    r"|: +(?!https?:)(\S{1,500}+)(?= *(?:\n|\Z| [\"'])))"
)
# Anything with a scheme, a home or a variable, a glob, a mark of redaction, or a name that stands for any other.
_NO_FILE = (
    r"(?i)^(?:[a-z][a-z0-9+-]*:(?!\d+$)|//|~|www\.|n/a$)|[<>{}\[\]$*?|…@`]|\.\.\."
    r"|\b(?:path/to|yyyy|x{3,}|n{3,})\b|\byour[-_]"
)
_LABEL = Regex(r"\[[`*]*([\w./+-]*[\w+])/?(?:[:#][\w-]+|\(\))?[`*]*\]\( ?<?\Z")  # one path, before a target
_IMPORT = r"@(?<!\S@)((?:[^\s\\]|\\ ){1,500}+)"


class Target(NamedTuple):
    path: str  # as written, without escapes; empty for the page itself
    anchor: str


@markdown.united_by_stretch
def written(document: Document) -> set[str]:
    """Each distinct target, with those in code and comments: quick to get, and enough to clear most pages."""
    return {inline or defined for inline, defined in _TARGET.findall(document.text)} if "]" in document.text else set()


def places(document: Document, wanted: set[str]) -> Iterator[Span]:
    """Where these targets are the targets of real links."""
    return markdown.gathered(document, lambda stretch: _places(stretch, frozenset(wanted & written(stretch))))


@per_document
def _places(document: Document, wanted: frozenset[str]) -> list[Span]:
    spans, text, line = [], document.text, Span(0, -1)
    for found in _TARGET.finditer(text) if wanted else ():
        at = found.start()
        if (found[1] or found[2]) not in wanted or markdown.is_hidden(document, at):
            continue
        line = line if at <= line.end else document.line_span(at)
        if found[1]:
            is_link = text.rfind("[", max(at - 1000, 0), at) >= 0 and text[at - 1] != "\\"
        else:
            is_link = bool(re.compile(r" {0,3}\[[^^\]][^\]]{0,200}+").fullmatch(text, line.start, at))
        if is_link and not markdown.in_code_span(document, at, line):
            spans.append(Span(*found.span(1 if found[1] else 2)))
    return spans


def relabelling(document: Document, target: Span, new: str) -> list[Splice]:
    """For a link that gets the target `new`: the edit of its label, if that is the old file's name or path."""
    line = document.line_span(target.start)
    label = _LABEL.search(document.text, max(line.start, target.start - 600), target.start)
    if label is None:
        return []
    written, old_parts = label[1].split("/"), document[target].partition("#")[0].rstrip("/").split("/")
    if old_parts[-len(written) :] != written:
        return []
    is_whole_path = len(written) > 1 and written == old_parts
    new_label = new.rstrip("/") if is_whole_path else "/".join(new.rstrip("/").split("/")[-len(written) :])
    return [Splice(Span(*label.span(1)), new_label)] if new_label != label[1] else []


class Import(NamedTuple):
    path: str
    span: Span

    def shifted(self, by: int) -> "Import":
        return Import(self.path, self.span.shifted(by))


@markdown.listed_by_stretch
def imports(document: Document) -> list[Import]:
    """Each `@path` outside code. Whether it is an import, a person or a package is for the caller to tell."""
    found = []
    for word in re.finditer(_IMPORT, document.text):
        at, path = word.start(), word[1].partition("#")[0].rstrip(".,;:!?)]*_\"'")
        is_code = markdown.is_hidden(document, at) or markdown.in_code_span(document, at, document.line_span(at))
        if path and not is_code:
            found.append(Import(path.replace("\\ ", " "), Span(at + 1, at + 1 + len(path))))
    return found


@lru_cache(maxsize=2**14)
def target(text: str) -> Target | None:
    """None for a URL or a placeholder, such as `url` or `<name>.md`."""
    bracketed = text.startswith("<") and text.endswith(">")
    path, _, anchor = (text[1:-1] if bracketed else text).partition("#")
    path = re.sub(r"\?\w+=.*", "", path)
    if re.search(_NO_FILE, path) or (path and not re.search(r"/|\.[A-Za-z]", path)):
        return None
    if "%" in text:
        from urllib.parse import unquote

        path, anchor = unquote(path), unquote(anchor)
    path = re.sub(r"\\(?=[_()])|:\d+$", "", path).replace("\\", "/")
    return Target(path, anchor)


@lru_cache(maxsize=2**15)
def letters(title: str) -> str:
    """What is left of a heading in every tool's anchor for it, and in any spelling of its dashes and case."""
    return re.sub(r"[\W_]+", "", markdown.plain(title)).casefold()


@per_document
def anchors(document: Document) -> set[str]:
    """The `letters` of each heading, underlined ones too, and of each id in HTML or `{#id}`."""
    return _of_titles(document) | _of_html(document) if "<" in document.text else _of_titles(document)


@markdown.united_by_stretch
def _of_html(document: Document) -> set[str]:
    return set(map(letters, re.findall(r"""(?:id|name)=["']([^"'\n]+)""", document.text)))


@markdown.united_by_stretch
def _of_titles(document: Document) -> set[str]:
    others: list[str] = []
    titles = markdown.titles(document)
    for title in titles:
        if "<" in title or "{#" in title:
            others += (re.sub(r"<[^<>]*>|\{#[^{}]*\}", "", title), *re.findall(r"\{#([^{}\s]+)", title))
        if title.endswith("]"):  # a badge, such as `[beta]`, which sites leave out of the anchor
            others.append(title.rpartition(" [")[0] or title)
    return {letters(title) for title in (*titles, *others)}


@per_document
def _section_names(document: Document) -> list[str]:
    return sorted({name for title in markdown.titles(document) for name in _names_of(title)})


@lru_cache(maxsize=2**15)
def _names_of(title: str) -> tuple[str, str]:
    """A heading, and the same without the number, id or date before its words."""
    return letters(title), letters(re.sub(r"^(?:[CRQ]\d+\b|[\W\d_])+", "", title))


def has_section(document: Document, start: str) -> bool:
    """Whether a heading starts with `start`."""
    names, wanted = _section_names(document), letters(start)
    index = bisect_left(names, wanted)
    return index < len(names) and names[index].startswith(wanted)
