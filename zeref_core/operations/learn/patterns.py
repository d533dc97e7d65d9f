from collections.abc import Sequence
from typing import Annotated

from zeref_core.base import layout
from zeref_core.base.text import plural
from zeref_core.changes.change import Change
from zeref_core.learning import drafting, patterns
from zeref_core.meaning import near_duplicates
from zeref_core.operations.base import Operation, Param, Report
from zeref_core.privacy import sharing
from zeref_core.project import policy_files
from zeref_core.project.snapshot import Snapshot

# Services whose names are not also everyday words.
_CONNECTORS = ("github", "gitlab", "jira", "confluence", "notion", "slack", "figma", "sentry")


class Patterns(Operation):
    """Find work that was repeated in the last 72 hours, and offer the top three as skills."""

    draft: Annotated[bool, Param("Write each as a draft in skills/drafts/, for a person to review.")] = False

    def plan(self, change: Change) -> Report:
        snapshot = change.snapshot
        if not patterns.is_enabled(snapshot):
            return Report(f"Pattern detection is off in {layout.BUDGET}.", {"enabled": False, "candidates": []})
        hours = patterns.window_hours(snapshot)
        work = patterns.recent_work(snapshot, change.now)
        found = patterns.scan(change, work)
        candidates = [candidate.as_data() for candidate in found]
        lines = [f"{plural(len(found), 'pattern') if found else 'No new pattern'} in the last {hours} hours."]
        for number, (candidate, data) in enumerate(zip(found, candidates, strict=True), 1):
            lines.append(f"{number}. {candidate.describe()}")
            if self.draft:
                data["draft"] = drafting.write(change, candidate, work)
                lines.append(f"   Drafted as {layout.skill_file(data['draft'], layout.DRAFTS)}")
        connectors = _useful_connectors(snapshot, found)
        settings = policy_files.path(snapshot, layout.SHARING_POLICY)
        lines += (f"A {name} connector might help. Only you can enable one, in {settings}." for name in connectors)
        if found:
            lines.append("Next: `zeref-lsp review-skill`." if self.draft else "Next: `zeref-lsp patterns --draft`.")
        return Report(
            "\n".join(lines),
            {"enabled": True, "window_hours": hours, "candidates": candidates, "connectors": connectors},
        )


def _useful_connectors(snapshot: Snapshot, found: Sequence[patterns.Candidate]) -> list[str]:
    words = {word for candidate in found for word in near_duplicates.words(candidate.texts[0])}
    settings = snapshot.get(policy_files.path(snapshot, layout.SHARING_POLICY))
    enabled = {each.name.lower() for each in sharing.connectors(settings) if each.enabled}
    return [name for name in _CONNECTORS if name in words - enabled]
