"""The event log: one JSON object a line."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from zeref_core.formats import json as spanned_json
from zeref_core.formats.tree import Flaw, Tree
from zeref_core.text import BOM, Document, Span, per_document

_DECODE = msgspec.json.Decoder().decode
BROKEN: Any = object()


class Line(NamedTuple):
    number: int  # the index into `Document.lines`
    value: Any  # BROKEN if the line is not JSON


def decode(line: str | bytes) -> Any:
    try:
        return _DECODE(line)
    except (ValueError, RecursionError):
        # msgspec is stricter than the writers of these logs, which emit NaN and lone surrogates.
        text = line if isinstance(line, str) else line.decode(errors="replace")
        tree = spanned_json.parse_text(text.removeprefix(BOM))
        return BROKEN if isinstance(tree, Flaw) else tree.data


@per_document
def parse(document: Document) -> list[Line]:
    """The lines that are not blank."""
    return [Line(n, decode(line)) for n, line in enumerate(document.lines) if line and not line.isspace()]


@per_document
def by_name(document: Document) -> dict[str, list[Line]]:
    """The events that have a name and an object as their payload, by name."""
    named: dict[str, list[Line]] = {}
    for line in parse(document):
        event = line.value
        if type(event) is dict and type(event.get("event")) is str and type(event.get("payload")) is dict:
            named.setdefault(event["event"], []).append(line)
    return named


def line_span(document: Document, line: Line) -> Span:
    start = document.offset(document.first_line + line.number, 1)
    return Span(start, start + len(document.lines[line.number]))


def spanned(document: Document, line: Line) -> Tree | Flaw:
    """One line parsed again, slowly, with spans."""
    return spanned_json.parse_text(document.lines[line.number], line_span(document, line).start)


def value_span(document: Document, line: Line, *path: str | int) -> Span:
    tree = spanned(document, line)
    return tree.span if isinstance(tree, Flaw) else tree.place(*path).value


def payload_hash(payload: Mapping[str, Any]) -> str:
    canonical = json.dumps(payload, sort_keys=True, separators=(",", ":"))
    return f"sha256:{hashlib.sha256(canonical.encode()).hexdigest()}"


def render(event: Mapping[str, Any]) -> str:
    return json.dumps(event) + "\n"
