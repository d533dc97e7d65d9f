"""Running the detectors over a text.

RE2 passes over the bytes with the detectors' cues, and picks out the few lines that could hold a leak. Only those
are decoded and searched. A long text is cut into blocks whose results are remembered, so an edit rescans one block.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import re2

from zeref_core.privacy import disguises
from zeref_core.privacy.detectors import FAMILIES, private_keys
from zeref_core.privacy.detectors.base import CREDENTIALS, Detector, Hit, options, regex
from zeref_core.text import Span, Splice

_DEEPEST = 4  # encodings inside one another
_BLOCK = 2**14  # characters, at least
_REMEMBERED_BLOCKS = 2**12
_LONGEST_NAMED_VALUE = 300
# The cues of the disguises ride along with those of a family, to save passes.
_RIDERS = ((), (disguises.BASE64_CUE,), (disguises.UNMASK_CUE, disguises.JSON_CUE))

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


class _Sieve(NamedTuple):
    cue: str
    detectors: Sequence[Detector]


def _sieve(detectors: Sequence[Detector], riders: Sequence[str] = ()) -> _Sieve:
    return _Sieve("|".join([*(detector.cue for detector in detectors), *riders]), detectors)


@lru_cache(maxsize=256)
def _compiled(cue: str) -> Any:
    return re2.compile(f"(?m){cue}".encode(errors="replace"), options())


def placeholder(redact_class: str) -> str:
    return "<REDACTED:credential>" if redact_class == CREDENTIALS else f"[PII:{redact_class}]"


class Scanner:
    """`replacements` has the enabled classes, each with its own replacement or an empty one."""

    def __init__(self, replacements: Mapping[str, str], own: Iterable[Detector]) -> None:
        self._replacements = replacements
        self._own = [_sieve((detector,)) for detector in own]
        self._built_in = [
            _sieve([detector for detector in family if not replacements.keys().isdisjoint(detector.classes)], riders)
            for family, riders in zip(FAMILIES, _RIDERS, strict=True)
        ]
        self._sieves = [*self._own, *self._built_in]
        self._remembered: dict[tuple[int, int], list[Leak]] = {}

    def scan(self, text: str, depth: int = 0) -> list[Leak]:
        """The leaks in `text`. They may overlap."""
        leaks = [self.leak(CREDENTIALS, hit) for hit in private_keys.find(text)]
        if depth or len(text) < _BLOCK:
            return leaks + self._block(text, depth) if depth <= _DEEPEST else leaks
        for start, block in _blocks(text):
            key = (len(block), hash(block))  # not the text itself, so that little is kept
            if (found := self._remembered.get(key)) is None:
                if len(self._remembered) >= _REMEMBERED_BLOCKS:
                    self._remembered.clear()
                found = self._remembered[key] = self._block(block, 0)
            leaks += (leak._replace(span=leak.span.shifted(start)) for leak in found)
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
        leaks = self._detect(line.encode(errors="replace").decode(), self._built_in) if len(number) >= 6 else ()
        return next((leak for leak in leaks if leak.span == (len(line) - len(number), len(line))), None)

    def leak(self, name: str, hit: Hit) -> Leak:
        if own := self._replacements[name]:
            return Leak(Span(hit.span.start, hit.span.end + hit.kept), name, hit.label, own)
        return Leak(hit.span, name, hit.label, hit.replacement or placeholder(name))

    def _block(self, text: str, depth: int) -> list[Leak]:
        leaks: list[Leak] = []
        data = text.encode(errors="replace")
        byte = character = 0
        for start, end in self._cued_lines(data):
            if found := list(self._line(data[start:end].decode().removesuffix("\r"), depth)):
                character += len(data[byte:start].decode())
                byte = start
                leaks += (leak._replace(span=leak.span.shifted(character)) for leak in found)
        return leaks

    def _cued_lines(self, data: bytes) -> list[tuple[int, int]]:
        lines = set()
        for sieve in (_compiled(sieve.cue) for sieve in self._sieves):
            end = -1
            while end < len(data) and (cue := sieve.search(data, end + 1)):
                end = data.find(b"\n", cue.end())
                end = len(data) if end < 0 else end
                lines.add((data.rfind(b"\n", 0, cue.start()) + 1, end))
        return sorted(lines)

    def _line(self, line: str, depth: int) -> Iterator[Leak]:
        if line.startswith('{"') and "\\u" in line and "\\ud" not in line.lower():
            # In most lines of a log, the only cue is an escaped letter.
            letters = line.encode("raw_unicode_escape").decode("raw_unicode_escape", "ignore")
            if not self._cued_lines(letters.encode(errors="replace")):
                return iter(())
        if '"' in line or line.lstrip().startswith("["):
            if regex(_JSON_LINE).fullmatch(line):
                return self._json(line, depth)
            if (reading := disguises.without_json_escapes(line)).written:
                return _mapped(reading, self.scan(reading.text, depth + 1))
        return self._prose(line, depth)

    def _json(self, line: str, depth: int) -> Iterator[Leak]:
        """Each value is searched alone, so that no leak, and no replacement, can reach past its quotes."""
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
        data = line.encode()
        yield from self._detect(line, self._sieves)
        if _compiled(disguises.UNMASK_CUE).search(data) and (reading := disguises.unmasked(line)).text != line:
            yield from _mapped(reading, self.scan(reading.text, depth + 1))
        for span, text in disguises.base64_texts(line) if _compiled(disguises.BASE64_CUE).search(data) else ():
            if inside := self.scan(text, depth + 1):
                worst = min(inside, key=lambda leak: leak.redact_class != CREDENTIALS)
                yield self.leak(worst.redact_class, Hit(span, f"{worst.label} in base64"))

    def _detect(self, line: str, sieves: list[_Sieve]) -> Iterator[Leak]:
        data = line.encode()
        for cue, detectors in sieves:
            for detector in detectors if _compiled(cue).search(data) else ():
                if _compiled(detector.cue).search(data):
                    name = next(name for name in detector.classes if name in self._replacements)
                    yield from (self.leak(name, hit) for hit in detector.find(line))


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Whole lines, cut at a blank line where there is one: after an edit, the later cuts then fall where they did."""
    start = 0
    while start < len(text):
        end = text.find("\n\n", start + _BLOCK, start + 2 * _BLOCK) + 1 or text.find("\n", start + 4 * _BLOCK) + 1
        yield start, text[start : end or None]
        start = end or len(text)


def _mapped(reading: disguises.Reading, leaks: Iterable[Leak]) -> Iterator[Leak]:
    return (leak._replace(span=reading.original(leak.span)) for leak in leaks)
