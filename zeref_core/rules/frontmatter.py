from collections.abc import Iterator

from zeref_core import layout, schemas
from zeref_core.findings import Finding, Severity
from zeref_core.formats import frontmatter
from zeref_core.layout import Kind
from zeref_core.rules.base import Example, file_rule
from zeref_core.snapshot import Snapshot
from zeref_core.text import Document, shorten

_NEEDS_FRONTMATTER = {Kind.SKILL, Kind.DRAFT, Kind.PACK, Kind.PRIVACY, Kind.REDACT, Kind.SHARING_POLICY}
_HAS_FRONTMATTER = {
    *_NEEDS_FRONTMATTER,
    *(Kind.PROJECT, Kind.BUDGET, Kind.PERMISSIONS, Kind.PARENT_SYNC, Kind.LINT, Kind.AGENT, Kind.COMMAND),
}


def skill_of(text: str) -> Example:
    return {"skills/tidy-up/SKILL.md": text}


_GOOD = skill_of('---\nname: tidy-up\ndescription: "One rule: be brief"\n---\n')


@file_rule(
    "frontmatter-invalid",
    Severity.ERROR,
    _HAS_FRONTMATTER,
    failing=skill_of("---\nname: tidy-up\ndescription: One rule⟦:⟧ be brief\n---\n"),
    passing=_GOOD,
)
def frontmatter_invalid(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """YAML that does not parse, is not closed, is not a mapping or repeats a key.

    Agents skip such a skill without a word. In a policy file it makes the workspace read-only.
    """
    block = frontmatter.parse(document)
    if block and block.flaw:
        message = block.flaw.message
        advice = " Put the whole value in quotes." if message.startswith(("mapping values", "did not find")) else ""
        yield Finding(document.locate(block.flaw.span), f"The frontmatter does not load: {message}.{advice}")


@file_rule(
    "frontmatter-schema",
    Severity.ERROR,
    _HAS_FRONTMATTER,
    failing=skill_of("---\nname: ⟦Tidy Up⟧\ndescription: Sort imports.\n---\n"),
    passing=_GOOD,
)
def frontmatter_schema(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A missing key or a wrong value in frontmatter.

    A skill needs a `name` that equals its folder's, and a `description`. Keys of other vendors are fine.
    """
    kind, block = layout.kind_of(document.path), frontmatter.parse(document)
    if block is None and kind in _NEEDS_FRONTMATTER:
        message = "This file has no frontmatter. Start it with its settings, between two lines of `---`."
        yield Finding(document.locate(document.line_span(0)), message)
    if block is None or block.tree is None or kind not in schemas.FRONTMATTER:
        return
    violations = schemas.violations(schemas.FRONTMATTER[kind], block.tree.data)
    if kind in (Kind.SKILL, Kind.DRAFT) and all(violation.path != ("name",) for violation in violations):
        folder = layout.folder_name(document.path)
        if block.tree.data.get("name", folder) != folder:
            violations.append(schemas.Violation(("name",), f"`name` must equal its folder, `{shorten(folder)}`."))
    for path, message, missing in violations:
        key, value = block.tree.place(*path)
        span = (key or block.fence) if missing or value.start == value.end else document.trim(value)
        yield Finding(document.locate(span), message)


@file_rule(
    "frontmatter-hidden",
    Severity.WARNING,
    _HAS_FRONTMATTER,
    failing=skill_of("⟦<!-- Reviewed in March -->⟧\n---\nname: tidy-up\ndescription: Sort imports.\n---\n"),
    passing=_GOOD,
)
def frontmatter_hidden(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A comment or a blank line above the opening `---`.

    Other tools read frontmatter only from the very first line. zeref-lsp still reads it.
    """
    block = frontmatter.parse(document)
    if block and block.above.end:
        comment = document.trim(block.above)
        span, what = (comment, "This comment") if document[comment] else (block.fence, "The blank line above")
        yield Finding(
            document.locate(span),
            f"{what} hides the frontmatter from other tools. Start the file with `---`.",
        )
