"""Checking on a thread of its own, and pushing what changed.

The thread wakes on each edit, with no delay; edits that arrive while it works become one more round.
It also looks at the disk on a timer, because agents write from outside and few editors report that.
"""

import asyncio
import threading
import time
from collections.abc import Mapping
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from zeref_core.findings import Finding
from zeref_core.workspace import Workspace
from zeref_lsp.server.session import Buffer, Session

_POLL_SECONDS = 1.0


def register(server: LanguageServer, session: Session) -> None:
    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        publisher = _Publisher(session, asyncio.get_running_loop())
        threading.Thread(target=publisher.run, name="diagnostics", daemon=True).start()


def diagnostic(session: Session, workspace: Workspace, finding: Finding) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(session.location(workspace, location), message)
        for location, message in finding.related
    ]
    return types.Diagnostic(
        range=session.positions.range(finding.location),
        message=finding.message,
        severity=types.DiagnosticSeverity(finding.severity),
        code=finding.rule,
        source="zeref",
        related_information=related or None,
    )


class _Publisher:
    def __init__(self, session: Session, loop: asyncio.AbstractEventLoop) -> None:
        self._session = session
        self._loop = loop
        self._sent: dict[Path, tuple[str, tuple[Finding, ...]]] = {}
        self._answered: Mapping[Path, Buffer] = {}
        self._recovered: set[Workspace] = set()

    def run(self) -> None:
        next_poll = 0.0
        while not self._loop.is_closed():
            self._session.wake.wait(max(next_poll - time.monotonic(), 0))
            self._session.wake.clear()
            if time.monotonic() >= next_poll:
                next_poll = time.monotonic() + _POLL_SECONDS
                self._poll()
            self._publish()

    def _poll(self) -> None:
        self._session.discover()
        for workspace in self._session.workspaces.values():
            if workspace not in self._recovered and (notice := workspace.recover()):
                self._loop.call_soon_threadsafe(self._session.tell, notice)
            workspace.refresh()
        self._recovered = set(self._session.workspaces.values())

    def _publish(self) -> None:
        """Send each file whose findings differ, and answer each edit even if they do not."""
        buffers = self._session.settled_buffers()
        now: dict[Path, tuple[Workspace, str, tuple[Finding, ...]]] = {}
        for workspace in self._session.workspaces.values():
            now |= {workspace.root / path: (workspace, path, found) for path, found in workspace.check().items()}
        edited = {file: buffer for file, buffer in buffers.items() if self._answered.get(file) is not buffer}
        for file in edited:
            if placed := self._session.place(file):
                now.setdefault(placed[0].root / placed[1], (*placed, ()))
        for file in self._sent.keys() - now.keys():
            self._send(self._sent.pop(file)[0], [], None)
        for file, (workspace, path, findings) in now.items():
            uri = self._session.uri(workspace, path)
            sent = self._sent.pop(file, (uri, ()))
            if sent != (uri, findings) or file in edited:
                version = buffers[file].version if file in buffers else None
                self._send(uri, [diagnostic(self._session, workspace, finding) for finding in findings], version)
            if findings:
                self._sent[file] = (uri, findings)
        self._answered = buffers

    def _send(self, uri: str, diagnostics: list[types.Diagnostic], version: int | None) -> None:
        params = types.PublishDiagnosticsParams(uri, diagnostics, version)
        self._loop.call_soon_threadsafe(self._session.server.text_document_publish_diagnostics, params)
