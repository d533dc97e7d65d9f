"""An immutable view of a workspace, and the cache of everything computed from it.

A snapshot reads lazily, and notes what each `@query` looked at. `advance` gives the next snapshot,
which keeps every result whose inputs are unchanged. So no rule has invalidation code of its own.
The result of a `@stored_query` can pass to a later process in the same way.
"""

import posixpath
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from datetime import date
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec, TypeVar

from zeref_core.base import kinds, layout
from zeref_core.base.errors import Unreadable
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document
from zeref_core.project import query_results
from zeref_core.project.query_results import Results, StoredKey, StoredResults, Survivors
from zeref_core.project.source import Aspect, FileList, Head, Input, Node, Source

P = ParamSpec("P")
T = TypeVar("T")

_TODAY = "today"
_NOT_FOR_STORING = "not for storing"
_DEEPEST = 200  # folders; a link in a page can name any path


_Resolved = tuple[tuple[str, Node] | None, tuple[Hashable, ...]]


class _Listing:
    def __init__(self, nodes: Mapping[str, Node]) -> None:
        self.nodes = nodes
        self.spellings = {name.lower(): name for name in nodes}

    @cached_property
    def holds_source_code(self) -> bool:
        return kinds.has_source_code(self.nodes)


class Snapshot:
    """The files of a source, under `overlays`: unsaved or planned content, None for a file moved away."""

    __slots__ = ("_listings", "_reads", "_resolved", "_results", "_survivors", "_today", "overlays", "source")

    def __init__(self, source: Source, today: date, overlays: Mapping[str, bytes | None] | None = None) -> None:
        self.source = source
        self.overlays = overlays or {}
        self._today = today
        self._listings: dict[str, _Listing] = {}
        self._resolved: dict[str, _Resolved] = {"": (("", Node.FOLDER), ())}
        self._survivors = Survivors(frozenset(), {})
        self._results: Results = {}  # those computed since
        self._reads: set[Hashable] = set()

    @property
    def root(self) -> str:
        return self.source.root

    @property
    def today(self) -> date:
        self._reads.add(_TODAY)
        return self._today

    def elsewhere(self, folder: str) -> "Snapshot":
        """A view of another folder. `folder` may be absolute, start with `~`, or be relative to the root."""
        self.forbid_storing()
        return Snapshot(self.source.elsewhere(folder), self._today)

    def forbid_storing(self) -> None:
        """The running query, and each that uses its result, holds a secret or rests on more than its inputs."""
        self._reads.add(_NOT_FOR_STORING)

    def find(self, path: str) -> tuple[str, Node] | None:
        """How `path` is spelled here, whatever its letter case, and what it is."""
        if path.startswith("/") or path.count("/") > _DEEPEST:
            return None
        found, inputs = self._resolve(path)
        self._reads.update(inputs)
        return found

    def _resolve(self, path: str) -> _Resolved:
        if resolved := self._resolved.get(path):
            return resolved
        folder, _, name = path.rpartition("/")
        found, inputs = self._resolve(folder)
        if found and found[1] is not Node.BLOCKED:  # behind a blocked path, everything is that path
            inputs = (*inputs, _presence(path.lower()))
            listing = self._listing(found[0]) if found[1] is Node.FOLDER else _Listing({})
            nodes = listing.nodes
            spelling = name if name in nodes else listing.spellings.get(name.lower())
            if spelling != name:
                self.source.watch(found[0])
            found = (f"{found[0]}/{spelling}" if found[0] else spelling, nodes[spelling]) if spelling else None
        self._resolved[path] = found, inputs
        return found, inputs

    def exists(self, path: str) -> bool:
        return self.find(path) is not None

    def is_taken(self, path: str) -> bool:
        """For finding a free name. Behind a blocked folder every path `exists`, and writing there is refused later."""
        found = self.find(path)
        return found is not None and found[0].lower() == path.lower()

    def children(self, folder: str) -> dict[str, Node]:
        """The paths directly inside `folder`, in order. A missing folder has none."""
        found = self.find(folder)
        if found is None or found[1] is not Node.FOLDER:
            return {}
        self._reads.add((folder.lower(), Aspect.NAMES))
        self.source.watch(found[0])
        prefix = f"{found[0]}/" if folder else ""
        return {prefix + name: node for name, node in sorted(self._listing(found[0]).nodes.items())}

    def walk(self, folder: str) -> Iterator[str]:
        """Every path below `folder` that is not itself a folder. Hidden folders are left out."""
        for path, node in self.children(folder).items():
            if node is not Node.FOLDER:
                yield path
            elif not path.rpartition("/")[2].startswith("."):
                yield from self.walk(path)

    def paths(self, *kinds: Kind) -> list[str]:
        """The workspace's files of these kinds. This lists the whole workspace; `get` does not."""
        from zeref_core.project import discovery  # it is made of queries

        return [path for kind in kinds for path in discovery.paths(self, kind)]

    def kind_of(self, path: str) -> Kind | None:
        """The kind of a file, given what lies beside it and where it leads. None: it belongs to the project."""
        from zeref_core.project import discovery

        return discovery.kind_of(self, path)

    @property
    def is_workspace(self) -> bool:
        """Whether the root is a Zeref workspace, and not just any project."""
        return _is_workspace(self)

    def file_list(self) -> FileList:
        """The files as they are saved. Rules ask `repository.files`."""
        self._reads.add(("", Aspect.FILE_LIST))
        return self.source.file_list()

    def head(self) -> Head | None:
        """None without git."""
        self._reads.add(("", Aspect.HEAD))
        return self.source.head()

    def holds_source_code(self, folder: str) -> bool:
        """A result that asks this survives the coming and going of every other file there."""
        found = self.find(folder)
        self._reads.add((folder.lower(), Aspect.SOURCE_CODE))
        if found is None or found[1] is not Node.FOLDER:
            return False
        self.source.watch(found[0])
        return self._listing(found[0]).holds_source_code

    def data(self, path: str) -> bytes | None:
        """The bytes at `path`, or None if nothing is there. Raises Unreadable."""
        actual = self._open(path)
        if actual is None:
            return None
        return self.overlays[actual] if actual in self.overlays else self.source.read(actual)

    def data_or_nothing(self, path: str) -> bytes:
        try:
            return self.data(path) or b""
        except Unreadable:
            return b""

    def read(self, path: str) -> Document | None:
        """The document at `path`, or None if nothing is there. Raises Unreadable."""
        result = _document(self, path)
        if isinstance(result, Unreadable):
            raise result.with_traceback(None)
        return result

    def get(self, path: str) -> Document | None:
        """Like `read`, for rules: a file that cannot be read has its own finding, and is None here."""
        result = _document(self, path)
        return None if isinstance(result, Unreadable) else result

    def count_parts(self, path: str) -> int:
        """How many parts a file is checked in: one, unless it is streamed. Raises Unreadable."""
        if not layout.is_streamed(path):
            return 1
        actual = self._open(path)
        if actual is None:
            return 0
        return 1 if actual in self.overlays else self.source.count_parts(actual)

    def read_part(self, path: str, index: int) -> Document | None:
        """One part of a file. A query that reads it survives an append to the file."""
        if not layout.is_streamed(path) or path in self.overlays:
            return self.read(path)
        self._reads.add((path.lower(), index))
        return self.source.read_part(path, index)

    def lines_backward(self, path: str, holding: bytes = b"") -> Iterator[bytes]:
        """The lines of a file that are `holding` these bytes, from last to first, reading no more than is asked for."""
        actual = self._open(path)
        if actual and actual in self.overlays:
            yield from (line for line in reversed((self.overlays[actual] or b"").split(b"\n")) if holding in line)
        elif actual:
            yield from self.source.lines_backward(actual, holding)

    def _open(self, path: str) -> str | None:
        found = self.find(path)
        if found is None:
            return None
        self._reads.add((found[0].lower(), Aspect.CONTENT))
        return found[0]

    def _listing(self, folder: str) -> _Listing:
        if folder not in self._listings:
            nodes = dict(self.source.entries(folder))
            prefix = f"{folder}/" if folder else ""
            for path, data in self.overlays.items():
                if path.startswith(prefix):
                    name, below, _ = path.removeprefix(prefix).partition("/")
                    if data is not None:
                        nodes.setdefault(name, Node.FOLDER if below else Node.FILE)
                    elif not below:
                        nodes.pop(name, None)
            self._listings[folder] = _Listing(nodes)
        return self._listings[folder]

    def _compute(self, key: Hashable, function: Callable[..., T], arguments: tuple[Hashable, ...]) -> T:
        entry = self._survivors.results.get(key) or self._results.get(key)
        if entry is None:
            # The query gets a twin that shares our caches, so its reads are noted apart, on any thread.
            twin = Snapshot.__new__(Snapshot)
            twin.source, twin.overlays, twin._today = self.source, self.overlays, self._today
            twin._listings, twin._resolved = self._listings, self._resolved
            twin._survivors, twin._results, twin._reads = self._survivors, self._results, set()
            entry = self._results.setdefault(key, (function(twin, *arguments), twin._reads))
        self._reads.add(key)
        result: T = entry[0]
        return result

    def advance(
        self,
        changed: Iterable[Input] = (),
        overlays: Mapping[str, bytes | None] | None = None,
        today: date | None = None,
    ) -> "Snapshot":
        """The snapshot after these changes; this very one if there are none."""
        after = Snapshot(self.source, today or self._today, self.overlays if overlays is None else overlays)
        inputs = {*changed, *self._inputs_changed_by(after.overlays)}
        come_or_gone = [path for path, aspect in inputs if aspect == Aspect.PRESENCE]
        inputs.update(
            (posixpath.dirname(path), Aspect.SOURCE_CODE) for path in come_or_gone if kinds.is_source_code(path)
        )
        if come_or_gone and (self.overlays or after.overlays):  # a file that was never saved is listed too
            inputs.add(("", Aspect.FILE_LIST))
        new_day = [] if after._today == self._today else [_TODAY]
        stale = frozenset[Hashable]([*inputs, *map(_presence, come_or_gone), *new_day])
        if not stale:
            return self
        folders = {path for path, aspect in inputs if aspect == Aspect.NAMES}
        if folders or come_or_gone:
            after._listings = {f: listing for f, listing in self._listings.copy().items() if f.lower() not in folders}
        else:
            after._listings, after._resolved = self._listings, self._resolved
        after._survivors = self._survivors.after(stale, self._results)
        return after

    @classmethod
    def with_stored(cls, source: Source, stored: StoredResults) -> "Snapshot":
        """The snapshot that gave these results, to `advance` from."""
        snapshot = cls(source, stored.day)
        snapshot._survivors = Survivors(frozenset(), stored.results)
        return snapshot

    def to_store(self) -> StoredResults:
        results = self._survivors.after(frozenset([_NOT_FOR_STORING]), self._results).results
        return StoredResults(self._today, query_results.to_store(results))

    def count_stored(self) -> int:
        return sum(isinstance(key, StoredKey) for key in (*self._survivors.results, *self._results))

    def _inputs_changed_by(self, overlays: Mapping[str, bytes | None]) -> Iterator[Input]:
        for path in self.overlays.keys() | overlays.keys():
            before, after = self.overlays.get(path, False), overlays.get(path, False)
            if before == after:
                continue
            yield from ((path.lower(), Aspect.CONTENT), (path.lower(), 0))
            comes_or_goes = before is None or after is None or False in (before, after)
            while path and comes_or_goes:
                folder, _, name = path.rpartition("/")
                if before is not None and after is not None and name in self.source.entries(folder):
                    break
                yield from ((path.lower(), Aspect.PRESENCE), (folder.lower(), Aspect.NAMES))
                path, before, after = folder, False, False


