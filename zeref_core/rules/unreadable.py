from zeref_core import layout
from zeref_core.errors import Unreadable
from zeref_core.findings import Finding, Severity
from zeref_core.rules.base import Rule
from zeref_core.text import file_start

# The checker meets these errors while it reads, so this rule has no check of its own.
file_unreadable = Rule(
    "file-unreadable",
    Severity.ERROR,
    "A file that is not UTF-8, may not be read, links out of the workspace, or is past a stated limit.\n\n"
    "It could hold anything, so it never counts as clean.",
    failing={layout.HOT: "Café".encode("latin-1")},
    passing={layout.HOT: "Café\n"},
)


def finding(error: Unreadable) -> Finding:
    message = f"This file cannot be checked: {error.cause}."
    return file_unreadable.report(Finding(file_start(error.path, error.line), message))
