"""The mentions of a page that mean a file or folder which git saw go.

The best evidence is that the page named the path while it was there. A mention that came later must speak for itself.
"""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from zeref_core.base import kinds, layout
from zeref_core.base.regex import Regex
from zeref_core.base.text import Document
from zeref_core.formats import gitignore, markdown, path_mentions, path_wording, shell_commands
from zeref_core.formats.path_mentions import Mention, Setting
from zeref_core.formats.path_wording import Wording
from zeref_core.project import agent_files, gone_paths, named_paths, repository
from zeref_core.project.gone_paths import Fate
from zeref_core.project.named_paths import INSTRUCTION_FILES, Reading, ending_of, joined, namesakes_of
from zeref_core.project.snapshot import Snapshot, query

_BUILT = Regex(r"(?:^|/)(?:node_modules|dist|__pycache__|\.venv|\.next|\.env(?:\.local)?)(?:/|$)")
_NOT_OURS = Regex(r"(?i)(?:^|/)(?:vendor|third[-_]?party|node_modules|_*fixtures?_*|testdata|dist)(?:/|$)")
_SAMPLE_NAME = Regex(r"Example[A-Z]|(?:example|foo|bar|sample)\.|my[-_A-Z]|My[A-Z]")
# Where a tool would look, in any project.
_TOOL_FOLDER = Regex(r"\.(?:github|claude|cursor)/[a-z]+")
_TOOL_SETTINGS = Regex(r"(?:\.\w+/|\.)(?:settings|mcp|hooks)(?:\.local)?\.json")
_PROGRAM_FENCE = Regex(
    r"(?i)\s*[`~]+ ?(?:[jt]sx?|(?:java|type)script|python|py|ruby|go|rust|java|csharp|php|powershell)\b"
)
_OUTPUT_FOLDER = Regex(r"(?i)(?:^|[/._-])(?:out|outputs?|generated|artifacts|coverage|cache)$")
_MOST_READINGS = 5


class Stale(NamedTuple):
    mention: Mention
    reading: Reading
    fate: Fate


@query
def found(snapshot: Snapshot, page: str) -> list[Stale]:
    document = snapshot.get(page)
    if document is None or not named_paths.needs_history(snapshot, page):
        return []
    names = set(named_paths.missing_names(snapshot, page, gone_paths.by_name(snapshot).__contains__))
    stale: list[Stale] = []
    for mention in _mentions(snapshot, document, names) if names else ():
        if (judged := _judge(snapshot, document, mention)) and not _is_drawn_under(judged, stale):
            if stale and _is_label_of(document, stale[-1], judged):
                stale.pop()
            stale.append(judged)
    stale = [each for each in stale if not _is_placed_elsewhere(document, each)]
    ignored = _ignored(snapshot, frozenset(each.reading.path for each in stale)) if stale else ()
    return [each for each in stale if each.reading.path not in ignored]


def _mentions(snapshot: Snapshot, document: Document, names: set[str]) -> Iterator[Mention]:
    """Words with spaces between them are one path only if the project has had it."""
    for mention in path_mentions.named(document, names):
        if " " in mention.path and mention.setting is Setting.CODE and not _was_ever_here(snapshot, mention):
            yield from (word for word in path_mentions.words_of(mention) if word.name in names)
        else:
            yield mention


def _was_ever_here(snapshot: Snapshot, mention: Mention) -> bool:
    places = (*gone_paths.by_name(snapshot)[mention.name], *namesakes_of(snapshot, mention.name))
    return any(path.endswith(mention.path.strip("./")) for path in places)


def _judge(snapshot: Snapshot, document: Document, mention: Mention) -> Stale | None:
    anchored = named_paths.readings(snapshot, document.path, mention)
    if _BUILT.search(mention.path) or any(gone_paths.is_present(snapshot, path) for _, path in anchored):
        return None
    gone = [reading for reading in anchored if gone_paths.is_gone(snapshot, reading.path)]
    if mention.setting is Setting.LINK:
        return Stale(mention, gone[0], gone_paths.fate(snapshot, gone[0].path)) if gone else None
    candidates = gone or list(_gone_elsewhere(snapshot, document, mention))
    candidates = [each for each in candidates if not _is_too_short_for_a_skill(document, mention, each)]
    if not candidates or _is_explained_by_its_tree(snapshot, document, mention):
        return None
    if _is_in_the_folder_above(snapshot, document, mention) or _is_in_a_folder_nearby(snapshot, document, mention):
        return None
    wording = path_wording.of(document, mention.span)
    if wording is Wording.NOT_HERE or _names_no_one_file(document, mention, wording, is_anchored=bool(gone)):
        return None
    # Where the words leave doubt, the very line must be as old as the path.
    written = document[document.line_span(mention.span.start) if wording is Wording.DOUBTFUL else mention.span].strip()
    for reading in candidates[:_MOST_READINGS]:
        is_plain = bool(gone) and wording is Wording.PLAIN and _speaks_for_itself(snapshot, document, mention, reading)
        if is_plain or _was_written_while_there(snapshot, document.path, written, reading.path):
            stale = Stale(mention, reading, gone_paths.fate(snapshot, reading.path))
            if not _still_holds(snapshot, document, stale, is_anchored=bool(gone)):
                return stale
    return None


