import posixpath
import re
from collections.abc import Iterator
from itertools import islice

from zeref_core.base import kinds, spelling
from zeref_core.base.findings import Finding, Severity
from zeref_core.base.text import Document, Span, Splice, shorten
from zeref_core.formats import frontmatter, markdown, path_wording, script_calls, sentences
from zeref_core.formats.script_calls import Call, Runner
from zeref_core.lint.rules.base import file_rule, fix_in
from zeref_core.lint.rules.stale import assertions, records
from zeref_core.project import manifests, scripts
from zeref_core.project.snapshot import Snapshot

_PACKAGE = '{"scripts": {"check:links": "lychee ."}}\n'
_MOST_FOR_A_PAGE = 100
_WORTH_OF_A_MENTION = 2  # commands that work
# Names that any project might have, so that they tie a page to none.
_COMMON = re.compile(
    r"(?:build|tests?|lint|format|fmt|dev|start|check|type-?check|clean|install|all|deploy|docs|serve|watch|coverage)"
    r"(?::(?:fix|unit|watch|e2e|integration|coverage|check))?"
)


@file_rule(
    "command-stale",
    Severity.WARNING,
    (*assertions.CURRENT_KINDS, *kinds.ON_DEMAND_KINDS),
    failing={"CLAUDE.md": "Run `npm run ⟦check-links⟧` first.\n", "package.json": _PACKAGE},
    passing={"CLAUDE.md": "Run `npm run check:links` first.\n", "package.json": _PACKAGE},
    about_the_code=True,
)
def command_stale(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A script or target that the project does not define.

    It reads the commands of npm, pnpm, Yarn, Bun, Deno, Make, just, Task, Composer, Poe and mise, and follows `cd`,
    workspace options and includes. Dated records, examples, placeholders and commands that a sentence forbids are
    left alone, and so is a skill that may be about any project. Where one defined name is close, an unsafe fix
    puts it in.
    """
    if not manifests.exist(snapshot) or manifests.is_sample(document.path):
        return
    for call, paths in islice(_failing_calls(snapshot, document), _MOST_FOR_A_PAGE):
        span = Span(call.command.span.start, call.name.span.end)
        near = _near_miss(call.name.text, scripts.defined(snapshot, paths[0], call.runner).names)
        is_plain = assertions.is_asserted(document, span) and _is_about_this_project(
            snapshot, document, call, paths, near
        )
        is_plain = is_plain and not _may_say_so_itself(document, span, paths[0])
        is_meant = is_plain or _once_worked(snapshot, document, call, paths[0])
        if is_meant and not _runs_elsewhere(snapshot, document, call, paths):
            yield _finding(document, call, paths[0], near)


def _may_say_so_itself(document: Document, span: Span, manifest: str) -> bool:
    """A sentence that we cannot read, and that names the manifest too, may tell that the script is missing there."""
    names_it = posixpath.basename(manifest) in "".join(sentences.around(document, span))
    return names_it and path_wording.is_in_another_language(document, span)


def _once_worked(snapshot: Snapshot, document: Document, call: Call, manifest: str) -> bool:
    """Where the words leave doubt, history settles it: a name that worked while its line stood was no example."""
    span = call.name.span
    is_generic = document.kind not in kinds.STANDING_KINDS or assertions.is_an_example(document, span)
    if is_generic and _COMMON.fullmatch(call.name.text):
        return False
    if assertions.is_forbidden(document, span) or records.is_in_a_record(document, span):
        return False
    return scripts.was_defined_while_written(
        snapshot, manifest, call, document.path, document[document.line_span(span.start)]
    )


def _failing_calls(snapshot: Snapshot, document: Document) -> Iterator[tuple[Call, list[str]]]:
    for start, stretch in markdown.stretches(document):
        for call in script_calls.calls(stretch):
            paths = _manifests_for(snapshot, document, call)
            if paths and not any(scripts.can_run(snapshot, path, call) for path in paths):
                yield call.shifted(start), paths


def _finding(document: Document, call: Call, path: str, near: str | None) -> Finding:
    message = f"{path} has no {call.runner.noun} `{shorten(call.name.text)}`."
    if near is None:
        return Finding(document.locate(call.name.span), f"{message} Mend the command, or remove it.")
    fix = fix_in(document, f"Change to {near}", Splice(call.name.span, near), safe=False)
    return Finding(document.locate(call.name.span), f"{message} Did you mean `{near}`?", fix)


def _manifests_for(snapshot: Snapshot, document: Document, call: Call) -> list[str]:
    """The manifests that the call may mean, likeliest first. Empty if it runs in a place that is not known."""
    folder, names = posixpath.dirname(document.path), call.runner.file_names
    if call.package:
        return scripts.in_package(snapshot, call.package)
    if call.in_every_package:
        return manifests.around(snapshot, folder, names)
    nearest = manifests.above(snapshot, folder, names)
    if call.folder:
        return scripts.in_folder(snapshot, call.folder, call.runner)
    if call.command.folders:
        entered = [path for to in call.command.folders for path in scripts.in_folder(snapshot, to, call.runner)]
        return entered if call.command.is_folder_sure or not entered else [*entered, *nearest]
    if call.runner is Runner.MAKE and not nearest:
        return []  # CMake and its like write the Makefile
    return nearest or manifests.around(snapshot, folder, names)


def _is_about_this_project(
    snapshot: Snapshot, document: Document, call: Call, paths: list[str], near: str | None
) -> bool:
    """A skill may be about any project, and so may a page on which no command works."""
    if document.kind in kinds.STANDING_KINDS:
        return True
    others = {other.name.text for other in script_calls.calls(document) if other.runner is call.runner}
    tasks = [scripts.defined(snapshot, path, call.runner) for path in paths]
    working = [name for name in others if any(defined.has(name) for defined in tasks)]
    if document.kind not in kinds.ON_DEMAND_KINDS:
        return bool(working or near) or len(others) == 1
    if posixpath.basename(document.path) == "README.md":  # it tells how the skill itself is built
        return False
    if near and not _COMMON.fullmatch(call.name.text):
        return True
    return 2 * len(working) >= len(others) and not all(map(_COMMON.fullmatch, working))


def _runs_elsewhere(snapshot: Snapshot, document: Document, call: Call, paths: list[str]) -> bool:
    """Whether the page may mean another package: one that it names nearby, or that suits the commands around."""
    if call.package or call.folder or call.command.is_folder_sure:
        return False
    headings = sentences.headings_above(document, call.name.span.start)
    section = headings[-1].section if headings else Span(0, len(document.text))
    line = document[document.line_span(call.name.span.start)].replace(document[call.command.span], "")
    titles = [heading.title for heading in headings[1:] or headings]  # the first names the whole project
    labels = [document.path, line, assertions.label(document, call.name.span.start), *titles]
    label_words = set(re.findall(r"[\w-]+", " ".join(labels).lower()))
    settings = str(frontmatter.settings(document))
    around = {other.name.text for other in script_calls.calls(document) if section.covers(other.name.span.start)}

    def suited(path: str) -> int:
        return sum(map(scripts.defined(snapshot, path, call.runner).has, around))

    best = max(map(suited, paths))
    is_shared = call.command.program.text == "yarn" and ":" in call.name.text  # Yarn runs these from any workspace
    suits_another = False
    for path in manifests.named(snapshot, call.runner.file_names):
        folder = posixpath.dirname(path)
        is_label = posixpath.basename(folder).lower() in label_words or folder in settings
        is_named = folder in document[section]
        if path in paths or (manifests.is_sample(path) and not (is_label or is_named)):
            continue
        if not scripts.can_run(snapshot, path, call):
            continue
        is_a_program = not scripts.defined(snapshot, path, call.runner).has(call.name.text)  # which may be hoisted
        if is_label or is_a_program:
            return True
        suits_another |= is_shared or suited(path) + _WORTH_OF_A_MENTION * is_named > best
    # If the likeliest manifest had the script while these words stood, they meant that one.
    return suits_another and not scripts.was_defined_while_written(
        snapshot, paths[0], call, document.path, document[section]
    )


def _near_miss(name: str, defined: frozenset[str]) -> str | None:
    """A slip away, or the one name with the same parts in another order, or with one more."""
    options = sorted(option for option in defined if re.fullmatch(r"\w[\w:./-]*", option))
    parts = _parts(name)
    reordered = [option for option in options if _parts(option) == parts]
    longer = [option for option in options if parts < _parts(option) and len(_parts(option)) == len(parts) + 1]
    if reordered:
        return reordered[0]
    return spelling.closest(name, options) or (longer[0] if len(longer) == 1 else None)


def _parts(name: str) -> set[str]:
    return set(re.split(r"[:_./-]+", name.lower()))
