"""Find what the policy forbids in a text, and remove it."""

from typing import Any, NamedTuple

import re2

from zeref_core import layout
from zeref_core.privacy import policy
from zeref_core.privacy.detectors import DETECTORS
from zeref_core.privacy.policy import CREDENTIALS, RedactClass
from zeref_core.snapshot import Snapshot, query
from zeref_core.text import Document, Span

_REPLACEMENTS = {CREDENTIALS: "<REDACTED:credential>", "internal_paths": "~"}


class Leak(NamedTuple):
    span: Span
    redact_class: str
    label: str  # "a GitHub token"; never the text itself
    replacement: str


class Redactor:
    def __init__(self, classes: tuple[RedactClass, ...]) -> None:
        self._classes = {item.name: item for item in classes}
        self._detectors = [(d, re2.compile(d.pattern)) for d in DETECTORS if d.redact_class in self._classes]

    def find(self, text: str) -> list[Leak]:
        """The leaks in `text`, in order. No two overlap."""
        leaks: list[Leak] = []
        matches = [(Span(*m.span(1)), d) for d, pattern in self._detectors for m in pattern.finditer(text)]
        for span, (name, label, _) in sorted(matches):
            if (leaks and span.start < leaks[-1].span.end) or text.endswith("@example.com", *span):
                continue
            replacement = self._classes[name].replacement or _REPLACEMENTS.get(name, f"[PII:{name}]")
            leaks.append(Leak(span, name, label, replacement))
        return leaks

    def redact(self, text: str) -> str:
        for leak in reversed(self.find(text)):
            text = text[: leak.span.start] + leak.replacement + text[leak.span.end :]
        return text

    def redact_data(self, data: Any) -> Any:
        """JSON-like data with every string redacted, keys too."""
        if isinstance(data, dict):
            return {self.redact_data(key): self.redact_data(value) for key, value in data.items()}
        if isinstance(data, list | tuple):
            return [self.redact_data(item) for item in data]
        return self.redact(data) if isinstance(data, str) else data


@query
def for_workspace(snapshot: Snapshot) -> Redactor:
    """The redactor that the workspace's mode and classes ask for."""
    if policy.mode(snapshot) == "exact":
        return for_credentials(snapshot)
    return Redactor(tuple(item for item in policy.classes(snapshot) if item.enabled))


@query
def for_credentials(snapshot: Snapshot) -> Redactor:
    return Redactor(tuple(item for item in policy.classes(snapshot) if item.name == CREDENTIALS))


def leaks_in(snapshot: Snapshot, document: Document) -> list[Leak]:
    """The leaks of a workspace file. One scan serves every rule, and the masking of source lines."""
    raw = layout.kind_of(document.path) is layout.Kind.RAW
    scanner = for_credentials(snapshot) if raw else for_workspace(snapshot)
    if document.parsed.get(leaks_in, (None,))[0] is not scanner:
        document.parsed[leaks_in] = (scanner, scanner.find(document.text))
    found: list[Leak] = document.parsed[leaks_in][1]
    return found