def _is_explained_by_its_tree(snapshot: Snapshot, document: Document, mention: Mention) -> bool:
    """A comment lists what the folder on its line holds. A first line that heads the root's files is the project."""
    tree = path_mentions.in_trees(document)
    if mention.setting is Setting.TREE:
        name = joined(mention.path)
        drawn = [joined(line.path) for line in tree if line.drawn_under == (name,) and not mention.drawn_under]
        never_inside = [path for path in drawn if not gone_paths.is_gone(snapshot, joined(name, path))]
        return 2 * sum(gone_paths.is_present(snapshot, path) for path in never_inside) > len(drawn)
    start = document.line_span(mention.span.start).start
    for line in tree:
        if start <= line.span.start < mention.span.start:
            inside = mention._replace(drawn_under=(*line.drawn_under, joined(line.path)))
            return named_paths.present(snapshot, document.path, inside) is not None
    return False


def _is_in_the_folder_above(snapshot: Snapshot, document: Document, mention: Mention) -> bool:
    """It counts from the folder of its parent item or heading, and is there, or in a submodule that may hold it."""
    above, ending = path_wording.folders_above(document, mention.span), ending_of(mention)
    if not above or not ending:
        return False
    paths = [joined(*above[start:], ending) for start in range(len(above))]
    if any(namesakes_of(snapshot, path) for path in paths):
        return True
    bases = named_paths.bases(document.path)
    if any(snapshot.find(joined(base, ending.partition("/")[0])) for base in bases):
        return False  # it starts in one of the project's own folders
    return any(repository.files(snapshot).may_hide(joined(base, path)) for base in bases for path in paths)


def _is_in_a_folder_nearby(snapshot: Snapshot, document: Document, mention: Mention) -> bool:
    """Whether a folder that its headings or paragraph name holds such a path now."""
    holders = _folders_holding(snapshot, ending) if (ending := ending_of(mention)) else ()
    return bool(holders) and not _named_nearby(document, mention).isdisjoint(holders)


def _named_nearby(document: Document, mention: Mention) -> set[str]:
    return set(re.findall(r"[\w.@-][\w./@-]*\w", path_wording.surroundings(document, mention.span)))


def _was_written_while_there(snapshot: Snapshot, page: str, text: str, path: str) -> bool:
    """Instructions often move from CLAUDE.md to AGENTS.md, or back."""
    folder, name = posixpath.split(page)
    pages = [page]
    if name in INSTRUCTION_FILES:
        pages += [posixpath.join(folder, other) for other in INSTRUCTION_FILES if other != name]
    return any(gone_paths.count_while_there(snapshot, path, each, text) for each in pages)


def _speaks_for_itself(snapshot: Snapshot, document: Document, mention: Mention, reading: Reading) -> bool:
    """Whether a path that may have been written after it went can hardly mean anything else."""
    is_folder = reading.path not in gone_paths.known(snapshot).files
    is_vague = mention.setting is Setting.PROSE and is_folder and not mention.path.endswith("/")
    if is_vague or _is_bare(mention) or mention.path.startswith("/") or agent_files.is_vendored(reading.path):
        return False
    if _namesakes_in_reach(snapshot, mention, reading) or _is_in_a_program(document, mention):
        return False
    is_one_name = "/" not in joined(mention.path) and mention.setting is not Setting.TREE
    may_be_an_import = mention.path.startswith("../")  # which counts from some source file, not from the page
    needs_a_rare_name = is_one_name or may_be_an_import or may_be_any_project(document, reading)
    return not needs_a_rare_name or path_mentions.is_distinctive(joined(*mention.drawn_under, mention.path))


