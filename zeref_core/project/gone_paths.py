"""What became of a file or folder that git knew: removed, or moved along a chain of renames."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from zeref_core.base import kinds, layout
from zeref_core.base.errors import Unreadable
from zeref_core.project import repository
from zeref_core.project.history import STRETCH_MARK, Commit, Rename
from zeref_core.project.snapshot import Snapshot, query
from zeref_core.project.source import Node

UNCOMMITTED = ""  # in the place of a commit's name
_ALIKE = 50  # percent, as for git
_SURELY_ALIKE = 65  # under a new name; two files of boilerplate are half alike
_MOST_COMPARED = 200
_MOST_NAMESAKES = 5
_LONGEST_CHAIN = 50


class Known(NamedTuple):
    """Every path that is in the last commit, or that an earlier one deleted."""

    files: dict[str, str]  # the commit or stretch that took each away, should it be missing
    folders: dict[str, str]
    reused: dict[str, str]  # the commit or stretch that took an earlier file from a path that is in use again
    order: dict[str, int]  # of those that deleted anything, the oldest first


class Move(NamedTuple):
    path: str
    is_sure: bool


class Fate(NamedTuple):
    commit: Commit  # that took the path away
    move: Move | None  # to where it is now
    last_commit: Commit  # of the chain


@query
def _committed(snapshot: Snapshot) -> Sequence[str]:
    return snapshot.source.history.committed_files() if repository.head(snapshot) else ()


@query
def known(snapshot: Snapshot) -> Known:
    committed = _committed(snapshot)  # first, since git may still be reading the deletions
    files = dict(snapshot.source.history.deletions()) if repository.head(snapshot) else {}
    order = {taker: number for number, taker in enumerate(files.values())}
    reused = {path: files.pop(path) for path in committed if path in files}
    for path in committed:
        files[path] = UNCOMMITTED
    folders: dict[str, str] = {}
    for path, commit in reversed(files.items()):  # a folder goes with its last file
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders[path] = commit
    return Known(files, folders, reused, order)


class ByName:
    """The known paths that the project no longer lists, by their last part. What went last comes first."""

    def __init__(self, known: dict[str, list[str]], listed: repository.Files) -> None:
        self._known, self._listed = known, listed

    def __getitem__(self, name: str) -> list[str]:
        return [path for path in self._known.get(name, ()) if not self._listed.exists(path)]

    def __contains__(self, name: str) -> bool:
        return not all(map(self._listed.exists, self._known.get(name, ())))


def by_name(snapshot: Snapshot) -> ByName:
    return ByName(_known_by_name(snapshot), repository.files(snapshot))


@query
def _known_by_name(snapshot: Snapshot) -> dict[str, list[str]]:
    """It holds until the next commit, while files come and go."""
    files, folders, *_ = known(snapshot)
    found: dict[str, list[str]] = {}
    for path in (*reversed(files), *(folder for folder in folders if folder not in files)):
        found.setdefault(path.rpartition("/")[2], []).append(path)
    return found


def is_present(snapshot: Snapshot, path: str) -> bool:
    """In this very letter case, since a rename may change nothing else."""
    found = snapshot.find(path)
    return found is not None and (found[0] == path or found[1] is Node.BLOCKED)


def is_gone(snapshot: Snapshot, path: str) -> bool:
    paths = known(snapshot)
    if (path not in paths.files and path not in paths.folders) or is_present(snapshot, path):
        return False
    files = repository.files(snapshot)  # which knows what a sparse checkout or a submodule leaves out
    return not files.exists(path) and not files.may_hide(path)


@query
def fate(snapshot: Snapshot, path: str) -> Fate:
    """Of a path that `is_gone`."""
    paths = known(snapshot)
    is_file = path in paths.files
    takers = paths.files if is_file else paths.folders
    taker = takers[path]
    first, move = _step(snapshot, path, taker, is_file)
    last, seen = first, {path}
    while move:
        if _is_left_again(snapshot, move.path, taker):
            if move.path in seen or len(seen) > _LONGEST_CHAIN:
                return Fate(first, None, last)
            taker = takers.get(move.path, taker)
            last, further = _step(snapshot, move.path, taker, is_file)
        elif move.path not in seen and (later := _taker_before_reuse(snapshot, last, taker, move.path)):
            commit, further = _step(snapshot, move.path, later, is_file)
            if further is None or not is_file:  # it may have been restored, or have had other files all along
                return Fate(first, Move(move.path, is_sure=False), last)
            last, taker = commit, later
        else:
            return Fate(first, Move(move.path, move.is_sure and not _is_all_empty(snapshot, last, move.path)), last)
        seen.add(move.path)
        move = further and Move(further.path, move.is_sure and further.is_sure)
    return Fate(first, None, last)


def _arrivals(commit: Commit, path: str) -> list[str]:
    return [rename.path for rename in commit.renames.values() if layout.is_under(rename.path, path)]


def _taker_before_reuse(snapshot: Snapshot, commit: Commit, taker: str, path: str) -> str | None:
    """What took away all that a commit had moved to a path, although something is there now."""
    files, _, reused, order = known(snapshot)
    takers = [reused.get(new) or files.get(new, UNCOMMITTED) for new in _arrivals(commit, path)]
    if taker not in order or not all(order.get(each, -1) > order[taker] for each in takers):
        return None
    return max(takers, key=order.__getitem__, default=None)


def _is_all_empty(snapshot: Snapshot, commit: Commit, path: str) -> bool:
    """To git, any empty file is a rename of any other."""
    arrivals = _arrivals(commit, path)
    with suppress(Unreadable):
        return bool(arrivals) and all(snapshot.data(new) == b"" for new in arrivals)
    return False


@query
def surviving_copy(snapshot: Snapshot, path: str) -> Move | None:
    """The one path that ends in a removed one, or a namesake with its text.

    Git sees no move where one commit copies and another deletes.
    """
    files = repository.files(snapshot)
    if "/" in path and len(deeper := files.ending_in(path)) == 1:
        return Move(deeper[0], is_sure=False)
    namesakes = list(filter(files.is_file, files.ending_in(posixpath.basename(path))))
    if path not in known(snapshot).files or len(namesakes) > _MOST_NAMESAKES:
        return None
    copy = _most_alike(snapshot, _last_to_have(snapshot, path), path, namesakes)
    is_empty = copy and not snapshot.data(copy.path)  # such as `__init__.py`, which is like any other
    return Move(copy.path, is_sure=False) if copy and not is_empty else None


def _is_left_again(snapshot: Snapshot, path: str, taker: str) -> bool:
    """A path that came and went within a stretch is not among the known ones."""
    if STRETCH_MARK in taker and not is_present(snapshot, path):
        return not repository.files(snapshot).exists(path)
    return is_gone(snapshot, path)


@query
def count_while_there(snapshot: Snapshot, path: str, page: str, text: str) -> int:
    """How often a page held a text just before a path that `is_gone` went."""
    return repository.text_at(snapshot, _last_to_have(snapshot, path), page).count(text)


def _last_to_have(snapshot: Snapshot, path: str) -> str:
    paths = known(snapshot)
    taker = paths.files[path] if path in paths.files else paths.folders[path]
    start, is_stretch, _ = taker.partition(STRETCH_MARK)
    if is_stretch:
        return start
    return "HEAD" if taker == UNCOMMITTED else f"{taker}^"


def _step(snapshot: Snapshot, path: str, taker: str, is_file: bool) -> tuple[Commit, Move | None]:
    history = snapshot.source.history
    name = history.last_to_touch(taker, path) if STRETCH_MARK in taker else taker
    commit = history.commit(name) if name else _uncommitted(snapshot, path)
    if is_file:
        return commit, _file_move(commit, path)
    move = _folder_move(commit, path)
    return commit, move and (_earlier_move(snapshot, commit, path, move) or move)


def _earlier_move(snapshot: Snapshot, commit: Commit, folder: str, last: Move) -> Move | None:
    """Where most of a folder had gone already, if its last file only joined the files of another."""
    left = len(commit.deleted_in(folder))
    files = repository.files(snapshot)
    if left > 1 or sum(path.startswith(f"{last.path}/") for path in files.paths) <= left:
        return None
    names = [posixpath.basename(path) for path in known(snapshot).files if path.startswith(f"{folder}/")]
    places = [files.ending_in(name) for name in names]
    votes = Counter(posixpath.dirname(found[0]) for found in places if len(found) == 1)
    for target, count in votes.most_common(1):
        if target not in ("", last.path) and count > 1 and 2 * count > votes.total():
            return Move(target, is_sure=False)
    return None


def _file_move(commit: Commit, path: str) -> Move | None:
    name = posixpath.basename(path)
    stem, extension = posixpath.splitext(path)
    rename = commit.renames.get(path)
    if rename and (rename.similarity >= _SURELY_ALIKE or posixpath.basename(rename.path) == name):
        return Move(rename.path, is_sure=True)
    for heir in (f"{stem}/{name}", f"{stem}/index{extension}", f"{stem}/__init__{extension}", f"{stem}/mod{extension}"):
        if heir in commit.added:  # it was split into a folder of its name
            return Move(heir, is_sure=False)
    if rename:
        return Move(rename.path, is_sure=False)
    # A file that was rewritten as it moved keeps its name, or all of it but the extension.
    successors = [new for new in commit.added if posixpath.splitext(new)[0] == stem]
    if not successors and sum(posixpath.basename(old) == name for old in commit.deleted) == 1:
        successors = [new for new in commit.added if posixpath.basename(new) == name]
    return Move(successors[0], is_sure=False) if len(successors) == 1 else None


def _folder_move(commit: Commit, folder: str) -> Move | None:
    """To where most of its files went. It is a guess if only its source code did, or if many were rewritten."""
    inside = commit.deleted_in(folder)
    if move := _where_most_went(commit, folder, inside):
        return move
    code = list(filter(kinds.is_source_code, inside))
    guess = _where_most_went(commit, folder, code) if len(code) > 1 else None
    return Move(guess.path, is_sure=False) if guess else _where_most_names_went(commit, folder, inside)


def _where_most_names_went(commit: Commit, folder: str, inside: list[str]) -> Move | None:
    """Git follows no file that was rewritten as it moved, but some other file shows the way."""
    added = {*commit.added, *(rename.path for rename in commit.renames.values())}
    followed = Counter(posixpath.dirname(commit.renames[path].path) for path in inside if path in commit.renames)
    for target, _ in followed.most_common(1):
        if target and 2 * sum(target + path.removeprefix(folder) in added for path in inside) > len(inside):
            return Move(target, is_sure=False)
    return None


def _where_most_went(commit: Commit, folder: str, inside: list[str]) -> Move | None:
    """Each file must keep its place inside the folder."""
    votes = Counter[str]()
    for path in inside:
        if rename := commit.renames.get(path):
            below = posixpath.dirname(path).removeprefix(folder)
            if (parent := posixpath.dirname(rename.path)).endswith(below):
                votes[parent.removesuffix(below)] += 1
    for target, count in votes.most_common(1):
        if target and 2 * count > len(inside):
            return Move(target, is_sure=4 * count >= 3 * votes.total())
    return None


def _uncommitted(snapshot: Snapshot, path: str) -> Commit:
    """The working tree's changes to a file or folder. Git could tell only by running the repository's filters."""
    deleted = [old for old in _committed(snapshot) if old == path or old.startswith(f"{path}/")]
    added = _new_files(snapshot)
    if deleted == [path]:
        rename = _most_alike(snapshot, "HEAD", path, added)
        return Commit(UNCOMMITTED, "", added, deleted, {path: rename} if rename else {})
    return Commit(UNCOMMITTED, "", added, deleted, _moved_together(snapshot, path, deleted, added))


@query
def _new_files(snapshot: Snapshot) -> list[str]:
    committed = set(_committed(snapshot))
    return sorted(path for path in repository.files(snapshot).paths if path not in committed)


def _moved_together(snapshot: Snapshot, folder: str, deleted: list[str], added: list[str]) -> dict[str, Rename]:
    """The files of a folder, in the new folder that has most of their names. One file's content confirms it."""
    inner_paths = {path.removeprefix(folder) for path in deleted}
    votes = Counter[str]()
    for path in added:
        votes.update(path[:at] for at, letter in enumerate(path) if letter == "/" and path[at:] in inner_paths)
    new = set(added)
    for target, _ in votes.most_common(3):
        pairs = {folder + inner: target + inner for inner in sorted(inner_paths) if target + inner in new}
        if any(_most_alike(snapshot, "HEAD", old, [pairs[old]]) for old in list(pairs)[:5]):
            return {old: Rename(path, 100) for old, path in pairs.items()}
    return {}


def _most_alike(snapshot: Snapshot, revision: str, path: str, candidates: Iterable[str]) -> Rename | None:
    def unlikeness(new: str) -> tuple[bool, bool, bool]:
        one, other = PurePosixPath(path), PurePosixPath(new)
        return one.name != other.name, one.parent != other.parent, one.suffix != other.suffix

    best = None
    for new in sorted(candidates, key=unlikeness)[:_MOST_COMPARED]:
        with suppress(Unreadable):
            old_text = repository.text_at(snapshot, revision, path)
            new_text = (snapshot.data(new) or b"").decode(errors="surrogateescape")
            is_namesake = not unlikeness(new)[0]
            similarity = _similarity(old_text, new_text) if old_text or new_text else 100 * is_namesake
            if similarity >= (best.similarity + 1 if best else _ALIKE):
                best = Rename(new, similarity)
        if best and best.similarity == 100:
            break
    return best


def _similarity(old: str, new: str) -> int:
    """The share of the longer text that lies in lines which both have."""
    before, after = Counter(old.splitlines()), Counter(new.splitlines())

    def size(lines: Counter[str]) -> int:
        return sum((len(line) + 1) * count for line, count in lines.items())

    return 100 * size(before & after) // max(size(before), size(after))
