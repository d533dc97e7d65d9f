"""Hover."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from zeref_core.assist import hover
from zeref_lsp.server.session import Session


def register(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def describe(params: types.HoverParams) -> types.Hover | None:
        view = session.view(params.text_document.uri)
        found = view and hover.at(
            view.snapshot, view.document, session.positions.offset(view.document, params.position)
        )
        if not view or not found:
            return None
        contents = types.MarkupContent(types.MarkupKind.Markdown, found.markdown)
        return types.Hover(contents, session.positions.range(view.document.locate(found.span)))
