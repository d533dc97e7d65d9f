"""Dated copies of memory under memory/snapshots/, each with a manifest."""

import json
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import count
from typing import Any

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.errors import Refusal
from zeref_core.formats import dates
from zeref_core.memory import event_log
from zeref_core.privacy import redactor
from zeref_core.snapshot import Snapshot
from zeref_core.source import Node
from zeref_core.text import encodable, sha256

MANIFEST = "manifest.json"
SCHEMA_VERSION = "1.0"
_LEFT_OUT = (layout.RAW, layout.SNAPSHOTS, layout.ARCHIVE, layout.SYNC, layout.EVENTS)


def take(change: Change, reason: str) -> str:
    """Copy memory as it is after the steps so far, and return the new folder.

    The event log only grows, so the manifest names its last event in place of a copy. A file that
    is not text cannot pass the privacy filter, so the manifest lists it as not copied.
    """
    snapshot = change.snapshot
    folder = f"{layout.SNAPSHOTS}/{free_stamp(change.now, (snapshot, f'{layout.SNAPSHOTS}/'))}"
    digests, not_copied = {}, {}
    for path in sources(snapshot):
        name = path.partition("/")[2]
        if not layout.is_under(path, layout.MEMORY) or layout.is_under(name, MANIFEST, layout.CONFIG):
            name = path
        try:
            text = change.filtered(text_of(snapshot, path))
            change.create(f"{folder}/{name}", text)
            digests[name] = digest(text)
        except Refusal as refusal:
            not_copied[path] = str(refusal)
    manifest = {
        "schema_version": SCHEMA_VERSION,
        "created_at": dates.stamp(change.now),
        "reason": reason,
        "last_event": cursor(snapshot),
        "files": digests,
        "not_copied": not_copied,
    }
    change.create(f"{folder}/{MANIFEST}", json_text(change, manifest))
    change.log("snapshot-created", {"reason": reason, "files": len(digests)}, folder)
    return folder


def free_stamp(now: datetime, *places: tuple[Snapshot, str]) -> str:
    """A time stamp that is free after the prefix of each place. Others of the same second sort after the first."""
    stamps = (dates.file_stamp(now) + (f"-{number:02}" if number > 1 else "") for number in count(1))
    return next(stamp for stamp in stamps if not any(view.is_taken(prefix + stamp) for view, prefix in places))


def cursor(snapshot: Snapshot) -> dict[str, str] | None:
    """Where the event log ends. A hash alone is no identity, so the time and name come with it."""
    last = next(event_log.backward(snapshot), None)
    return last and {"ts": last.record["ts"], "event": last.name, "hash": str(last.record.get("hash", ""))}


def digest(text: str) -> str:
    return f"sha256:{sha256(text)}"


def json_text(change: Change, data: Mapping[str, Any]) -> str:
    """`data` as the text of a JSON file. Strings are filtered before they are quoted, so it stays valid."""
    filtered = redactor.for_workspace(change.snapshot).redact_data(dict(data))
    return encodable(json.dumps(filtered, indent=2, ensure_ascii=False)) + "\n"


def sources(snapshot: Snapshot) -> Iterator[str]:
    """The files that make up memory, without the event log and the folders of records."""
    for top, node in snapshot.children(layout.MEMORY).items():
        if not layout.is_under(top, *_LEFT_OUT) and not top.rpartition("/")[2].startswith("."):
            below = snapshot.walk(top) if node is Node.FOLDER else [top]
            yield from (path for path in below if not layout.is_under(path, *_LEFT_OUT))
    if found := snapshot.find(layout.OLD_PRIVACY):
        yield found[0]


def text_of(snapshot: Snapshot, path: str) -> str:
    """A file as it was saved. Raises Refusal if it is not text."""
    document = snapshot.read(path) if layout.kind_of(path) or path.lower().endswith(".md") else None
    if document is None or "\0" in document.raw:
        raise Refusal("It is not a text file.")
    return document.raw
