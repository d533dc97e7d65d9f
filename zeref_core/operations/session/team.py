from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from zeref_core import operations
from zeref_core.agents import teams
from zeref_core.base import kinds, layout
from zeref_core.base.errors import Refusal
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.formats.pages.active_team import SOLO, TeamRecord
from zeref_core.formats.pages.packs import MAX_AGENTS, Pack
from zeref_core.operations.base import Choice, Operation, Param, Report
from zeref_core.project.snapshot import Snapshot

_PACK_OF_OPTION = {"scope": "audit", "diff": "audit", "version": "ship", "dry": "ship"}
_INSTRUCTIONS = {
    "scope": "Look only at {}.",
    "diff": "Look only at what differs from the base branch.",
    "version": "The version is {}.",
    "dry": "This is a rehearsal: write every file, but tag, push and deploy nothing.",
    "write": "The team may add to memory, because of --write.",
    "read-only": "The team is read-only: {} are refused.",
}


class Team(Operation):
    """Divide a piece of work among a team of roles, or list the teams.

    A pack is the file that describes a team: its roles, and the files that they must write. One is active at a time.
    `done` refuses until its files are written, and then returns to `solo`, which is no team.
    """

    pack: Annotated[
        str, Param("The pack to activate. Without it, the packs are listed.", ask="Which team?", positional=True)
    ] = ""
    subject: Annotated[str, Param("What the team works on. It names the output folder. Default: the date.")] = ""
    write: Annotated[bool, Param("Let a read-only pack, such as red, add to memory.")] = False
    scope: Annotated[str, Param("audit: the path to look at.")] = ""
    diff: Annotated[bool, Param("audit: look only at what differs from the base branch.")] = False
    version: Annotated[str, Param("ship: the version to release.")] = ""
    dry: Annotated[bool, Param("ship: write every file, but tag, push and deploy nothing.")] = False

    @classmethod
    def choices(cls, snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Iterator[Choice]:
        if name == "pack":
            yield from (Choice(pack, shorten(about, 80)) for pack, about in _descriptions(snapshot).items())

    def plan(self, change: Change) -> Report:
        if not self.pack:
            if given := self._given():
                raise Refusal(f"--{next(iter(given))} needs a pack. {_available(change.snapshot)}")
            return _listing(change.snapshot)
        name = self.pack.lower()
        pack = _require(change.snapshot, name)
        team = teams.Team(TeamRecord(name, self._options(name, pack, change)), pack)
        for path in (team.folder, *(output.file for output in team.outputs)):
            if not kinds.is_writable(f"{layout.TEAM}/{path}"):
                raise Refusal(f"The {name} pack puts its output at {path}, which is not a path inside the project.")
        previous = teams.active(change.snapshot)
        left = teams.unfinished(change.snapshot) if previous != team.record else []
        if kinds.is_writable(team.folder):
            change.make_folder(team.folder)
        if previous != team.record or teams.shown(change.snapshot) != team.record:
            teams.activate(change, team.record)
        notes = [f"The {previous.name} team was left unfinished:", *(f"  {item}" for item in left)] if left else []
        return Report("\n".join([*_briefing(team), *notes]), _facts(team))

    def _given(self) -> dict[str, str]:
        values = {key: getattr(self, key) for key in ("subject", *_PACK_OF_OPTION, "write")}
        return {key: "" if value is True else " ".join(value.split()) for key, value in values.items() if value}

    def _options(self, name: str, pack: Pack, change: Change) -> dict[str, str]:
        options = self._given()
        for option in options:
            if (owner := _PACK_OF_OPTION.get(option, name)) != name:
                raise Refusal(f"--{option} belongs to the {owner} pack, not to {name}.")
        if self.write and not pack.read_only:
            raise Refusal(f"--write is for a read-only pack, and {name} may already write.")
        if self.subject and not teams.slug(self.subject):
            raise Refusal("The subject names a folder, so it needs a letter or a digit.")
        if name != SOLO and not self.subject:
            previous = teams.active(change.snapshot)
            kept = previous.options.get("subject") if previous.name == name else None
            subject = teams.slug(self.version or self.scope) or kept or str(change.now.date())
            options = {"subject": subject, **options}
        return options | ({"read-only": ""} if pack.read_only and not self.write else {})


def _require(snapshot: Snapshot, name: str) -> Pack:
    pack = teams.load(snapshot, name)
    if pack is None:
        what = "is a budget profile, not a team" if name in teams.names(snapshot) else "is not a team pack"
        raise Refusal(f"“{shorten(name)}” {what}. {_available(snapshot)}")
    if pack.size > MAX_AGENTS:
        raise Refusal(f"The {name} pack has {pack.size} agents, and the cap is {MAX_AGENTS}. Merge roles, or split it.")
    return pack


def _descriptions(snapshot: Snapshot) -> dict[str, str]:
    found = {}
    for name in teams.names(snapshot):
        try:
            if teams.load(snapshot, name):
                found[name] = _require(snapshot, name).description
        except Refusal as refusal:
            found[name] = f"Cannot be used. {refusal}"
    return found


def _available(snapshot: Snapshot) -> str:
    return f"The packs are {', '.join(_descriptions(snapshot))}."


def _listing(snapshot: Snapshot) -> Report:
    active, packs = teams.active(snapshot).name, _descriptions(snapshot)
    width = max(map(len, packs))
    rows = [f"{'*' if name == active else ' '} {name:{width}}  {about}" for name, about in packs.items()]
    return Report("\n".join([f"The active team is {active}.", *rows]), {"active": active, "packs": packs})


def _briefing(team: teams.Team) -> Iterator[str]:
    yield f"The {team.record.name} team is active. Its folder is {team.folder}/."
    owed = team.outputs
    for role in team.pack.roles:
        yield f"  {role.name}: {role.duty}" if role.duty else f"  {role.name}"
        if role.skills:
            yield f"    skills: {', '.join(role.skills)}"
        yield from (f"    owes: {file}" for file, owner in owed if owner.lower().startswith(role.name.lower()))
        owed = [output for output in owed if not output.owner.lower().startswith(role.name.lower())]
    yield from (f"  {owner or 'The team'} owes: {file}" for file, owner in owed)
    for key, value in team.record.options.items():
        if key != "subject":
            yield _INSTRUCTIONS[key].format(_adding_to_memory() if key == "read-only" else value)


def _adding_to_memory() -> str:
    *others, last = (name for name in operations.NAMES if operations.load(name).adds_to_memory)
    return f"{', '.join(others)} and {last}"


def _facts(team: teams.Team) -> dict[str, Any]:
    return {
        "active": team.record.name,
        "options": {key: value or True for key, value in team.record.options.items()},
        "read_only": team.read_only,
        "folder": team.folder,
        "roles": [{"name": role.name, "skills": list(role.skills)} for role in team.pack.roles],
        "outputs": [output._asdict() for output in team.outputs],
    }
