from collections import Counter
from typing import Annotated

from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.base.text import Document, plural, shorten
from zeref_core.changes.change import Change
from zeref_core.operations.base import Operation, Param, Question, Report, Unanswered
from zeref_core.privacy import policy, redactor, sharing
from zeref_core.privacy.sharing import Connector
from zeref_core.project import policy_files


class Redact(Operation):
    """Copy standard input to standard output, without what the privacy policy forbids.

    With --connector, the text is for an outside service: SHARING_POLICY.md must allow that, its `redact_classes`
    are removed too, and the send is logged. zeref-lsp itself sends nothing.
    """

    text: Annotated[str, Param("The text to filter.", piped=True)]
    connector: Annotated[str | None, Param("The outside service that will get the text.", verbatim=True)] = None
    surface: Annotated[str, Param("Which of the connector's `allowed_surfaces` it is for.", verbatim=True)] = ""
    yes: Annotated[bool, Param("Approve this send.")] = False

    works_read_only = True

    def plan(self, change: Change) -> Report:
        snapshot = change.snapshot
        if cause := policy.unclear_cause(snapshot, layout.PRIVACY, layout.REDACT):
            raise Refusal(f"Nothing was filtered, because {cause}.")
        if self.surface and self.connector is None:
            raise Refusal("A surface belongs to a connector. Name that too.")
        connector = None if self.connector is None else self._allowed(change, self.connector)
        also = connector.redact_classes if connector else ()
        scanner = redactor.for_classes(snapshot, also)
        removed = Counter(leak.redact_class for leak in scanner.find(Document("", self.text).text))
        text = scanner.redact(self.text)
        summary = ", ".join(f"{count} of {name}" for name, count in sorted(removed.items())) or "nothing"
        lines = [f"Removed {summary}."]
        if connector:
            if connector.needs_approval and not self.yes:
                prompt = f"Give {plural(len(text), 'character')} to {connector.name}?"
                raise Unanswered(Question("yes", prompt, confirm=True), context=f"The filter removes {summary}.")
            approval = "given" if self.yes else "write_external"
            facts = {"characters": len(text), "removed": removed.total(), "approval": approval}
            sent = {"connector": connector.name, "surface": self.surface, **facts}
            change.log("connector-send", sent, **change.origin.signature)
            lines.append(f"Logged a send to {connector.name}.")
            if idle := [name for name in also if name not in {c.name for c in policy.classes(snapshot) if c.can_match}]:
                lines.append(f"These classes have no terms or pattern, so they removed nothing: {', '.join(idle)}.")
        return Report("\n".join(lines), {"text": text, "removed": dict(removed)})

    def _allowed(self, change: Change, name: str) -> Connector:
        change.require_sharing("given to a connector")
        policy.require_writable(change.snapshot)
        settings = policy_files.path(change.snapshot, layout.SHARING_POLICY)
        listed = sharing.connectors(change.snapshot.read(settings))
        named = [connector for connector in listed if connector.name.casefold() == name.casefold()]
        if not named or not all(connector.enabled for connector in named):
            raise Refusal(f"The connector `{shorten(name)}` is off. A person can enable it in {settings}.")
        if self.surface and self.surface not in named[0].surfaces:
            allowed = ", ".join(named[0].surfaces) or "none"
            raise Refusal(f"`{shorten(self.surface)}` is not among the allowed surfaces of {name}: {allowed}.")
        return named[0]
