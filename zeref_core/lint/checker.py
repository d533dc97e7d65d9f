"""Running the rules. Each step is a query, so after an edit only what read the edited file runs again."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

from zeref_core.base import crashes, kinds, layout
from zeref_core.base.errors import Unreadable
from zeref_core.base.findings import CRASH, Finding, Severity
from zeref_core.base.kinds import Kind, Role
from zeref_core.base.text import file_start
from zeref_core.lint import lint_config, reporting
from zeref_core.lint.limit import LIMIT, limited
from zeref_core.lint.reporting import ByPath
from zeref_core.lint.rules import RULES
from zeref_core.lint.rules.base import Rule
from zeref_core.lint.rules.files import unreadable
from zeref_core.lint.rules.memory.contradictions import contradiction, found_by_model
from zeref_core.lint.rules.stale.paths import path_stale
from zeref_core.memory import contradicting_decisions
from zeref_core.privacy import redactor
from zeref_core.project import named_paths
from zeref_core.project.snapshot import Snapshot, query, stored_query
from zeref_core.project.source import Node

_FILE_RULES = {
    (kind, about_code): [rule for rule in RULES if kind in rule.kinds and rule.is_about_the_code is about_code]
    for kind in Kind
    for about_code in (False, True)
}


@query
def check(snapshot: Snapshot) -> ByPath:
    """The findings of each file that has any, in order of position, as config/LINT.md and ignores leave them."""
    by_path: dict[str, tuple[Finding, ...]] = {}
    for kind in Kind:
        by_path |= _check_kind(snapshot, kind)
    return _joined(by_path, _across_files(snapshot))


def read_ahead(snapshot: Snapshot) -> None:
    """Let git work while the other rules do."""
    if lint_config.load(snapshot).severities.get(path_stale.name, path_stale.severity):
        named_paths.read_ahead(snapshot)


def merged(snapshot: Snapshot, extra: Sequence[Finding]) -> ByPath:
    """`check`, with findings made elsewhere, which are silenced and masked like the rest."""
    others = reporting.shown(snapshot, chain(of_model(snapshot), extra))
    return _joined(check(snapshot), others) if others else check(snapshot)


def select(
    snapshot: Snapshot, scope: Sequence[str] = (), complete: bool = False, extra: Iterable[Finding] = ()
) -> list[Finding]:
    """The findings in these files and folders, or else in all. With `complete`, also those past the limit."""
    by_path = _check_scope(snapshot, scope) if scope else check(snapshot)
    if complete:
        by_path = {path: _complete(snapshot, path) if len(found) > LIMIT else found for path, found in by_path.items()}
    is_in_scope = _scope_test(scope)
    added = (finding for finding in extra if is_in_scope(finding.location.path))
    others = reporting.shown(snapshot, added)
    return [finding for found in _joined(by_path, others).values() for finding in found]


def needs_model(snapshot: Snapshot) -> bool:
    """Whether `consult_model` has anything to do. This loads nothing."""
    if not lint_config.load(snapshot).severities.get(contradiction.name, contradiction.severity):
        return False
    with suppress(Exception):  # the rule meets the same error, and reports it
        return not all(found.clash.is_measured for found in contradicting_decisions.possible(snapshot))
    return False


def consult_model(snapshot: Snapshot) -> None:
    """Let the embedding model add its findings to those of `of_model` and `merged`, which never wait for it."""
    if needs_model(snapshot):
        contradicting_decisions.measure(snapshot)


@stored_query
def of_consulted_model(snapshot: Snapshot) -> list[Finding]:
    consult_model(snapshot)
    return [finding for found in reporting.shown(snapshot, of_model(snapshot)).values() for finding in found]


def of_model(snapshot: Snapshot) -> Iterator[Finding]:
    if lint_config.load(snapshot).severities.get(contradiction.name, contradiction.severity):
        found = _run(snapshot, contradiction, "", partial(found_by_model, snapshot))
        yield from (finding for finding in found if finding.rule == contradiction.name)


def _scope_test(scope: Sequence[str]) -> Callable[[str], bool]:
    """A test of whether a path is one of these, or below one. An empty scope holds everything."""
    named = {path.lower() for path in scope}

    def is_in_scope(path: str) -> bool:
        path = path.lower()
        while path and path not in named:
            path = path.rpartition("/")[0]
        return bool(path) or not named

    return is_in_scope


def _check_scope(snapshot: Snapshot, scope: Sequence[str]) -> ByPath:
    own = {path: found for path in files_in(snapshot, scope) if (found := _check_file(snapshot, path, LIMIT))}
    is_in_scope = _scope_test(scope)
    across = {}
    for path, found in _across_files(snapshot).items():
        if is_in_scope(path) or any(finding.rule == CRASH for finding in found):
            across[path] = found
    return _joined(own, across)


def files_in(snapshot: Snapshot, scope: Sequence[str]) -> list[str]:
    """These files, and the files in these folders that the rules read."""
    found = dict(filter(None, map(snapshot.find, scope)))
    files = [path for path, node in found.items() if node is not Node.FOLDER and kinds.is_text(path)]
    if any(node is not Node.FILE for node in found.values()):
        files += filter(_scope_test(scope), snapshot.paths(*Kind))
    return list(dict.fromkeys(files))


@query
def _check_kind(snapshot: Snapshot, kind: Kind) -> ByPath:
    return {path: found for path in snapshot.paths(kind) if (found := _check_file(snapshot, path, LIMIT))}


@stored_query
def _check_file(snapshot: Snapshot, path: str, limit: int) -> tuple[Finding, ...]:
    findings: list[Finding] = []
    exhausted, said = frozenset[str](), set[tuple[str, str]]()
    try:
        for index in range(snapshot.count_parts(path)):
            found = _stored_part(snapshot, path, index, limit, exhausted, False)
            if not layout.is_streamed(path):
                found = [*found, *_check_part(snapshot, path, index, limit, exhausted, True)]
            findings += reporting.without_repeats(found, said) if found else ()
            if found and len(findings) > limit:
                findings = limited(findings)
                exhausted = reporting.exhausted(snapshot, findings)
    except Unreadable as error:
        findings += reporting.shown(snapshot, [unreadable.finding(error)]).get(path, ())
    return reporting.in_order(findings)


def _check_part(
    snapshot: Snapshot, path: str, index: int, limit: int, exhausted: frozenset[str], about_code: bool
) -> list[Finding]:
    """`exhausted` names the rules that are already past the limit in this file."""
    kind = snapshot.kind_of(path) or Kind.OTHER
    if about_code and not _FILE_RULES[kind, about_code]:
        return []
    try:
        if kind.role is Role.RECORD and not layout.is_streamed(path) and redactor.is_clean_text(snapshot, path):
            return []
        document = snapshot.read_part(path, index)
    except Unreadable as error:
        return [*reporting.shown(snapshot, [unreadable.finding(error)]).get(path, ())]
    skipped = lint_config.load(snapshot).silenced(path) | exhausted
    findings: list[Finding] = []
    for rule in _FILE_RULES[kind, about_code] if lint_config.ALL not in skipped else ():
        if document and rule.check_file and rule.name not in skipped:
            found = _run(snapshot, rule, path, partial(rule.check_file, snapshot, document))
            if first := next(found, None):  # most rules find nothing, and that must cost little
                findings += _up_to(snapshot, limit, chain([first], found))
    return findings


def _up_to(snapshot: Snapshot, limit: int, findings: Iterable[Finding]) -> Iterator[Finding]:
    """What is reported of one rule's findings: for each severity, no more than one past the limit."""
    counts = Counter[Severity]()
    for finding in reporting.without_repeats(reporting.configured(snapshot, findings), set()):
        counts[finding.severity] += 1
        if counts[finding.severity] <= limit + 1:
            yield reporting.masked(snapshot, finding)
        elif reporting.is_loudest(snapshot, finding):
            return


