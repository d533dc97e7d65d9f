"""Running the detectors over a text.

One RE2 pass over the bytes, with every cue at once, picks out the few lines that could hold a leak. Only those are
decoded and searched, and the result for each is remembered. So a scan after an edit is little more than that pass.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import re2

from zeref_core.privacy import disguises
from zeref_core.privacy.detectors import DETECTORS, private_keys
from zeref_core.privacy.detectors.base import CREDENTIALS, Detector, Hit, options, regex
from zeref_core.text import Span, Splice

_DEEPEST = 4  # encodings inside one another
_REMEMBERED_LINES = 2**13
_LONGEST_REMEMBERED = 2**11
_LONGEST_NAMED_VALUE = 300
_CUES = (*(detector.cue for detector in DETECTORS), disguises.UNMASK_CUE, disguises.BASE64_CUE)
_UNMASK, _BASE64 = len(DETECTORS), len(DETECTORS) + 1

_JSON_NUMBER = r"-?\d++(?:\.\d++)?+(?:[eE][+-]?\d++)?+"
_JSON_VALUE = rf"(?:{disguises.JSON_STRING}|{_JSON_NUMBER}|true|false|null|NaN)"
# A whole JSON text, or one line of an indented one.
_JSON_LINE = rf"(?=[^\"]*+\"|\s*\[)(?:[\s\[\]{{}},]++|{_JSON_VALUE}\s*+(?::|(?=[\]}},]|$)))*+"
_JSON_FIELD = rf"(?P<value>{_JSON_VALUE})(?P<colon>\s*+:\s*+)?"


class Leak(NamedTuple):
    span: Span
    redact_class: str
    label: str  # "a GitHub token"; never the text itself
    replacement: str
    wider: Splice | None = None  # where `replacement` alone would break the format around it

    @property
    def splice(self) -> Splice:
        """The edit that removes it. Leaks in one YAML value may share theirs."""
        return self.wider or Splice(self.span, self.replacement)


@cache
def _sieve() -> Any:
    return re2.compile(f"(?m){'|'.join((*_CUES, disguises.JSON_CUE))}".encode(), options())


@cache
def _cue_set() -> Any:
    cues = re2.Set.SearchSet(options())
    for cue in _CUES:
        cues.Add(cue)
    cues.Compile()
    return cues


def placeholder(redact_class: str) -> str:
    return "<REDACTED:credential>" if redact_class == CREDENTIALS else f"[PII:{redact_class}]"


class Scanner:
    """`replacements` has the enabled classes, each with its own replacement or an empty one."""

    def __init__(self, replacements: Mapping[str, str], own: Iterable[Detector]) -> None:
        self._replacements = replacements
        self._own = tuple(own)
        self._remembered = lru_cache(_REMEMBERED_LINES)(self._line)

    @cached_property
    def _sieves(self) -> list[Any]:
        own = (re2.compile(f"(?m){detector.cue}".encode(errors="replace"), options()) for detector in self._own)
        return [_sieve(), *own]

    def scan(self, text: str, depth: int = 0) -> list[Leak]:
        """The leaks in `text`. They may overlap."""
        leaks = [self.leak(CREDENTIALS, hit) for hit in private_keys.find(text)]
        data = text.encode(errors="replace")
        byte = character = 0
        for start, end in self._cued_lines(data) if depth <= _DEEPEST else ():
            line = data[start:end].decode().removesuffix("\r")
            if found := (self._remembered if len(line) <= _LONGEST_REMEMBERED else self._line)(line, depth):
                character += len(data[byte:start].decode())
                byte = start
                leaks += (leak._replace(span=leak.span.shifted(character)) for leak in found)
        return leaks

    def scan_field(self, key: str, value: str, depth: int = 0) -> list[Leak]:
        """The leaks in the value of a JSON field, whose key may be what gives it away."""
        leaks = self.scan(value, depth)
        if key and 6 <= len(value) <= _LONGEST_NAMED_VALUE:
            lead = f"{key[-60:]}: '"
            for leak in self.scan(f"{lead}{value}'", depth):
                if len(lead) <= leak.span.start and leak.span.end <= len(lead) + len(value):
                    leaks.append(leak._replace(span=leak.span.shifted(-len(lead))))
        return leaks

    def scan_number(self, key: str, number: str) -> Leak | None:
        """A JSON number that is a leak as a whole, such as a card's. Users' patterns leave counts alone."""
        line = f"{key[-60:]}: {number}"
        leaks = self._built_in(line, self._cues(line)) if len(number) >= 6 else ()
        return next((leak for leak in leaks if leak.span == (len(line) - len(number), len(line))), None)

    def leak(self, name: str, hit: Hit) -> Leak:
        if own := self._replacements[name]:
            return Leak(Span(hit.span.start, hit.span.end + hit.kept), name, hit.label, own)
        return Leak(hit.span, name, hit.label, hit.replacement or placeholder(name))

    def _cued_lines(self, data: bytes) -> list[tuple[int, int]]:
        lines = set()
        for sieve in self._sieves:
            end = -1
            while end < len(data) and (cue := sieve.search(data, end + 1)):
                end = data.find(b"\n", cue.end())
                end = len(data) if end < 0 else end
                lines.add((data.rfind(b"\n", 0, cue.start()) + 1, end))
        return sorted(lines)

    def _line(self, line: str, depth: int) -> tuple[Leak, ...]:
        if '"' in line or line.lstrip().startswith("["):
            if regex(_JSON_LINE).fullmatch(line):
                return tuple(self._json(line, depth))
            if (reading := disguises.without_json_escapes(line)).written:
                return tuple(_mapped(reading, self.scan(reading.text, depth + 1)))
        return tuple(self._prose(line, depth))

    def _json(self, line: str, depth: int) -> Iterator[Leak]:
        """Each value is searched alone, so that no leak, and no replacement, can reach past its quotes."""
        if "\\u" in line and "\\ud" not in line.lower():  # in most logs the only cue is an escaped letter
            letters = line.encode("raw_unicode_escape").decode("raw_unicode_escape", "ignore")
            if not self._cued_lines(letters.encode(errors="replace")):
                return
        key, key_end = "", -1
        for field in regex(_JSON_FIELD).finditer(line):
            value, name = field["value"], key if field.start() == key_end else ""
            if value[0] != '"':
                if leak := self.scan_number(name, value):
                    yield leak._replace(span=Span(*field.span("value")), replacement=json.dumps(leak.replacement))
                continue
            reading = disguises.without_json_escapes(value)
            for leak in self.scan_field(name, reading.text[1:-1], depth + 1):
                span = reading.original(leak.span.shifted(1)).shifted(field.start())
                yield leak._replace(span=span, replacement=json.dumps(leak.replacement, ensure_ascii=False)[1:-1])
            if field["colon"]:
                key, key_end = reading.text[1:-1], field.end()

    def _prose(self, line: str, depth: int) -> Iterator[Leak]:
        cues = self._cues(line)
        for detector in self._own:
            yield from (self.leak(detector.classes[0], hit) for hit in detector.find(line))
        yield from self._built_in(line, cues)
        if _UNMASK in cues and (reading := disguises.unmasked(line)).text != line:
            yield from _mapped(reading, self.scan(reading.text, depth + 1))
        for span, text in disguises.base64_texts(line) if _BASE64 in cues else ():
            if inside := self.scan(text, depth + 1):
                worst = min(inside, key=lambda leak: leak.redact_class != CREDENTIALS)
                yield self.leak(worst.redact_class, Hit(span, f"{worst.label} in base64"))

    def _cues(self, line: str) -> list[int]:
        return sorted(_cue_set().Match(line.encode(errors="replace")) or ())

    def _built_in(self, line: str, cues: list[int]) -> Iterator[Leak]:
        for detector in (DETECTORS[index] for index in cues if index < len(DETECTORS)):
            if name := next((name for name in detector.classes if name in self._replacements), None):
                yield from (self.leak(name, hit) for hit in detector.find(line))


def _mapped(reading: disguises.Reading, leaks: Iterable[Leak]) -> Iterator[Leak]:
    return (leak._replace(span=reading.original(leak.span)) for leak in leaks)
