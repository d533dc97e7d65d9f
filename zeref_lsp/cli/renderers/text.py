"""Findings for people: each with its source line and a caret, and no secret on show."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from zeref_core.findings import Finding, Severity
from zeref_core.privacy import redactor
from zeref_core.text import Location, Span, plural
from zeref_core.workspace import Workspace
from zeref_lsp.cli.terminal import styled

_WIDTH = 110
_LEAD = 40  # how much of a long line is shown before the fault


def render(workspace: Workspace, findings: Sequence[Finding]) -> str:
    if not findings:
        return "No findings."
    scanner = redactor.for_workspace(workspace.snapshot())
    leaks: dict[str, list[Location]] = {}
    for finding in findings:
        if finding.rule.startswith("leak-"):
            leaks.setdefault(finding.location.path, []).append(finding.location)
    masked: dict[tuple[str, int], str] = {}
    blocks = []
    for finding in findings:
        path, line, *_, source, _ = finding.location
        if (path, line) not in masked:
            # The line is scanned again, for a secret whose finding is silenced.
            spans = [leak.span for leak in scanner.find(source)]
            spans += [
                _span_on(line, leak, source) for leak in leaks.get(path, ()) if leak.line <= line <= leak.end_line
            ]
            masked[path, line] = _mask(source, spans)
        blocks.append("\n".join(_block(finding, masked[path, line])))
    return "\n\n".join([*blocks, _summary(findings)])


def _block(finding: Finding, source: str) -> Iterator[str]:
    location, colour = finding.location, finding.severity.label
    yield (
        f"{styled(_place(location), 'bold')}: {styled(f'{colour}[{finding.rule}]', colour)} "
        f"{styled(' '.join(finding.message.split()), 'plain')}"
    )
    gutter = " " * len(str(location.line))
    if source.strip():
        start, end = _span_on(location.line, location, source)
        first = max(start - _LEAD, 0) if end > _WIDTH else 0
        last = first + _WIDTH
        before = ("…" if first else "") + source[first:start]
        marked, after = source[start : min(end, last)], source[end:last] + ("…" if len(source) > last else "")
        yield f" {styled(f'{location.line} |', 'dim')} {styled(before + marked + after, 'plain')}"
        yield f" {styled(f'{gutter} |', 'dim')} {' ' * _width(before)}{styled('^' * max(_width(marked), 1), colour)}"
    for other, message in finding.related:
        yield styled(f" {gutter} = see {_place(other)}: {' '.join(message.split())}", "dim")
    if finding.fix:
        yield styled(f" {gutter} = {'fix' if finding.fix.safe else 'unsafe fix'}: {finding.fix.title}", "dim")


def _place(location: Location) -> str:
    return f"{location.path}:{location.line}:{location.column}".replace("\n", " ")


def _span_on(line: int, location: Location, source: str) -> Span:
    start = location.column - 1 if line == location.line else 0
    return Span(start, location.end_column - 1 if line == location.end_line else len(source))


def _mask(source: str, spans: list[Span]) -> str:
    characters = list(source.replace("\t", " "))
    for start, end in spans:
        characters[start:end] = "*" * (end - start)
    return "".join(characters)


def _width(text: str) -> int:
    """In terminal cells."""
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _summary(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    parts = [
        f"{counts[severity]:,} info" if severity is Severity.INFO else plural(counts[severity], severity.label)
        for severity in sorted(counts)
    ]
    return styled(f"Found {', '.join(parts)}.", "bold")
