"""Find what the policy forbids in a text, and remove it."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Any, cast

from zeref_core.base.kinds import Kind
from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span
from zeref_core.formats import markdown
from zeref_core.privacy import policy, structured_text, titles
from zeref_core.privacy.classes import RedactClass
from zeref_core.privacy.detectors import custom
from zeref_core.privacy.detectors.base import CREDENTIALS, PATHS, Detector, regex
from zeref_core.privacy.scanner import Leak, Scanner, placeholder
from zeref_core.project.snapshot import Snapshot, query

_PLACEHOLDERS = r"<REDACTED:[a-z_]{1,20}>|\[PII:[a-z_]{1,20}\]|<repo>|<user:[0-9a-f]{4,8}>|<order:[^\s<>]{3,16}>"
# What we write ourselves. A user's pattern such as `\d{6}` must not cut into it.
_DIGEST_OR_TIMESTAMP = r"sha256:[0-9a-f]{64}|\d{4}-\d\d-\d\dT\d\d:?\d\d:?\d\d(?:Z|[+-]\d\d:?\d\d)"
_PICTURE = Regex(r";base64,(?:iVBORw0KGgo|/9j/|R0lGOD|UklGR)[A-Za-z0-9+/]{1000,}+")
_MARGIN = 100  # longer than any placeholder
_MOST_PASSES = 8


class Redactor:
    """Removes `classes`, which must include credentials. `root` is the project's folder."""

    def __init__(self, classes: tuple[RedactClass, ...], root: str = "") -> None:
        self._classes = classes
        self._root = root
        own = (re.escape(item.replacement or placeholder(item.name)) for item in classes)
        self._placeholders = "|".join((*own, _PLACEHOLDERS, _DIGEST_OR_TIMESTAMP))

    @cached_property
    def _terms(self) -> list[Detector]:
        return [custom.for_terms(item.name, item.terms) for item in self._classes if item.terms]

    @cached_property
    def _scanner(self) -> Scanner:
        replacements = {item.name: item.replacement for item in self._classes}
        patterns = [custom.for_pattern(item.name, item.pattern) for item in self._classes if item.pattern]
        return Scanner(replacements, [*self._terms, *patterns], self._root)

    def find(self, text: str) -> list[Leak]:
        """The leaks in `text`, in order. No two overlap."""
        leaks = self._final_leaks(text, self._scanner.scan(text) + self._wrapped_terms(text))
        return structured_text.keeping_format_valid(text, leaks, self.redact) if leaks else leaks

    def redact(self, text: str) -> str:
        """`text` without its leaks, and otherwise the same, down to its line endings. Twice is the same as once."""
        return self.redact_field(text)[0]

    def redact_field(self, text: str, field: str = "", title: str = "") -> tuple[str, set[str]]:
        """`redact` for one field of an entry, whose title may say what it holds. Also gives the classes removed."""
        document, removed = Document("", text), set[str]()
        for _ in range(_MOST_PASSES):  # removing one leak can bring a name and its value together
            if not (leaks := self.find(document.text) or self._under_title(document.text, field, title)):
                break
            removed.update(leak.redact_class for leak in leaks)
            document = document.spliced({leak.splice for leak in leaks})
        return document.raw, removed

    def redact_data(self, data: Any) -> Any:
        """JSON-like data, redacted as its JSON text would be: keys too, and values that their key gives away."""
        redact_string = cache(self._redact_string)  # records repeat their keys, and many of their values

        def redacted(value: Any, key: str = "") -> Any:
            if isinstance(value, dict):
                return {redacted(name): redacted(item, str(name)) for name, item in value.items()}
            if isinstance(value, list | tuple):
                return [redacted(item) for item in value]
            if isinstance(value, str):
                return redact_string(value, key)
            leak = self._scanner.scan_number(key, str(value)) if isinstance(value, int) else None
            return leak.replacement if leak else value

        return redacted(data)

    def _redact_string(self, text: str, key: str) -> str:
        document = Document("", self.redact(text))
        leaks = self._final_leaks(document.text, self._scanner.scan_field(key, document.text))
        return document.spliced(leak.splice for leak in leaks).raw if leaks else document.raw

    def _under_title(self, text: str, field: str, title: str) -> list[Leak]:
        return self._final_leaks(text, self._scanner.scan_values(text, titles.possible_values(title, field, text)))

    def _wrapped_terms(self, text: str) -> list[Leak]:
        """Terms of several words that a line break splits."""
        hits = [(terms, hit) for terms in self._terms for hit in terms.find(text)] if "\n" in text else []
        return [self._scanner.leak(terms.classes[0], hit) for terms, hit in hits if "\n" in text[slice(*hit.span)]]

    def _final_leaks(self, text: str, leaks: list[Leak]) -> list[Leak]:
        return _merge_overlapping(leak for leak in leaks if not self._cuts_into_placeholder(text, leak))

    def _cuts_into_placeholder(self, text: str, leak: Leak) -> bool:
        """Whether a leak lies within a placeholder or, unless it is a credential, starts or ends inside one."""
        start, end = leak.span
        for found in regex(self._placeholders).finditer(text, max(start - _MARGIN, 0), end + _MARGIN):
            within = found.start() <= start and end <= found.end()
            cuts = found.start() < start < found.end() or found.start() < end < found.end()
            if within or (cuts and leak.redact_class != CREDENTIALS):
                return True
        return False