def _names_no_one_file(document: Document, mention: Mention, wording: Wording, is_anchored: bool) -> bool:
    """A route, a program's input, a sample's name, or an example of how files are named."""
    path = mention.path
    if path.startswith("/") and not path_mentions.is_file_name(path) and not path.endswith("/"):
        return True
    is_quoted = document.text[mention.span.start - 1 : mention.span.start] in ("'", '"')
    is_data = path_mentions.is_file_name(path) and not kinds.is_source_code(path)
    if is_quoted and is_data and _is_in_a_program(document, mention):
        return True
    if document.kind in kinds.ON_DEMAND_KINDS and path.count("/") < 3 and _SAMPLE_NAME.match(mention.name):
        return True
    is_one_example = "/" not in ending_of(mention) and wording is Wording.DOUBTFUL
    return not is_anchored and (is_one_example or path_wording.is_a_convention(document, mention.span))


def _is_too_short_for_a_skill(document: Document, mention: Mention, reading: Reading) -> bool:
    """A lone name there may be any project's, unless it is the skill's own file or a rare name of source code."""
    ending = ending_of(mention)
    if document.kind not in kinds.ON_DEMAND_KINDS or not ending or "/" in ending:
        return False
    skills, is_in_a_skill, inner = reading.path.partition("skills/")
    is_anothers = is_in_a_skill and not layout.is_under(document.path, f"{skills}skills/{inner.partition('/')[0]}")
    is_own = _is_beside(document, reading.path) and not is_anothers and posixpath.basename(reading.base) != "skills"
    return not is_own and not (kinds.is_source_code(ending) and path_mentions.is_distinctive(ending))


def _still_holds(snapshot: Snapshot, document: Document, stale: Stale, is_anchored: bool) -> bool:
    """Whether the words, as they stand, fit something that is here now."""
    mention, reading, fate = stale
    if not fate.move and _needs_no_mending(snapshot, document, stale):
        return True
    is_run_from_its_base = is_anchored or shell_commands.follows_a_cd(document, mention.span)
    if fate.move and is_run_from_its_base and shell_commands.is_an_argument(document, mention.span):
        return False  # a program does not search for it
    ending = ending_of(mention)
    keeps_its_ending = bool(ending and fate.move and fate.move.path.endswith(f"/{ending}"))
    if keeps_its_ending and (_is_bare(mention) or not (is_anchored or mention.setting is Setting.TREE)):
        return True
    namesakes = _namesakes_in_reach(snapshot, mention, reading)
    if namesakes and path_wording.is_of_every_module(document, mention.span):
        return True
    is_one_of_many = reading.path not in gone_paths.known(snapshot).files and len(namesakes) > 1
    return bool(namesakes) and (_is_bare(mention) or is_one_of_many) and (keeps_its_ending or not fate.move)


def _namesakes_in_reach(snapshot: Snapshot, mention: Mention, reading: Reading) -> list[str]:
    """The present paths that end as the mention does: anywhere for a lone name, or else below the reading's base."""
    ending = ending_of(mention)
    scope = f"{reading.base}/" if reading.base and not _is_bare(mention) else ""
    return [path for path in namesakes_of(snapshot, ending) if path.startswith(scope)] if ending else []


def _needs_no_mending(snapshot: Snapshot, document: Document, removed: Stale) -> bool:
    """It is there in another letter case or in the package that a skill is about, or it is where tools look."""
    path = removed.reading.path
    if snapshot.find(path) or (document.kind in kinds.ON_DEMAND_KINDS and _TOOL_SETTINGS.fullmatch(path)):
        return True
    if document.kind in kinds.ON_DEMAND_KINDS and "/" in (ending := ending_of(removed.mention)):
        holders = _folders_holding(snapshot, ending)
        if any(f"{holder}/" in document.text for holder in holders):
            return True
    return removed.mention.setting is not Setting.TREE and bool(_TOOL_FOLDER.fullmatch(path))


def _gone_elsewhere(snapshot: Snapshot, document: Document, mention: Mention) -> Iterator[Reading]:
    """Paths that end as the mention does. Unless that says enough by itself, the page must name the folder."""
    ending = ending_of(mention)
    gone = _gone_namesakes(snapshot, mention.name, ending) if ending else []
    if not gone:
        return
    near = _named_nearby(document, mention)
    says_enough = not _folders_holding(snapshot, ending) and _says_enough(document, mention, ending)
    for path in gone:
        folder = path.removesuffix(f"/{ending}")
        if folder in near or (says_enough and not _NOT_OURS.search(folder)):
            yield Reading(path.removesuffix(f"/{joined(mention.path)}"), path)


@query
def _folders_holding(snapshot: Snapshot, ending: str) -> set[str]:
    return {path.removesuffix(f"/{ending}") for path in namesakes_of(snapshot, ending)}


