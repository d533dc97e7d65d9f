"""Our own two messages, from which a plugin builds its palette, status bar and list of waiting items."""

from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from zeref_core import layout
from zeref_core.assist import attention
from zeref_core.formats.active_team import SOLO
from zeref_core.memory import teams
from zeref_core.operations import catalog
from zeref_core.privacy import policy
from zeref_core.workspace import Workspace
from zeref_lsp.server.commands import command
from zeref_lsp.server.session import Session, file_of

_STATUS = "zeref/status"


def register(server: LanguageServer, session: Session) -> None:
    sent: dict[Workspace, object] = {}

    @server.feature("zeref/catalog")
    def operations(params: Any = None) -> dict[str, Any]:
        root = str(getattr(params, "root", None) or "")
        workspace = session.workspaces.get((file_of(root) or Path(root)).resolve()) if root else None
        return catalog.describe(workspace.snapshot() if workspace else None)

    @server.feature(_STATUS)
    def status(params: Any = None) -> dict[str, Any]:
        return {"workspaces": [_describe(session, workspace) for workspace in session.workspaces.values()]}

    def announce(workspace: Workspace) -> None:
        state = _state(workspace)
        if sent.get(workspace) == state:
            return
        if session.options.get("prompts"):
            session.later(server.protocol.notify, _STATUS, _describe(session, workspace))
        if workspace in sent and session.supports("workspace.code_lens.refresh_support"):
            session.later(server.protocol.send_request, types.WORKSPACE_CODE_LENS_REFRESH)
        sent[workspace] = state

    session.after_check.append(announce)


def _state(workspace: Workspace) -> tuple[str, str, str | None, list[attention.Waiting]]:
    snapshot = workspace.snapshot()
    team = teams.active(snapshot).name if snapshot.get(layout.NOTES) else SOLO
    return policy.mode(snapshot), team, policy.read_only_cause(snapshot), attention.everywhere(snapshot)


def _describe(session: Session, workspace: Workspace) -> dict[str, Any]:
    privacy, team, read_only, waiting = _state(workspace)
    items = [_item(session, workspace, item) for item in waiting]
    return {"root": str(workspace.root), "privacy": privacy, "team": team, "readOnly": read_only, "waiting": items}


def _item(session: Session, workspace: Workspace, item: attention.Waiting) -> dict[str, Any]:
    sides = [{"label": f"Side {letter}", "text": text} for letter, text in zip("AB", item.sides, strict=False)]
    return {
        "kind": item.kind,
        "title": item.title,
        "uri": session.uri(workspace, item.location.path),
        "range": session.positions.range(item.location),
        "actions": [command(workspace, offer.lens, name, offer.arguments) for name, offer in item.actions],
        **({"sides": sides} if sides else {}),
    }
