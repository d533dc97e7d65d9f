"""Dated records of memory. Each is a manifest, and each version of a file is stored once for all of them."""

import posixpath
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from zeref_core.base import dates, kinds, layout
from zeref_core.base.errors import Refusal
from zeref_core.base.kinds import Kind
from zeref_core.base.text import sha256
from zeref_core.changes.change import Change
from zeref_core.memory import manifests, personal_files
from zeref_core.project import policy_files, workspace_files
from zeref_core.project.snapshot import Snapshot
from zeref_core.project.source import Node

_MANIFEST_VERSION = "2.0"  # in 1.0, the copies lie beside the manifest
_NAMED_IN_A_MESSAGE = 5
_LEFT_OUT = (layout.RAW, layout.SNAPSHOTS, layout.ARCHIVE, layout.SYNC, layout.EVENTS)


class DatedCopy(NamedTuple):
    folder: str
    not_copied: dict[str, str]  # the cause, by path

    def describe(self) -> str:
        return "\n".join([f"Snapshot: {self.folder}", *left_out(self.not_copied)])


def take(change: Change, reason: str) -> DatedCopy:
    """Record memory as it is after the steps so far.

    The event log only grows, so the manifest names its last event in place of a copy. A file that
    is not text cannot pass the privacy filter, so the manifest lists it as not copied.
    """
    personal_files.ignore_by_default(change)
    snapshot = change.snapshot
    folder = f"{layout.SNAPSHOTS}/{manifests.free_stamp(change.now, (snapshot, f'{layout.SNAPSHOTS}/'))}"
    paths = list(sources(snapshot))
    change.exposure.look_up([*paths, folder, layout.SNAPSHOT_PRIVATE_FILES])
    digests, stored_as, not_copied = {}, {}, {}
    for path in paths:
        name = path.partition("/")[2] if layout.is_under(path, layout.MEMORY) else path
        try:
            text = change.filtered(text_of(snapshot, path))
            stored_as[name] = _store(change, path, text).removeprefix(f"{layout.SNAPSHOTS}/")
            digests[name] = manifests.digest(text)
        except Refusal as refusal:
            not_copied[path] = str(refusal)
    manifest = {
        "schema_version": _MANIFEST_VERSION,
        "created_at": dates.stamp(change.now),
        "reason": reason,
        "last_event": manifests.last_event(snapshot),
        "files": digests,
        "stored_as": stored_as,
        "not_copied": not_copied,
    }
    change.protect(folder, *paths)
    change.create(f"{folder}/{manifests.MANIFEST}", manifests.json_text(change, manifest))
    change.log("snapshot-created", {"reason": reason, "files": len(digests)}, folder)
    return DatedCopy(folder, not_copied)


def _store(change: Change, source: str, text: str) -> str:
    """Keep this version of a file unless it is kept already, and return where it is."""
    is_private = change.exposure.is_private(source)
    store = change.protect(layout.SNAPSHOT_PRIVATE_FILES, source) if is_private else layout.SNAPSHOT_FILES
    extension = posixpath.splitext(source)[1].lower()
    for number in count():
        # A fix may have redacted the copy since, so its name proves nothing.
        name = manifests.in_letters(sha256(f"{number}:{text}")[:20])
        path = f"{store}/{name}{extension}"
        stored = change.snapshot.data(path)
        if stored is None:
            change.limit_permissions(path, source)
            change.create(path, text)
        if stored in (None, text.encode()):
            break
    return path


def left_out(not_copied: Mapping[str, str]) -> list[str]:
    lines = [f"Left out {path}: {cause}" for path, cause in not_copied.items()]
    if len(lines) > _NAMED_IN_A_MESSAGE:
        lines[_NAMED_IN_A_MESSAGE:] = [f"Left out {len(lines) - _NAMED_IN_A_MESSAGE:,} more, which the manifest lists."]
    return lines


def sources(snapshot: Snapshot) -> Iterator[str]:
    """The files that make up memory, without the event log, the folders of records and the project's source."""
    for top, node in snapshot.children(layout.MEMORY).items():
        if not layout.is_under(top, *_LEFT_OUT) and not top.rpartition("/")[2].startswith("."):
            for path in snapshot.walk(top) if node is Node.FOLDER else [top]:
                is_attachment = not kinds.is_text(path) and "/." not in path
                if (is_attachment or workspace_files.kind_of(snapshot, path)) and not layout.is_under(path, *_LEFT_OUT):
                    yield path
    if old_privacy := policy_files.old_privacy(snapshot):
        yield old_privacy


def text_of(snapshot: Snapshot, path: str) -> str:
    """A file as it was saved. Raises Refusal if it is not text of ours."""
    kind = workspace_files.kind_of(snapshot, path)
    if kind is Kind.OTHER:
        raise Refusal("It is not a memory page, and may be the project's own.")
    document = snapshot.read(path) if kind or path.lower().endswith(".md") else None
    if document is None or "\0" in document.raw:
        raise Refusal("It is not a text file.")
    return document.raw
