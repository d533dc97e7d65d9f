import shutil
from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from zeref_core.agents.harnesses import AIDER_NOTE, Harness
from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.base.text import plural
from zeref_core.changes.change import Change
from zeref_core.exchange.merge import merged_paths
from zeref_core.formats.shared_files import json_members
from zeref_core.installation import hook_settings, in_use, instructions, skill_pointers, trust
from zeref_core.installation.installer import Installer
from zeref_core.meaning import model_files, model_setup
from zeref_core.operations.base import Operation, Report
from zeref_core.operations.setup import git_sharing
from zeref_core.privacy import policy
from zeref_core.project import policy_files
from zeref_core.project.snapshot import Snapshot
from zeref_core.project.source import DriverStatus

_INIT = "zeref-lsp init"


class State(StrEnum):
    OK = auto()
    GAP = auto()
    UNKNOWN = auto()


class Check(NamedTuple):
    name: str
    state: State
    detail: str
    mend: str = ""


class Doctor(Operation):
    """Show what is set up for the agents, and what mends each gap. It writes nothing, and runs no agent.

    It needs no workspace, and exits with 0 whatever it finds. With `--json`, `data.gaps` counts the gaps.
    """

    works_read_only = True
    needs_workspace = False

    def plan(self, change: Change) -> Report:
        snapshot, used = change.snapshot, in_use.found(change.snapshot)
        checks = [
            _program(),
            _workspace(snapshot),
            _rehearsed(change, "instructions", lambda installer: instructions.install(installer, used)),
            *_harnesses(change, used),
            _rehearsed(change, "skills", skill_pointers.install),
            *_sharing(snapshot),
            _merge_driver(snapshot),
            _model(),
        ]
        width = max(len(check.name) for check in checks)
        lines = []
        for check in checks:
            lines.append(f"{check.state:<7}  {check.name:<{width}}  {check.detail}")
            if check.mend:
                lines.append(f"{'':<{width + 9}}  -> {check.mend}")
        gaps = sum(check.state is State.GAP for check in checks)
        lines.append(f"{plural(gaps, 'gap')}." if gaps else "No gap was found.")
        if unknown := [check.name for check in checks if check.state is State.UNKNOWN]:
            lines[-1] += f" Check these yourself: {', '.join(unknown)}."
        return Report("\n".join(lines), {"checks": [check._asdict() for check in checks], "gaps": gaps})


def _program() -> Check:
    if found := shutil.which("zeref-lsp"):
        return Check("program", State.OK, found)
    mend = "Put its folder on PATH. After `uv tool install` that is `uv tool update-shell`, or else `pipx ensurepath`."
    return Check("program", State.GAP, "zeref-lsp is not on PATH, so every hook does nothing.", mend)


def _workspace(snapshot: Snapshot) -> Check:
    if not snapshot.is_workspace:
        return Check("workspace", State.GAP, "There is none. `zeref-lsp --check` works without one.", _INIT)
    try:
        policy.require_writable(snapshot)
    except Refusal as cause:
        is_whole = all(map(snapshot.exists, (layout.PROJECT, policy_files.path(snapshot, layout.PRIVACY))))
        mend = "zeref-lsp migrate" if policy.has_old_layout(snapshot) else "zeref-lsp --check" if is_whole else _INIT
        return Check("workspace", State.GAP, str(cause), mend)
    return Check("workspace", State.OK, snapshot.root)


def _rehearsed(change: Change, name: str, install: Callable[[Installer], None], fine: str = "Up to date.") -> Check:
    """A gap is whatever `init` would write, so the two cannot disagree."""
    install(installer := Installer(Change(change.snapshot, change.now)))
    if installer.left_alone:
        causes = " ".join(step.told for step in installer.left_alone)
        return Check(name, State.GAP, causes, f"Mend that, then run `{_INIT}`.")
    if installer.done:
        return Check(name, State.GAP, f"Missing or out of date: {', '.join(s.path for s in installer.done)}.", _INIT)
    return Check(name, State.OK, fine)


def _harnesses(change: Change, used: list[Harness]) -> Iterator[Check]:
    if not used:
        yield Check("hooks", State.GAP, "No agent was found that zeref-lsp has hooks for.", f"{_INIT} --harness NAME")
    for harness in used:
        if harness.hooks is None:
            note = f" {AIDER_NOTE}" if harness.stub else ""
            yield Check(f"{harness.name} hooks", State.OK, f"We have none for {harness.title}.{note}")
            continue
        yield _hooks(change, harness, harness.hooks.file)
        name = f"{harness.name} trust"
        if not trust.is_recorded(change.snapshot, harness):
            yield Check(name, State.UNKNOWN, "No record of it was found.", harness.hooks.trust)
        elif harness.hooks.needs_review:
            detail = "The project is trusted. Whether its hooks are reviewed cannot be read."
            yield Check(name, State.UNKNOWN, detail, harness.hooks.trust)
        else:
            yield Check(name, State.OK, "The folder is trusted.")


def _hooks(change: Change, harness: Harness, file: str) -> Check:
    name = f"{harness.name} hooks"
    for path in (file, file.replace(".json", ".local.json")):
        if _switches_hooks_off(change.snapshot, path):
            return Check(name, State.GAP, f"{path} switches every hook off.", "Remove its `disableAllHooks`.")
    return _rehearsed(change, name, lambda installer: hook_settings.install(installer, harness), file)


def _switches_hooks_off(snapshot: Snapshot, path: str) -> bool:
    try:
        settings = json_members.parse(document).data if (document := snapshot.read(path)) else None
    except Refusal:
        return False
    return isinstance(settings, dict) and settings.get("disableAllHooks") is True


def _sharing(snapshot: Snapshot) -> Iterator[Check]:
    """A project that keeps its decisions out of git has chosen not to share."""
    needed = (layout.DECISIONS, layout.PROJECT, *policy_files.paths(snapshot), layout.BUDGET, layout.REGISTRY)
    paths = (
        git_sharing.ignored(snapshot, filter(snapshot.exists, dict.fromkeys(needed))) if snapshot.is_workspace else []
    )
    if paths and layout.DECISIONS not in paths:
        detail = f"Git ignores {', '.join(paths)}, which other clones need."
        yield Check("sharing", State.GAP, detail, git_sharing.adding(paths))


def _merge_driver(snapshot: Snapshot) -> Check:
    name, status = "merge driver", snapshot.source.merges().driver_status()
    if status is DriverStatus.NO_REPOSITORY:
        return Check(name, State.UNKNOWN, "There is no git repository, or git cannot be asked.")
    if not merged_paths.has_attributes(snapshot):
        return Check(name, State.GAP, f"{layout.MEMORY_ATTRIBUTES} does not ask for it.", _INIT)
    if status is DriverStatus.MISSING:
        return Check(name, State.GAP, "This clone's git config lacks it.", _INIT)
    if status is DriverStatus.MOVED:
        return Check(name, State.GAP, "It names a program that has moved.", _INIT)
    if status is DriverStatus.CUSTOM:
        return Check(name, State.UNKNOWN, "This clone's git config gives it a command that is not ours.")
    return Check(name, State.OK, "Git merges memory by entry.")


def _model() -> Check:
    try:
        if model_setup.wanted():
            return Check(
                "model", State.GAP, f"{model_setup.WORDS_ALONE}: it is not on this machine.", "zeref-lsp model"
            )
    except Refusal as cause:
        return Check(
            "model", State.GAP, f"{model_setup.WORDS_ALONE}: {cause}.", "Mend that, then run `zeref-lsp model`."
        )
    return Check("model", State.OK, str(model_files.folder()))
