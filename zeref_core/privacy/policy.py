"""What PRIVACY.md and REDACT.md ask for, and when their state makes the workspace read-only."""

from typing import Any, NamedTuple

from zeref_core import layout, schemas
from zeref_core.errors import Unreadable
from zeref_core.formats import frontmatter
from zeref_core.snapshot import Snapshot, query

CREDENTIALS = "credentials"
DEFAULT_CLASSES = (CREDENTIALS, "pii", "email", "internal_paths")
LOCAL_ONLY = "local-only"


class RedactClass(NamedTuple):
    name: str
    enabled: bool = True
    replacement: str = ""


@query
def mode(snapshot: Snapshot) -> str:
    """`abstract`, `exact` or `local-only`. PRIVACY.md wins over PROJECT.md."""
    stated = frontmatter.settings(snapshot.get(layout.PRIVACY)).get("mode")
    if stated in ("abstract", "exact", LOCAL_ONLY):
        return str(stated)
    in_project = frontmatter.settings(snapshot.get(layout.PROJECT)).get("privacy_mode")
    return LOCAL_ONLY if in_project == LOCAL_ONLY else "abstract"


@query
def classes(snapshot: Snapshot) -> tuple[RedactClass, ...]:
    """Every class of REDACT.md, on or off, over the defaults. Credentials are always on."""
    found = {name: RedactClass(name) for name in DEFAULT_CLASSES}
    for name, options in _written_classes(frontmatter.settings(snapshot.get(layout.REDACT)).get("classes")):
        enabled = name == CREDENTIALS or options.get("enabled") is not False
        found[name] = RedactClass(name, enabled, str(options.get("replacement") or ""))
    return tuple(found.values())


def _written_classes(written: Any) -> list[tuple[str, dict[str, Any]]]:
    if isinstance(written, dict):
        return [(name, item if isinstance(item, dict) else {"enabled": item}) for name, item in written.items()]
    items = written if isinstance(written, list) else []
    return [(str(item["name"]), item) for item in items if isinstance(item, dict) and "name" in item]


def read_only_cause(snapshot: Snapshot) -> str | None:
    """Why nothing may be written: with a policy that we cannot read, any write might leak."""
    if any(snapshot.exists(path) for path in layout.OLD_LAYOUT):
        return "it has the old layout. Run `zeref-lsp migrate`"
    for path in (layout.PROJECT, layout.PRIVACY):
        if not snapshot.exists(path):
            return f"{path} is missing. Run `zeref-lsp init`"
    for path in layout.POLICY_FILES:
        if fault := _fault(snapshot, path):
            return f"{path} cannot be understood: {fault.rstrip('.')}. `zeref-lsp --check` shows where"
    return None


def _fault(snapshot: Snapshot, path: str) -> str | None:
    try:
        document = snapshot.read(path)
    except Unreadable as error:
        return error.cause
    if document is None:
        return None
    block = frontmatter.parse(document)
    if block is None:
        return "it has no frontmatter"
    if block.flaw:
        return block.flaw.message
    schema = schemas.FRONTMATTER.get(layout.FIXED_FILES[path])
    violations = schemas.violations(schema, frontmatter.settings(document)) if schema else []
    return violations[0].message if violations else None
