"""Token budgets. Counts are estimates, because each model has a tokenizer of its own."""

from zeref_core.base import layout
from zeref_core.formats import frontmatter
from zeref_core.project.snapshot import Snapshot, stored_query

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


@stored_query
def always_on_target(snapshot: Snapshot) -> int:
    target = frontmatter.settings(snapshot.get(layout.BUDGET)).get("always_on_target_tokens")
    return target if type(target) is int else _DEFAULT_TARGET
