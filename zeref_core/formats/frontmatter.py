"""The YAML block at the top of a Markdown file."""

import re
from typing import Any, NamedTuple

from zeref_core import limits
from zeref_core.formats import yaml
from zeref_core.formats.tree import Flaw, Tree
from zeref_core.text import Document, Span, per_document

_OPENING = re.compile(r"(?P<above>(?:[ \t]*+\n|[ \t]*+(?><!--.*?-->))*+)(?P<fence>---)[ \t]*(?:\n|\Z)", re.DOTALL)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)


class Frontmatter(NamedTuple):
    """Exactly one of `tree` and `flaw` is set, and a tree's data is a mapping."""

    above: Span  # comments or blank lines before the opening fence; usually empty
    fence: Span
    inside: Span
    body_start: int
    tree: Tree | None = None
    flaw: Flaw | None = None


def fences(document: Document) -> Frontmatter | None:
    """Where the block is, with its YAML not yet parsed."""
    opening = _OPENING.match(document.text)
    if not opening:
        return None
    above, fence, start = Span(*opening.span("above")), Span(*opening.span("fence")), opening.end()
    if closing := _CLOSING.search(document.text, start):
        return Frontmatter(above, fence, Span(start, closing.start()), closing.end())
    flaw = Flaw(fence, "it is never closed by a line of `---`")
    return Frontmatter(above, fence, Span(start, start), start, flaw=flaw)


@per_document
def parse(document: Document) -> Frontmatter | None:
    block = fences(document)
    if block is None or block.flaw:
        return block
    if block.inside.end - block.inside.start > limits.FRONTMATTER_CHARACTERS:
        too_long = f"it is longer than the limit of {limits.FRONTMATTER_CHARACTERS:,} characters"
        return block._replace(flaw=Flaw(block.fence, too_long))
    tree = yaml.parse(document[block.inside], block.inside.start)
    if isinstance(tree, Flaw):
        return block._replace(flaw=tree)
    if tree.data is None:
        tree.data = {}
    if not isinstance(tree.data, dict):
        span = document.line_span(tree.place().value.start)
        return block._replace(flaw=Flaw(span, "it must be a mapping of `key: value` lines"))
    return block._replace(tree=tree)


def tree(document: Document | None) -> Tree | None:
    block = parse(document) if document else None
    return block.tree if block else None


def settings(document: Document | None) -> dict[str, Any]:
    """The keys that are set. An empty value is unset, and a missing or broken block has none."""
    found = tree(document)
    return {key: value for key, value in found.data.items() if value not in (None, "")} if found else {}
