"""The newest handoff in a workspace, as the next session finds it."""

import re
from typing import NamedTuple

from zeref_core import layout
from zeref_core.formats import markdown
from zeref_core.snapshot import Snapshot
from zeref_core.source import Node

PREFIX = f"{layout.OUTBOUND}/handoff-"


class Found(NamedTuple):
    folder: str
    step: str


def find(snapshot: Snapshot) -> Found | None:
    """Zeref OS spells its stamps with colons, so only their digits are compared."""
    children = snapshot.children(layout.OUTBOUND).items()
    folders = [path for path, node in children if node is Node.FOLDER and path.lower().startswith(PREFIX)]
    for folder in sorted(folders, key=lambda path: re.sub(r"\D", "", path), reverse=True):
        if document := snapshot.get(f"{folder}/NEXT.md"):
            sections = re.split(r"(?m)^#+ .*$", markdown.visible(document))
            return Found(folder, next((" ".join(text.split()) for text in sections if text.strip()), ""))
    return None
