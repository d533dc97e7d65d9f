from typing import Annotated

from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.formats.pages import traps
from zeref_core.learning import two_strikes
from zeref_core.operations.base import Operation, Param, Report

_MAX_CLASS = 64


class Trap(Operation):
    """Note a mistake in memory/MEMORY.md, so that agents avoid it.

    A second one of the same class within 30 days can become a rule, with `promote`.
    """

    class_: Annotated[str, Param("The kind of error, such as `migrations`.", ask="What class of error is it?")]
    text: Annotated[str, Param("What went wrong, and the correction.", ask="What went wrong, and what corrects it?")]
    security: Annotated[bool, Param("It was a security or privacy error, so it may be promoted at once.")] = False

    def plan(self, change: Change) -> Report:
        name = traps.class_name(self.class_)
        if not 0 < len(name) <= _MAX_CLASS or change.filtered(name) != name:
            raise Refusal(f"A class is a few plain words, of at most {_MAX_CLASS} characters, such as `stale-cache`.")
        page = change.page(layout.NOTES)
        change.splice(page, two_strikes.noting(page, [traps.render(change.now.date(), name, self.text, self.security)]))
        group = two_strikes.by_class(change.page(layout.NOTES)).get(name)
        if group is None:
            raise Refusal("The text holds only marks. Say what went wrong, and what corrects it.")
        data = {"class": name, "strikes": len(group.waiting), "promotable": bool(group.promotable)}
        change.log("trap-noted", {**data, "summary": shorten(self.text, 200)}, layout.NOTES)
        advice = (
            f"A person may now make it a rule: `zeref-lsp promote {name} --rule TEXT`."
            if group.promotable
            else f"Another within {two_strikes.WINDOW_DAYS} days may become a rule."
        )
        if len(group.waiting) < len(group.notes):
            advice = f"It has a rule already: see {layout.SHARED_RULES}. {advice}"
        return Report(f"Noted strike {len(group.waiting)} of `{name}` in {layout.NOTES}. {advice}", data)
