"""Which file or folder a page means by a path, and how to make it name another."""

import posixpath
from collections.abc import Callable, Iterator
from typing import NamedTuple

from zeref_core.base import layout
from zeref_core.base.text import Document, Splice
from zeref_core.formats import path_mentions, shell_commands
from zeref_core.formats.path_mentions import Mention, Setting
from zeref_core.project import gone_paths, repository
from zeref_core.project.snapshot import Snapshot, query

INSTRUCTION_FILES = ("AGENTS.md", "CLAUDE.md")


class Reading(NamedTuple):
    """One way to understand a mention."""

    base: str  # the folder that it counts from
    path: str


def bases(page: str) -> list[str]:
    """The page's own folder, and each one above it."""
    found = [posixpath.dirname(page)]
    while found[-1]:
        found.append(posixpath.dirname(found[-1]))
    return found


def readings(snapshot: Snapshot, page: str, mention: Mention) -> list[Reading]:
    """From each of the page's `bases`. The first line of a tree may be the project's name."""
    under = mention.drawn_under
    folders = [""] if mention.path.startswith("/") else bases(page)
    found = []
    starts_at_project = under and _names_the_project(snapshot, page, under[0])
    for parents in (under, under[1:]) if starts_at_project else (under,):
        for folder in folders:
            base = joined(folder, *parents)
            path = joined(base, mention.path)
            if path and not layout.is_under(path, ".."):
                found.append(Reading(base, path))
    return found


@query
def _names_the_project(snapshot: Snapshot, page: str, first_line: str) -> bool:
    """A project may hold a folder of its own name, as Java's packages do. What is drawn under the line tells."""
    document = snapshot.get(page)
    if document is None or not namesakes_of(snapshot, joined(first_line)):
        return True
    drawn = [joined(line.path) for line in path_mentions.in_trees(document) if line.drawn_under == (first_line,)]
    at_the_root = sum(gone_paths.is_present(snapshot, path) for path in drawn)
    inside = sum(bool(namesakes_of(snapshot, joined(first_line, path))) for path in drawn)
    return at_the_root > max(inside, len(drawn) / 2)


def present(snapshot: Snapshot, page: str, mention: Mention) -> Reading | None:
    """What a mention names now: from one of the page's `bases`, or else the only path that ends so."""
    for reading in readings(snapshot, page, mention):
        if gone_paths.is_present(snapshot, reading.path):
            return reading
    ending = ending_of(mention)
    namesakes = namesakes_of(snapshot, ending) if ending else []
    return Reading(namesakes[0].removesuffix(ending).rstrip("/"), namesakes[0]) if len(namesakes) == 1 else None


def respelling(document: Document, mention: Mention, reading: Reading, new: str) -> Splice | None:
    """The edit that makes a mention name `new`, in the same manner. None where no edit of the path alone is right."""
    relative = posixpath.relpath(f"/{new}", f"/{reading.base}")
    leaves_base = layout.is_under(relative, "..") or relative == "."
    if mention.setting is Setting.TREE and leaves_base:
        return None
    if mention.path.startswith("/"):
        path = f"/{new}"
    elif leaves_base:
        is_from_page = mention.setting is Setting.LINK or mention.path.startswith(("./", "../"))
        path = relative if is_from_page or shell_commands.follows_a_cd(document, mention.span) else new
    else:
        path = f"./{relative}" if mention.path.startswith("./") else relative
    text = path_mentions.respelled(document, mention, path)
    if text and _needs_new_quotes(document, mention, text):
        text = f"'{text}'" if document.text[mention.span.end : mention.span.end + 1] in "`\n " else None
    return Splice(mention.span, text) if text else None


def _needs_new_quotes(document: Document, mention: Mention, text: str) -> bool:
    """A shell gives `(group)`, `[id]` and `$param` a meaning of its own."""
    has_new_marks = not set("([$").isdisjoint(set(text) - set(mention.path))
    is_quoted = document.text.endswith(("'", '"'), 0, mention.span.start)
    return has_new_marks and not is_quoted and shell_commands.is_an_argument(document, mention.span)


def read_ahead(snapshot: Snapshot) -> None:
    """For a single check of the whole project. The root's instructions mostly show at once that history is needed."""
    if any(needs_history(snapshot, page) for page in INSTRUCTION_FILES):
        snapshot.source.history.read_ahead()


def needs_history(snapshot: Snapshot, page: str) -> bool:
    """Whether some path is not plainly there. With none, git is asked nothing."""
    return any(missing_names(snapshot, page, bool))


def missing_names(snapshot: Snapshot, page: str, is_wanted: Callable[[str], bool]) -> Iterator[str]:
    """The last part of each path that is not plainly there."""
    document = snapshot.get(page)
    if document is None or repository.head(snapshot) is None:
        return
    folders = bases(page)[::-1]
    for path in path_mentions.written(document):
        name = path_mentions.last_part(path)
        if is_wanted(name) and not any(gone_paths.is_present(snapshot, joined(folder, path)) for folder in folders):
            yield name
    for mention in path_mentions.in_trees(document):
        if not is_wanted(mention.name):
            continue
        if not any(gone_paths.is_present(snapshot, path) for _, path in readings(snapshot, page, mention)):
            yield mention.name


def ending_of(mention: Mention) -> str:
    """What any path that the mention could mean ends in. Empty if it can be read from its page alone."""
    path = joined(*mention.drawn_under, mention.path)
    return "" if mention.path.startswith("/") or layout.is_under(path, "..") else path


@query
def namesakes_of(snapshot: Snapshot, ending: str) -> list[str]:
    return repository.files(snapshot).ending_in(ending)


def joined(*parts: str) -> str:
    path = "/".join(part for part in parts if part).strip("/")
    if "./" in path or path.endswith(".") or "//" in path:
        path = posixpath.normpath(path)
    return "" if path == "." else path
