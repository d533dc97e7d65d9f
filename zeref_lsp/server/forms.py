"""Asking, and showing long results, in editors that have no plugin of ours.

The server opens a small Markdown page. Its Submit action reads the buffer, so it need not be saved.
"""

import itertools
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from zeref_core.formats import form
from zeref_core.operations.base import Question
from zeref_core.text import Document
from zeref_core.workspace import Workspace
from zeref_lsp.server.session import Session, file_of

SUBMIT, CANCEL = "zeref.form.submit", "zeref.form.cancel"
_NOTE = "Answer below (tick a box with x), then run the code action **Submit** or **Cancel**. No need to save."


class Form(NamedTuple):
    workspace: Workspace
    operation: str
    arguments: Mapping[str, Any]
    questions: tuple[Question, ...]
    text: str = ""


class Forms:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._open: dict[Path, Form] = {}
        self._numbers = itertools.count(1)

    def ask(self, asked: Form, context: str) -> None:
        title = " ".join(["zeref", asked.operation, str(asked.arguments.get("id", ""))])
        text, line = form.render(title, _NOTE, context, [_blank(question) for question in asked.questions])
        file = asked.workspace.write_scratch(f"forms/{asked.operation}-{os.getpid()}-{next(self._numbers)}.md", text)
        self._open[file] = asked._replace(text=text)
        self._session.spawn(self._show(file, line))

    def show_result(self, workspace: Workspace, operation: str, message: str) -> None:
        self._session.spawn(self._show(workspace.write_scratch(f"results/{operation}.txt", message + "\n"), 0))

    def get(self, uri: object) -> Form | None:
        file = file_of(uri) if isinstance(uri, str) else None
        return self._open.get(file) if file else None

    def answers(self, uri: str, asked: Form) -> dict[str, Any]:
        buffer = self._session.buffers.get(file_of(uri) or Path())
        filled = form.parse(Document("", buffer.text if buffer else asked.text).text)
        given = {q.name: _answer(q, filled[index]) for index, q in enumerate(asked.questions) if index in filled}
        return {name: answer for name, answer in given.items() if answer}

    def actions(self, uri: str, asked: Form) -> Iterator[types.Command]:
        """A lone question with choices needs no typing: each choice is an action."""
        lone = asked.questions[0] if len(asked.questions) == 1 else Question("", "")
        if lone.confirm:
            yield types.Command("Submit: yes", SUBMIT, arguments=[{"uri": uri, lone.name: True}])
        else:
            yield types.Command("Submit", SUBMIT, arguments=[{"uri": uri}])
        for value, _ in lone.choices:
            yield types.Command(f"Submit: {value}", SUBMIT, arguments=[{"uri": uri, lone.name: value}])
        yield types.Command("Cancel", CANCEL, arguments=[{"uri": uri}])

    def close(self, uri: str) -> None:
        if (file := file_of(uri)) and (closed := self._open.pop(file, None)):
            closed.workspace.remove_scratch(file)

    def close_all(self) -> None:
        for file in list(self._open):
            self.close(file.as_uri())

    async def _show(self, file: Path, line: int) -> None:
        """Helix can show a document but does not say so. Older Zed cannot, but opens a file that is edited."""
        server, uri = self._session.server, file.as_uri()
        cursor, start = (types.Range(types.Position(n, 0), types.Position(n, 0)) for n in (line, 0))
        with suppress(JsonRpcException):
            params = types.ShowDocumentParams(uri, take_focus=True, selection=cursor)
            if (await server.window_show_document_async(params)).success:
                return
        with suppress(JsonRpcException):
            edit = types.WorkspaceEdit(changes={uri: [types.TextEdit(start, "\n")]})
            if (await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))).applied:
                return
        self._session.tell(f"Open {file} to go on.")


def _blank(question: Question) -> form.Blank:
    boxes = [f"{value}: {label}" if label else value for value, label in question.choices]
    return form.Blank(question.prompt, ["yes"] if question.confirm else boxes)


def _answer(question: Question, filled: form.Filled) -> Any:
    if question.confirm:
        return bool(filled.ticked)
    values = [choice.value for index, choice in enumerate(question.choices) if index in filled.ticked]
    return values[0] if len(values) == 1 else values or filled.text
