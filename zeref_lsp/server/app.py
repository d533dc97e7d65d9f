"""The factory that builds the server."""

import logging
import os
from typing import NoReturn

from pygls.lsp.server import LanguageServer

from zeref_core import __version__
from zeref_lsp.server import (
    code_actions,
    commands,
    completion,
    diagnostics,
    hover,
    lenses,
    navigation,
    semantic,
    status,
    symbols,
    sync,
)
from zeref_lsp.server.forms import Forms
from zeref_lsp.server.session import Session


def create_server() -> LanguageServer:
    server = LanguageServer("zeref-lsp", __version__)
    session = Session(server)
    forms = Forms(session)
    session.on_close.append(forms.close)
    for feature in (sync, diagnostics, hover, navigation, completion, symbols, lenses, status, semantic):
        feature.register(server, session)
    code_actions.register(server, session, forms)
    commands.register(server, session, forms)
    return server


def serve() -> NoReturn:
    # pygls logs whole messages when a handler fails, and a message may hold a secret.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    create_server().start_io()
    # Operations have ended by now. A normal exit would abort if a check were inside a C++ library just then.
    os._exit(0)
