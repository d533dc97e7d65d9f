"""The catalog of operations. One operation a file, loaded on first use so that each command starts fast."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zeref_core.operations.base import Operation

# `review-skill` is the class `ReviewSkill` in review_skill.py; `import` is `Import` in import_.py.
NAMES = tuple(
    file.removesuffix(".py").rstrip("_").replace("_", "-")
    for file in sorted(os.listdir(os.path.dirname(__file__)))
    if file.endswith(".py") and not file.startswith(("_", "on_", "base.", "catalog.", "parameters."))
)


def load(name: str) -> "type[Operation]":
    module = "import_" if name == "import" else name.replace("-", "_")
    operation: type[Operation] = getattr(import_module(f"{__name__}.{module}"), name.title().replace("-", ""))
    return operation
