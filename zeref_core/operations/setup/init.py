import os
from collections.abc import Iterator
from typing import Annotated, Literal

from zeref_core.agents import harnesses, skills
from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.base.findings import Fix
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, plural
from zeref_core.changes.change import Change
from zeref_core.formats import escape, frontmatter
from zeref_core.formats.pages import registry
from zeref_core.installation import hook_settings, in_use, instructions, skill_pointers
from zeref_core.installation.installer import Installer
from zeref_core.memory import personal_files
from zeref_core.operations.base import Operation, Param, Report
from zeref_core.operations.setup import git_sharing, model
from zeref_core.privacy import policy
from zeref_core.project import policy_files, template, workspace_files
from zeref_core.project.snapshot import Snapshot

HarnessName = Literal["claude", "codex", "gemini", "copilot", "cursor", "windsurf", "aider", "amp", "zed"]
_MODES = {
    "abstract": "Credentials, personal data and home paths are kept out of the memory.",
    "exact": "Credentials are kept out of the memory, and nothing else is.",
    "local-only": "Credentials, personal data and home paths are kept out of the memory, and it is never sent on.",
}


class Init(Operation):
    """Give this project a memory/ folder and its settings, or add what is missing, and tell the agents of it.

    A file of yours gets one marked block or our own hook entries, and `uninstall` takes them out again. It also
    fetches a small model for searching by meaning, once for each machine, and succeeds without it.

    The privacy mode says what is kept out of memory: with `abstract`, credentials, personal data and home paths, and
    with `exact`, only credentials. `local-only` is as `abstract`, and nothing is exported or handed on.
    """

    name: Annotated[str, Param("The project's name. Default: the folder's.", ask="What is the project called?")] = ""
    privacy: Annotated[
        Literal["abstract", "exact", "local-only"] | None,
        Param("The privacy mode. Default: abstract.", ask="Which privacy mode?"),
    ] = None
    harness: Annotated[
        tuple[HarnessName, ...],
        Param("Agents to set up, besides those whose files are here.", ask="Which agents work here?"),
    ] = ()
    full: Annotated[bool, Param("Also copy the built-in skills and teams, and every settings page.")] = False

    works_read_only = True

    def plan(self, change: Change) -> Report:
        before = change.snapshot
        if policy.has_old_layout(before):
            raise Refusal("This workspace has the old layout. Run `zeref-lsp migrate`.")
        mode = self._mode(before)
        name = self.name or os.path.basename(before.root)
        privacy_file = policy_files.path(before, layout.PRIVACY)
        settings = {
            privacy_file: {"mode": mode},
            layout.PROJECT: {
                "project_name": escape.yaml_string(change.filtered(name)),
                "created": f'"{change.now.date()}"',
                "privacy_mode": mode,
            },
        }
        for path in filter(lambda path: self._wants(before, path), template.paths(before)):
            change.create(path, _with_settings(Document(path, template.text(before, path)), settings.get(path, {})))
        if self.full and not before.exists(layout.AGENTS_MD):
            change.create(layout.AGENTS_MD, template.harness_text(before, "skills"))
        _list_own_skills(change, before, list(change.files))
        ignored = personal_files.ignore(change)
        merging = git_sharing.set_up(change)
        found = in_use.found(before)
        used = [each for each in harnesses.HARNESSES.values() if each in found or each.name in self.harness]
        installer = _set_up_agents(change, used)

        created = [path for path, file in change.files.items() if file.before is None]
        is_new = privacy_file in created
        notes = [f"Created {plural(len(created), 'file')}: {_top_names(created)}"] if created else []
        if is_new:
            notes.append(f"{_MODES[mode]} To change that, edit {privacy_file}.")
        if not (change or installer.left_alone):
            notes.append("Nothing is missing.")
        if ignored and not is_new:
            notes.append(f"Git ignores what belongs to this clone alone: see {layout.MEMORY_IGNORE}.")
        if not is_new or any(map(before.exists, layout.ATTRIBUTE_FILES)):  # else the first line names all that changed
            notes += merging
        notes += [*git_sharing.untracking(change), *installer.told, *_next_steps(installer, used)]
        if self.privacy not in (None, mode):
            notes.append(f"The mode stays {mode}, as this project already says. To change it, edit {privacy_file}.")
        for theirs, ours in layout.POLICY_ASIDE.items():
            if ours in created:
                notes.append(f"{theirs} is this project's own page, and is left alone. Our settings are in {ours}.")
        notes += _folders_in_use(before, created)
        if unshared := git_sharing.ignored(before, created):
            lack = "Git ignores some of the new files, so other clones would lack them. To share them:"
            notes.append(f"{lack}\n  {git_sharing.adding(unshared)}")
        data = {
            "created": created,
            "privacy": mode,
            "harnesses": [harness.name for harness in used],
            "left_alone": [step.path for step in installer.left_alone],
        }
        return Report("\n".join(notes), data)

    @classmethod
    def prepare(cls, dry_run: bool) -> Report:
        return model.fetch_in_passing(dry_run)

    def _mode(self, snapshot: Snapshot) -> str:
        """An existing PRIVACY.md stands, and so does a `local-only` in PROJECT.md."""
        stated = policy.mode(snapshot)
        stands = snapshot.exists(policy_files.path(snapshot, layout.PRIVACY)) or stated is policy.PrivacyMode.LOCAL_ONLY
        return stated if stands else self.privacy or stated

    def _wants(self, snapshot: Snapshot, path: str) -> bool:
        return not snapshot.exists(path) and (self.full or not template.is_optional(path)) and _fits(snapshot, path)


