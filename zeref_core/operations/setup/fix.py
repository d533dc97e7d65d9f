import os
from collections import Counter
from typing import Annotated

from zeref_core.base import findings, layout
from zeref_core.base.errors import Refusal
from zeref_core.base.text import plural, shorten
from zeref_core.changes.change import Change
from zeref_core.operations.base import Operation, Param, Report
from zeref_core.operations.parameters import BadUsage
from zeref_core.project.snapshot import Snapshot

_LONGEST_NOTICE = 160


class ApplyFixes(Operation):
    """Apply the fixes of findings, as `--check --fix` does.

    It never settles a conflict, approves a skill or makes a rule. While the privacy settings are broken, it mends
    only those.
    """

    path: Annotated[
        tuple[str, ...], Param("Fix only the findings in this file or folder, relative to the root.", verbatim=True)
    ] = ()
    rule: Annotated[str | None, Param("Fix only the findings of this rule.", verbatim=True)] = None
    line: Annotated[str | None, Param("Fix only the findings that start on this line.", verbatim=True)] = None
    unsafe: Annotated[bool, Param("Also apply the fixes that may change the meaning.")] = False

    works_read_only = True
    cached_as = "check"

    def plan(self, change: Change) -> Report:
        from zeref_core.lint import checker, fixing  # listing the operations must not load the rules

        self._validate()
        scope = [_in_workspace(change.snapshot, path) for path in self.path]
        scope = [] if "." in scope else scope
        # After one round the lines have moved, so a line number means something only once.
        fixed = fixing.settle(change, scope, self._wants, 1 if self.line else fixing.ROUNDS, self.reported)
        counts = Counter(finding.rule for finding in fixed)
        lines = [f"Fixed {plural(len(fixed), 'finding')} in {plural(len(change.files), 'file')}."] if fixed else []
        lines += _notices(fixed)
        if rotate := counts["leak-credential"]:
            lines.append(f"Rotate the {plural(rotate, 'redacted credential')}: git history may still hold the text.")
        cause = fixing.read_only_cause(change.snapshot)
        left = self.reported(change.snapshot, checker.select(change.snapshot, scope)) if cause else []
        if blocked := any(finding.fix and self._wants(finding, finding.fix) for finding in left):
            lines.append(f"Only policy files can be fixed: the workspace is read-only, because {cause}.")
        if not fixed and (blocked or self.line):
            raise Refusal(lines[0] if blocked else f"Line {self.line} has no such fix now. It may have changed.")
        return Report("\n".join(lines) or "There is nothing to fix.", {"fixed": dict(counts)}, halted=blocked)

    def reported(self, snapshot: Snapshot, found: list[findings.Finding]) -> list[findings.Finding]:
        """The findings that may be fixed. `--check --since` narrows them."""
        return found

    def _wants(self, finding: findings.Finding, fix: findings.Fix) -> bool:
        on_line = self.line is None or int(self.line) == finding.location.line
        return on_line and self.rule in (None, finding.rule) and (fix.safe or self.unsafe)

    def _validate(self) -> None:
        from zeref_core.lint.rules import RULES

        if self.rule is not None and all(rule.name != self.rule for rule in RULES):
            raise BadUsage(f"There is no rule `{self.rule}`. `zeref-lsp explain` lists them.")
        if self.line is not None and not (self.line.isdecimal() and len(self.line) < 12 and len(self.path) == 1):
            raise BadUsage("`line` must be a line number, and needs one `path`.")


def _notices(fixed: list[findings.Finding]) -> list[str]:
    notices = dict.fromkeys(finding.fix.notice for finding in fixed if finding.fix and finding.fix.notice)
    return [f"  {shorten(notice, _LONGEST_NOTICE)}" for notice in notices]


def _in_workspace(snapshot: Snapshot, written: str) -> str:
    """A path that matched nothing would pass for a file with nothing to fix. A missing policy file has a fix."""
    path = os.path.normpath(written).removeprefix(f"{snapshot.root}{os.sep}").replace(os.sep, "/")
    if path != "." and not snapshot.exists(path) and path not in layout.POLICY_FILES:
        raise BadUsage(f"There is no {written} in this workspace. `path` is relative to its root.")
    return path
