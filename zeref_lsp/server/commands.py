"""Each operation as the command `zeref.<name>`, whose result is the outcome.

A client that sets the `prompts` option shows outcomes and asks their questions itself. Others get forms.
"""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lsprotocol import types

from zeref_core import operations
from zeref_core.errors import Refusal
from zeref_core.operations import catalog
from zeref_core.outcome import Outcome
from zeref_core.workspace import Workspace, find_root
from zeref_lsp.server import forms, progress
from zeref_lsp.server.protocol import CANCEL, CHOOSE, SUBMIT
from zeref_lsp.server.session import Form, Session, file_of

_LONGEST_MESSAGE = 2  # lines; an editor's message area cuts off the rest


def command(workspace: Workspace, title: str, name: str, arguments: Mapping[str, Any]) -> types.Command:
    return types.Command(title, f"zeref.{name}", arguments=[{**arguments, "root": str(workspace.root)}])


async def execute(session: Session, name: str, given: object) -> dict[str, Any]:
    if not isinstance(given, dict):
        outcome = Outcome("usage", "The argument must be one object.")
    elif name == CANCEL:
        forms.close(session, str(given.get("uri")))
        outcome = Outcome("done", "Cancelled. Nothing was written.")
    elif name == SUBMIT:
        outcome = await _submit(session, str(given.pop("uri", "")), given)
    else:
        outcome = await _start(session, name, given)
    if not session.options.get("prompts") and not outcome.questions:
        session.tell(outcome.message, types.MessageType.Info if outcome.status == "done" else types.MessageType.Warning)
    return outcome.as_json()


async def _submit(session: Session, uri: str, given: dict[str, Any]) -> Outcome:
    asked = forms.get(session, uri)
    if asked is None:
        return Outcome("refused", "This form is closed. Run the action again.")
    answers = {**asked.arguments, **forms.answers(session, uri, asked), **given}
    outcome = await _advance(session, asked._replace(arguments=answers))
    if outcome.status in ("done", "halted", "questions"):  # otherwise, keep what was typed
        forms.close(session, uri)
    return outcome


async def _start(session: Session, name: str, given: dict[str, Any]) -> Outcome:
    root = str(given.pop("dir", "") or given.get("root") or "")
    session.discover()
    folders = session.folders if name == "init" else [known.root for known in session.workspaces.values()]
    if root:
        folders = [file_of(root) or Path(*session.folders[:1], root)]
    if len(folders) > 1:
        return Outcome("usage", f"Several workspaces are open. Give `root`: {', '.join(map(str, folders))}.")
    found = None if not folders else folders[0] if name == "init" else find_root(folders[0])
    if found is None:
        return Outcome("refused", "There is no Zeref workspace here. Create one with `zeref-lsp init`.")
    workspace = session.workspaces.get(found.resolve()) or Workspace(found)
    return await _advance(session, Form(workspace, name, {k: v for k, v in given.items() if k != "root"}, ()))


async def _advance(session: Session, asked: Form) -> Outcome:
    """Run the operation with the answers so far, and open a form for any that are missing."""
    try:
        if asked.operation == CHOOSE:
            asked = _chosen(asked)
            if asked.questions:
                return _present(session, asked, Outcome("questions", "", questions=asked.questions))
        outcome = await asyncio.to_thread(_run, session, asked)
    except Refusal as refusal:
        return Outcome("refused", str(refusal))
    return _present(session, asked._replace(questions=outcome.questions), outcome)


def _chosen(asked: Form) -> Form:
    """First ask which operation, then ask for all of its parameters."""
    name = str(asked.arguments.get("operation"))
    if name not in operations.NAMES:
        return asked._replace(questions=(catalog.which_operation(),))
    return Form(asked.workspace, name, {}, catalog.all_questions(asked.workspace.snapshot(), name))


def _run(session: Session, asked: Form) -> Outcome:
    answers = {key: value for key, value in asked.arguments.items() if key not in ("dry-run", "dry_run")}
    dry_run = any(asked.arguments[key] is not False for key in asked.arguments.keys() - answers.keys())
    with progress.reporting(session, f"zeref {asked.operation}"):
        outcome = asked.workspace.run(operations.load(asked.operation), answers, dry_run)
    if outcome.files:
        session.discover()
        asked.workspace.refresh()
        session.wake.set()
    return outcome


def _present(session: Session, asked: Form, outcome: Outcome) -> Outcome:
    if session.options.get("prompts"):
        return outcome
    try:
        if outcome.questions:
            forms.ask(session, asked, outcome.message)
        elif outcome.message.count("\n") >= _LONGEST_MESSAGE:
            forms.show_result(session, asked, outcome.message)
    except (Refusal, OSError) as error:
        session.tell(f"Cannot open a page in the editor: {error}", types.MessageType.Error)
    return outcome
