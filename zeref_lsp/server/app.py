"""The server: which message goes to which feature.

A feature, and the core behind it, is imported when its first message comes, so `initialize` is answered at once.
"""

import gc
import io
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any, NoReturn

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInternalError, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from zeref_core import __version__, operations
from zeref_core.base import crashes
from zeref_lsp.server import messages, protocol

_FEATURES = {
    types.INITIALIZED: "diagnostics.start",
    types.SHUTDOWN: "forms.close_all",
    types.TEXT_DOCUMENT_DID_OPEN: "sync.opened",
    types.TEXT_DOCUMENT_DID_CHANGE: "sync.changed",
    types.TEXT_DOCUMENT_DID_SAVE: "sync.saved",
    types.TEXT_DOCUMENT_DID_CLOSE: "sync.closed",
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: "sync.folders_changed",
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: "semantic.configured",
    types.TEXT_DOCUMENT_CODE_ACTION: "code_actions.as_supported",
    types.TEXT_DOCUMENT_CODE_LENS: "lenses.in_document",
    types.TEXT_DOCUMENT_COMPLETION: "completion.at",
    types.TEXT_DOCUMENT_HOVER: "hover.at",
    types.TEXT_DOCUMENT_DEFINITION: "navigation.definition",
    types.TEXT_DOCUMENT_REFERENCES: "navigation.references",
    types.TEXT_DOCUMENT_PREPARE_RENAME: "navigation.prepare_rename",
    types.TEXT_DOCUMENT_RENAME: "navigation.rename_skill",
    types.WORKSPACE_WILL_RENAME_FILES: "file_renames.will_rename",
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: "symbols.in_document",
    types.WORKSPACE_SYMBOL: "symbols.in_workspaces",
    protocol.CATALOG: "status.operations",
    protocol.STATUS: "status.of_all",
    protocol.MEMORY: "memory.of_all",
}
_OPTIONS = {
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions(code_action_kinds=protocol.ACTION_KINDS),
    types.TEXT_DOCUMENT_COMPLETION: types.CompletionOptions(trigger_characters=["`", '"', "#", "*", "/"]),
    types.WORKSPACE_WILL_RENAME_FILES: types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(types.FileOperationPattern("**/*"), scheme="file")]
    ),
    types.TEXT_DOCUMENT_RENAME: types.RenameOptions(prepare_provider=True),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: types.DocumentSymbolOptions(label="Zeref"),
}


def create_server() -> LanguageServer:
    server = messages.Server("zeref-lsp", __version__, protocol_cls=messages.Protocol)
    options: dict[str, Any] = {}
    session = cache(lambda: _load("session.Session")(server, options))

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        _adapt(server, params)
        # Zed lists lenses among the code actions, where each would show twice.
        options["lenses"] = not _is_client(params, "zed")
        options.update(params.initialization_options if isinstance(params.initialization_options, dict) else {})

    def feature(target: str) -> Callable[..., Any]:
        @_reporting_crashes()
        def handle(params: Any = None) -> Any:
            return _load(target)(session(), params)

        return handle

    async def execute(params: types.ExecuteCommandParams) -> Any:
        if params.command not in server.protocol.fm.commands:
            raise JsonRpcInvalidParams(f"There is no command {params.command}.")
        given = params.arguments[0] if params.arguments else {}
        with _reporting_crashes():
            if params.command == f"zeref.{protocol.EDIT}":
                return await _load("code_actions.apply")(session(), given)
            return await _load("commands.execute")(session(), params.command.removeprefix("zeref."), given)

    # pygls would answer “cancelled”, and let the command run on.
    server.protocol.fm.builtin_features[types.WORKSPACE_EXECUTE_COMMAND] = execute
    # pygls keeps its own copy of each text, and corrupts it below a U+2028 or a form feed.
    for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
        del server.protocol.fm.builtin_features[method]
    for method, target in _FEATURES.items():
        server.feature(method, _OPTIONS.get(method))(feature(target))
    for name in (*operations.NAMES, protocol.CHOOSE, protocol.SUBMIT, protocol.CANCEL, protocol.EDIT):
        server.protocol.fm.commands[f"zeref.{name}"] = execute  # to have it advertised
    return server


def _adapt(server: LanguageServer, params: types.InitializeParams) -> None:
    can = server.client_capabilities
    if _is_client(params, "helix"):  # it can show a document, and does not say so
        can.window = can.window or types.WindowClientCapabilities()
        can.window.show_document = types.ShowDocumentClientCapabilities(support=True)
    if not messages.supports(server, protocol.ACTION_LITERALS):  # only then may a server name its kinds
        del server.protocol.fm.feature_options[types.TEXT_DOCUMENT_CODE_ACTION]
    if server.workspace.root_uri and not params.workspace_folders:
        server.workspace.add_folder(types.WorkspaceFolder(server.workspace.root_uri, ""))


def _is_client(params: types.InitializeParams, name: str) -> bool:
    return params.client_info is not None and params.client_info.name.lower().startswith(name)


@contextmanager
def _reporting_crashes() -> Iterator[None]:
    """pygls would send the client the error's own text, which may quote a secret."""
    try:
        yield
    except JsonRpcException:
        raise
    except Exception as error:
        raise JsonRpcInternalError(crashes.report("zeref-lsp", error)) from None


@cache
def _load(target: str) -> Any:
    module, name = target.split(".")
    return getattr(import_module(f"{__package__}.{module}"), name)


def serve() -> NoReturn:
    # pygls logs whole messages when a handler fails, and a message may hold a secret.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    sys.setswitchinterval(0.0005)  # a request passes between threads several times while a check runs
    gc.set_threshold(50_000)  # short pauses matter more here than on the command line
    gc.freeze()
    # Once glibc has freed a block this large, it keeps the memory of a long page's copies for the next keystroke.
    bytes(2**23)
    server = create_server()
    server.start_io(messages.Input(io.FileIO(sys.stdin.fileno(), closefd=False)))
    # Operations have ended by now. A normal exit would abort if a check were inside a C++ library just then.
    os._exit(0 if server.protocol._shutdown else 1)  # as LSP asks; pygls loses this code