def _merge_overlapping(leaks: Iterable[Leak]) -> list[Leak]:
    """Overlapping leaks become one. A credential names it, or else the first and longest does."""
    merged: list[Leak] = []
    for leak in sorted(leaks, key=lambda leak: (leak.span.start, -leak.span.end)):
        if not merged or merged[-1].span.end <= leak.span.start:
            merged.append(leak)
            continue
        last = merged[-1]
        winner = leak if leak.redact_class == CREDENTIALS and last.redact_class != CREDENTIALS else last
        merged[-1] = winner._replace(span=Span(last.span.start, max(last.span.end, leak.span.end)))
    return merged


_cached_redactor = lru_cache(maxsize=16)(Redactor)  # a policy edit that changes nothing keeps what was scanned


def for_classes(snapshot: Snapshot, also: Iterable[str] = ()) -> Redactor:
    """The redactor for the classes that the workspace removes, and `also` these."""
    names = {*also, *(item.name for item in policy.active_classes(snapshot))}
    return _cached_redactor(tuple(item for item in policy.classes(snapshot) if item.name in names), snapshot.root)


@query
def for_workspace(snapshot: Snapshot) -> Redactor:
    """The redactor that the workspace's mode and classes ask for."""
    return for_classes(snapshot)


@query
def for_credentials(snapshot: Snapshot) -> Redactor:
    return _cached_redactor(tuple(item for item in policy.classes(snapshot) if item.name == CREDENTIALS), snapshot.root)


def for_showing(snapshot: Snapshot) -> Redactor:
    """For stored text that an agent or a person is told. Only a workspace has a policy."""
    return for_workspace(snapshot) if snapshot.is_workspace else for_credentials(snapshot)


@query
def _for_checking(snapshot: Snapshot) -> Redactor:
    """A project with no workspace has no policy, so its personal data is left alone."""
    if snapshot.is_workspace:
        return for_workspace(snapshot)
    return _cached_redactor((RedactClass(CREDENTIALS, True), RedactClass(PATHS, True)))


def leaks_in(snapshot: Snapshot, document: Document) -> list[Leak]:
    """The leaks of a workspace file. One scan serves every rule, and the masking of source lines."""
    raw = document.kind is Kind.RAW
    scanner = for_credentials(snapshot) if raw else _for_checking(snapshot)
    if document.parsed.get(leaks_in, (None,))[0] is not scanner:
        document.parsed[leaks_in] = (scanner, scanner.find(_without_pictures(document)))
    return cast("list[Leak]", document.parsed[leaks_in][1])


def _without_pictures(document: Document) -> str:
    """Pages exported from a word processor embed megabytes of them, which are slow to scan. Offsets stay."""
    if ";" in document.text and any(markdown.matches(document, _PICTURE)):
        return _PICTURE.sub(lambda picture: " " * len(picture[0]), document.text)
    return document.text


def is_clean_text(snapshot: Snapshot, path: str) -> bool:
    """Whether a file is text with no leak. Snapshots hold many copies: each is scanned once, and none is kept."""
    scanner, data = for_workspace(snapshot), snapshot.data(path) or b""
    verdicts, digest = _cleanness_by_digest(scanner), hashlib.sha256(data).digest()
    if digest not in verdicts:
        verdicts[digest] = b"\0" not in data and not scanner.find(Document.decode(path, data).text)
    return verdicts[digest]


@lru_cache(maxsize=2)
def _cleanness_by_digest(scanner: Redactor) -> dict[bytes, bool]:
    return {}