_stored_part = stored_query(_check_part)


@query
def _across_files(snapshot: Snapshot) -> ByPath:
    by_path: ByPath = {}
    for index, rule in enumerate(RULES):
        if rule.needs_workspace and not snapshot.is_workspace:
            continue
        if rule.check_workspace and lint_config.load(snapshot).severities.get(rule.name, rule.severity):
            by_path = _joined(by_path, _check_workspace(snapshot, index, LIMIT))
    return by_path


@stored_query
def _check_workspace(snapshot: Snapshot, index: int, limit: int) -> ByPath:
    rule = RULES[index]
    assert rule.check_workspace
    by_path = reporting.shown(snapshot, _run(snapshot, rule, "", partial(rule.check_workspace, snapshot)))
    return {path: tuple(limited(found)) if len(found) > limit else found for path, found in by_path.items()}


def _complete(snapshot: Snapshot, path: str) -> tuple[Finding, ...]:
    """A file's findings with no limit."""
    findings = [*_check_file(snapshot, path, sys.maxsize)] if files_in(snapshot, [path]) else []
    names = {finding.rule for finding in _across_files(snapshot).get(path, ())}
    for index, rule in enumerate(RULES):
        if rule.check_workspace and (rule.name in names or CRASH in names):
            findings += _check_workspace(snapshot, index, sys.maxsize).get(path, ())
    return reporting.in_order(findings)


def _run(snapshot: Snapshot, rule: Rule, path: str, run: Callable[[], Iterable[Finding]]) -> Iterator[Finding]:
    """A rule's findings. A crash is one more finding: with no `path`, in the first file that is read."""
    try:
        yield from map(rule.report, run())
    except Unreadable as error:
        yield unreadable.finding(error)
    except Exception as error:
        path = path or next(iter(snapshot.paths(Kind.PROJECT, *Kind)), layout.PROJECT)
        yield Finding(file_start(path), crashes.report(f"The rule {rule.name}", error), rule=CRASH)


def _joined(one: ByPath, other: ByPath) -> ByPath:
    both = {path: reporting.in_order([*one[path], *other[path]]) for path in one.keys() & other.keys()}
    joined = {**one, **other, **both}
    return {path: joined[path] for path in sorted(joined)}
