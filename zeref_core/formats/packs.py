"""Team packs: a roster of roles, and the files that each role owes."""

from typing import NamedTuple

from zeref_core.formats import frontmatter, markdown
from zeref_core.text import Document, Span, per_document

MAX_AGENTS = 4


class Role(NamedTuple):
    name: str
    span: Span


class Output(NamedTuple):
    file: str
    owner: str


class Pack(NamedTuple):
    roles: tuple[Role, ...]  # without the memory engine, which is not an agent
    outputs: tuple[Output, ...]


@per_document
def parse(document: Document) -> Pack | None:
    """None for a budget profile, which has `pack:` in place of `name:`."""
    settings = frontmatter.settings(document)
    if "pack" in settings and "name" not in settings:
        return None
    roster, outputs = (_rows(document, title) for title in ("Roster", "Output"))
    return Pack(
        tuple(Role(texts[0], span) for span, texts in roster if texts[0].lower() != "memory engine"),
        tuple(Output(texts[0], texts[1] if len(texts) > 1 else "") for _, texts in outputs),
    )


def _rows(document: Document, title: str) -> list[tuple[Span, list[str]]]:
    table = markdown.table_under(document, title)
    rows = [(row.span, [markdown.plain(document[c]) for c in row.cells]) for row in (table.rows if table else ())]
    return [(span, texts) for span, texts in rows if texts and texts[0]]
