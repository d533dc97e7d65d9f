"""Each operation as the command `zeref.<name>`, whose result is the outcome.

A client that sets the `prompts` option shows outcomes and asks their questions itself.
"""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from zeref_core import operations
from zeref_core.outcome import Outcome
from zeref_core.workspace import Workspace, find_root
from zeref_lsp.server.session import Session, file_of


def register(server: LanguageServer, session: Session) -> None:
    for name in operations.NAMES:
        server.command(f"zeref.{name}")(_handler(session, name))


def _handler(session: Session, name: str) -> Callable[..., Awaitable[dict[str, Any]]]:
    # With *arguments, pygls leaves the values alone. It would turn "false" into true.
    async def handle(*arguments: Any) -> dict[str, Any]:
        outcome = await asyncio.to_thread(run, session, name, arguments[0] if arguments else {})
        session.wake.set()
        if not session.options.get("prompts"):
            asked = [f"Missing `{question.name}`: {question.prompt}" for question in outcome.questions]
            kind = types.MessageType.Info if outcome.status == "done" else types.MessageType.Warning
            session.tell("\n".join(filter(None, [outcome.message, *asked])), kind)
        return outcome.as_json()

    return handle


def run(session: Session, name: str, given: object) -> Outcome:
    if not isinstance(given, dict) or not isinstance(root := given.get("root") or "", str):
        return Outcome("usage", "The argument must be one object, with `root` as a path or URI.")
    arguments = {key: value for key, value in given.items() if key not in ("root", "dir", "dry-run")}
    workspace = _workspace(session, name, str(given.get("dir") or root))
    if isinstance(workspace, Outcome):
        return workspace
    outcome = workspace.run(operations.load(name), arguments, dry_run=given.get("dry-run") is True)
    session.discover()
    workspace.refresh()
    return outcome


def _workspace(session: Session, name: str, root: str) -> Workspace | Outcome:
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
