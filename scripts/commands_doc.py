"""Write docs/commands.md from the operations' own definitions. With --stdout, print it instead."""

from generated import publish

from zeref_core import operations
from zeref_core.formats import escape
from zeref_core.operations import parameters
from zeref_core.operations.parameters import Parameter

INTRODUCTION = """\
# Commands

`python scripts/commands_doc.py` generates this page from the operations. [The guide](guide.md) shows a day's use.

Every operation takes these flags too:

| Flag | Meaning |
|---|---|
| `--root DIR` | A folder in the workspace. Default: the current one. |
| `--json` | Print the outcome as JSON (`status`, `message`, `data`, `questions`, `files`, `diff`), and ask nothing. |
| `--dry-run` | Print the diff, and write nothing. |

On a terminal, a missing answer is asked for. Elsewhere the command exits with 2 and names the flag.
Exit 0 means done, and exit 1 refused or halted.

In an editor, each operation is the [command](server.md#commands) `zeref.<name>`.

| Operation | What it does |
|---|---|
"""


def spelling(parameter: Parameter) -> str:
    value = "|".join(parameter.choices) or parameter.name.upper()
    if parameter.param.piped:
        return f"< {value}"
    if parameter.param.positional:
        return value
    return f"--{parameter.name}" + {"flag": "", "text": f" {value}", "list": f" {value} ..."}[parameter.kind]


def section(name: str) -> str:
    operation = operations.load(name)
    shown = [parameter for parameter in parameters.of(operation).values() if not parameter.param.hidden]
    usage = [spelling(p) if p.required or p.param.piped else f"[{spelling(p)}]" for p in shown]
    parts = [f"## {name}", f"```\n{' '.join(['zeref-lsp', name, *usage])}\n```", parameters.description(operation)]
    if shown:
        labels = (p.name.upper() if p.param.positional or p.param.piped else f"--{p.name}" for p in shown)
        rows = (f"| `{label}` | {escape.cell(p.param.help)} |" for label, p in zip(labels, shown, strict=True))
        parts.append("\n".join(["| Parameter | Meaning |", "|---|---|", *rows]))
    if operation.adds_to_memory:
        parts.append("A read-only team and the cool-down refuse it.")
    return "\n\n".join(parts)


def render() -> str:
    rows = (f"| [{n}](#{n}) | {escape.cell(parameters.summary(operations.load(n)))} |" for n in operations.NAMES)
    return INTRODUCTION + "\n\n".join(["\n".join(rows), *map(section, operations.NAMES)]) + "\n"


if __name__ == "__main__":
    publish("docs/commands.md", render())
