import os
from typing import Annotated

from zeref_core.base import layout
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.exchange.handoff import contents
from zeref_core.exchange.parent import parent_link, push
from zeref_core.memory import active_entries, manifests
from zeref_core.operations.base import Operation, Param, Question, Report, Unanswered

_LISTED = 10


class SyncParent(Operation):
    """Send a summary, decisions, risks and questions to a larger project that collects them, after approval.

    config/PARENT_SYNC.md names the parent, which takes the push in at its next `start`. Entries with
    low evidence stay here. A copy of what was sent is kept in memory/sync/outbound/.
    """

    yes: Annotated[bool, Param("Approve this push. A person approves each one.")] = False

    adds_to_memory = True

    def plan(self, change: Change) -> Report:
        change.require_sharing("pushed to a parent")
        link = parent_link.link(change)
        staged = push.stage(change, link)
        if not self.yes:
            question = Question("yes", f"Push this to {link.parent.root}?", confirm=True)
            raise Unanswered(question, context="\n".join(_preview(link, staged)))

        copy, target = f"{layout.OUTBOUND}/{staged.stamp}", f"{link.inbox}/{staged.stamp}"
        change.protect(copy, *push.sources(link).values())
        for name, text in staged.files.items():
            change.create(f"{copy}/{name}", text)
        destination = os.path.join(link.parent.root, *target.split("/"))
        change.export(destination, staged.files)
        parent_link.remember_child_id(change, link.child_id)
        counts = {content: len(sent) for content, sent in staged.sent.items()}
        change.log("parent-sync-staged", counts, copy)
        manifest_hash = manifests.digest(staged.files[manifests.MANIFEST])
        pushed = {"child_id": link.child_id, "manifest_hash": manifest_hash}
        change.log("parent-sync-pushed", pushed, target, **change.origin.signature)
        sent = active_entries.tally(counts) or "a summary"
        lines = [f"Pushed {sent} to {destination}", *_held_back(staged), "The parent takes it in at its next `start`."]
        data = {"staged": copy, "pushed_to": destination, **counts, "held_back": len(staged.held_back)}
        return Report("\n".join(lines), data)


def _preview(link: parent_link.Link, staged: push.Push) -> list[str]:
    lines = [f"To: {os.path.join(link.parent.root, *link.inbox.split('/'))}"]
    if "summary" in link.content:
        lines.append("The last session in hot.md")
    for content, sent in staged.sent.items():
        lines.append(active_entries.tally({content: len(sent)}))
        lines += (f"  {shorten(contents.headline(entry), 100)}" for entry in sent[:_LISTED])
        if len(sent) > _LISTED:
            lines.append("  …")
    if staged.ended:
        titles = shorten("; ".join(map(contents.headline, staged.ended)), 200)
        lines.append(f"Superseded or closed here, which the parent will follow ({len(staged.ended):,}): {titles}")
    return [*lines, *_held_back(staged), "`--yes --dry-run` shows the whole text."]


def _held_back(staged: push.Push) -> list[str]:
    titles = shorten("; ".join(map(contents.headline, staged.held_back)), 200)
    return [f"Held back, with low or no evidence grade ({len(staged.held_back):,}): {titles}"] if titles else []
