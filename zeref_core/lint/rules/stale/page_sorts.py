"""What a page is for, and whether it speaks of this project. It tells how far the page's paths can be trusted."""

import posixpath
from collections.abc import Iterator
from enum import Enum, auto

from zeref_core.base import kinds, layout
from zeref_core.base.kinds import Kind
from zeref_core.base.regex import Regex
from zeref_core.base.text import Document
from zeref_core.formats import path_mentions
from zeref_core.project import gone_paths, named_paths
from zeref_core.project.snapshot import Snapshot, query

_BETWEEN_WORDS = Regex(r"(?<=[a-z\d])(?=[A-Z])|_")
_OVERVIEW = Regex(
    r"\b(?:structure|architecture|overview|tech|stack|commands|conventions?|standards|patterns|guide(?:lines)?"
    r"|reference|checklist|strategy|readme|index|map|key)\b"
)
_PIECE_OF_WORK = Regex(
    r"\b(?:plans?|tasks/|(?:sprint|phase)\d*|refactor\w*|report|summary|audit|analysis|review|investigation|reflection"
    r"|completed?|done|fix|proposals?|verification|history|old|obsolete|(?:t|task|issue|pr)[ -]?\d+)\b"
)
_SAVED_PLAN = Regex(r"/prompts/plan-[^/]*[A-Z]")  # as VS Code names it
# How many paths that never were here it takes to outweigh one that was.
_WEIGHT_OF_A_COMMON_PATH = 2
_WEIGHT_OF_A_RARE_PATH = 10
_FEWEST_TO_TELL = 4


class Sort(Enum):
    INSTRUCTIONS = auto()  # CLAUDE.md and its like, and a workspace's own pages
    RULE = auto()
    TASK = auto()  # a skill, subagent or command, which may be about any project
    OVERVIEW = auto()  # a note that describes the project
    NOTE = auto()
    WORK = auto()  # a note on one piece of work, which is soon over


def of(document: Document) -> Sort:
    if is_a_note(document):
        folder, name = ("", *_BETWEEN_WORDS.sub(" ", document.path).lower().split("/"))[-2:]
        if _PIECE_OF_WORK.search(f"{folder}/{name}"):
            return Sort.WORK
        return Sort.OVERVIEW if _OVERVIEW.search(name) else Sort.NOTE
    if document.kind in kinds.ON_DEMAND_KINDS:
        return Sort.WORK if _SAVED_PLAN.search(document.path) else Sort.TASK
    is_a_rule = document.kind in kinds.STANDING_KINDS and document.kind not in kinds.IMPORTING_KINDS
    return Sort.RULE if is_a_rule else Sort.INSTRUCTIONS


def is_a_note(document: Document) -> bool:
    """What an agent wrote down for itself. Some agents load a memory bank from among their rules."""
    return document.kind in (Kind.MEMORY_PAGE, Kind.MEMORY_INDEX) or "/memory-bank/" in document.path


@query
def is_mostly_strange(snapshot: Snapshot, page: str) -> bool:
    """Whether more of its paths never were in this project than are in it now."""
    paths = _paths_in(snapshot, page)
    here = sum(bool(named_paths.namesakes_of(snapshot, path)) for path in paths)
    return sum(not _places_ever(snapshot, path) for path in paths) > here


@query
def is_about_other_projects(snapshot: Snapshot, page_or_skill: str) -> bool:
    """Whether its paths, apart from a few common ones, were never in this project. Its own files do not count."""
    never_here = here = 0
    for path in _paths_in(snapshot, page_or_skill):
        places = _places_ever(snapshot, path)
        if not places:
            never_here += 1
        elif not any(layout.is_under(place, page_or_skill) for place in places):
            here += _WEIGHT_OF_A_RARE_PATH if path_mentions.is_distinctive(path) else _WEIGHT_OF_A_COMMON_PATH
    return never_here > here and never_here >= _FEWEST_TO_TELL


def _places_ever(snapshot: Snapshot, path: str) -> list[str]:
    gone = gone_paths.by_name(snapshot)[posixpath.basename(path)]
    return [*named_paths.namesakes_of(snapshot, path), *(old for old in gone if f"/{old}".endswith(f"/{path}"))]


def _paths_in(snapshot: Snapshot, page_or_skill: str) -> set[str]:
    pages = filter(kinds.is_page, (page_or_skill, *snapshot.walk(page_or_skill)))
    return {path for document in map(snapshot.get, pages) if document for path in _paths_on(document)}


def _paths_on(document: Document) -> Iterator[str]:
    """Those that surely are paths, and that count from some folder of a project."""
    for written in path_mentions.written(document):
        is_a_path = written.endswith("/") or path_mentions.is_file_name(written)
        if is_a_path and not written.startswith(("/", "../")) and "/" in (path := named_paths.joined(written)):
            yield path
