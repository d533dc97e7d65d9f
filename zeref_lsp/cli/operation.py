"""An operation as a subcommand. Its flags and prompts derive from its definition."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from zeref_core import operations
from zeref_core.errors import Unreadable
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
    wanted = parameters.of(operation)
    piped = next((key for key, parameter in wanted.items() if parameter.param.piped), None)
    arguments = {k: _given(wanted[k], value) for k, value in vars(options).items() if k in wanted and value is not None}
    start = Path(os.path.abspath(getattr(options, "dir", None) or options.root))
    root = start if name == "init" else find_root(start) if start.exists() else None
    if root is None:
        return terminal.no_workspace(start)
    workspace = Workspace(root)
    try:
        arguments |= {piped: terminal.read_input()} if piped else {}
        if terminal.is_interactive() and not options.json:
            outcome = _converse(workspace, operation, arguments, options.dry_run)
        else:
            outcome = _name_missing_flags(operation, workspace.run(operation, arguments, options.dry_run))
    except Unreadable as error:
        outcome = Outcome("refused", str(error))
    if options.json:
        print(json.dumps(outcome.as_json(), indent=2))
    else:
        _show(outcome, piped, options.dry_run)
    return _EXIT_CODES[outcome.status]


def _given(parameter: Parameter, value: Any) -> Any:
    return os.path.abspath(os.path.expanduser(value)) if value and parameter.param.path else value


def _show(outcome: Outcome, piped: str | None, dry_run: bool) -> None:
    if outcome.status not in ("done", "halted"):
        terminal.say(outcome.message, sys.stderr)
    elif dry_run:
        terminal.say(f"{outcome.diff}{outcome.message}\nThat was a dry run: nothing was written.")
    elif piped:
        terminal.write_output(outcome.data[piped])
        if outcome.files or sys.stderr.isatty():
            terminal.say(outcome.message, sys.stderr)
    else:
        terminal.say(outcome.message)


def parser(name: str) -> argparse.ArgumentParser:
    operation = operations.load(name)
    result = argparse.ArgumentParser(f"zeref-lsp {name}", description=parameters.description(operation))
    if name == "init":
        result.add_argument("dir", nargs="?", metavar="DIR", help="Where. Default: the current folder.")
    for parameter in parameters.of(operation).values():
        if not parameter.param.piped:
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
                answers[name] = _given(parameter, terminal.ask(question, optional=True))
        while (outcome := workspace.run(operation, answers, dry_run)).status == "questions":
            if outcome.message:
                terminal.say(outcome.message, sys.stderr)
            question = outcome.questions[0]
            answers[question.name] = _given(parameters.of(operation)[question.name], terminal.ask(question))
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
