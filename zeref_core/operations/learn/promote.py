from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from zeref_core.base import layout
from zeref_core.base.errors import Outdated, Refusal
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, shorten
from zeref_core.changes.change import Change
from zeref_core.formats.pages import shared_rules, traps
from zeref_core.learning import two_strikes
from zeref_core.operations.base import DIGEST, Choice, Offer, Operation, Param, Report
from zeref_core.project.snapshot import Snapshot


class Promote(Operation):
    """Turn a mistake that `trap` noted twice into a standing rule in _shared/rules.md.

    It takes two notes of one class within 30 days, or one security or privacy error. The rule cites the notes.
    """

    class_: Annotated[
        str, Param("The kind of error, as given to `trap --class`.", ask="Which trap?", positional=True, verbatim=True)
    ]
    rule: Annotated[str, Param("What agents must do from now on.", ask="What is the rule?")]
    digest: Annotated[str, DIGEST] = ""

    offered_in = (Kind.NOTES,)

    def plan(self, change: Change) -> Report:
        group = _require(change.snapshot, self.class_)
        if self.digest not in ("", group.digest):
            raise Outdated(f"The trap `{group.name}`")
        notes = group.promotable
        if not change.page(layout.SHARED_RULES).text.strip():
            change.append(layout.SHARED_RULES, "# Shared rules\n")
        page = change.page(layout.SHARED_RULES)
        style = shared_rules.next_style(page)
        source = f"Promoted on {change.now.date()} from these traps in `{layout.NOTES}`:"
        citations = [change.filtered(f"{note.day or 'undated'} [{group.name}] {note.text}") for note in notes]
        title = group.name.replace("-", " ").capitalize()
        change.splice(page, shared_rules.adding(style, title, self.rule, source, citations))
        change.splice(change.page(layout.NOTES), *(traps.marking(note, style.label) for note in notes))
        data = {"class": group.name, "id": style.label, "rule": self.rule, "strikes": len(notes)}
        change.log("rule-promoted", data, layout.SHARED_RULES, **change.origin.signature)
        return Report(f"`{group.name}` is now {style.label} in {layout.SHARED_RULES}.", data)

    @classmethod
    def offers(cls, snapshot: Snapshot, document: Document) -> Iterator[Offer]:
        for name, group in two_strikes.by_class(document).items():
            notes = group.promotable
            arguments = {"class": name, "digest": group.digest} if notes else {}
            for note in notes:
                lens = "Promote to a rule" if note is notes[-1] else ""
                yield Offer(f"{name}: promote to a rule", note.span, arguments, lens)

    @classmethod
    def choices(cls, snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Iterable[Choice]:
        if name == "rule" and "class" in answers:
            _require(snapshot, answers["class"])  # nobody should word a rule that will be refused
        if name != "class":
            return ()
        found = [Choice(g.name, shorten(g.promotable[-1].text)) for g in _classes(snapshot).values() if g.promotable]
        if not found:
            raise Refusal(f"No trap in {layout.NOTES} has a second strike.")
        return found


def _classes(snapshot: Snapshot) -> dict[str, two_strikes.Strikes]:
    page = snapshot.read(layout.NOTES)
    return two_strikes.by_class(page) if page else {}


def _require(snapshot: Snapshot, name: str) -> two_strikes.Strikes:
    classes = _classes(snapshot)
    group = classes.get(traps.class_name(name))
    if group is None:
        known = shorten(", ".join(classes), 200) or "none"
        raise Refusal(f"{layout.NOTES} has no trap of the class `{shorten(name)}`. Classes: {known}.")
    if not group.promotable:
        raise Refusal(two_strikes.why_not(group))
    return group
