import re
from typing import Annotated, Any

from zeref_core import schemas
from zeref_core.agents import write_restrictions
from zeref_core.base.errors import Refusal
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.formats import events
from zeref_core.memory import event_names
from zeref_core.operations.base import Operation, Param, Report

# These lines prove that a gate ran or that a person answered, so only the command that did so writes them.
_WRITTEN_BY = {
    "budget-gate": "gate",
    "skill-route": "gate",
    "prompt-gate": "gate",
    write_restrictions.CONFIRMED: "confirm",
}


class Log(Operation):
    """Add an event to the log, where `patterns` looks for repeated work."""

    event: Annotated[str, Param("Its name, such as tool-invoke.", ask="Which event?", positional=True)]
    summary: Annotated[str, Param("What was done.", ask="What was done?")]
    target: Annotated[str, Param("The file or thing that it was done to.")] = ""
    agent: Annotated[str, Param("Who did it.")] = "agent"
    field: Annotated[tuple[str, ...], Param("KEY=VALUE: one more key of the payload. Some events need these.")] = ()

    def plan(self, change: Change) -> Report:
        name = "-".join(self.event.lower().split())
        if not re.fullmatch(r"[a-z0-9][a-z0-9_.:-]{0,63}", name):
            raise Refusal("An event's name is at most 64 letters, digits and hyphens, such as `tool-invoke`.")
        if name in _WRITTEN_BY:
            raise Refusal(f"Only `zeref-lsp {_WRITTEN_BY[name]}` writes `{name}` events. Run that.")
        payload = {"summary": self.summary}
        if name == "memory-drift-detected":
            payload["finding"] = self.summary
        payload |= dict(map(_pair, self.field))
        if violations := schemas.violations("payloads", {name: [payload]}):
            needs = " ".join(f"--field {each.missing}=…" if each.missing else each.message for each in violations)
            raise Refusal(f"A `{name}` event needs more: {needs}")
        change.log(name, payload, self.target, self.agent or "agent")
        note = "" if name in event_names.KNOWN else " That is not a known name, so `--check` will warn of it."
        return Report(f"Logged `{name}`.{note}", {"event": name, "payload": payload})


def _pair(written: str) -> tuple[str, Any]:
    key, equals, text = (part.strip() for part in written.partition("="))
    if not key or not equals:
        raise Refusal(f"A field is written KEY=VALUE, not `{shorten(written)}`.")
    is_literal = re.fullmatch(r"true|false|-?(?:0|[1-9]\d{0,11})(?:\.\d{1,12})?", text, re.ASCII)
    return key, events.decode(text) if is_literal else text
