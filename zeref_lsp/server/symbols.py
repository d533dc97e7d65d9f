"""The outline, and workspace symbols."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from zeref_core.assist import outline
from zeref_core.text import Document
from zeref_lsp.server.session import Session

_KINDS = {
    "heading": types.SymbolKind.String,
    "entry": types.SymbolKind.Event,
    "skill": types.SymbolKind.Module,
    "pack": types.SymbolKind.Package,
}


def register(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolOptions(label="Zeref"))
    def document_symbols(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
        view = session.view(params.text_document.uri)
        return [_symbol(session, view.document, item) for item in outline.of(view.document)] if view else None

    @server.feature(types.WORKSPACE_SYMBOL)
    def workspace_symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        return [
            types.SymbolInformation(name=name, kind=_KINDS[sort], location=session.location(workspace, location))
            for workspace in session.workspaces.values()
            for name, sort, location in outline.search(workspace.snapshot(), params.query)
        ]


def _symbol(session: Session, document: Document, item: outline.Item) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=item.name,
        detail=item.detail or None,
        kind=_KINDS[item.sort],
        range=session.positions.range(document.locate(item.span)),
        selection_range=session.positions.range(document.locate(item.title)),
        children=[_symbol(session, document, child) for child in item.children] or None,
    )
