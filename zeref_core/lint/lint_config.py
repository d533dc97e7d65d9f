"""What config/LINT.md asks for: the severity of each rule, and the rules to ignore under some paths."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import re2

from zeref_core.base import layout
from zeref_core.base.findings import Severity
from zeref_core.formats import frontmatter
from zeref_core.privacy import redactor
from zeref_core.project.snapshot import Snapshot, query, stored_query

ALL = "all"
_LEVELS = {"off": None, "false": None, **{severity.label: severity for severity in Severity}}  # YAML's `off` is false
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


class LintConfig(NamedTuple):
    severities: Mapping[str, Severity | None]  # None: off
    ignores: tuple[tuple[str, frozenset[str]], ...]  # a path pattern and its rules

    def silenced(self, path: str) -> set[str]:
        """The rules that report nothing in `path`. It may hold ALL."""
        off = {name for name, severity in self.severities.items() if severity is None}
        return off.union(*(names for pattern, names in self.ignores if _glob(pattern).fullmatch(_bytes(path))))


@query
def load(snapshot: Snapshot) -> LintConfig:
    """A value that makes no sense has its own finding, and silences nothing."""
    stored = _settings_to_store(snapshot)
    settings = frontmatter.settings(snapshot.get(layout.LINT)) if stored is None else stored
    levels = {name.lower(): str(level).lower() for name, level in section(settings, "rules").items()}
    return LintConfig(
        {name: _LEVELS[level] for name, level in levels.items() if level in _LEVELS},
        tuple((pattern, frozenset(names(value))) for pattern, value in section(settings, "ignore").items()),
    )


@stored_query
def _settings_to_store(snapshot: Snapshot) -> dict[str, Any] | None:
    """They spare a later check the import of YAML. None for a page with a secret."""
    document = snapshot.get(layout.LINT)
    return None if document and redactor.leaks_in(snapshot, document) else frontmatter.settings(document)


def section(settings: Mapping[str, Any], key: str) -> dict[str, Any]:
    value = settings.get(key)
    return value if isinstance(value, dict) else {}


def names(value: Any) -> list[str]:
    """The rule names in a list, or in text with commas."""
    items = [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
    return " ".join(items).lower().replace(",", " ").replace("*", ALL).split()


@lru_cache(maxsize=2**12)
def _glob(pattern: str) -> Any:
    """As in .gitignore: a folder covers what is in it, and a name with no slash matches at any depth."""
    pattern = pattern.strip().replace("\\", "/").rstrip("/")
    pieces = re.split(r"(\*\*/?|[*?])", pattern.removeprefix("./").lstrip("/"))
    body = "".join(_WILDCARDS.get(piece) or re2.escape(piece) for piece in pieces)
    return re2.compile(_bytes(f"(?is){'' if '/' in pattern else _WILDCARDS['**/']}{body}(?:/.*)?"))


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
