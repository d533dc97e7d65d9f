"""Reading and adding the entries of a memory page."""

import re

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.formats import entries, markdown
from zeref_core.formats.entries import Entry
from zeref_core.snapshot import Snapshot
from zeref_core.text import insertion


def entries_of(snapshot: Snapshot, path: str) -> list[Entry]:
    document = snapshot.get(path)
    return entries.parse(document) if document else []


def next_id(snapshot: Snapshot, path: str) -> str:
    letter = entries.ID_LETTERS[layout.FIXED_FILES[path]]
    numbers = [int(entry.id[1:]) for entry in entries_of(snapshot, path) if entry.id.startswith(letter)]
    return f"{letter}{max(numbers, default=0) + 1}"


def add_first(change: Change, path: str, text: str) -> None:
    """Put rendered entries above all the others."""
    document = change.page(path)
    existing = entries.parse(document)
    if not existing:
        add_last(change, path, text)
        return
    start = document.line_span(existing[0].start).start
    # A block of the `zeref` command line begins at the rule above its first field.
    above = markdown.visible(document)[:start].rstrip()
    if not existing[0].text.lstrip().startswith("#"):
        rule = re.search(r"^ {0,3}---+\Z", above, re.MULTILINE)
        start, text = (rule.start(), text) if rule else (start, f"{text}\n---\n")
    change.splice(document, insertion(start, f"{text}\n"))


def add_last(change: Change, path: str, text: str) -> None:
    """Put rendered entries below all the others."""
    document = change.page(path)
    newlines = len(document.text) - len(document.text.rstrip("\n"))
    gap = "\n" * (2 - newlines) if document.text else ""
    change.splice(document, insertion(len(document.text), gap + text))
