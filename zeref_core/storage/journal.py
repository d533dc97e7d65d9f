"""Making a change whole or not at all, wherever the process dies.

New content is staged beside its destination, listed in `pending.json`. Renaming that list to
`journal.json` is the commit point: before it, recovery removes the staged files; after it, recovery
rolls forward. Only call these functions while holding the lock.
"""

import hashlib
import os
import platform
import shutil
import stat
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.errors import Refusal
from zeref_core.storage.files import contained, state_file, sync_folder, write_new

_PENDING, _JOURNAL = "pending.json", "journal.json"


class _Step(msgspec.Struct):
    path: str
    before: str | None  # digests; None where there is no file
    after: str | None
    staged: str


class _Journal(msgspec.Struct):
    origin: str
    steps: list[_Step]
    folders: list[str]
    log: str
    log_size: int
    events: str


def is_interrupted(root: str) -> bool:
    return any(os.path.lexists(Path(root, layout.STATE, name)) for name in (_PENDING, _JOURNAL))


def commit(root: str, change: Change) -> None:
    pending, published = state_file(root, _PENDING), state_file(root, _JOURNAL)
    write_new(pending, b"")
    journal = None
    try:
        journal = _describe(root, change, _origin(root, pending))
        with pending.open("r+b") as file:
            file.write(msgspec.json.encode(journal))
            file.flush()
            os.fsync(file.fileno())
        _stage(root, change, journal)
        if moved := _mismatch(root, journal, fresh=True):
            raise Refusal(f"{moved} changed in the middle of this write, so nothing was written. Try again.")
    except BaseException:
        _discard(root, journal, pending)
        raise
    os.replace(pending, published)
    try:
        sync_folder(published.parent)
        _apply(root, journal)
    except OSError as error:
        raise Refusal(
            f"The write stopped half way: {error.strerror}. Nothing is lost; the next write will finish it."
        ) from None
    published.unlink()


def recover(root: str) -> str | None:
    """Finish or undo an interrupted write. Returns what a person should be told, if anything."""
    pending, published = state_file(root, _PENDING), state_file(root, _JOURNAL)
    if pending.exists():
        _discard(root, _load(root, pending), pending)
    if not published.exists():
        return None
    journal = _load(root, published)
    if journal is None:
        return _set_aside(root, None, "it was not made in this folder on this machine")
    try:
        if moved := _mismatch(root, journal):
            return _set_aside(root, journal, f"{moved} has changed since")
        _apply(root, journal)
    except Refusal as refusal:
        return _set_aside(root, journal, str(refusal).rstrip("."))
    published.unlink()
    return "An interrupted write was finished first."


def _origin(root: str, file: Path) -> str:
    """A clone can bring a journal of its own, but cannot choose the inode that it lands on."""
    return f"{platform.node()}:{root}:{file.stat().st_ino}"


