"""Token budgets. Counts are estimates, because each model has a tokenizer of its own."""

from collections.abc import Mapping

from zeref_core import layout
from zeref_core.formats import frontmatter
from zeref_core.models import Tier
from zeref_core.snapshot import Snapshot

CAPS: Mapping[Tier, int] = {"HAIKU": 4_000, "SONNET": 8_000, "OPUS": 16_000}
LOADED_LINES = 200  # of MEMORY.md
_DEFAULT_TARGET = 2_000


def count(text: str) -> int:
    """About four bytes a token, which also holds roughly for scripts with several bytes a letter."""
    return (len(text.encode(errors="replace")) + 3) // 4


def always_on(snapshot: Snapshot) -> dict[str, int]:
    """The tokens of each page that an agent loads at the start of every session."""
    pages = {layout.PROJECT: None, layout.HOT: None, layout.NOTES: LOADED_LINES}
    return {
        document.path: count("\n".join(document.lines[:lines]))
        for path, lines in pages.items()
        if (document := snapshot.get(path))
    }


def always_on_target(snapshot: Snapshot) -> int:
    target = frontmatter.settings(snapshot.get(layout.BUDGET)).get("always_on_target_tokens")
    return target if type(target) is int else _DEFAULT_TARGET
