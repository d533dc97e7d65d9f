"""JSON with spans."""

import json
import re

from zeref_core import limits
from zeref_core.formats.tree import Flaw, KeyPath, Place, Tree
from zeref_core.text import Document, Span, per_document

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s,:\[\]{}"]+')


@per_document
def parse(document: Document) -> Tree | Flaw:
    return parse_text(document.text)


def parse_text(text: str, offset: int = 0) -> Tree | Flaw:
    """Parse `text`, which starts at `offset` in its document."""
    try:
        return Tree(json.loads(text), lambda: _places(text, offset))
    except json.JSONDecodeError as error:
        at = min(error.pos, max(len(text.rstrip()) - 1, 0))
        message = error.msg.removesuffix(" at").removesuffix(" starting")
        return Flaw(Span(at, min(at + 1, len(text))).shifted(offset), message[0].lower() + message[1:])
    except RecursionError:
        return Flaw(Span(offset, offset + 1), f"it nests deeper than the limit of {limits.NESTING}")
    except ValueError:
        return Flaw(Span(offset, offset + 1), "a number has too many digits")


def _places(text: str, offset: int) -> dict[KeyPath, Place]:
    """Where each value is, in text that is known to be valid."""
    places: dict[KeyPath, Place] = {}
    holders: list[tuple[KeyPath, int | None]] = []  # the next index in a list; None in an object
    key: Span | None = None
    for token in _TOKEN.finditer(text):
        span = Span(*token.span()).shifted(offset)
        if token[0] in ("]", "}"):
            path, _ = holders.pop()
            places[path] = Place(places[path].key, Span(places[path].value.start, span.end))
            continue
        path, index = holders[-1] if holders else ((), None)
        if index is not None:
            holders[-1] = (path, index + 1)
            path = (*path, index)
        elif key:
            path = (*path, json.loads(text[key.start - offset : key.end - offset]))
        elif holders:
            key = span
            continue
        places[path] = Place(key, span)
        key = None
        if token[0] in ("[", "{"):
            holders.append((path, 0 if token[0] == "[" else None))
    return places
