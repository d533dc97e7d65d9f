import re
from collections.abc import Iterator

from zeref_core.base import kinds, layout
from zeref_core.base.findings import Finding, Severity
from zeref_core.base.kinds import Kind, Role
from zeref_core.base.text import Document
from zeref_core.lint.rules.base import file_rule, fix_in
from zeref_core.lint.rules.privacy import samples
from zeref_core.privacy import classes, redactor
from zeref_core.privacy.detectors.base import CREDENTIALS, PATHS
from zeref_core.privacy.scanner import Leak
from zeref_core.project import policy_files
from zeref_core.project.snapshot import Snapshot

# CLAUDE.local.md is the place for what holds for one person and one machine.
_OUR_TEXT = {*kinds.with_role(Role.MEMORY, Role.INSTRUCTIONS, Role.DATA, Role.RECORD)} - {Kind.CLAUDE_LOCAL_MD}
_MADE_UP_HOME = r"(?i)[\\/](?:(?:john|jane|j)[._-]?(?:doe|smith)?|joe|alice|bob)$"
_WAYS_TO_REACH_SOMEONE = ("address", "phone")  # in the label of a leak


def _leaks(snapshot: Snapshot, document: Document) -> list[Leak]:
    leaks = redactor.leaks_in(snapshot, document)
    if leaks and kinds.of_path(document.path.rpartition("/")[2]) is Kind.REDACT:  # or a copy of it
        own = classes.declaration_spans(document)
        return [leak for leak in leaks if not any(span.covers(leak.span.start) for span in own)]
    return leaks


def _is_published(document: Document) -> bool:
    return document.kind.role is Role.INSTRUCTIONS


def _is_a_made_up_home(document: Document, leak: Leak) -> bool:
    """It has a stock name, or its line is an example of how such a path is shortened to `~`."""
    line = document.line_span(leak.span.start)
    before, after = document.text[line.start : leak.span.start], document.text[leak.span.end : line.end]
    tail = re.match(r"/[\w./-]+", after)
    is_shortened = tail and f"~{tail[0]}" in after and ("..." in tail[0] or re.search(r"(?i)e\.g\.|example", before))
    return bool(is_shortened or re.search(_MADE_UP_HOME, document[leak.span]))


def _finding(document: Document, leak: Leak, advice: str) -> Finding:
    keeps_meaning = leak.redact_class == CREDENTIALS or not _is_published(document)
    is_only_copy = document.kind is Kind.CLAUDE_LOCAL_MD  # git has none
    fix = fix_in(document, f"Redact {leak.label}", leak.splice, safe=keeps_meaning and not is_only_copy)
    return Finding(document.locate(leak.span), f"This is {leak.label}. {advice}", fix)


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

    With no workspace, samples are left alone. A password that is only default words and a counting run, such as
    `admin123` or its base64, is one in a code block, unless the text near it names a deployed system. So is one such
    as `ShopTest123` on a page about localhost or beside an example.com address, and a stock password that is for
    localhost or is called a test password. So is any password, but no provider's token, on a line that is marked
    `pragma: allowlist secret` or `gitleaks:allow`.
    """
    for leak in _leaks(snapshot, document):
        if leak.redact_class == CREDENTIALS and (snapshot.is_workspace or not samples.is_sample(document, leak)):
            yield _finding(document, leak, "Redact it, and rotate it: it may already have been read.")


@file_rule(
    "leak-personal",
    Severity.ERROR,
    _OUR_TEXT,
    failing={layout.HOT: "Refunds go to ⟦refunds@larkspur-books.co⟧.\n"},
    passing={layout.HOT: "Refunds go to refunds@example.com.\n"},
)
def leak_personal(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """Personal or confidential data of a class that REDACT.md enables.

    E-mail and street addresses, phone, card and identity numbers and dates of birth are on by default. Money and
    your own `terms` and `pattern` can be added. Names are never guessed.

    Instruction files, such as AGENTS.md and skills, are written to be published. There an address or a phone number
    is no finding, and any other redaction is an unsafe fix.
    """
    for leak in _leaks(snapshot, document):
        is_contact = _is_published(document) and any(word in leak.label for word in _WAYS_TO_REACH_SOMEONE)
        if leak.redact_class not in (CREDENTIALS, PATHS) and not is_contact:
            settings = policy_files.path(snapshot, layout.REDACT)
            yield _finding(document, leak, f"Redact it: the class `{leak.redact_class}` is on in {settings}.")


@file_rule(
    "leak-path",
    Severity.ERROR,
    _OUR_TEXT,
    failing={layout.HOT: "The plan is in ⟦/home/mrivera⟧/notes/plan.md.\n"},
    passing={layout.HOT: "The plan is in ~/notes/plan.md.\n"},
)
def leak_path(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A home path, the project's own absolute path, or an internal host.

    It names a person or a network, and is wrong on every other machine. In a project with no workspace, a home path is
    a warning and a host is left alone.
    """
    for leak in _leaks(snapshot, document):
        if leak.redact_class == PATHS:
            finding = _finding(document, leak, f"Write `{leak.replacement}` in its place.")
            if snapshot.is_workspace:
                yield finding
            elif "home path" in leak.label and not _is_a_made_up_home(document, leak):
                yield finding._replace(severity=Severity.WARNING)