@query
def _gone_namesakes(snapshot: Snapshot, name: str, ending: str) -> list[str]:
    known = gone_paths.by_name(snapshot)[name]
    return [path for path in known if path.endswith(f"/{ending}") and gone_paths.is_gone(snapshot, path)]


def _says_enough(document: Document, mention: Mention, ending: str) -> bool:
    """`owner/repo` is no folder. A lone name may be any data file, or stand in sample code."""
    is_for_any_project = document.kind in kinds.ON_DEMAND_KINDS
    if "/" in ending:
        is_sample = is_for_any_project and markdown.is_hidden(document, mention.span.start)
        is_path = mention.path.endswith("/") or path_mentions.is_file_name(ending)
        return mention.setting is Setting.TREE or (is_path and not is_sample)
    if mention.setting is not Setting.TREE and markdown.is_hidden(document, mention.span.start):
        return False
    is_authored = kinds.is_source_code(ending) or ending.endswith((".md", ".yml"))
    return is_authored and path_wording.of(document, mention.span) is Wording.PLAIN


def _is_in_a_program(document: Document, mention: Mention) -> bool:
    blocks = markdown.hidden_at(document, mention.span.start)
    return any(_PROGRAM_FENCE.match(document.text, block.start) for block in blocks)


def _is_bare(mention: Mention) -> bool:
    return "/" not in mention.path and mention.setting is not Setting.TREE


def _is_placed_elsewhere(document: Document, found: Stale) -> bool:
    """What the page once puts in another repository is not looked for here, unless it is written from the root."""
    if not found.reading.base or found.mention.setting in (Setting.LINK, Setting.TREE):
        return False
    repeats = (each for each in path_mentions.named(document, {found.mention.name}) if each.path == found.mention.path)
    return any(path_wording.is_said_to_be_elsewhere(document, each.span) for each in repeats)


def may_be_any_project(document: Document, reading: Reading) -> bool:
    """A skill, subagent or command, where it names something outside the agent's own files."""
    return document.kind in kinds.ON_DEMAND_KINDS and not _is_beside(document, reading.path)


def _is_beside(document: Document, path: str) -> bool:
    """Whether a path lies with the agent's own files, as a skill's scripts do."""
    folders = document.path.split("/")
    depth = next((at for at, name in enumerate(folders) if name in layout.AGENT_FOLDERS or name == "skills"), 0)
    return layout.is_under(path, "/".join(folders[: depth + 1]))


def _is_label_of(document: Document, label: Stale, link: Stale) -> bool:
    """A link and its text are one finding, unless each needs its own fix."""
    between = document.text[label.mention.span.end : link.mention.span.start]
    return label.reading.path == link.reading.path and not link.fate.move and between.strip("`*") in ("](", "](mdc:")


def _is_drawn_under(entry: Stale, earlier: list[Stale]) -> bool:
    """The line of a folder that is gone speaks for the lines under it."""
    folders = (each.reading.path for each in earlier if each.mention.setting is Setting.TREE)
    return entry.mention.setting is Setting.TREE and any(layout.is_under(entry.reading.base, f) for f in folders)


@query
def _ignored(snapshot: Snapshot, paths: frozenset[str]) -> set[str]:
    """A file that was committed once and is ignored now gets built, or is each person's own."""
    for folder in ("", *repository.folders_of(paths)):
        snapshot.get(posixpath.join(folder, layout.GIT_IGNORE))  # ask again when one changes
    files = gone_paths.known(snapshot).files
    ignored = snapshot.source.history.ignored([path if path in files else f"{path}/" for path in paths])
    return {path.removesuffix("/") for path in ignored if not _was_tracked_on_purpose(snapshot, path)}


def _was_tracked_on_purpose(snapshot: Snapshot, path: str) -> bool:
    """Source code or a page, added although it was ignored, or from an ignored folder whose like are still tracked."""
    if not kinds.is_source_code(path) and not kinds.is_page(path):
        return False
    history, folder, extension = snapshot.source.history, posixpath.dirname(path), posixpath.splitext(path)[1]
    if folder and history.ignored([f"{folder}/"]):
        beside = (each for each in repository.files(snapshot).paths if posixpath.dirname(each) == folder)
        if any(each.endswith(extension) for each in beside):
            return True
        if kinds.is_page(path) and any(map(_OUTPUT_FOLDER.search, folder.split("/"))):
            return False  # a tool's report, committed by mistake
    first = history.first_to_touch(path)
    for above in named_paths.bases(path) if first else ():
        patterns = gitignore.Patterns(repository.text_at(snapshot, first, joined(above, layout.GIT_IGNORE)))
        if (verdict := patterns.verdict(path.removeprefix(f"{above}/"))) is not None:
            return verdict
    return False
