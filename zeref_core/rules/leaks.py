from collections.abc import Iterator

from zeref_core import layout
from zeref_core.findings import Edit, Finding, Fix, Severity
from zeref_core.layout import Kind
from zeref_core.privacy import redactor
from zeref_core.privacy.policy import CREDENTIALS
from zeref_core.privacy.redactor import Leak
from zeref_core.rules.base import file_rule
from zeref_core.snapshot import Snapshot
from zeref_core.text import Document

_NOT_RAW = set(Kind) - {Kind.RAW}
_PATHS = "internal_paths"


def _leaks(snapshot: Snapshot, document: Document) -> list[Leak]:
    """One scan serves all three rules."""
    raw = layout.kind_of(document.path) is Kind.RAW
    scanner = redactor.for_credentials(snapshot) if raw else redactor.for_workspace(snapshot)
    if document.parsed.get(_leaks, (None,))[0] is not scanner:
        document.parsed[_leaks] = (scanner, scanner.find(document.text))
    found: list[Leak] = document.parsed[_leaks][1]
    return found


def _finding(document: Document, leak: Leak, advice: str) -> Finding:
    location = document.locate(leak.span)
    fix = Fix(f"Redact {leak.label}", safe=True, edits=(Edit(location, leak.replacement),))
    return Finding(location, f"This is {leak.label}. {advice}", fix)


@file_rule(
    "leak-credential",
    Severity.ERROR,
    Kind,
    failing={layout.HOT: "Staging is at postgres://app:⟦" + "Vq7mK2pw" + "⟧@db.example.com/shop.\n"},
    passing={layout.HOT: "Staging is at postgres://app:${DB_PASSWORD}@db.example.com/shop.\n"},
)
def leak_credential(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A key, token or password, in any privacy mode.

    Removing it is not enough: git history and every agent that read the file still have it. Rotate it.
    """
    for leak in _leaks(snapshot, document):
        if leak.redact_class == CREDENTIALS:
            yield _finding(document, leak, "Redact it, and rotate it: it may already have been read.")


@file_rule(
    "leak-personal",
    Severity.ERROR,
    _NOT_RAW,
    failing={layout.HOT: "Refunds go to ⟦refunds@larkspur-books.co⟧.\n"},
    passing={layout.HOT: "Refunds go to refunds@example.com.\n"},
)
def leak_personal(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """Personal or confidential data of a class that REDACT.md enables."""
    for leak in _leaks(snapshot, document):
        if leak.redact_class not in (CREDENTIALS, _PATHS):
            yield _finding(document, leak, f"Redact it: the class `{leak.redact_class}` is on in {layout.REDACT}.")


@file_rule(
    "leak-path",
    Severity.ERROR,
    _NOT_RAW,
    failing={layout.HOT: "The plan is in ⟦/home/builder⟧/notes/plan.md.\n"},
    passing={layout.HOT: "The plan is in ~/notes/plan.md.\n"},
)
def leak_path(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A home path or an internal host.

    It names a person or a network, and is wrong on every other machine.
    """
    for leak in _leaks(snapshot, document):
        if leak.redact_class == _PATHS:
            yield _finding(document, leak, f"Write `{leak.replacement}` in its place.")
