"""An operation as a subcommand: run it, ask for what is missing, and show the outcome."""

import json
import os
import signal
import sys
import textwrap
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from zeref_core import operations
from zeref_core.agents import harnesses
from zeref_core.base import crashes, layout
from zeref_core.base.errors import Refusal
from zeref_core.changes.origin import Origin
from zeref_core.operations import parameters
from zeref_core.operations.base import Operation
from zeref_core.operations.caller import Caller
from zeref_core.operations.outcome import CANCELLED, Outcome, Status
from zeref_core.storage.root import find_lone_root, find_project
from zeref_core.workspace import Workspace, find_root
from zeref_lsp.cli import flags, progress_bars, terminal

_EXIT_CODES = {Status.DONE: 0, Status.QUESTIONS: terminal.USAGE, Status.USAGE: terminal.USAGE}
_DRY_RUN = "That was a dry run: nothing was written. A real run would say:"
_OUR_FOLDERS = (layout.MEMORY, layout.CONFIG, layout.SKILLS, layout.PACKS)


@progress_bars.shown()
def main(name: str, argv: list[str]) -> int:
    operation = operations.load(name)
    options = flags.parse(name, argv)
    piped = next((key for key, parameter in parameters.of(operation).items() if parameter.param.piped), None)
    start = Path(os.path.abspath(getattr(options, "dir", None) or options.root))
    root = _init_root(start, bool(options.dir)) if name == "init" else _root(start, operation)
    if root is None:
        return terminal.no_workspace(start)
    opened = Workspace.cached(root, operation.cached_as) if operation.cached_as else nullcontext(Workspace(root))
    try:
        arguments = flags.answers(operation, options)
        with opened as workspace:
            if terminal.is_interactive() and not options.json:
                outcome = _converse(workspace, operation, arguments, options.dry_run)
            else:
                outcome = workspace.run(operation, arguments, options.dry_run, _caller())
                outcome = _name_missing_flags(operation, outcome)
    except Refusal as refusal:
        outcome = Outcome(Status.REFUSED, str(refusal))
    except Exception as error:
        outcome = Outcome(Status.REFUSED, crashes.report(f"zeref-lsp {name}", error))
    if options.json:
        print(json.dumps(outcome.as_json(), indent=2))
    else:
        _show(outcome, piped, options.dry_run)
    return _EXIT_CODES.get(outcome.status, 1)


def _caller() -> Caller:
    has_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return Caller(Origin.of_command(has_terminal, harnesses.running_agents(os.environ)), may_commit=_ignore_interrupts)


def _ignore_interrupts() -> bool:
    """From here on, Ctrl-C would only hide that the write is made."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return True


def _root(start: Path, operation: type[Operation]) -> Path | None:
    if not start.exists():
        return None
    return find_root(start) if operation.needs_workspace else find_project(start) or find_lone_root(start)


def _init_root(start: Path, is_named: bool) -> Path:
    """Inside a workspace, `init` mends that one if it is incomplete or `start` is part of it, else makes a child."""
    outer = find_root(start)
    if outer is None or outer == start:
        return start
    has_policy = any((outer / path).exists() for path in (layout.PRIVACY, layout.POLICY_ASIDE[layout.PRIVACY]))
    is_incomplete = not (has_policy and (outer / layout.PROJECT).exists())
    terminal.say(f"This is inside the workspace at {outer}.", sys.stderr)
    return outer if (is_incomplete and not is_named) or start.relative_to(outer).parts[0] in _OUR_FOLDERS else start


def _show(outcome: Outcome, piped: str | None, dry_run: bool) -> None:
    if outcome.status not in (Status.DONE, Status.HALTED):
        terminal.say(outcome.message, sys.stderr)
    elif dry_run:
        terminal.say(f"{outcome.diff}{_DRY_RUN}\n{textwrap.indent(outcome.message, '  ')}")
    elif piped:
        terminal.write_output(outcome.data[piped])
        if outcome.files or sys.stderr.isatty():
            terminal.say(outcome.message, sys.stderr)
    else:
        terminal.say(outcome.message)


def _converse(workspace: Workspace, operation: type[Operation], answers: dict[str, Any], dry_run: bool) -> Outcome:
    """Ask one question at a time, since each answer may narrow the next."""
    try:
        for name, parameter in parameters.of(operation).items():
            if parameter.param.ask and not parameter.required and name not in answers:
                question = parameters.question(operation, workspace.snapshot(), name, answers)
                answers[name] = flags.given(parameter, terminal.ask(question, optional=True))
        while (outcome := workspace.run(operation, answers, dry_run, _caller())).status == Status.QUESTIONS:
            if outcome.message:
                terminal.say(outcome.message, sys.stderr)
            question = outcome.questions[0]
            answers[question.name] = flags.given(parameters.of(operation)[question.name], terminal.ask(question))
    except terminal.Cancelled:
        return Outcome(Status.REFUSED, CANCELLED)
    return outcome


def _name_missing_flags(operation: type[Operation], outcome: Outcome) -> Outcome:
    lines = [outcome.message] if outcome.message else []
    for question in outcome.questions:
        lines.append(f"Missing {flags.spelt(parameters.of(operation)[question.name])}: {question.prompt}")
        lines += (f"  {value}{f'  ({label})' if label else ''}" for value, label in question.choices)
    return outcome._replace(message="\n".join(lines))
