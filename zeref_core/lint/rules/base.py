"""What a rule is: a pure function, with its explanation and examples in the same file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from zeref_core.base.findings import Edit, Finding, Fix, Severity
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Splice
from zeref_core.project.snapshot import Snapshot

FileCheck = Callable[[Snapshot, Document], Iterable[Finding]]
WorkspaceCheck = Callable[[Snapshot], Iterable[Finding]]
# Files to lay over a workspace with no skills; None removes one. In a failing example, ⟦ and ⟧ mark the range.
Example = Mapping[str, str | bytes | None]


class Rule(NamedTuple):
    name: str
    severity: Severity
    docstring: str
    failing: Example
    passing: Example
    kinds: frozenset[Kind] = frozenset()
    check_file: FileCheck | None = None
    check_workspace: WorkspaceCheck | None = None
    needs_workspace: bool = False
    once_per_file: bool = False  # of its findings with one message, a file shows only the first
    is_about_the_code: bool = False  # any commit or new file may change its findings, so they are cached apart

    @property
    def explanation(self) -> str:
        """Markdown; the first line says what the rule finds."""
        import inspect

        return inspect.cleandoc(self.docstring)

    def report(self, finding: Finding) -> Finding:
        """A rule may make one finding quieter than its default, never louder."""
        return finding._replace(rule=self.name, severity=max(self.severity, finding.severity))


class Note(NamedTuple):
    """As a decorator: what a check could not do, or None. `--check` says it once, on standard error."""

    text: Callable[[Snapshot], str | None]


def file_rule(
    name: str,
    severity: Severity,
    kinds: Iterable[Kind],
    *,
    failing: Example,
    passing: Example,
    once: bool = False,
    about_the_code: bool = False,
) -> Callable[[FileCheck], Rule]:
    """A rule that runs on each file of these kinds, and reports in that file."""

    def define(check: FileCheck) -> Rule:
        docstring = check.__doc__ or ""
        return Rule(
            name,
            severity,
            docstring,
            failing,
            passing,
            frozenset(kinds),
            check,
            once_per_file=once,
            is_about_the_code=about_the_code,
        )

    return define


def workspace_rule(
    name: str, severity: Severity, *, failing: Example, passing: Example, anywhere: bool = False
) -> Callable[[WorkspaceCheck], Rule]:
    """A rule that compares files, and may report in any of them. With `anywhere`, it needs no workspace."""

    def define(check: WorkspaceCheck) -> Rule:
        docstring = check.__doc__ or ""
        return Rule(name, severity, docstring, failing, passing, check_workspace=check, needs_workspace=not anywhere)

    return define


def fix_in(document: Document, title: str, *splices: Splice, safe: bool) -> Fix:
    return Fix(title, safe, tuple(Edit.of(document, splice) for splice in splices))


def first_few(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Advice that may hold for thousands of entries is given ten at a time, so that it drowns nothing."""
    found = list(islice(findings, 11))
    if len(found) > 10:
        found[9] = found[9]._replace(message=f"{found[9].message} More like it follow, and show once these are done.")
    yield from found[:10]
