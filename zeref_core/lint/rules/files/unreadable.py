import re
from collections.abc import Iterator

from zeref_core.base import layout, limits
from zeref_core.base.errors import Unreadable
from zeref_core.base.findings import Finding, Severity
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Span, file_start
from zeref_core.lint.rules.base import Note, file_rule
from zeref_core.project.snapshot import Snapshot


# The checker meets most of these errors while it reads. In the log, a line with a NUL is a broken line.
@file_rule(
    "file-unreadable",
    Severity.ERROR,
    set(Kind) - {Kind.EVENTS},
    failing={layout.HOT: "Café".encode("latin-1")},
    passing={layout.HOT: "Café\n"},
)
def file_unreadable(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A file that is not UTF-8, may not be read, links out of the workspace, or is past a stated limit.

    It could hold anything, so it never counts as clean. A stray NUL byte is only a warning: the page is still checked.
    """
    if (at := document.text.find("\0")) < 0:
        return
    place = document.locate(Span(at, at + 1))
    if re.search("(?s)\0.?\0", document.text):
        yield finding(Unreadable(document.path, "it has NUL bytes, as UTF-16 does; save it as UTF-8 text", place.line))
    else:
        message = "This is a NUL byte, so tools such as grep take the file for binary. Remove it, or write `\\0`."
        yield Finding(place, message, severity=Severity.WARNING)


@Note
def too_many_files(snapshot: Snapshot) -> str | None:
    if snapshot.file_list().is_complete:
        return None
    return f"Without git, only the first {limits.FILES_WITHOUT_GIT:,} files were looked at. Name a smaller folder."


def finding(error: Unreadable) -> Finding:
    message = f"This file cannot be checked: {error.cause}."
    return file_unreadable.report(Finding(file_start(error.path, error.line), message))
