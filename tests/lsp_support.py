"""Driving the real server over stdio."""

import asyncio
import time
from contextlib import asynccontextmanager

from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client
from support import COMMAND


class Editor:
    def __init__(self, client):
        self.client = client
        self.version = 0

    def open(self, uri, text):
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "markdown", self.version, text))
        )

    def edit(self, uri, start, end, text):
        self.version += 1
        change = types.TextDocumentContentChangePartial(span(start, end), text)
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, uri):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def diagnostics(self, uri, rule=None):
        return [found for found in self.client.diagnostics.get(uri, ()) if rule in (None, found.code)]

    async def until(self, condition):
        deadline = time.monotonic() + 30
        while not (result := condition()):
            assert time.monotonic() < deadline, f"gave up waiting; diagnostics: {self.client.diagnostics}"
            await asyncio.sleep(0.01)
        return result

    async def shown(self, uri, rule):
        return await self.until(lambda: self.diagnostics(uri, rule))

    async def gone(self, uri, rule):
        await self.until(lambda: not self.diagnostics(uri, rule))

    async def actions(self, uri, line, only=None):
        context = types.CodeActionContext([], only=only)
        params = types.CodeActionParams(types.TextDocumentIdentifier(uri), span((line, 0), (line, 0)), context)
        return await self.client.text_document_code_action_async(params)

    async def command(self, name, arguments):
        return await self.client.workspace_execute_command_async(types.ExecuteCommandParams(name, [arguments]))


def span(start, end):
    return types.Range(types.Position(*start), types.Position(*end))


@asynccontextmanager
async def editor(*projects, encoding="utf-16", options=None, prepare=None):
    """A client with Neovim's capabilities. `prepare` may add handlers to it before it starts."""
    client = make_test_lsp_client()
    converter = client.protocol._converter
    # The client would read a code action that has a command as a bare command.
    converter.register_structure_hook(
        types.Command | types.CodeAction,
        lambda value, _: converter.structure(
            value, types.Command if isinstance(value.get("command"), str) else types.CodeAction
        ),
    )
    if prepare:
        prepare(client)
    await client.start_io(COMMAND, "--stdio")
    capabilities = client_capabilities("neovim")
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    folders = [types.WorkspaceFolder(project.uri(), project.root.name) for project in projects]
    await client.initialize_session(
        types.InitializeParams(capabilities, workspace_folders=folders, initialization_options=options)
    )
    try:
        yield Editor(client)
    finally:
        await client.shutdown_session()
        await client.stop()
