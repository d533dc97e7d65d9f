"""`zeref-lsp --check`."""

import argparse
from pathlib import Path

from zeref_core import reporting
from zeref_core.findings import Severity
from zeref_core.workspace import Workspace, find_root
from zeref_lsp.cli import terminal
from zeref_lsp.cli.renderers import RENDERERS

_THRESHOLDS = {"error": Severity.ERROR, "warning": Severity.WARNING, "info": Severity.INFO, "never": 0}


def main(argv: list[str]) -> int:
    options = parser().parse_args(argv)
    if not options.path.exists():
        return terminal.usage_error(f"{options.path} does not exist.")
    root = find_root(options.path)
    if root is None:
        return terminal.no_workspace(options.path.absolute())
    workspace = Workspace(root)
    findings = [finding for found in workspace.check().values() for finding in found]
    print(RENDERERS[options.format](workspace, findings))
    if any(finding.rule == reporting.CRASH for finding in findings):
        return terminal.USAGE
    return int(any(finding.severity <= _THRESHOLDS[options.fail_on] for finding in findings))


def parser() -> argparse.ArgumentParser:
    result = argparse.ArgumentParser("zeref-lsp", description="Check a workspace.", allow_abbrev=False)
    result.add_argument("--check", action="store_true", required=True, help=argparse.SUPPRESS)
    result.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="A workspace.")
    result.add_argument("--format", choices=RENDERERS, default="text")
    result.add_argument("--fail-on", choices=_THRESHOLDS, default="error", help="The quietest severity that fails.")
    return result
