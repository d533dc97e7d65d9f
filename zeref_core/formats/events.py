"""The event log: one JSON object a line."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any, NamedTuple

from zeref_core.base.regex import Regex
from zeref_core.base.text import BOM, Document, Span, per_document, sha256
from zeref_core.formats import json as spanned_json
from zeref_core.formats.located_data import Flaw, Tree

BROKEN: Any = object()
PROMPT = "user-prompt"  # the event that quotes a person
SIGNALS = "signals"  # the key under which a gate's event quotes words of that prompt
QUOTES_A_PROMPT = Regex(rf'"(?:{PROMPT}|{SIGNALS})"')  # of a line, even a broken one
CLONE = "clone"  # the key that says where an event happened, in a log that git may carry


class EventLog(NamedTuple):
    """A line is known by its index in `Document.lines`. Blank lines are left out."""

    payloads: dict[str, dict[int, Any]]  # by event name, then by line; a missing payload is an empty one
    broken: list[int]  # the lines that are not an event with a name and a time


@cache
def _event_decoder() -> Callable[[str], Any]:
    import msgspec

    class Event(msgspec.Struct, gc=False):
        """What schemas/event.json asks of a line, in the form that is quickest to decode."""

        ts: str
        event: Annotated[str, msgspec.Meta(min_length=1)]
        payload: Any = None

    return msgspec.json.Decoder(Event).decode


def decode(line: str | bytes) -> Any:
    """As lenient as the writers of these logs, which emit NaN and lone surrogates."""
    text = line if isinstance(line, str) else line.decode(errors="replace")
    try:
        return json.loads(text.removeprefix(BOM))
    except (ValueError, RecursionError):
        return BROKEN


@per_document
def parse(document: Document) -> EventLog:
    payloads: defaultdict[str, dict[int, Any]] = defaultdict(dict)
    broken = []
    decode_event = _event_decoder()
    for number, line in enumerate(document.lines):
        try:
            try:
                event = decode_event(line)
            except (ValueError, RecursionError):
                event = _as_event(decode(line))
            datetime.fromisoformat(event.ts)
        except (ValueError, TypeError):
            broken += [number] if line.strip() else []
        else:
            payloads[event.event][number] = {} if event.payload is None else event.payload
    return EventLog(dict(payloads), broken)


def _as_event(value: Any) -> SimpleNamespace:
    if not (isinstance(value, dict) and isinstance(value.get("event"), str) and value["event"]):
        raise ValueError("not an event")
    return SimpleNamespace(ts=value.get("ts"), event=value["event"], payload=value.get("payload"))


def line_span(document: Document, number: int) -> Span:
    start = document.offset(document.first_line + number, 1)
    return Span(start, start + len(document.lines[number]))


def spanned(document: Document, number: int) -> Tree | Flaw:
    """One line parsed again, slowly, with spans."""
    line, start = document.lines[number], line_span(document, number).start
    return spanned_json.parse_text(line.removeprefix(BOM), start + line.startswith(BOM))


def value_span(document: Document, number: int, *path: str | int) -> Span:
    tree = spanned(document, number)
    return tree.span if isinstance(tree, Flaw) else tree.place(*path).value


def without_the_prompt(event: str, payload: Mapping[str, Any]) -> dict[str, Any]:
    """What is left of a payload for a log that others may read."""
    return {} if event == PROMPT else {key: value for key, value in payload.items() if key != SIGNALS}


def payload_hash(payload: Mapping[str, Any]) -> str:
    canonical = json.dumps(payload, sort_keys=True, separators=(",", ":"))
    return f"sha256:{sha256(canonical)}"


def render(event: Mapping[str, Any]) -> str:
    return json.dumps(event) + "\n"
