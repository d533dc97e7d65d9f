import posixpath
import re
from collections.abc import Iterator

from zeref_core.base import kinds, layout
from zeref_core.base.findings import Finding, Fix, Severity
from zeref_core.base.kinds import Kind, Role
from zeref_core.base.text import Document, Span, Splice, shorten
from zeref_core.formats import links
from zeref_core.formats.pages import index
from zeref_core.lint import lint_config
from zeref_core.lint.rules.base import file_rule, fix_in
from zeref_core.project import agent_files, repository, stale_paths
from zeref_core.project.snapshot import Snapshot, query
from zeref_core.project.source import Node

# Git drops empty folders and memory may be git-ignored, so these are never missed.
_MAY_BE_ABSENT = {
    *(path.lower() for path in kinds.FIXED_FILES if layout.is_under(path, layout.MEMORY)),
    *(layout.MEMORY, layout.PATTERNS, layout.ARCHIVE, layout.SNAPSHOTS, layout.RAW, layout.VIEWS, layout.SYNC),
    *(layout.OUTBOUND, layout.INBOUND, layout.DRAFTS, layout.TEAM),
}
_AGENT_MEMORY = (Kind.MEMORY_INDEX, Kind.MEMORY_PAGE, Kind.PROGRESS_NOTES)
_EXAMPLE = r"(?i)(?:\bexample:|\be\.g\.,?)[\s*]*\[[^\]]*\]\($"
_UNFENCED_LINE = r"(?:(?![ \t]*```)[^\n]*\n)"
# A block of Markdown as its writer meant it. To a parser it ends with the first block inside it.
_SAMPLE_PAGE = (
    r"(?m)^[ \t]*```(?:markdown|md) *\n"
    rf"(?:{_UNFENCED_LINE}|[ \t]*```\w.*\n{_UNFENCED_LINE}*+[ \t]*``` *\n)*+[ \t]*``` *$"
)


