from collections.abc import Iterator

from zeref_core.base.findings import Finding, Severity
from zeref_core.base.text import Document
from zeref_core.lint.rules.base import file_rule
from zeref_core.lint.rules.stale import assertions, package_managers, replaced_tools, stated_versions
from zeref_core.project import manifests
from zeref_core.project.snapshot import Snapshot

_LOCKFILE = "lockfileVersion: '9.0'\n"


@file_rule(
    "fact-stale",
    Severity.WARNING,
    assertions.CURRENT_KINDS,
    failing={"CLAUDE.md": "Install with `⟦npm⟧ install`.\n", "pnpm-lock.yaml": _LOCKFILE},
    passing={"CLAUDE.md": "Install with `pnpm install`. Never use npm.\n", "pnpm-lock.yaml": _LOCKFILE},
    about_the_code=True,
)
def fact_stale(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A package manager, a version or a tool that the project's own files contradict.

    A manager is held against the lockfiles and `packageManager`. A version is held against the manifests and the
    files that pin one: by its major number, or its minor one for Python, Go, Rust, Ruby, PHP and 0.x. A tool, such as
    Jest, is reported when no manifest has it and one has its rival. Dated records, skills, prohibitions, history,
    global installs and minimums that still hold are not claims.
    """
    if manifests.exist(snapshot) and not manifests.is_sample(document.path):
        yield from package_managers.findings(snapshot, document)
        yield from stated_versions.findings(snapshot, document)
        yield from replaced_tools.findings(snapshot, document)
