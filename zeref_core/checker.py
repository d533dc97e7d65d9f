"""Running the rules. Each step is a query, so after an edit only what read the edited file runs again."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice

from zeref_core import layout, limits
from zeref_core.errors import Unreadable
from zeref_core.findings import Finding
from zeref_core.layout import Kind
from zeref_core.privacy import redactor
from zeref_core.rules import RULES, unreadable
from zeref_core.rules.base import Rule
from zeref_core.snapshot import Snapshot, query
from zeref_core.text import file_start

CRASH = "rule-crashed"

_FILE_RULES = {kind: [rule for rule in RULES if kind in rule.kinds] for kind in Kind}


@query
def check(snapshot: Snapshot) -> Mapping[str, tuple[Finding, ...]]:
    """The findings of each file that has any, in order of position."""
    by_path: dict[str, tuple[Finding, ...]] = {}
    for kind in Kind:
        by_path |= _check_kind(snapshot, kind)
    across_files: dict[str, list[Finding]] = {}
    for index, rule in enumerate(RULES):
        for finding in _check_workspace(snapshot, index) if rule.check_workspace else ():
            across_files.setdefault(finding.location.path, []).append(finding)
    for path, findings in across_files.items():
        by_path[path] = _in_order([*by_path.get(path, ()), *findings])
    return dict(sorted(by_path.items()))


@query
def _check_kind(snapshot: Snapshot, kind: Kind) -> dict[str, tuple[Finding, ...]]:
    return {path: found for path in snapshot.paths(kind) if (found := _check_file(snapshot, path))}


@query
def _check_file(snapshot: Snapshot, path: str) -> tuple[Finding, ...]:
    findings: list[Finding] = []
    try:
        for index in range(snapshot.count_parts(path)):
            findings += _check_part(snapshot, path, index)
            if len(findings) > limits.FINDINGS_PER_FILE:
                return _cut_short(path, findings)
    except Unreadable as error:
        findings.append(unreadable.finding(error))
    return _in_order(findings)


@query
def _check_part(snapshot: Snapshot, path: str, index: int) -> list[Finding]:
    try:
        document = snapshot.read_part(path, index)
    except Unreadable as error:
        return [unreadable.finding(error)]
    findings: list[Finding] = []
    for rule in _FILE_RULES[layout.kind_of(path) or Kind.RECORD]:
        if document and rule.check_file:
            found = _run(snapshot, rule, path, partial(rule.check_file, snapshot, document))
            findings += islice(found, limits.FINDINGS_PER_FILE + 1)
    return findings


@query
def _check_workspace(snapshot: Snapshot, index: int) -> list[Finding]:
    rule = RULES[index]
    return (
        list(_run(snapshot, rule, layout.PROJECT, partial(rule.check_workspace, snapshot)))
        if rule.check_workspace
        else []
    )


def _run(snapshot: Snapshot, rule: Rule, path: str, run: Callable[[], Iterable[Finding]]) -> Iterator[Finding]:
    """A rule's findings, with no secret in their messages. A crash is one more finding."""
    try:
        for finding in run():
            yield rule.report(finding)._replace(message=redactor.for_workspace(snapshot).redact(finding.message))
    except Exception as error:
        message = f"The rule {rule.name} crashed ({type(error).__name__}). Please report this bug in zeref-lsp."
        yield Finding(file_start(path), message, rule=CRASH)


def _in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: (*finding.location[1:3], finding.rule)))


def _cut_short(path: str, findings: list[Finding]) -> tuple[Finding, ...]:
    loudest = sorted(findings, key=lambda finding: finding.severity)[: limits.FINDINGS_PER_FILE]
    cause = f"it has more findings than the limit of {limits.FINDINGS_PER_FILE:,}; mend these, then check again"
    return _in_order([unreadable.finding(Unreadable(path, cause)), *loudest])