@file_rule(
    "link-broken",
    Severity.WARNING,
    kinds.MARKDOWN_KINDS,
    failing={layout.HOT: "See the [plan](⟦plan.md⟧).\n", "memory/projects/plan.md": "# Plan\n"},
    passing={layout.HOT: "See the [plan](projects/plan.md#plan).\n", "memory/projects/plan.md": "# Plan\n"},
    about_the_code=True,
)
def link_broken(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A link, an `@` import or an index row that points nowhere.

    A path may be relative to the page, the root, the page's skill or package, memory/ or `.zeref/`. A `#anchor`, or a
    `§Section` in index.md, must match a heading. URLs, code, placeholders, templates, and paths that lie outside the
    project, in a submodule or where git ignores them are not checked. Nor is a site's route, such as `../guide/start`,
    on a skill's further pages. Nor is source code in a sibling checkout, or a link in a fenced sample of Markdown
    that has fences of its own. Where one memory page has the missing file's name, an unsafe fix points there.
    """
    if layout.is_under(document.path, layout.OLD_WIKI) and snapshot.exists(layout.OLD_INDEX):
        return  # the old layout has its one finding
    if document.kind.loader and re.search(r"(?i)template|example", posixpath.basename(document.path)):
        return
    faults = {text: fault for text in links.written(document) if (fault := _link_fault(snapshot, document, text))}
    found = {span: faults[document[span]] for span in links.places(document, set(faults))}
    starts = {span.start for span in found}
    for row in index.parse(document) if document.kind is Kind.INDEX else ():
        for target in row.targets:
            if target.span.start not in starts and (fault := _row_fault(snapshot, target)):
                found.setdefault(target.span, fault)
    samples = [Span(*sample.span()) for sample in re.finditer(_SAMPLE_PAGE, document.text)] if found else []
    for span, message in found.items():
        if _is_stale(snapshot, document, span) or any(sample.covers(span.start) for sample in samples):
            continue
        if document.kind.loader and re.search(
            _EXAMPLE, document.text[document.line_span(span.start).start : span.start]
        ):
            continue
        fix = _repointing(snapshot, document, span)
        # Agents look their memories up by name, so they still find this one.
        severity = Severity.INFO if fix and document.kind in _AGENT_MEMORY else Severity.WARNING
        yield Finding(document.locate(span), message, fix, severity=severity)
    for written in links.imports(document) if document.kind in kinds.IMPORTING_KINDS else ():
        if (finding := _import_fault(snapshot, document, written)) and not _is_stale(snapshot, document, written.span):
            yield finding


def _import_fault(snapshot: Snapshot, document: Document, written: links.Import) -> Finding | None:
    """`@name` may also be a person, a package, a decorator or an alias."""
    path = written.path
    stands_alone = document[document.line_span(written.span.start)].strip(" \t-*") == f"@{path}"
    has_ending = re.search(r"\w\.[a-z]{1,5}$", path)
    is_import = has_ending and (kinds.is_page(path) or path.startswith(".") or (stands_alone and "/" in path))
    if not is_import or path.startswith("/") or links.target(path) is None:
        return None
    found = _resolve_for(snapshot, document, path)
    if found is None:
        message = f"`{shorten(path, 200)}` does not exist, so nothing is imported. Mend the path, or remove it."
        return Finding(document.locate(written.span), message)
    folders = [posixpath.dirname(name) for name in (document.path, *agent_files.names(snapshot, document.path))]
    is_beside = any(snapshot.exists(posixpath.normpath(posixpath.join(folder, path))) for folder in folders)
    if is_beside or not (found and stands_alone and document.kind is Kind.CLAUDE_MD):
        return None
    meant = posixpath.relpath(f"/{found}", f"/{folders[0]}")
    message = f"An import starts at this file's folder, so nothing is imported. Write `@{shorten(meant, 200)}`."
    return Finding(
        document.locate(written.span),
        message,
        fix_in(document, "Mend the import", Splice(written.span, meant), safe=False),
    )


def _is_stale(snapshot: Snapshot, document: Document, span: Span) -> bool:
    """Then `path-stale` reports it, and knows more."""
    if "path-stale" in lint_config.load(snapshot).silenced(document.path):
        return False
    return any(span.covers(stale.mention.span.start) for stale in stale_paths.found(snapshot, document.path))


def _link_fault(snapshot: Snapshot, document: Document, text: str) -> str | None:
    target = links.target(text)
    if target is None:
        return None
    path = _resolve_for(snapshot, document, target.path) if target.path else document.path
    if path is None:
        return _missing(target.path)
    page = _page(snapshot, path) if target.anchor and not re.fullmatch(r"top|L\d+.*", target.anchor) else None
    spellings = (target.anchor, re.sub(r"-\d+$", "", target.anchor))  # a repeated heading gets a number
    if page and links.anchors(page).isdisjoint(map(links.letters, spellings)):
        subject = path if target.path else "This page"
        return f"{subject} has no heading for `#{shorten(target.anchor, 120)}`. Mend the link, or remove it."
    return None


def _row_fault(snapshot: Snapshot, written: index.IndexTarget) -> str | None:
    target = links.target(written.path)
    if target is None:
        return None
    path = _resolve(snapshot, layout.MEMORY, target.path)
    if path is None:
        return None if written.section else _missing(target.path)
    page = _page(snapshot, path) if written.section else None
    if page and not links.has_section(page, written.section):
        return f"No heading in {path} starts with “{shorten(written.section)}”. Mend the row, or remove it."
    return None


def _missing(path: str) -> str:
    return f"`{shorten(path, 200)}` does not exist. Mend the path, or remove it."


def _page(snapshot: Snapshot, path: str) -> Document | None:
    return snapshot.get(path) if path.lower().endswith(".md") else None


def _resolve_for(snapshot: Snapshot, document: Document, path: str) -> str | None:
    found = _resolve(snapshot, posixpath.dirname(document.path), path)
    if found is not None or not document.kind.loader:
        return found
    candidates = [
        posixpath.normpath(posixpath.join(base, path.lstrip("/"))) for base in _bases(snapshot, document.path)
    ]
    candidates = [candidate for candidate in dict.fromkeys(candidates) if not layout.is_under(candidate, "..")]
    # A site's pages are linked without their ending, or with that of the built page.
    pages = (re.sub(r"(?:\.html)?$", ".md", candidate, count=1) for candidate in candidates)
    for candidate in (*candidates, *pages):
        if place := snapshot.find(candidate):
            return place[0] if place[1] is Node.FILE else ""
    if re.fullmatch(r"/[^.]*[^./]", path):
        return ""  # a route of some site, whose first part happens to be a folder here too
    if document.kind is Kind.SKILL_PAGE and re.fullmatch(r"\.\./(?:\.\./)*[^.]*[^./]", path):
        return ""  # a route of the site that the page was copied from
    if _is_in_a_sibling_checkout(snapshot, document, path):
        return ""
    likeliest = {candidates[0], candidates[-1]}
    if any(map(repository.files(snapshot).may_hide, likeliest)):
        return ""
    return "" if any(repository.is_ignored(snapshot, candidate) for candidate in likeliest) else None


def _is_in_a_sibling_checkout(snapshot: Snapshot, document: Document, path: str) -> bool:
    """Source code in `../name/`, counted from the root, where no folder of this project has that name."""
    sibling = re.match(r"\.\./(\w[^/]*)/", path)
    if not sibling or document.kind in kinds.ON_DEMAND_KINDS or agent_files.home(document.path):
        return False
    return kinds.is_source_code(path) and not repository.files(snapshot).ending_in(sibling[1])


@query
def _bases(snapshot: Snapshot, page: str) -> list[str]:
    """The folders that a page's writer may have had in mind. Its own comes first, and the root last."""
    bases = [posixpath.dirname(page)]
    for name in agent_files.names(snapshot, page):
        skills = (
            folder for folder in repository.folders_of([name]) if snapshot.exists(f"{folder}/{layout.SKILL_FILE}")
        )
        bases += (posixpath.dirname(name), *sorted(skills), agent_files.home(name))
    return [*dict.fromkeys(bases), ""]


@query
def _resolve(snapshot: Snapshot, folder: str, path: str) -> str | None:
    """The file that `path` names from `folder`. None if there is none; empty if there is nothing to look into."""
    if path.startswith("/") and not snapshot.exists(path.split("/")[1]):
        return ""  # a page of some site, or a path on this machine
    bases = (folder, "", layout.MEMORY, layout.PLUGIN_CLONE) if snapshot.is_workspace else (folder, "")
    candidates = [posixpath.normpath(posixpath.join(base, path.lstrip("/"))) for base in bases]
    if candidates[0] == "." or layout.is_under(candidates[0], ".."):
        return ""
    for candidate in candidates:
        if found := snapshot.find(candidate):
            return found[0] if found[1] is Node.FILE else ""
    may_be_absent = not _MAY_BE_ABSENT.isdisjoint(candidate.lower() for candidate in candidates[:2])
    return "" if may_be_absent and snapshot.is_workspace else None


def _repointing(snapshot: Snapshot, document: Document, span: Span) -> Fix | None:
    written, _, anchor = document[span].partition("#")
    moved = _pages_by_name(snapshot).get(posixpath.basename(written).lower(), [])
    if anchor or len(moved) != 1 or not re.fullmatch(r"[\w./-]+", moved[0]):
        return None
    path = posixpath.relpath(f"/{moved[0]}", f"/{posixpath.dirname(document.path)}")
    return fix_in(
        document, f"Point to {path}", *links.relabelling(document, span, path), Splice(span, path), safe=False
    )


@query
def _pages_by_name(snapshot: Snapshot) -> dict[str, list[str]]:
    pages: dict[str, list[str]] = {}
    for path in snapshot.paths(*kinds.with_role(Role.MEMORY)):
        if layout.is_under(path, layout.MEMORY) or kinds.in_any_repository(path) in _AGENT_MEMORY:
            pages.setdefault(posixpath.basename(path).lower(), []).append(path)
    return pages
