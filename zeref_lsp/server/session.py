"""What the features share: the open workspaces, the editor's buffers, and how the client spells things."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types
from pygls import uris
from pygls.lsp.server import LanguageServer

from zeref_core.base import crashes, kinds, layout
from zeref_core.base.findings import Edit, Finding
from zeref_core.base.text import BOM, Document, Location, is_unedited
from zeref_core.lint import checker
from zeref_core.operations.base import FollowUp, Question
from zeref_core.project import discovery
from zeref_core.project.snapshot import Snapshot
from zeref_core.workspace import Workspace, find_lone_root, find_project, find_root, is_saved, is_workspace
from zeref_lsp.server import messages
from zeref_lsp.server.positions import Positions


class Buffer(NamedTuple):
    uri: str  # as the client spells it
    text: str
    version: int
    was_saved: bool = True  # when it last changed; an editor may keep a saved buffer after its file has moved on


class View(NamedTuple):
    """A workspace file as the editor shows it."""

    workspace: Workspace
    snapshot: Snapshot
    document: Document


class Form(NamedTuple):
    """An operation that waits for answers."""

    workspace: Workspace
    operation: str
    arguments: Mapping[str, Any]
    questions: tuple[Question, ...]
    follow_ups: tuple[FollowUp, ...] = ()  # on the page of a result, which has no questions


def file_of(uri: str) -> Path | None:
    """One path for every spelling of a URI, such as `c%3A` and `C:`."""
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return Path(os.path.normpath(path)) if path else None


class Session:
    def __init__(self, server: LanguageServer, options: dict[str, Any]) -> None:
        self.server = server
        self.options = options  # the client's initializationOptions
        self.positions = Positions(server.workspace.position_encoding or "utf-16")
        self.buffers: dict[Path, Buffer] = {}
        self.workspaces: dict[Path, Workspace] = {}  # by real root; replaced whole, never changed in place
        self.wake = threading.Event()  # set to have the workspaces checked now
        self.forms: dict[Path, Form] = {}
        self.planned_rename: tuple[Path, Path] | None = None  # of a skill's folder, which the editor is to move
        self.announced: WeakKeyDictionary[Workspace, object] = WeakKeyDictionary()  # the last status sent
        # The inference model's findings, with the decision log that they were found in.
        self.inferred: dict[Workspace, tuple[Document | None, Sequence[Finding]]] = {}
        self.inferring = threading.Lock()
        self.embedding = threading.Lock()
        self._placed: Mapping[tuple[Workspace, str], Buffer] = {}  # replaced whole, too
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(lambda _, context: self.report_crash(context.get("exception", Exception())))
        self._last_crash = ""
        self._tasks: set[asyncio.Task[None]] = set()
        self._changing = threading.RLock()
        self.discover()

    @property
    def folders(self) -> list[Path]:
        named = [folder.uri for folder in list(self.server.workspace.folders.values())]
        return [folder for uri in named if (folder := file_of(uri))]

    @property
    def zeref_workspaces(self) -> list[Workspace]:
        """The open projects in which `init` has run."""
        return [each for each in self.workspaces.values() if is_workspace(each.root)]

    def supports(self, capability: str) -> Any:
        return messages.supports(self.server, capability)

    def later(self, function: Callable[..., object], *arguments: Any) -> None:
        """Call a function on the server's own thread, the only one that may talk to the client."""
        with suppress(RuntimeError):  # the client has gone, and the loop with it
            self._loop.call_soon_threadsafe(function, *arguments)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def discover(self) -> None:
        """Find the projects of the open folders and buffers. One may appear or vanish at any time."""
        with self._changing:
            found = [find_project(folder) or folder for folder in self.folders if folder.is_dir()]
            known = {
                root.resolve(): Workspace(root) for root in reversed(found) if root.resolve() not in self.workspaces
            }
            known |= self.workspaces
            found += [inner for root in found for inner in self._workspaces_below(known[root.resolve()])]
            found += filter(None, (_root_of(file, found) for file in self.buffers))
            roots = {root.resolve(): root for root in reversed(found)}
            self.workspaces = {real: known.get(real) or Workspace(root) for real, root in roots.items()}
            # `init`, or a new `@` import, also changes which buffers are checked.
            places = set(filter(None, map(self.place, self.buffers)))
            if places != self._placed.keys():
                for workspace, path in self._placed.keys() - places:
                    workspace.set_buffer(path, None)
                self._placed = {}
                for file in self.buffers:
                    self._show(file)

    def _workspaces_below(self, project: Workspace) -> list[Path]:
        """A project that is no workspace itself may keep one in a subfolder, such as `app/`."""
        if is_workspace(project.root):
            return []
        marked = (project.root / folder for folder in discovery.marked_folders(project.snapshot()))
        return [root for root in marked if any(map(root.is_relative_to, self.folders)) and is_workspace(root)]

    def set_buffer(self, file: Path, buffer: Buffer | None) -> None:
        with self._changing:
            opened_or_closed = (file in self.buffers) != (buffer is not None)
            if buffer:
                self.buffers[file] = buffer
            else:
                self.buffers.pop(file, None)
            placed = self._show(file)
            if buffer:  # its workspace has just compared it with the disk
                was_saved = placed[1] not in placed[0].snapshot().overlays if placed else is_saved(file, buffer.text)
                self.buffers[file] = buffer._replace(was_saved=was_saved)
            if opened_or_closed:
                self.discover()
        self.wake.set()

    def edited_elsewhere(self, workspace: Workspace) -> list[Path]:
        """The files with unsaved edits whose text `workspace` is not shown."""
        with self._changing:
            edited = {file: buffer.text for file, buffer in self.buffers.items() if not buffer.was_saved}
        places = {file: self.place(file) for file in edited}
        others = [file for file, place in places.items() if not place or place[0] is not workspace]
        return [file for file in others if not is_saved(file, edited[file])]

    def name_of(self, workspace: Workspace) -> str:
        """What a message calls the project: its folder's name, or its path where two share that."""
        roots = {root.resolve() for root in (*self.folders, *self.workspaces)} - {workspace.root.resolve()}
        is_shared = any(root.name == workspace.root.name for root in roots)
        return str(workspace.root) if is_shared else workspace.root.name

    def placed_buffers(self) -> Mapping[tuple[Workspace, str], Buffer]:
        """The buffers whose text has reached a workspace, by that workspace and their path in it."""
        with self._changing:
            return self._placed

    def place(self, file: Path) -> tuple[Workspace, str] | None:
        """The workspace that checks `file`, and the file's path in it."""
        for root, workspace in sorted(self.workspaces.items(), reverse=True):  # the innermost first
            base = next((base for base in (workspace.root, root) if file.is_relative_to(base)), None)
            path = file.relative_to(base).as_posix() if base else _real_path(file, root)
            if path and (reported := discovery.reported_as(workspace.snapshot(), path)):
                return workspace, reported
        return None

    def view(self, uri: str) -> View | None:
        file = file_of(uri)
        placed = self.place(file) if file else None
        if not file or not placed:
            return None
        workspace, path = placed
        snapshot, buffer = workspace.snapshot(), self.buffers.get(file)
        document = snapshot.get(path) or Document(path, "")
        # A saved buffer follows the disk, but some editors do not reload it. Positions mean what it shows.
        may_differ = buffer and path not in snapshot.overlays and buffer.text != document.raw
        shown = buffer.text.encode(errors="replace") if buffer and may_differ else None
        if shown is not None and not is_unedited(shown, document.raw.encode()):
            snapshot = snapshot.advance(overlays={**snapshot.overlays, path: shown})
            document = snapshot.get(path) or document
        return View(workspace, snapshot, document)

    def workspace_of(self, uri: str) -> Workspace | None:
        """The workspace around any file, whether or not we check that file."""
        file = file_of(uri)
        root = find_root(file.parent) if file else None
        return self.workspaces.get(root.resolve()) if root else None

    def selected_text(self, uri: str, range_: types.Range) -> str:
        buffer = self.buffers.get(file_of(uri) or Path())
        return self.positions.selected(buffer.text, range_) if buffer and range_.start != range_.end else ""

    def findings(self, workspace: Workspace, snapshot: Snapshot) -> Mapping[str, tuple[Finding, ...]]:
        """Without those in an open project inside this one, which reports them itself."""
        found = checker.merged(snapshot, self._inferred_in(workspace, snapshot))
        root = Path(snapshot.root)
        inner = [other.relative_to(root).as_posix() for other in self.workspaces if root in other.parents]
        if not inner:
            return found
        return {path: theirs for path, theirs in found.items() if not self._is_reported_within(workspace, path, inner)}

    def _is_reported_within(self, workspace: Workspace, path: str, inner: Sequence[str]) -> bool:
        place = self.place(workspace.root / path) if layout.is_under(path, *inner) else None
        return place is not None and place[0] is not workspace

    def findings_in(self, view: View, path: str) -> Sequence[Finding]:
        """One file's findings, without waiting for a check of all the others."""
        if self._inferred_in(view.workspace, view.snapshot):
            return self.findings(view.workspace, view.snapshot).get(path, ())
        return checker.select(view.snapshot, [path], extra=checker.of_model(view.snapshot))

    def _inferred_in(self, workspace: Workspace, snapshot: Snapshot) -> Sequence[Finding]:
        log, inferred = self.inferred.get(workspace, (None, ()))
        return inferred if inferred and log is snapshot.get(layout.DECISIONS) else ()

    def text_edits(self, workspace: Workspace, edits: Iterable[Edit]) -> dict[str, list[types.TextEdit]]:
        by_uri: dict[str, list[types.TextEdit]] = {}
        for location, text in edits:
            if "\n" in text:  # not every editor adapts line endings
                buffer = self._placed.get((workspace, location.path))
                document = Document("", buffer.text) if buffer else workspace.snapshot().get(location.path)
                text = text.replace("\n", document.newline if document else "\n")
            where = self.location(workspace, location)
            by_uri.setdefault(where.uri, []).append(types.TextEdit(where.range, text))
        return by_uri

    def uri(self, workspace: Workspace, path: str) -> str:
        buffer = self._placed.get((workspace, path))
        return buffer.uri if buffer else (workspace.root / path).as_uri()

    def location(self, workspace: Workspace, location: Location) -> types.Location:
        return types.Location(self.uri(workspace, location.path), self.range(workspace, location))

    def range(self, workspace: Workspace, location: Location) -> types.Range:
        buffer = self._placed.get((workspace, location.path))
        return self.positions.range(location, after_bom=bool(buffer and buffer.text.startswith(BOM)))

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(types.ShowMessageParams(kind, message))

    def report_crash(self, error: BaseException) -> None:
        """For work that no request waits for, on any thread. A crash that repeats is told once."""
        message = crashes.report("zeref-lsp", error)
        if message != self._last_crash:
            self.later(self.tell, message, types.MessageType.Error)
        self._last_crash = message

    def _show(self, file: Path) -> tuple[Workspace, str] | None:
        if placed := self.place(file):
            buffer = self.buffers.get(file)
            placed[0].set_buffer(placed[1], buffer.text if buffer else None)
            others = {key: other for key, other in self._placed.items() if key != placed}
            self._placed = {**others, placed: buffer} if buffer else others
        return placed


def _root_of(file: Path, open_roots: Sequence[Path]) -> Path | None:
    """A file brings in its workspace. It brings in any other project only if agents read it."""
    project = find_project(file.parent)
    if project and project == find_root(file.parent):
        return project
    if project is None and any(file.is_relative_to(root) for root in open_roots):
        return None
    root = project or find_lone_root(file)
    return root if kinds.in_any_repository(file.relative_to(root).as_posix()) else None


def _real_path(file: Path, root: Path) -> str | None:
    real = file.parent.resolve() / file.name
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else None