def _top_names(paths: list[str]) -> str:
    return ", ".join(sorted({"".join(path.partition("/")[:2]) for path in paths}))


def _set_up_agents(change: Change, used: list[harnesses.Harness]) -> Installer:
    installer = Installer(change)
    instructions.install(installer, used)
    for harness in used:
        hook_settings.install(installer, harness)
    skill_pointers.install(installer)
    return installer


def _next_steps(installer: Installer, used: list[harnesses.Harness]) -> Iterator[str]:
    if installer.done and not used:
        yield "No agent was found that zeref-lsp has hooks for. To name one: `zeref-lsp init --harness claude`."
    if installer.done:
        yield "`zeref-lsp doctor` shows what is set up, and `zeref-lsp uninstall` takes it out again."


def _folders_in_use(before: Snapshot, created: list[str]) -> Iterator[str]:
    """A note on each folder that we share with the project, when the workspace is new."""
    folders = (layout.MEMORY, layout.TEAM, layout.SKILLS, layout.PACKS, layout.CONFIG)
    for folder in folders if layout.PROJECT in created else ():
        others = [
            path
            for path in before.walk(folder)
            if workspace_files.kind_of(before, path) in (None, Kind.OTHER)
            and "/." not in path
            and not _is_part_of_a_skill(before, path)
        ]
        if others:
            named = ", ".join(others[:3]) + (f" and {len(others) - 3:,} more" if len(others) > 3 else "")
            yield f"{folder}/ already holds other files ({named}). They are never edited, snapshotted or exported."


def _is_part_of_a_skill(snapshot: Snapshot, path: str) -> bool:
    return layout.is_under(path, *(f"{layout.SKILLS}/{name}" for name in skills.own(snapshot)))


def _fits(snapshot: Snapshot, path: str) -> bool:
    """A shipped skill would drift from a list that is already there and lacks it. Its name resolves without a copy."""
    if not layout.is_under(path, layout.SKILLS):
        return True
    name, agents, file = layout.folder_name(path), snapshot.get(layout.AGENTS_MD), snapshot.get(layout.REGISTRY)
    table, listed = agents and registry.skills_table(agents), file and registry.parse(file)
    is_in_registry = name in listed.positions if listed else not snapshot.exists(layout.REGISTRY)
    return is_in_registry and (not table or name in table.names)


def _with_settings(document: Document, settings: dict[str, str]) -> str:
    for key, value in settings.items():
        document = document.spliced(frontmatter.setting(document, (key,), value))
    return document.text


def _list_own_skills(change: Change, before: Snapshot, created: list[str]) -> None:
    """List the project's own skills in the files that we are creating, and in no others."""
    fixes = []
    for name, path in skills.own(before).items():
        if (document := before.get(path)) and frontmatter.settings(document).get("name") == name:
            edits = skills.registration(change.snapshot, name, document)
            fixes.append(Fix(name, safe=True, edits=tuple(e for e in edits if e.location.path in created)))
    change.apply(fixes)