def query(function: Callable[Concatenate[Snapshot, P], T]) -> Callable[Concatenate[Snapshot, P], T]:
    """Cache a pure function of a snapshot and hashable, positional arguments, until what it read changes.

    The result is shared: never change it, and never keep the snapshot inside it.
    """

    @wraps(function)
    def cached(snapshot: Snapshot, /, *arguments: P.args, **_: P.kwargs) -> T:
        return snapshot._compute((function, arguments), function, arguments)

    return cached


def stored_query(function: Callable[Concatenate[Snapshot, P], T]) -> Callable[Concatenate[Snapshot, P], T]:
    """A `query` whose result a later process may use. Its arguments and its result must pickle.

    Loading the cache imports the module of each class in them, so plain data is best.
    """
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def cached(snapshot: Snapshot, /, *arguments: P.args, **_: P.kwargs) -> T:
        return snapshot._compute(StoredKey(name, arguments), function, arguments)

    return cached


def _presence(path: str) -> Hashable:
    """Any word of a page may be looked up as a path, a secret too, and what a query read is stored."""
    return zlib.crc32(path.encode(errors="replace")), Aspect.PRESENCE


@query
def _document(snapshot: Snapshot, path: str) -> Document | Unreadable | None:
    found = snapshot.find(path)
    if found and found[0] != path and found[1] is Node.FILE:
        return _document(snapshot, found[0])
    try:
        data = snapshot.data(path)
        if data is None:
            return None
        document = Document.decode(path, data)
    except Unreadable as error:
        return error
    document.kind = snapshot.kind_of(path) or Kind.OTHER
    return document


@query
def _is_workspace(snapshot: Snapshot) -> bool:
    def exists(path: str) -> bool:
        """A config/ that links out of any project would otherwise hold every marker."""
        found = snapshot.find(path)
        return found is not None and (found[1] is not Node.BLOCKED or snapshot.source.permissions(path) is not None)

    return layout.marks_a_workspace(exists, snapshot.data_or_nothing)
