"""What PRIVACY.md and REDACT.md ask for, and when the state of the policy makes the workspace read-only."""

from enum import StrEnum
from typing import Any

from zeref_core import schemas
from zeref_core.base import kinds, layout, spelling
from zeref_core.base.errors import Refusal, Unreadable
from zeref_core.formats import frontmatter
from zeref_core.privacy import classes as written_classes
from zeref_core.privacy import policy_typos
from zeref_core.privacy.classes import DEFAULTS, KNOWN, RedactClass
from zeref_core.privacy.detectors.base import CREDENTIALS
from zeref_core.project import policy_files
from zeref_core.project.snapshot import Snapshot, query, stored_query


class PrivacyMode(StrEnum):
    ABSTRACT = "abstract"
    EXACT = "exact"
    LOCAL_ONLY = "local-only"


def mode(snapshot: Snapshot) -> PrivacyMode:
    return PrivacyMode(_mode(snapshot))


@stored_query
def _mode(snapshot: Snapshot) -> str:
    """PRIVACY.md wins over PROJECT.md, which can only make it stricter."""
    path = policy_files.path(snapshot, layout.PRIVACY)
    stated = frontmatter.settings(snapshot.get(path if snapshot.exists(path) else layout.OLD_PRIVACY)).get("mode")
    if stated in list(PrivacyMode):
        return str(stated)
    in_project = frontmatter.settings(snapshot.get(layout.PROJECT)).get("privacy_mode")
    is_local_only = _means_local_only(stated) or _means_local_only(in_project)
    return str(PrivacyMode.LOCAL_ONLY if is_local_only else PrivacyMode.ABSTRACT)


def _means_local_only(value: Any) -> bool:
    """A mistyped mode is an error, and until it is mended the strictest reading holds."""
    return isinstance(value, str) and spelling.closest(value, (PrivacyMode.LOCAL_ONLY, "local")) is not None


@query
def classes(snapshot: Snapshot) -> tuple[RedactClass, ...]:
    """Every class, on or off: those of REDACT.md, over the defaults."""
    return tuple(map(RedactClass._make, _classes_to_store(snapshot))) or _read_classes(snapshot)


@stored_query
def _classes_to_store(snapshot: Snapshot) -> list[tuple[Any, ...]]:
    """None at all if one has terms or a pattern, which spell out what is secret."""
    found = _read_classes(snapshot)
    return [] if any(item.terms or item.pattern for item in found) else list(map(tuple, found))


def _read_classes(snapshot: Snapshot) -> tuple[RedactClass, ...]:
    found = {name: RedactClass(name, name in DEFAULTS) for name in KNOWN}
    document = snapshot.get(policy_files.path(snapshot, layout.REDACT))
    for declared in written_classes.declared_in(document) if document else ():
        found[declared.value.name] = declared.value
    return tuple(found.values())


def active_classes(snapshot: Snapshot) -> list[RedactClass]:
    """The classes that are removed in the workspace's mode."""
    exact = mode(snapshot) is PrivacyMode.EXACT
    return [item for item in classes(snapshot) if item.name == CREDENTIALS or (item.enabled and not exact)]


def has_old_layout(snapshot: Snapshot) -> bool:
    return bool(policy_files.old_layout(snapshot))


def require_writable(snapshot: Snapshot) -> None:
    if cause := read_only_cause(snapshot):
        raise Refusal(f"The workspace is read-only, because {cause}.")


def read_only_cause(snapshot: Snapshot) -> str | None:
    """Why nothing may be written: with a policy that we cannot read, any write might leak."""
    if has_old_layout(snapshot):
        return "it has the old layout. Run `zeref-lsp migrate`"
    for path in (layout.PROJECT, policy_files.path(snapshot, layout.PRIVACY)):
        if not snapshot.exists(path):
            return f"{path} is missing. Run `zeref-lsp init`"
    return unclear_cause(snapshot, *layout.POLICY_FILES)


def unclear_cause(snapshot: Snapshot, *names: str) -> str | None:
    """Why one of these policy files cannot be obeyed. A missing one can: it has the defaults."""
    for name in names:
        if not _is_clear(snapshot, name) and (fault := _fault(snapshot, name)):
            path = policy_files.path(snapshot, name)
            return f"{path} cannot be understood: {fault.rstrip('.')}. `zeref-lsp --check` shows where"
    return None


@stored_query
def _is_clear(snapshot: Snapshot, name: str) -> bool:
    """A fault may quote its file, so it is never stored."""
    return not _fault(snapshot, name)


@query
def _fault(snapshot: Snapshot, name: str) -> str | None:
    try:
        document = snapshot.read(policy_files.path(snapshot, name))
    except Unreadable as error:
        return error.cause
    if document is None:
        return None
    block = frontmatter.parse(document)
    if block is None:
        return "it has no frontmatter"
    if block.flaw:
        return block.flaw.message
    violations = schemas.violations(kinds.FIXED_FILES[name].schema, frontmatter.settings(document))
    if violations:
        return violations[0].message
    typos = policy_typos.find(document, [item.name for item in classes(snapshot)])
    return next((typo.message for typo in typos), None)
