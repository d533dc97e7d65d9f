import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from zeref_core.agents import skills
from zeref_core.base import kinds, layout
from zeref_core.base.errors import Outdated, Refusal
from zeref_core.base.findings import Fix, Severity
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Span, Splice, numbered, plural, sha256, shorten
from zeref_core.changes.change import Change
from zeref_core.formats import frontmatter, markdown
from zeref_core.formats.pages import registry
from zeref_core.installation import skill_pointers
from zeref_core.installation.installer import Installer
from zeref_core.learning import drafting, pattern_records
from zeref_core.learning.pattern_records import ClusterStatus, Record
from zeref_core.operations.base import DIGEST, Choice, Offer, Operation, Param, Question, Report, Unanswered
from zeref_core.project.snapshot import Snapshot

_NO_DRAFTS = "No draft waits for review. `zeref-lsp patterns --draft` writes them."
_ACTIONS = {"approve": "agents will load it", "reject": "it never returns", "defer": "decide later"}


class ReviewSkill(Operation):
    """Approve, reject or defer a skill that `patterns` drafted.

    With no name it lists the drafts. To edit one, open its file. There is no default answer.
    """

    name: Annotated[
        str, Param("The draft: its name or its path.", ask="Which draft?", positional=True, verbatim=True)
    ] = ""
    action: Annotated[Literal["approve", "reject", "defer"] | None, Param("What to do with it.")] = None
    reason: Annotated[str, Param("Why. `reject` needs it.")] = ""
    digest: Annotated[str, DIGEST] = ""

    offered_in = (Kind.DRAFT,)

    def plan(self, change: Change) -> Report:
        snapshot = change.snapshot
        if not self.name and not self.action:
            return _listing(snapshot)
        if not skills.drafts(snapshot):
            raise Refusal(_NO_DRAFTS)
        if not self.name:
            raise Unanswered(Question("name", "Which draft?", tuple(self.choices(snapshot, "name", {}))))
        name, path = self._draft(snapshot)
        if not self.action:
            choices = tuple(self.choices(snapshot, "action", {}))
            raise Unanswered(
                Question("action", f"What becomes of `{name}`?", choices),
                context=f"{path}: {_description(snapshot, path)}",
            )
        if self.action == "reject" and not self.reason:
            raise Unanswered(Question("reason", f"Why is `{name}` rejected?"))

        id_, record = _record(snapshot, path)
        folder = path.rpartition("/")[0]
        if self.action == "approve":
            folder = _approve(change, name, path)
            record = replace(record, status=ClusterStatus.APPROVED)
            event, message = "skill-approved", f"`{name}` is approved, and now lives in {folder}/."
            if re.match(r"(?i)\W*draft skill", _description(change.snapshot, layout.skill_file(name))):
                message += " Its description still calls it a draft: reword that, since agents choose by it."
        elif self.action == "reject":
            folder = _archive(change, name, folder)
            record = replace(record, status=ClusterStatus.REJECTED, reason=self.reason)
            event, message = "skill-rejected", f"`{name}` is rejected, and kept in {folder}/."
        else:
            record = replace(record, defers=record.defers + 1)
            event, message = "skill-deferred", f"`{name}` stays a draft. Deferred {plural(record.defers, 'time')}."
        pattern_records.save(change, id_, replace(record, name=name))
        if self.action == "approve":
            skill_pointers.install(installer := Installer(change))
            message = "\n".join([message, *installer.told])
        data = {"name": name, "cluster_id": id_, "defer_count": record.defers, "reason": self.reason}
        change.log(event, data, f"{folder}/", **change.origin.signature)
        return Report(message, data)

    def _draft(self, snapshot: Snapshot) -> tuple[str, str]:
        drafts = skills.drafts(snapshot)
        wanted = re.sub(r"(?i)/\w+\.md$", "", self.name.strip().replace("\\", "/")).rstrip("/").rpartition("/")[2]
        name = wanted if wanted in drafts else next((each for each in drafts if each.lower() == wanted.lower()), None)
        if name is None:
            raise Refusal(
                f"There is no draft `{shorten(wanted)}`. Drafts: {shorten(', '.join(drafts), 200) or 'none'}."
            )
        if self.digest and self.digest != _digest(snapshot.read(drafts[name])):
            raise Outdated(f"`{name}`")
        return name, drafts[name]

    @classmethod
    def offers(cls, snapshot: Snapshot, document: Document) -> Iterator[Offer]:
        name, digest = layout.folder_name(document.path), _digest(document)
        for action in _ACTIONS:
            arguments = {"name": name, "action": action, "digest": digest}
            yield Offer(f"{name}: {action} this draft", Span(0, len(document.text)), arguments, action.capitalize())

    @classmethod
    def choices(cls, snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Iterable[Choice]:
        if name == "action":
            return [Choice(*each) for each in _ACTIONS.items()]
        if name != "name":
            return ()
        return [Choice(each, _description(snapshot, path)) for each, path in skills.drafts(snapshot).items()]


def _digest(document: Document | None) -> str:
    return sha256((document.text if document else "").rstrip())[:16]


def _description(snapshot: Snapshot, path: str) -> str:
    return shorten(str(frontmatter.settings(snapshot.get(path)).get("description", "")), 100)


def _listing(snapshot: Snapshot) -> Report:
    records = pattern_records.load(snapshot)
    drafts, lines = [], []
    for name, path in skills.drafts(snapshot).items():
        defers = _record(snapshot, path, records)[1].defers
        drafts.append({"name": name, "path": path, "description": _description(snapshot, path), "defers": defers})
        lines.append(f"  {name}{f' (deferred {defers}×)' if defers else ''}: {_description(snapshot, path)}")
    if not drafts:
        return Report(_NO_DRAFTS, {"drafts": []})
    advice = "Read one, then run `zeref-lsp review-skill NAME --action approve|reject|defer`."
    return Report(
        "\n".join([f"{plural(len(drafts), 'draft')} in {layout.DRAFTS}/:", *lines, advice]), {"drafts": drafts}
    )


def _record(snapshot: Snapshot, path: str, records: Mapping[str, Record] | None = None) -> tuple[str, Record]:
    """The draft's cluster, even if the draft was renamed. One that another tool wrote gets a new record."""
    records = pattern_records.load(snapshot) if records is None else records
    name = layout.folder_name(path)
    settings = skills.settings(snapshot.get(path))
    provenance = settings.get("provenance")
    cited = str((provenance if isinstance(provenance, dict) else settings).get("cluster_id"))
    waiting = {id_: record for id_, record in records.items() if record.status is ClusterStatus.DRAFTED}
    id_ = cited if cited in waiting else next((id_ for id_, record in waiting.items() if record.name == name), "")
    if id_:
        return id_, records[id_]
    return sha256(name)[:12], Record(ClusterStatus.DRAFTED)


def _approve(change: Change, name: str, path: str) -> str:
    snapshot = change.snapshot
    _require_no_errors(snapshot, path)
    if drafting.is_taken(snapshot, name):
        raise Refusal(f"The name `{name}` is in use. Rename the draft's folder and its `name`, then approve it.")
    snapshot.read(layout.AGENTS_MD)  # an unreadable list would silently miss the skill
    if (listed := snapshot.read(layout.REGISTRY)) and registry.parse(listed) is None:
        raise Refusal(
            f"{layout.REGISTRY} is broken, so the skill cannot be registered. `zeref-lsp --check` shows where."
        )
    folder = f"{layout.SKILLS}/{name}"
    change.move(path.rpartition("/")[0], folder)
    document = change.page(layout.skill_file(name))
    change.splice(document, *_removing_draft_status(document), *_removing_draft_from_title(document))
    document = change.page(layout.skill_file(name))
    change.apply([Fix("", True, skills.registration(change.snapshot, name, document))])
    return folder


def _require_no_errors(snapshot: Snapshot, path: str) -> None:
    """LINT.md and ignore comments do not count here: a draft could bring its own."""
    from zeref_core.lint.rules import RULES  # slow to load, and only approval needs them

    for file in snapshot.walk(path.rpartition("/")[0]):
        kind = kinds.of_path(file)
        document = snapshot.read(file) if kind else None
        for rule in RULES:
            applies = kind in rule.kinds and rule.severity is Severity.ERROR
            for finding in rule.check_file(snapshot, document) if applies and document and rule.check_file else ():
                if finding.severity is Severity.ERROR:
                    where = f"{file}:{finding.location.line}"
                    raise Refusal(f"The draft has errors. Mend them first. {where}: {finding.message}")


def _removing_draft_status(document: Document) -> list[Splice]:
    """Drop `status: draft`. Where it shares its line with other text, only the value changes."""
    tree = frontmatter.tree(document)
    if tree is None or str(skills.settings(document).get("status")).strip().lower() != "draft":
        return []
    key, value = tree.place(*skills.key_path(tree, "status"))
    line = document.line_span(value.start)
    if (
        key
        and ("status" in tree.data or len(tree.data["metadata"]) > 1)
        and document.trim(line) == Span(key.start, value.end)
    ):
        return [Splice(Span(line.start, line.end + 1), "")]
    return [Splice(document.trim(value), "active")]


def _removing_draft_from_title(document: Document) -> Iterator[Splice]:
    """Drop the `(DRAFT)` that Zeref OS puts after the title."""
    for heading in markdown.headings(document)[:1]:
        if mark := re.compile(r"(?i) [(\[]draft[)\]]$").search(document.text, *heading.span):
            yield Splice(Span(*mark.span()), "")


def _archive(change: Change, name: str, folder: str) -> str:
    places = numbered(f"{drafting.REJECTED}/{name}")
    destination = next(place for place in places if not change.snapshot.is_taken(place))
    change.move(folder, destination)
    return destination
