from collections.abc import Iterator
from datetime import date
from typing import Annotated

from zeref_core.base import layout
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Splice, shorten
from zeref_core.changes.change import Change
from zeref_core.formats.pages import field_values
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import active_entries, repeats
from zeref_core.operations.base import Param, Report
from zeref_core.operations.end.note_operation import NoteOperation, label, with_status


class Answer(NoteOperation):
    """Answer an open question.

    The question stays on its page, with the answer and the date. After a second, different answer, the first
    is kept as `Earlier answer`.
    """

    id: Annotated[
        str, Param("The question: its id, such as Q2, or its title.", "Which question?", positional=True, verbatim=True)
    ]
    answer: Annotated[str, Param("The answer.", ask="What is the answer?")]

    offered_in = (Kind.QUESTIONS,)
    page = layout.QUESTIONS
    noun = "question"
    actions = {"answer": {}}  # noqa: RUF012

    def plan(self, change: Change) -> Report:
        entry = self.note(change.snapshot, self.id)
        name, title = shorten(change.filtered(label(entry))), change.filtered(entry.title)
        data = {"id": entry.id, "title": title, "answer": self.answer, "result": "written"}
        was_answered = active_entries.ending(self.page, entry)
        if was_answered and repeats.says(entry.value("answer"), field_values.tidy(self.answer)):
            return Report(f"{name} already has that answer.", {**data, "result": "repeat"})
        self.write(change, entry, self._splices(entry, change.now.date()), "Answered")
        if was_answered and entry.value("answer"):
            return Report(f"{name} has a new answer. The earlier one stays below it.", data)
        return Report(f"{name} is answered.", data)

    def _splices(self, entry: Entry, today: date) -> Iterator[Splice]:
        """Fields that are there are edited first, since a new one may start where the last of those ends."""
        if entry.field("status") and entry.enum("status") != "answered":
            yield with_status(entry, "answered")
        values = {"Answer": self.answer, "Answered": str(today)}
        for name, value in values.items():
            if field := entry.field(name.lower()):
                yield Splice(field.span._replace(start=field.label.end), field_values.written(value))
        earlier, day = entry.value("answer"), entry.value("answered")
        earlier = earlier and field_values.joined(day, ": ", earlier)
        if earlier and entry.field("earlier answer"):
            yield entry.extending("Earlier answer", earlier)
        elif earlier:
            values["Earlier answer"] = earlier
        yield from (entry.adding(name, value) for name, value in values.items() if not entry.field(name.lower()))
