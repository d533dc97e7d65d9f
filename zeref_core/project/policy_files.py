"""Where a workspace's policy files are, since a project may have a PRIVACY.md or the like of its own."""

from zeref_core.base import layout
from zeref_core.project.snapshot import Snapshot, query


@query
def path(snapshot: Snapshot, name: str) -> str:
    """The place of one of `layout.POLICY_FILES`, whether or not it is there yet.

    Only `init` and `migrate` go by what a file says. Afterwards a policy that lost its settings must not pass for
    the project's own page, so the presence of the file that they set aside decides.
    """
    aside = layout.POLICY_ASIDE[name]
    if snapshot.is_taken(aside):
        return aside
    is_settled = snapshot.is_workspace and not old_privacy(snapshot)
    if is_settled or not snapshot.exists(name) or layout.states_a_policy(name, snapshot.data_or_nothing(name)):
        return name
    return aside


def old_layout(snapshot: Snapshot) -> list[str]:
    """The files that show the layout of Zeref OS 4.2. A privacy statement in config/ alone is the project's own."""
    found = [each[0] for name in layout.OLD_LAYOUT if (each := snapshot.find(name))]
    is_alone = len(found) == 1 and snapshot.exists(layout.OLD_PRIVACY)
    is_own = is_alone and not layout.states_a_policy(layout.OLD_PRIVACY, snapshot.data_or_nothing(layout.OLD_PRIVACY))
    return [] if is_own else found


def old_privacy(snapshot: Snapshot) -> str | None:
    found = snapshot.find(layout.OLD_PRIVACY)
    return found[0] if found and old_layout(snapshot) else None


def paths(snapshot: Snapshot) -> list[str]:
    return [path(snapshot, name) for name in layout.POLICY_FILES]


def is_namesake(snapshot: Snapshot, file: str) -> bool:
    """Whether this is a page of the project's own that has the name of a policy file."""
    return any(file.lower() == name.lower() and path(snapshot, name) != name for name in layout.POLICY_FILES)
