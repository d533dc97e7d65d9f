from collections.abc import Iterator

from zeref_core.base import layout
from zeref_core.base.findings import Action, Finding, Severity
from zeref_core.base.text import file_start
from zeref_core.lint.rules.base import workspace_rule
from zeref_core.project import policy_files
from zeref_core.project.snapshot import Snapshot


@workspace_rule(
    "old-layout",
    Severity.WARNING,
    failing={layout.OLD_INDEX: "# Index\n"},
    passing={layout.OLD_TOMBSTONE: "These pages are now in memory/.\n"},
)
def old_layout(snapshot: Snapshot) -> Iterator[Finding]:
    """The layout of Zeref OS 4.2 and earlier, with memory/wiki/, memory/logs/ or config/PRIVACY.md.

    Its entries are not checked, and nothing can be written, until `zeref-lsp migrate` has moved them.
    """
    if old := policy_files.old_layout(snapshot):
        yield Finding(
            file_start(old[0]),
            f"This workspace has the old layout ({', '.join(old)}), and is read-only. Run `zeref-lsp migrate`.",
            actions=(Action("Migrate to the current layout", "migrate", ()),),
        )
