"""Driving the real server over stdio."""

import asyncio
import time
from contextlib import asynccontextmanager
from itertools import accumulate
from operator import itemgetter
from pathlib import Path

from lsprotocol import types
from pygls import uris
from pytest_lsp import client_capabilities, make_test_lsp_client
from support import COMMAND


class Editor:
    def __init__(self, client):
        self.client = client
        self.version = 0
        self.opened = set()

    def open(self, uri, text):
        self.opened.add(uri)
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "markdown", self.version, text))
        )

    def edit(self, uri, start, end, text):
        self.version += 1
        change = types.TextDocumentContentChangePartial(span(start, end), text)
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, uri):
        self.opened.discard(uri)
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

    async def next_page(self):
        """Open the form or result that the server asked to show. Gives its URI, its file and the cursor's line."""
        await self.until(lambda: self.client.shown_documents)
        shown = self.client.shown_documents.pop()
        file = Path(uris.to_fs_path(shown.uri))
        self.open(shown.uri, file.read_text(encoding="utf-8"))
        return shown.uri, file, shown.selection.start.line

    def typing(self, project, path, text):
        """Open unsaved text. Gives the parameters of a request at its ‸."""
        self.open(project.uri(path), text.replace("‸", ""))
        lines = text.partition("‸")[0].split("\n")
        position = types.Position(len(lines) - 1, len(lines[-1]))
        return {"text_document": types.TextDocumentIdentifier(project.uri(path)), "position": position}

    def at(self, project, path, text):
        """The parameters of a request on the first `text` in a saved file."""
        lines = project.read(path).partition(text)[0].split("\n")
        position = types.Position(len(lines) - 1, len(lines[-1]) + 1)
        return {"text_document": types.TextDocumentIdentifier(project.uri(path)), "position": position}

    def apply(self, edit):
        """Apply a workspace edit, and save."""
        steps = edit.document_changes or ()
        edits = edit.changes or {s.text_document.uri: s.edits for s in steps if isinstance(s, types.TextDocumentEdit)}
        for uri, changes in edits.items():
            file = Path(uris.to_fs_path(uri))
            text = file.read_bytes().decode()
            starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
            spans = [[starts[at.line] + at.character for at in (c.range.start, c.range.end)] for c in changes]
            for (start, end), change in sorted(zip(spans, changes, strict=True), key=itemgetter(0), reverse=True):
                text = text[:start] + change.new_text + text[end:]
            file.write_bytes(text.encode())
        for step in steps:
            if isinstance(step, types.RenameFile):
                Path(uris.to_fs_path(step.old_uri)).rename(uris.to_fs_path(step.new_uri))

    async def actions(self, uri, line, only=None, columns=(0, 0)):
        selection = span((line, columns[0]), (line, columns[1]))
        params = types.CodeActionParams(
            types.TextDocumentIdentifier(uri), selection, types.CodeActionContext([], only=only)
        )
        return await self.client.text_document_code_action_async(params)

    async def command(self, name, arguments):
        return await self.client.workspace_execute_command_async(types.ExecuteCommandParams(name, [arguments]))


def span(start, end):
    return types.Range(types.Position(*start), types.Position(*end))


@asynccontextmanager
async def editor(*projects, profile="neovim", encoding="utf-16", options=None, prepare=None):
    """A client with a real editor's capabilities. `prepare` may add handlers to it before it starts."""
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
    capabilities = client_capabilities(profile)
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
