"""The parent's side of a push: the folders under memory/sync/parent/ that have not been taken in yet."""

from zeref_core import layout
from zeref_core.snapshot import Snapshot
from zeref_core.source import Node

RECEIPT_PREFIX = "INGESTED-"  # as Zeref OS marks a push, so that neither takes in what the other has


def pending(snapshot: Snapshot) -> list[str]:
    """Each child's pushes, oldest first."""
    return [
        push
        for child in snapshot.children(layout.INBOUND)
        for push, node in snapshot.children(child).items()
        if node is Node.FOLDER
        and "/." not in push
        and (files := snapshot.children(push))
        and not any(path.startswith(f"{push}/{RECEIPT_PREFIX}") for path in files)
    ]