def _digest(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


def _digest_on_disk(path: Path) -> str | None:
    return _digest(path.read_bytes() if path.is_file() else None)


def _describe(root: str, change: Change, origin: str) -> _Journal:
    steps = []
    for number, (path, (before, after, _)) in enumerate(change.files.items()):
        # Staging in the nearest folder that exists proves it writable, and leaves no new folder behind.
        folder = next(parent for parent in contained(root, path).parents if parent.exists())
        staged = (folder / f"{layout.STAGED_PREFIX}{os.getpid()}-{number}").relative_to(root).as_posix()
        steps.append(_Step(path, _digest(before), _digest(after), staged))
    found = change.snapshot.find(layout.EVENTS)
    log = found[0] if found and layout.kind_of(found[0]) else layout.EVENTS
    log_size = 0
    if log in change.files:
        log_size = len(change.files[log].after or b"")
    elif change.events and (real := contained(root, log)).exists():
        with real.open("ab") as file:  # fails now, before the commit point, if the log is not writable
            log_size = file.tell()
    for folder_path in change.folders:
        contained(root, folder_path)
    return _Journal(origin, steps, change.folders, log, log_size, "".join(change.events))


def _stage(root: str, change: Change, journal: _Journal) -> None:
    for step, (_, after, origin) in zip(journal.steps, change.files.values(), strict=True):
        source = contained(root, origin)
        if source.exists() and not os.access(source, os.W_OK):
            raise Refusal(f"{origin} is read-only, so nothing was written.")
        mode = stat.S_IMODE(source.stat().st_mode) if source.exists() else None
        write_new(Path(root, step.staged), after or b"", mode)


def _load(root: str, file: Path) -> _Journal | None:
    """The journal in `file`, if it is whole, is ours, and names only workspace paths."""
    try:
        journal = msgspec.json.decode(file.read_bytes(), type=_Journal)
    except msgspec.DecodeError:
        return None
    paths = [journal.log, *journal.folders, *(step.path for step in journal.steps)]
    trusted = (
        journal.origin == _origin(root, file)
        and all(layout.is_writable(path) for path in paths)
        and all(Path(step.staged).name.startswith(layout.STAGED_PREFIX) for step in journal.steps)
    )
    return journal if trusted else None


def _mismatch(root: str, journal: _Journal, fresh: bool = False) -> str | None:
    """The first path that is neither as the change found it nor as the change leaves it."""
    for step in journal.steps:
        now = _digest_on_disk(contained(root, step.path))
        if fresh:
            intact = now == step.before
        else:
            staged = _digest_on_disk(contained(root, step.staged))
            intact = now == step.after or (now == step.before and step.after in (None, staged))
        if not intact:
            return step.path
    return None


def _apply(root: str, journal: _Journal) -> None:
    touched: set[Path] = set()
    for folder in journal.folders:
        contained(root, folder).mkdir(parents=True, exist_ok=True)
    # What moves away goes last, when its copy is in place.
    for step in sorted(journal.steps, key=lambda step: step.after is None):
        target, staged = contained(root, step.path), contained(root, step.staged)
        if step.after is None:
            staged.unlink(missing_ok=True)
            Path(root, step.path).unlink(missing_ok=True)
            _remove_empty_folders(root, step.path)
        elif staged.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            os.replace(staged, target)
            touched.add(target.parent)
    for parent in touched:
        sync_folder(parent)
    if journal.events:
        _append_once(contained(root, journal.log), journal.log_size, journal.events.encode())


def _remove_empty_folders(root: str, path: str) -> None:
    with suppress(OSError):
        for folder in Path(path).parents[:-2]:
            Path(root, folder).rmdir()


def _append_once(log: Path, size_before: int, events: bytes) -> None:
    """Append the events, or the rest of them if an earlier attempt was cut short."""
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a+b") as file:
        file.seek(max(size_before - 1, 0))
        last_byte = file.read(1) if size_before else b"\n"
        wanted = events if last_byte in (b"\n", b"") else b"\n" + events
        since = file.read()
        if events in since:
            return
        if wanted.startswith(since):
            file.write(wanted[len(since) :])
        else:
            file.write(events if since.endswith(b"\n") else b"\n" + events)
        file.flush()
        os.fsync(file.fileno())


def _discard(root: str, journal: _Journal | None, pending: Path) -> None:
    for step in journal.steps if journal else ():
        contained(root, step.staged).unlink(missing_ok=True)
    pending.unlink()


def _set_aside(root: str, journal: _Journal | None, cause: str) -> str:
    name = f"set-aside/{time.time_ns()}"
    kept = state_file(root, f"{name}/{_JOURNAL}")
    for step in journal.steps if journal else ():
        with suppress(OSError, Refusal):
            shutil.move(contained(root, step.staged), state_file(root, f"{name}/files/{step.path}"))
    os.replace(state_file(root, _JOURNAL), kept)
    return f"An interrupted write was not finished, because {cause}. It is kept in {layout.STATE}/{name}/."
