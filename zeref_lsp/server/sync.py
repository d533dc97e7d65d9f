"""Keeping the session in step with the editor: its folders and the text of its buffers."""

import asyncio

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from zeref_lsp.server.positions import Positions
from zeref_lsp.server.session import Buffer, Session, file_of


def register(server: LanguageServer, session: Session) -> None:
    # pygls keeps its own copy of each text, and corrupts it below a U+2028 or a form feed.
    for method in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_CHANGE,
        types.TEXT_DOCUMENT_DID_CLOSE,
    ):
        del server.protocol.fm.builtin_features[method]
    _register_folders(server, session)
    _register_buffers(server, session)


def _register_folders(server: LanguageServer, session: Session) -> None:
    def read_folders() -> None:
        named = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri or ""]
        session.folders = [folder for uri in named if (folder := file_of(uri))]
        session.discover()
        session.wake.set()

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        session.loop = asyncio.get_running_loop()
        session.positions = Positions(server.workspace.position_encoding or "utf-16")
        session.options = params.initialization_options if isinstance(params.initialization_options, dict) else {}
        read_folders()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(params: types.DidChangeWorkspaceFoldersParams) -> None:
        read_folders()


def _register_buffers(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        if file := file_of(item.uri):
            session.set_buffer(file, Buffer(item.uri, item.text, item.version))

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        file = file_of(params.text_document.uri)
        if file is None or file not in session.buffers:
            return
        uri, text, _ = session.buffers[file]
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                text = session.positions.edited(text, change.range, change.text)
            else:
                text = change.text
        session.set_buffer(file, Buffer(uri, text, params.text_document.version))

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        if (file := file_of(params.text_document.uri)) and file in session.buffers:
            session.set_buffer(file, session.buffers[file])

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        if file := file_of(params.text_document.uri):
            session.set_buffer(file, None)
        for closed_buffer in session.on_close:
            closed_buffer(params.text_document.uri)
