"""A push to a parent project: what goes into it, and what it looks like on disk."""

from collections.abc import Callable
from typing import NamedTuple

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.formats import dates, entries, escape
from zeref_core.formats.entries import Entry
from zeref_core.handoff import material, paths
from zeref_core.handoff.parent import Link
from zeref_core.memory import decisions, hot, snapshots, standing, zero_loss
from zeref_core.privacy import policy, redactor
from zeref_core.text import Document

PAGES = {"decisions": layout.DECISIONS, "risks": layout.RISKS, "open_questions": layout.QUESTIONS}


class Push(NamedTuple):
    stamp: str
    files: dict[str, str]
    sent: dict[str, list[Entry]]  # by the name of the content
    held_back: list[Entry]


def stage(change: Change, link: Link) -> Push:
    """The files of a push. They have passed this project's privacy filter and the parent's."""
    snapshot, theirs = change.snapshot, redactor.for_workspace(link.parent)

    def filtered(text: str) -> str:
        return change.filtered(theirs.redact(change.filtered(text)))

    name = filtered(standing.project_name(snapshot))
    files, sent, held_back = {}, {}, []
    if "summary" in link.content:
        lines = hot.latest(snapshot.read(layout.HOT))
        files["summary.md"] = filtered("\n".join([f"# {escape.inline(name)}: the last session", "", *lines]) + "\n")
    for content, page in PAGES.items():
        if content in link.content:
            active = standing.active(snapshot, page)
            held_back += [entry for entry in active if not _is_sound(page, entry)]
            files[f"{content}.md"], sent[content] = _page(page, [e for e in active if _is_sound(page, e)], filtered)
    cursor = snapshots.cursor(snapshot)
    manifest = {
        "schema_version": snapshots.SCHEMA_VERSION,
        "child_id": link.child_id,
        "child_project_name": name,
        "ts": dates.stamp(change.now),
        "source_events": [filtered(cursor["hash"])] if cursor else [],
        "privacy_mode": policy.mode(snapshot),
        "content": link.content,
        "entry_counts": {content: len(found) for content, found in sent.items()},
        "files": {file: snapshots.digest(text) for file, text in files.items()},
    }
    files[snapshots.MANIFEST] = snapshots.json_text(change, manifest)
    stamp = snapshots.free_stamp(change.now, (snapshot, f"{layout.OUTBOUND}/"), (link.parent, f"{link.inbox}/"))
    return Push(stamp, files, sent, held_back)


def _is_sound(page: str, entry: Entry) -> bool:
    """Medium grade or better. Risks and questions seldom have a grade, and go unless it is low."""
    grade = decisions.grade(entry)
    return grade in ("high", "medium") or (not grade and page != layout.DECISIONS)


def _page(page: str, chosen: list[Entry], filtered: Callable[[str], str]) -> tuple[str, list[Entry]]:
    """A page of these entries, and the entries as the parent will read them back."""
    texts = [filtered(material.text_of(entry)) for entry in chosen]
    text = "\n\n---\n\n".join([f"# From {page}", *texts]) + "\n"
    paths.require_plain(text, page)
    read_back = entries.parse(Document(page, text))
    zero_loss.require("\n".join(texts), "\n".join(map(material.text_of, read_back)), "push")
    return text, read_back
