"""Asking, and showing long results, in editors that have no plugin of ours.

The server opens a small Markdown page. Its Submit action reads the buffer, so it need not be saved.
"""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from zeref_core.formats import form
from zeref_core.operations.base import Question
from zeref_core.text import Document
from zeref_lsp.server import protocol
from zeref_lsp.server.session import Form, Session, file_of

_NOTE = "Answer below (tick a box with x), then run the code action **Submit** or **Cancel**. No need to save."


def ask(session: Session, asked: Form, context: str) -> None:
    title = " ".join(["zeref", asked.operation, str(asked.arguments.get("id", ""))])
    text, line = form.render(title, _NOTE, context, [_blank(question) for question in asked.questions])
    file = asked.workspace.write_scratch(f"forms/{asked.operation}-{uuid.uuid4().hex[:6]}.md", text)
    session.forms[file] = asked
    session.spawn(_show(session, file, line))


def show_result(session: Session, asked: Form, message: str) -> None:
    session.spawn(_show(session, asked.workspace.write_scratch(f"results/{asked.operation}.txt", f"{message}\n"), 0))


def get(session: Session, uri: str) -> Form | None:
    return session.forms.get(file_of(uri) or Path())


def answers(session: Session, uri: str, asked: Form) -> dict[str, Any]:
    buffer = session.buffers.get(file_of(uri) or Path())
    filled = form.parse(Document("", buffer.text).text) if buffer else {}
    given = {q.name: _answer(q, filled[index]) for index, q in enumerate(asked.questions) if index in filled}
    return {name: answer for name, answer in given.items() if answer}


def actions(uri: str, asked: Form) -> Iterator[types.Command]:
    """A lone question with choices needs no typing: each choice is an action."""
    lone = asked.questions[0] if len(asked.questions) == 1 else Question("", "")
    ways: dict[str, dict[str, Any]] = {"Submit: yes": {lone.name: True}} if lone.confirm else {"Submit": {}}
    ways |= {f"Submit: {value}": {lone.name: value} for value, _ in lone.choices}
    for title, given in ways.items():
        yield types.Command(title, f"zeref.{protocol.SUBMIT}", arguments=[{"uri": uri, **given}])
    yield types.Command("Cancel", f"zeref.{protocol.CANCEL}", arguments=[{"uri": uri}])


def close(session: Session, uri: str) -> None:
    if (file := file_of(uri)) and (closed := session.forms.pop(file, None)):
        closed.workspace.remove_scratch(file)


def close_all(session: Session, params: None) -> None:
    for file in list(session.forms):
        close(session, file.as_uri())


async def _show(session: Session, file: Path, line: int) -> None:
    """Helix can show a document but does not say so. Older Zed cannot, but opens a file that is edited."""
    server, uri = session.server, file.as_uri()
    cursor, start = (types.Range(types.Position(n, 0), types.Position(n, 0)) for n in (line, 0))
    with suppress(JsonRpcException):
        params = types.ShowDocumentParams(uri, take_focus=True, selection=cursor)
        if (await server.window_show_document_async(params)).success:
            return
    with suppress(JsonRpcException):
        edit = types.WorkspaceEdit(changes={uri: [types.TextEdit(start, "\n")]})
        if (await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))).applied:
            return
    session.tell(f"Open {file} to go on.")


def _blank(question: Question) -> form.Blank:
    boxes = [f"{value}: {label}" if label else value for value, label in question.choices]
    return form.Blank(question.prompt, ["yes"] if question.confirm else boxes)


def _answer(question: Question, filled: form.Filled) -> Any:
    if question.confirm:
        return bool(filled.ticked)
    values = [choice.value for index, choice in enumerate(question.choices) if index in filled.ticked]
    return values[0] if len(values) == 1 else values or filled.text
