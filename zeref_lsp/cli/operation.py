"""An operation as a subcommand. Its flags and prompts derive from its definition."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from zeref_core import operations
from zeref_core.operations import parameters
from zeref_core.operations.base import Operation
from zeref_core.operations.parameters import Parameter
from zeref_core.outcome import Outcome
from zeref_core.workspace import Workspace, find_root
from zeref_lsp.cli import terminal

_EXIT_CODES = {"done": 0, "halted": 1, "refused": 1, "unsaved": 1, "questions": 2, "usage": 2}


def main(name: str, argv: list[str]) -> int:
    operation = operations.load(name)
    options = parser(name).parse_args(argv)
    arguments = {key: value for key in parameters.of(operation) if (value := getattr(options, key)) is not None}
    start = Path(os.path.abspath(getattr(options, "dir", None) or options.root))
    root = start if name == "init" else find_root(start) if start.exists() else None
    if root is None:
        return terminal.no_workspace(start)
    workspace = Workspace(root)
    if terminal.is_interactive() and not options.json:
        outcome = _converse(workspace, operation, arguments, options.dry_run)
    else:
        outcome = _name_missing_flags(operation, workspace.run(operation, arguments, options.dry_run))
    if options.json:
        print(json.dumps(outcome.as_json(), indent=2))
    elif options.dry_run and outcome.status in ("done", "halted"):
        terminal.say(f"{outcome.diff}{outcome.message}\nThat was a dry run: nothing was written.")
    else:
        terminal.say(outcome.message, sys.stdout if outcome.status in ("done", "halted") else sys.stderr)
    return _EXIT_CODES[outcome.status]


def parser(name: str) -> argparse.ArgumentParser:
    operation = operations.load(name)
    result = argparse.ArgumentParser(f"zeref-lsp {name}", description=parameters.description(operation))
    if name == "init":
        result.add_argument("dir", nargs="?", metavar="DIR", help="Where. Default: the current folder.")
    for parameter in parameters.of(operation).values():
        _add(result, parameter)
    result.add_argument("--root", default=".", metavar="DIR", help="A folder in the workspace. Default: this one.")
    result.add_argument("--json", action="store_true", help="Print the outcome as JSON, and ask nothing.")
    result.add_argument("--dry-run", action="store_true", help="Print the diff, and write nothing.")
    return result


def _add(parser: argparse.ArgumentParser, parameter: Parameter) -> None:
    options: dict[str, Any] = {"help": argparse.SUPPRESS if parameter.param.hidden else parameter.param.help}
    if parameter.kind == "flag":
        options |= {"action": "store_true", "default": None}
    else:
        options["metavar"] = "|".join(parameter.choices) or parameter.name.upper()
    if parameter.param.positional:
        parser.add_argument(parameter.name, nargs="?", **options)
        return
    if parameter.kind == "list":
        options |= {"action": "extend", "nargs": "+" if parameter.choices else 1}
    parser.add_argument(f"--{parameter.name}", dest=parameter.name, **options)


def _converse(workspace: Workspace, operation: type[Operation], answers: dict[str, Any], dry_run: bool) -> Outcome:
    """Ask one question at a time, since each answer may narrow the next."""
    try:
        for name, parameter in parameters.of(operation).items():
            if parameter.param.ask and not parameter.required and name not in answers:
                question = parameters.question(operation, workspace.snapshot(), name, answers)
                answers[name] = terminal.ask(question, optional=True)
        while (outcome := workspace.run(operation, answers, dry_run)).status == "questions":
            if outcome.message:
                terminal.say(outcome.message, sys.stderr)
            answers[outcome.questions[0].name] = terminal.ask(outcome.questions[0])
    except terminal.Cancelled:
        return Outcome("refused", "Cancelled. Nothing was written.")
    return outcome


def _name_missing_flags(operation: type[Operation], outcome: Outcome) -> Outcome:
    lines = [outcome.message] if outcome.message else []
    for question in outcome.questions:
        positional = parameters.of(operation)[question.name].param.positional
        lines.append(f"Missing {question.name.upper() if positional else f'--{question.name}'}: {question.prompt}")
        lines += (f"  {value}{f'  ({label})' if label else ''}" for value, label in question.choices)
    return outcome._replace(message="\n".join(lines))
