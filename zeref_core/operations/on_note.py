"""What `risk` and `question` share."""

from zeref_core.change import Change
from zeref_core.memory.intake import Added
from zeref_core.operations.base import Report
from zeref_core.text import shorten


def report(change: Change, noun: str, title: str, added: Added, path: str) -> Report:
    data = {"id": added.id, "title": title, "result": "written" if added.is_new else "repeat"}
    if not added.is_new:
        return Report(f"“{shorten(title)}” is already recorded{added.id and ' as '}{added.id}.", data)
    change.log("wiki-write", {"summary": f"{noun}: {shorten(title)}", "id": added.id}, path)
    return Report(f"Recorded {added.id}, “{shorten(title)}”, in {path}.", data)
