"""Definition, references and rename."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from zeref_core.assist import names, rename
from zeref_core.errors import Refusal
from zeref_lsp.server.session import Session, View

_At = types.DefinitionParams | types.ReferenceParams | types.PrepareRenameParams | types.RenameParams


def definition(session: Session, params: types.DefinitionParams) -> types.Location | None:
    view, name = _name_at(session, params)
    found = view and name and names.definition(view.snapshot, name)
    return session.location(view.workspace, found.location) if view and found else None


def references(session: Session, params: types.ReferenceParams) -> list[types.Location] | None:
    view, name = _name_at(session, params)
    if not view or not name:
        return None
    defined = None if params.context.include_declaration else names.definition(view.snapshot, name)
    found = (document.locate(span) for document, span in names.uses(view.snapshot, name))
    return [session.location(view.workspace, at) for at in found if not defined or at != defined.location]


def prepare_rename(session: Session, params: types.PrepareRenameParams) -> types.Range | None:
    view, name = _name_at(session, params)
    if not view or not name:
        return None
    try:
        rename.folder_of(view.snapshot, name)
    except Refusal as refusal:
        raise _failure(str(refusal)) from None
    return session.positions.range(view.document.locate(name.span))


def rename_skill(session: Session, params: types.RenameParams) -> types.WorkspaceEdit | None:
    view, name = _name_at(session, params)
    try:
        return _edit(session, view, rename.plan(view.snapshot, name, params.new_name.strip())) if view else None
    except Refusal as refusal:
        raise _failure(str(refusal)) from None


def _name_at(session: Session, params: _At) -> tuple[View | None, names.Name | None]:
    view = session.view(params.text_document.uri)
    if view is None:
        return None, None
    return view, names.at(view.snapshot, view.document, session.positions.offset(view.document, params.position))


def _edit(session: Session, view: View, planned: rename.Rename) -> types.WorkspaceEdit:
    if "rename" not in (session.supports("workspace.workspace_edit.resource_operations") or ()):
        raise Refusal("This editor cannot rename folders, and a skill's folder must have its name.")
    edits = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=None), changes)
        for uri, changes in session.text_edits(view.workspace, planned.edits).items()
    ]
    old, new = (session.uri(view.workspace, folder) for folder in (planned.old_folder, planned.new_folder))
    return types.WorkspaceEdit(document_changes=[*edits, types.RenameFile(old, new)])


def _failure(message: str) -> JsonRpcException:
    return JsonRpcException(message, types.LSPErrorCodes.RequestFailed)
