"""Taking in a child's push. Nothing in it is trusted: it is verified, filtered and checked for conflicts."""

from typing import Any, NamedTuple

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.errors import Refusal
from zeref_core.formats import dates, events
from zeref_core.handoff import inbox, push
from zeref_core.memory import arrivals, holds, snapshots
from zeref_core.snapshot import Snapshot
from zeref_core.text import shorten


class Receipt(NamedTuple):
    folder: str
    taken: bool
    lines: list[str]  # what came of it, or why it waits


def take_in(change: Change, folders: list[str]) -> list[Receipt]:
    """A push that cannot be taken in now is left as it is, for a later `start`."""
    try:
        change.require_sharing("taken in from another project")
        holds.require_free(change.snapshot, change.now)
        for page in (*push.PAGES.values(), layout.CONFLICTS, layout.INDEX):
            change.snapshot.read(page)
    except Refusal as hold:
        return [Receipt(folder, False, [str(hold)]) for folder in folders]
    return [_take(change, folder) for folder in folders]


def _take(change: Change, folder: str) -> Receipt:
    child, stamp = folder.split("/")[-2:]
    try:
        texts = _verified(change.snapshot, folder)
    except Refusal as fault:
        return Receipt(folder, False, [f"{fault} Remove the folder, and push again from the child."])
    arrived = arrivals.take_pages(change, texts, f"push {stamp} from child {child}")
    halted = [arrival for arrival in arrived if arrival.fate == arrivals.HALTED]
    added = sum(arrival.fate in (arrivals.ADDED, arrivals.INACTIVE) for arrival in arrived)
    counts = {"added": added, "known": len(arrived) - added - len(halted), "in_conflict": len(halted)}
    lines = [
        "{added:,} added, {known:,} already known, {in_conflict:,} in conflict".format(**counts),
        *(f"“{arrival.name}” is halted as {arrival.detail}" for arrival in halted),
    ]
    receipt = "".join(f"{line}\n" for line in [f"ingested_at: {dates.stamp(change.now)}", *lines])
    change.create(f"{folder}/{inbox.RECEIPT_PREFIX}{dates.file_stamp(change.now)}.log", receipt)
    change.log("memory-imported", {"child_id": child, "push": stamp, **counts}, folder)
    return Receipt(folder, True, lines)


def _verified(snapshot: Snapshot, folder: str) -> dict[str, str]:
    """The pushed pages, by the page that each is for. Only our own file names are read, whatever the manifest says."""
    if not layout.is_writable(folder):
        raise Refusal("Its name is not a plain folder name.")
    file = snapshot.read(f"{folder}/{snapshots.MANIFEST}")
    manifest: Any = events.decode(file.text) if file else None
    if not isinstance(manifest, dict):
        raise Refusal(f"Its {snapshots.MANIFEST} is missing or broken.")
    if str(version := manifest.get("schema_version", "1")).partition(".")[0] != "1":
        raise Refusal(f"It has schema version {shorten(str(version))}, and this zeref-lsp reads version 1.")
    digests = manifest.get("files")  # Zeref OS lists none
    texts = {}
    for content, page in push.PAGES.items():
        document = snapshot.read(f"{folder}/{content}.md")
        if isinstance(digests, dict) and digests.get(f"{content}.md") != (document and snapshots.digest(document.text)):
            raise Refusal(f"Its {content}.md is not the one that its manifest lists.")
        if document:
            texts[page] = document.text
    return texts
