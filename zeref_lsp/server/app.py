"""The factory that builds the server."""

import logging

from pygls.lsp.server import LanguageServer

from zeref_core import __version__
from zeref_lsp.server import code_actions, commands, diagnostics, sync
from zeref_lsp.server.session import Session

_FEATURES = (sync, diagnostics, code_actions, commands)


def create_server() -> LanguageServer:
    server = LanguageServer("zeref-lsp", __version__)
    session = Session(server)
    for feature in _FEATURES:
        feature.register(server, session)
    return server


def serve() -> int:
    # pygls logs whole messages when a handler fails, and a message may hold a secret.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    create_server().start_io()
    return 0
