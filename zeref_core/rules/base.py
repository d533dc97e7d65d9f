"""What a rule is: a pure function, with its explanation and examples in the same file."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from zeref_core.findings import Finding, Severity
from zeref_core.layout import Kind
from zeref_core.snapshot import Snapshot
from zeref_core.text import Document

FileCheck = Callable[[Snapshot, Document], Iterable[Finding]]
WorkspaceCheck = Callable[[Snapshot], Iterable[Finding]]
# Files to lay over a workspace with no skills; None removes one. In a failing example, ⟦ and ⟧ mark the range.
Example = Mapping[str, str | bytes | None]


class Rule(NamedTuple):
    name: str
    severity: Severity
    explanation: str  # Markdown; the first line says what the rule finds
    failing: Example
    passing: Example
    kinds: frozenset[Kind] = frozenset()
    check_file: FileCheck | None = None
    check_workspace: WorkspaceCheck | None = None

    def report(self, finding: Finding) -> Finding:
        """A rule may make one finding quieter than its default, never louder."""
        return finding._replace(rule=self.name, severity=max(self.severity, finding.severity))


def file_rule(
    name: str, severity: Severity, kinds: Iterable[Kind], *, failing: Example, passing: Example
) -> Callable[[FileCheck], Rule]:
    """A rule that runs on each file of these kinds, and reports in that file."""

    def define(check: FileCheck) -> Rule:
        return Rule(name, severity, inspect.getdoc(check) or "", failing, passing, frozenset(kinds), check)

    return define


def workspace_rule(
    name: str, severity: Severity, *, failing: Example, passing: Example
) -> Callable[[WorkspaceCheck], Rule]:
    """A rule that compares files, and may report in any of them."""

    def define(check: WorkspaceCheck) -> Rule:
        return Rule(name, severity, inspect.getdoc(check) or "", failing, passing, check_workspace=check)

    return define
