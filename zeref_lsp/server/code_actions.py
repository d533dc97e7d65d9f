"""Code actions. A lint fix is a buffer edit; an operation is a command that the server writes to disk."""

from collections.abc import Iterable, Iterator

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from zeref_core import layout, operations
from zeref_core.findings import Edit
from zeref_core.operations.base import Offer
from zeref_core.text import Span
from zeref_core.workspace import Workspace
from zeref_lsp.server.diagnostics import diagnostic
from zeref_lsp.server.session import Session, View

_QUICK_FIX = types.CodeActionKind.QuickFix


def register(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_QUICK_FIX]))
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        view = session.view(params.text_document.uri)
        if view is None or _QUICK_FIX not in (params.context.only or [_QUICK_FIX]):
            return []
        asked = session.positions.span(view.document, params.range)
        lines = Span(view.document.line_span(asked.start).start, view.document.line_span(asked.end).end)
        return [
            *_fixes(session, view, lines),
            *(
                types.CodeAction(offer.title, _QUICK_FIX, command=command(view.workspace, name, offer))
                for name, offer in offers(view)
                if _touch(offer.span, lines)
            ),
        ]


def offers(view: View) -> Iterator[tuple[str, Offer]]:
    """Everything that the operations offer in a document, with each one's name."""
    kind = layout.kind_of(view.document.path)
    for name in operations.NAMES:
        if kind in (operation := operations.load(name)).offered_in:
            yield from ((name, offer) for offer in operation.offers(view.snapshot, view.document))


def command(workspace: Workspace, name: str, offer: Offer) -> types.Command:
    return types.Command(offer.title, f"zeref.{name}", arguments=[{**offer.arguments, "root": str(workspace.root)}])


def workspace_edit(session: Session, workspace: Workspace, edits: Iterable[Edit]) -> types.WorkspaceEdit:
    changes: dict[str, list[types.TextEdit]] = {}
    for location, text in edits:
        edit = types.TextEdit(session.positions.range(location), text)
        changes.setdefault(session.uri(workspace, location.path), []).append(edit)
    return types.WorkspaceEdit(changes=changes)


def _fixes(session: Session, view: View, lines: Span) -> Iterator[types.CodeAction]:
    from zeref_core import checker  # loaded by the diagnostics thread, after `initialize` is answered

    for finding in checker.check(view.snapshot).get(view.document.path, ()):
        if finding.fix and not finding.fix.appends and _touch(view.document.span(finding.location), lines):
            yield types.CodeAction(
                finding.fix.title,
                _QUICK_FIX,
                diagnostics=[diagnostic(session, view.workspace, finding)],
                is_preferred=finding.fix.safe,
                edit=workspace_edit(session, view.workspace, finding.fix.edits),
            )


def _touch(one: Span, other: Span) -> bool:
    return one.start <= other.end and other.start <= one.end
