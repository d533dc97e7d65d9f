"""The catalog of operations. One operation a file, loaded on first use so that each command starts fast."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zeref_core.operations.base import Operation

# `review-skill` is the class `ReviewSkill` in review_skill.py; `import` is `Import` in import_.py.
NAMES = (
    # Setting up
    "init",
    "migrate",
    "unlock",
    "fix",
    "redact",
    # The daily cycle
    "start",
    "status",
    "recall",
    "gate",
    "confirm",
    "team",
    "done",
    "stop",
    "handoff",
    "reset-permissions",
    # Recording and settling
    "decide",
    "risk",
    "question",
    "arbitrate",
    "snooze",
    "reopen",
    "queue-conflict",
    "dismiss",
    # Learning
    "trap",
    "promote",
    "log",
    "patterns",
    "review-skill",
    # Moving memory
    "import",
    "export",
    "sync-parent",
)


def load(name: str) -> "type[Operation]":
    module = "import_" if name == "import" else name.replace("-", "_")
    operation: type[Operation] = getattr(import_module(f"{__name__}.{module}"), name.title().replace("-", ""))
    return operation
