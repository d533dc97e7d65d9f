"""Each operation as the command `zeref.<name>`, whose result is the outcome.

A client that sets the `prompts` option shows outcomes and asks their questions itself. Others get forms.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from zeref_core import operations
from zeref_core.errors import Refusal
from zeref_core.operations import catalog
from zeref_core.outcome import Outcome
from zeref_core.workspace import Workspace, find_root
from zeref_lsp.server import forms, progress
from zeref_lsp.server.forms import Form
from zeref_lsp.server.session import Session, file_of

CHOOSE = "choose"
_LONGEST_MESSAGE = 2  # lines; an editor's message area cuts off the rest


def command(workspace: Workspace, title: str, name: str, arguments: Mapping[str, Any]) -> types.Command:
    return types.Command(title, f"zeref.{name}", arguments=[{**arguments, "root": str(workspace.root)}])


def register(server: LanguageServer, session: Session, open_forms: forms.Forms) -> None:
    runner = _Runner(session, open_forms)
    for name in (*operations.NAMES, CHOOSE):
        server.command(f"zeref.{name}")(_handler(partial(runner.run, name)))
    server.command(forms.SUBMIT)(_handler(runner.submit))
    server.command(forms.CANCEL)(_handler(runner.cancel))

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        open_forms.close_all()


def _handler(run: Callable[[dict[str, Any]], Awaitable[Outcome]]) -> Callable[..., Awaitable[dict[str, Any]]]:
    # With *arguments, pygls leaves the values alone. It would turn "false" into true.
    async def handle(*arguments: Any) -> dict[str, Any]:
        given = arguments[0] if arguments else {}
        if not isinstance(given, dict):
            return Outcome("usage", "The argument must be one object.").as_json()
        return (await run(given)).as_json()

    return handle


class _Runner:
    def __init__(self, session: Session, open_forms: forms.Forms) -> None:
        self._session = session
        self._forms = open_forms

    async def run(self, name: str, given: dict[str, Any]) -> Outcome:
        workspace = self._workspace(name, str(given.get("dir") or given.get("root") or ""))
        if isinstance(workspace, Outcome):
            return self._tell(workspace)
        arguments = {key: value for key, value in given.items() if key not in ("root", "dir")}
        if name == CHOOSE:
            return await self._choose(workspace, str(arguments.get("operation")))
        outcome = await asyncio.to_thread(self._run, workspace, name, arguments)
        return self._present(Form(workspace, name, arguments, outcome.questions), outcome)

    async def _choose(self, workspace: Workspace, name: str) -> Outcome:
        """First ask which operation, then ask for all of its parameters."""
        try:
            known = name in operations.NAMES
            questions = catalog.all_questions(workspace.snapshot(), name) if known else (catalog.which_operation(),)
        except Refusal as refusal:
            return self._tell(Outcome("refused", str(refusal)))
        if not questions:
            return await self.run(name, {"root": str(workspace.root)})
        asked = Form(workspace, name if known else CHOOSE, {}, questions)
        return self._present(asked, Outcome("questions", "", questions=questions))

    async def submit(self, given: dict[str, Any]) -> Outcome:
        uri = given.pop("uri", None)
        asked = self._forms.get(uri)
        if asked is None:
            return self._tell(Outcome("refused", "This form is closed. Run the action again."))
        answers = {**asked.arguments, **self._forms.answers(uri, asked), **given, "root": str(asked.workspace.root)}
        outcome = await self.run(asked.operation, answers)
        if outcome.status in ("done", "halted", "questions"):  # otherwise, keep what was typed
            self._forms.close(uri)
        return outcome

    async def cancel(self, given: dict[str, Any]) -> Outcome:
        self._forms.close(str(given.get("uri")))
        return self._tell(Outcome("done", "Cancelled. Nothing was written."))

    def _run(self, workspace: Workspace, name: str, arguments: dict[str, Any]) -> Outcome:
        answers = {key: value for key, value in arguments.items() if key not in ("dry-run", "dry_run")}
        dry_run = any(arguments[key] is not False for key in arguments.keys() - answers.keys())
        with progress.reporting(self._session, f"zeref {name}"):
            outcome = workspace.run(operations.load(name), answers, dry_run)
        self._session.discover()
        workspace.refresh()
        self._session.wake.set()
        return outcome

    def _present(self, asked: Form, outcome: Outcome) -> Outcome:
        if self._session.options.get("prompts"):
            return outcome
        try:
            if outcome.questions:
                self._forms.ask(asked, outcome.message)
            elif outcome.message.count("\n") >= _LONGEST_MESSAGE:
                self._forms.show_result(asked.workspace, asked.operation, outcome.message)
        except (Refusal, OSError) as error:
            self._session.tell(f"Cannot open a form: {error}", types.MessageType.Error)
        return outcome if outcome.questions else self._tell(outcome)

    def _tell(self, outcome: Outcome) -> Outcome:
        if not self._session.options.get("prompts"):
            kind = types.MessageType.Info if outcome.status == "done" else types.MessageType.Warning
            self._session.tell(outcome.message, kind)
        return outcome

    def _workspace(self, name: str, root: str) -> Workspace | Outcome:
        session = self._session
        session.discover()
        folders = session.folders if name == "init" else [known.root for known in session.workspaces.values()]
        if root:
            folders = [file_of(root) or Path(*session.folders[:1], root)]
        if len(folders) > 1:
            return Outcome("usage", f"Several workspaces are open. Give `root`: {', '.join(map(str, folders))}.")
        found = None if not folders else folders[0] if name == "init" else find_root(folders[0])
        if found is None:
            return Outcome("refused", "There is no Zeref workspace here. Create one with `zeref-lsp init`.")
        return session.workspaces.get(found.resolve()) or Workspace(found)
