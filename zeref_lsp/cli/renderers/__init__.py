"""The output formats of `--check`: renderers of the same findings."""

from collections.abc import Callable, Sequence

from zeref_core.findings import Finding
from zeref_core.workspace import Workspace
from zeref_lsp.cli.renderers import json, text

RENDERERS: dict[str, Callable[[Workspace, Sequence[Finding]], str]] = {
    "text": text.render,
    "json": json.render,
}
