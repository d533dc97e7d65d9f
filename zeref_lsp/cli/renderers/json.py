"""Findings for programs."""

import json
from collections.abc import Sequence
from typing import Any

from zeref_core.findings import Finding
from zeref_core.text import Location
from zeref_core.workspace import Workspace


def render(workspace: Workspace, findings: Sequence[Finding]) -> str:
    return json.dumps({"findings": [_finding(finding) for finding in findings]}, indent=2)


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity.label,
        **_start(finding.location),
        "end_line": finding.location.end_line,
        "end_column": finding.location.end_column,
        "message": finding.message,
        "fixable": finding.fix is not None,
        "related": [{**_start(location), "message": message} for location, message in finding.related],
    }


def _start(location: Location) -> dict[str, Any]:
    return {"path": location.path, "line": location.line, "column": location.column}
