"""`zeref-lsp --check`."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from zeref_core import operations
from zeref_core.base.errors import Refusal
from zeref_core.base.findings import CRASH, Finding, Severity
from zeref_core.lint import cached, limit
from zeref_core.project.snapshot import Snapshot
from zeref_core.storage import baselines
from zeref_core.workspace import Workspace
from zeref_lsp.cli import progress_bars, renderers, targets, terminal
from zeref_lsp.cli.renderers.checked import Checked
from zeref_lsp.cli.targets import Target

if TYPE_CHECKING:  # a plain check loads no baseline and no operation
    from zeref_core.lint.baseline import Baseline
    from zeref_core.operations.base import Operation

_THRESHOLDS = {"error": Severity.ERROR, "warning": Severity.WARNING, "info": Severity.INFO, "never": 0}


@progress_bars.shown()
def main(argv: list[str]) -> int:
    options = parser().parse_intermixed_args(argv)
    try:
        with ExitStack() as cleanup:
            return _check(options, cleanup)
    except Refusal as refusal:
        return terminal.usage_error(str(refusal))


def parser() -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(
        "zeref-lsp --check",
        description="Check the files that coding agents read, in any project.",
        epilog="Exit 0: nothing at or above --fail-on. 1: findings. 2: bad usage, nothing to check, or a rule crashed.",
        allow_abbrev=False,
    )
    add = result.add_argument
    add("--check", action="store_true", help=argparse.SUPPRESS)
    add("paths", nargs="*", type=Path, metavar="PATH", help="Any folder, or files. Default: this project.")
    add("--format", choices=renderers.FORMATS, type=str.lower, default="text", help="Default: text.")
    add("--json", action="store_const", dest="format", const="json", help="The same as --format json.")
    add("--fail-on", choices=_THRESHOLDS, default="error", help="The quietest severity that fails. Default: error.")
    add("--fix", action="store_true", help="Apply the safe fixes, then report what is left.")
    add("--unsafe-fixes", action="store_true", help="With --fix or --diff: also fixes that may change the meaning.")
    add("--diff", action="store_true", help="Show what --fix would change, and write nothing.")
    add("--baseline", type=Path, metavar="FILE", help="Report only the findings that are not in this file.")
    add("--write-baseline", type=Path, metavar="FILE", help="Record today's findings in this file as known.")
    add("--since", metavar="REF", help="Report only what this branch brought since it left REF, such as origin/main.")
    add("--semantic", action="store_true", help="Also look for contradictions with a local language model.")
    add("--skip-outside", action="store_true", help="Skip named files that no agent reads. For git hooks.")
    add("--no-cache", action="store_true", help="Neither use the results of the last check, nor keep these.")
    return result


def _check(options: argparse.Namespace, cleanup: ExitStack) -> int:
    if options.diff and options.write_baseline:
        raise Refusal("--diff writes nothing, so it cannot go with --write-baseline.")
    if options.since is not None and options.write_baseline:
        raise Refusal("A baseline records all findings, so --write-baseline cannot go with --since.")

    def open_workspace(root: Path) -> Workspace:
        return Workspace(root) if options.no_cache else cleanup.enter_context(Workspace.cached(root))

    found = targets.resolve(options.paths, options.skip_outside, open_workspace, _note)
    if options.since is not None:
        from zeref_lsp.cli import branch_start

        found = [cleanup.enter_context(branch_start.added_to(target, options.since, _note)) for target in found]
    baseline = _read_baseline(options.baseline) if options.baseline and not options.write_baseline else None
    refusals = sum(not _fix(target, options, baseline) for target in found) if options.fix or options.diff else 0
    findings = [_findings(target, options) for target in found]
    for note in dict.fromkeys(note for target in found for note in cached.notes(target.workspace.snapshot())):
        _note(note)
    if options.write_baseline:
        baseline = _write_baseline(options.write_baseline, found, findings)
    results = [_checked(target, theirs, baseline, options) for target, theirs in zip(found, findings, strict=True)]
    print(renderers.render(options.format, results), file=sys.stderr if _diff_is_output(options) else sys.stdout)
    reported = [finding for checked in results for finding in checked.findings]
    if any(finding.rule == CRASH for finding in reported):
        return terminal.USAGE
    return int(refusals > 0 or any(finding.severity <= _THRESHOLDS[options.fail_on] for finding in reported))


def _read_baseline(file: Path) -> "Baseline":
    from zeref_core.lint.baseline import Baseline

    return Baseline.parse(str(file), baselines.read(file))


def _write_baseline(file: Path, found: Sequence[Target], findings: list[list[Finding]]) -> "Baseline":
    from zeref_core.lint.baseline import Baseline

    baseline = Baseline()
    for target, theirs in zip(found, findings, strict=True):
        baseline.add(target.workspace.snapshot(), target.prefix, theirs)
    baselines.write(file, baseline.render())
    _note(f"Wrote the baseline {file}.")
    return baseline


def _fix(target: Target, options: argparse.Namespace, baseline: "Baseline | None") -> bool:
    """Whether fixing went ahead."""
    from zeref_core.operations.outcome import Status

    arguments = {"path": target.scope, "unsafe": options.unsafe_fixes}
    recovered = None if options.diff else target.workspace.recover()
    operation = _fix_of_reported(target, baseline) if target.before else operations.load("fix")
    outcome = target.workspace.run(operation, arguments, dry_run=options.diff)
    target.workspace.refresh()
    if outcome.diff:
        terminal.say(outcome.diff.removesuffix("\n"), sys.stdout if _diff_is_output(options) else sys.stderr)
    message = outcome.message.replace("Fixed", "Would fix", 1) if options.diff else outcome.message
    _note("\n".join(filter(None, [recovered, f"{target.label}: {message}" if target.label else message])))
    return outcome.status == Status.DONE


def _fix_of_reported(target: Target, baseline: "Baseline | None") -> "type[Operation]":
    from zeref_core.operations.setup.fix import ApplyFixes

    class FixReported(ApplyFixes):
        def reported(self, snapshot: Snapshot, found: list[Finding]) -> list[Finding]:
            return _reported(target, snapshot, found, baseline)

    return FixReported


def _diff_is_output(options: argparse.Namespace) -> bool:
    """In any other format, standard output belongs to the program that reads it."""
    return bool(options.diff and options.format == "text")


def _findings(target: Target, options: argparse.Namespace) -> list[Finding]:
    snapshot = target.workspace.snapshot()
    if not (target.scope or target.workspace.has_earlier_results):
        from zeref_core.lint import parsing_ahead

        parsing_ahead.parse_pages(snapshot)
    # Known findings must not use up the limit, or a new one could hide behind them.
    complete = bool(options.baseline or options.write_baseline or target.before)
    return cached.findings(snapshot, target.scope, complete, tuple(_semantic(snapshot, options)))


def _semantic(snapshot: Snapshot | None, options: argparse.Namespace) -> Sequence[Finding]:
    if not (snapshot and options.semantic):
        return ()
    from zeref_core.lint import semantic_review

    return semantic_review.review(snapshot, _note)


def _checked(
    target: Target, findings: list[Finding], baseline: "Baseline | None", options: argparse.Namespace
) -> Checked:
    snapshot = target.workspace.snapshot()
    new = _reported(target, snapshot, findings, baseline, _semantic(target.before, options))
    known = len(findings) - len(new)
    return Checked(snapshot, limit.limited(new), target.prefix, target.label, known, target.before, target.scope)


def _reported(
    target: Target,
    snapshot: Snapshot,
    findings: list[Finding],
    baseline: "Baseline | None",
    old: Sequence[Finding] = (),
) -> list[Finding]:
    """Each test sees all findings, or one old finding could cover two of today."""
    new = baseline.new(snapshot, target.prefix, findings) if baseline else findings
    if target.before is None:
        return new
    from zeref_core.lint import since

    brought = set(map(id, since.new(target.before, snapshot, findings, old)))
    return [finding for finding in new if id(finding) in brought]


def _note(message: str) -> None:
    terminal.say(message, sys.stderr)
