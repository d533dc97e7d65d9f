import posixpath
import re
from collections.abc import Iterator

from zeref_core.base import kinds, layout, spelling
from zeref_core.base.text import Document, Span, Splice, numbered, plural
from zeref_core.changes.change import Change
from zeref_core.formats import frontmatter, links
from zeref_core.formats.located_data import KeyPath
from zeref_core.formats.pages import entries, index
from zeref_core.memory import dated_copies, pages
from zeref_core.operations.base import Operation, Report
from zeref_core.privacy import policy
from zeref_core.project import policy_files, template
from zeref_core.project.snapshot import Snapshot
from zeref_core.project.source import Node

_OLD_DRAFTS = f"{layout.SKILLS}/_drafts"
_LOOSEST_FIRST = (policy.PrivacyMode.EXACT, policy.PrivacyMode.ABSTRACT, policy.PrivacyMode.LOCAL_ONLY)


class Migrate(Operation):
    """Move a workspace from the old layout (memory/wiki/, memory/logs/, config/PRIVACY.md) to today's.

    A dated copy is made first. The privacy mode stays, and nothing is overwritten or deleted.
    """

    works_read_only = True

    def plan(self, change: Change) -> Report:
        before = change.snapshot
        if not policy.has_old_layout(before):
            return Report("This workspace already has today's layout.", {"moved": {}, "created": []})
        copy = dated_copies.take(change, "migrate")
        moved = {
            path: _move_page(change, path) for path in _files(before, layout.OLD_WIKI) if path != layout.OLD_TOMBSTONE
        }
        _mend_links(change, before, moved)
        for path, node in before.children(_OLD_DRAFTS).items():
            if node is Node.FOLDER and not before.exists(new := layout.DRAFTS + path[len(_OLD_DRAFTS) :]):
                change.move(path, new)
                moved[path] = new
        if found := before.find(layout.OLD_EVENTS):
            moved[found[0]] = _archive(change, found[0], "session-events-v4.2.jsonl")
            change.log("log-cutover", {"predecessor": moved[found[0]]}, layout.EVENTS)
        if old_privacy := policy_files.old_privacy(before):
            moved[old_privacy] = _move_privacy(change, old_privacy)
        created = _create_missing(change, before)

        mode, cause = policy.mode(change.snapshot), policy.read_only_cause(change.snapshot)
        lines = [
            f"Moved {plural(len(moved), 'file')} and created {len(created)}. The privacy mode is {mode}.",
            *(f"  {old} -> {new}" for old, new in moved.items()),
            copy.describe(),
            *([f"The workspace is still read-only, because {cause}."] if cause else []),
        ]
        return Report("\n".join(lines), {"moved": moved, "created": created, "privacy": mode, "snapshot": copy.folder})


def _files(snapshot: Snapshot, folder: str) -> Iterator[str]:
    return (path for path in snapshot.walk(folder) if not path.endswith("/.gitkeep"))


def _move_page(change: Change, path: str) -> str:
    """Move a file of the wiki up into memory/. If a page is there already, it takes in the old one's content."""
    below = path[len(layout.OLD_WIKI) + 1 :]
    if layout.is_under(below, "archive"):
        return _archive(change, path, below.partition("/")[2])
    new = kinds.usual_spelling(f"{layout.MEMORY}/{below}")
    found = change.snapshot.find(new)
    if found is None:
        change.move(path, new)
        return new
    if found[1] is not Node.FILE or not path.lower().endswith(".md"):
        return _archive(change, path, f"wiki/{below}")
    old, current = change.page(path), change.page(found[0])
    if addition := _addition(old, current):
        pages.add_last(change, current.path, addition)
    _archive(change, path, f"wiki/{below}")
    return current.path


def _addition(old: Document, current: Document) -> str:
    """What the old page says and the current one does not: its entries if it has any, or else all of it."""
    kind = current.kind
    if kind not in entries.ENTRY_KINDS or not (found := entries.parse_as(old, kind)):
        return "" if old.text.strip() in current.text else old.text
    present = {current[entry.span] for entry in entries.parse(current)}
    new = [entry for entry in found if old[entry.span] not in present]
    return "\n".join(f"---\n{old[e.span]}\n---\n" if e.is_block else f"{old[e.span]}\n" for e in new)


def _archive(change: Change, path: str, name: str) -> str:
    names = numbered(*posixpath.splitext(f"{layout.ARCHIVE}/{name}"))
    free = next(name for name in names if not change.snapshot.is_taken(name))
    change.move(path, free)
    return free


def _mend_links(change: Change, before: Snapshot, moved: dict[str, str]) -> None:
    """Point the links and index rows of the moved pages at the same files as before."""
    new_paths = {old.lower(): new for old, new in moved.items()}
    for old, new in moved.items():
        document = (
            change.snapshot.get(new) if new.endswith(".md") and not layout.is_under(new, layout.ARCHIVE) else None
        )
        if document is None:
            continue
        spans = [*links.places(document, links.written(document))]
        spans += [target.span for row in index.parse(document) for target in row.targets]
        splices = {}
        for span in spans:
            written = document[span].partition("#")[0]
            for was, now in ((posixpath.dirname(old), posixpath.dirname(new)), ("", "")):
                target = posixpath.normpath(posixpath.join(was, written))
                if written and before.exists(target):
                    target = new_paths.get(target.lower(), target)
                    path = posixpath.relpath(f"/{target}", f"/{now}") + "/" * written.endswith("/")
                    splices[span.start] = Splice(Span(span.start, span.start + len(written)), path)
                    break
        change.splice(document, *(splice for splice in splices.values() if document[splice.span] != splice.text))


def _move_privacy(change: Change, path: str) -> str:
    """The old policy becomes PRIVACY.md. If there is one already, the stricter mode of the two holds."""
    new = policy_files.path(change.snapshot, layout.PRIVACY)
    if not change.snapshot.exists(new):
        change.move(path, new)
        return new
    # The old file goes to the archive, where no rule would report a mistyped mode or broken YAML.
    written = re.findall(r"(?im)^[ \t]*(?:privacy_)?mode[ \t:\"']+([a-z][\w -]*)", change.page(path).text)
    old = (spelling.closest("local-only" if "local" in mode.lower() else mode, _LOOSEST_FIRST) for mode in written)
    current = policy.mode(change.snapshot)
    if (strictest := max([current, *filter(None, old)], key=_LOOSEST_FIRST.index)) != current:
        _set(change, new, ("mode",), strictest)
    return _archive(change, path, "config-PRIVACY-v4.2.md")


def _create_missing(change: Change, before: Snapshot) -> list[str]:
    mode = policy.mode(change.snapshot)
    privacy, redact, sharing = policy_files.paths(before)
    wanted = (privacy, redact, sharing, layout.PROJECT, layout.HOT, layout.INDEX, layout.NOTES)
    created = [path for path in wanted if not change.snapshot.exists(path)]
    for path in created:
        change.create(path, template.text(before, path))
    for path, key in ((privacy, "mode"), (layout.PROJECT, "privacy_mode")):
        if path in created:
            _set(change, path, (key,), mode)
    old_rules = frontmatter.settings(before.get(layout.OLD_PRIVACY)).get("abstract_rules")
    if redact in created and isinstance(old_rules, dict) and old_rules.get("strip_numbers") is True:
        _set(change, redact, ("classes", "financial", "enabled"), "true")
    return created


def _set(change: Change, path: str, key: KeyPath, value: str) -> None:
    document = change.page(path)
    change.splice(document, *frontmatter.setting(document, key, value))
