"""The versions that a page states, against those that the manifests allow."""

import posixpath
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from zeref_core.base.findings import Finding
from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span, per_document, shorten
from zeref_core.formats import markdown
from zeref_core.formats.manifests import requirements, versions
from zeref_core.formats.manifests.requirements import Requirement
from zeref_core.lint.rules.stale import assertions
from zeref_core.meaning import rival_tools
from zeref_core.project import manifests
from zeref_core.project.snapshot import Snapshot, query

# How many parts of a version name a series that matters, and the first part where that is fixed.
_RUNTIMES = {"node": (1, ()), "python": (2, (3,)), "go": (2, (1,)), "rust": (2, (1,)), "ruby": (2, ()), "php": (2, ())}
# A manifest pins the client of these, and a page means the server.
_SERVERS = ("redis", "valkey", "postgres", "postgresql", "mysql", "mariadb", "mongodb", "sqlite", "elasticsearch")
_MOST_RELEASES_AHEAD = 5
_NUMBER = Regex(r"[ @(*`v^~=≥](\d\d?(?:\.\d{1,3}){0,2})(?:\.x)?(?![\w%/>]|[.,:]\d|[-–]\w)")
_NAME_BEFORE = Regex(
    r"(?<![\w./@-])(?P<name>[A-Za-z][\w.-]*(?: (?:CSS|Router|Query))?)[*`]*"
    r"(?:@|:?[*`]* +(?:\| +)?(?:\(|[Vv]ersion[*`]*:?[*`]* )?[*`]*|(?=[>≥]))(?P<least>>=? ?|≥ ?)?[v^~]?\Z"
)
_OR_LATER = Regex(
    r"(?i)[*`]*(?: LTS)?(?:\+|,? [(\[*_]*(?:(?:or|and|&) (?:any )?(?:later|newer|higher|above|up|greater"
    r"|beyond|more recent)|onwards?|(?:minimum|at least)(?! ?[\w:])))"
)
_ONE_OF_SEVERAL = Regex(r"(?i)[*`+]* ?(?:,|or|and|to|through|vs\.?|→|->|[-–]|/(?= ?v?\d)) ?(?:\w+ )?v?\d")
_WORD_BEFORE = Regex(r"(\w+) \Z")
_WORD_FOLLOWS = Regex(r"[*`]* (?!or |and |with |for )\w")
# "Pest PHP 3" and "FastAPI: a framework for Python 3.7" speak of those tools.
_OTHER_SUBJECT = Regex(r"\A\W*([\w.]+)[*`]*(?::| -| is )|([\w.]+) \Z")
_COUNTS_SOMETHING = Regex(r"\d (?!is\b|as\b|has\b|was\b|uses\b|hooks\b|components\b)[a-z]+[a-rt-z]s\b")
_SINCE_WHEN = Regex(r"(?i)` \(\Z|\b(?:available|browsers?)\b")  # "`t.Context()` (Go 1.24+)" dates a feature
_ABOUT_A_RELEASE = Regex(
    r"(?i)\b(?:from|since|until|before|after|introduc\w+|added|new in|compatib\w+|bugs?|breaks?|broke\w*|fail\w*"
    r"|crash\w*|\w*errors?|evidence|observed|tested|EOL|migrat\w+|upgrad\w+"
    r"|syntax|features?|style|changed|removed|deprecat\w+|default\w* to|ships?|bundle[sd])\b"
)


class _Statement(NamedTuple):
    name: str  # as it is written
    number: str
    subject: str
    series: versions.Version
    is_least: bool
    span: Span


def findings(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    right: set[str] = set()
    wrong: list[tuple[_Statement, str, Requirement]] = []
    for stated in _in_page(document):
        found = _required(snapshot, posixpath.dirname(document.path), stated.subject)
        if any(_allows(requirement, stated.series, stated.is_least) for _, requirement in found):
            right.add(stated.subject)
        elif not all(_is_a_count(stated, requirement) for _, requirement in found):
            wrong.append((stated, *found[0]))
    for stated, path, requirement in wrong:
        # On a page that knows the right version, "the Laravel 10 layout" is the name of a layout.
        is_a_label = stated.subject in right and _WORD_FOLLOWS.match(document.text, stated.span.end)
        if is_a_label or _ends_a_longer_name(snapshot, document, stated, path):
            continue
        if _is_about_this_project(document, stated):
            message = f"{path} asks for {stated.name} `{shorten(requirement.written)}`, not {stated.number}."
            yield Finding(document.locate(stated.span), f"{message} Mend the version, or remove it.")


def _in_page(document: Document) -> Iterator[_Statement]:
    for start, stretch in markdown.stretches(document):
        yield from (stated._replace(span=stated.span.shifted(start)) for stated in _in_stretch(stretch))


@per_document
def _in_stretch(stretch: Document) -> list[_Statement]:
    return list(_statements(stretch.text))


def _statements(text: str) -> Iterator[_Statement]:
    for number in _NUMBER.finditer(text):
        start, end = number.start(1), number.end()
        before = text[max(0, start - 40) : start].rpartition("\n")[2]
        named = _NAME_BEFORE.search(before)
        subject = _subject(named["name"]) if named else None
        if not named or not subject or subject in _SERVERS or _ONE_OF_SEVERAL.match(text, end):
            continue
        is_count = "." not in number[1] and _COUNTS_SOMETHING.match(text, end - 1)
        is_the_engine = text[start - 1 : end].lower() == "v8" and subject in ("node", "vitest", "jest")
        is_a_format = subject == "uuid" and len(number[1]) == 1
        is_an_aside = before.endswith("(") and text.startswith(" ", end) and not _OR_LATER.match(text, end)
        series = _series(subject, versions.version(number[1]))
        if series and not (is_count or is_the_engine or is_a_format or is_an_aside):
            is_least = bool(named["least"] or _OR_LATER.match(text, end))
            yield _Statement(named["name"], number[1], subject, series, is_least, Span(start - len(named[0]), end))


@lru_cache(maxsize=2**12)
def _subject(name: str) -> str | None:
    """The tool's usual name in lower case, without `.js`."""
    tool = "node" if name.lower() == "node" else rival_tools.built_in().usual_name(name)
    return tool.lower().removesuffix(".js") if tool and name not in ("go", "next", "Stack", "stack") else None


def _series(subject: str, version: versions.Version) -> versions.Version:
    """The part of a version that is compared. Empty if it is too short, or no version of this tool."""
    length, start = _RUNTIMES.get(subject, (1 if version[0] else 2, ()))
    return version[:length] if len(version) >= length and version[: len(start)] == start else ()


@query
def _required(snapshot: Snapshot, folder: str, subject: str) -> list[tuple[str, Requirement]]:
    """A runtime is what the manifests above a page say. Other packages can bear out a version, but not deny it."""
    packages = (subject, subject.replace(" ", "-"), f"{subject}css", f"@{subject}/core", f"{subject}/{subject}")

    def within(paths: list[str]) -> list[tuple[str, Requirement]]:
        return [
            (path, requirement)
            for path in paths
            if subject in _RUNTIMES or manifests.mentioning(snapshot, path, subject.split()[0])
            for package in dict.fromkeys(packages)
            for requirement in manifests.required(snapshot, path).get(package, ())
        ]

    above = manifests.above(snapshot, folder, requirements.FILE_NAMES)
    if subject in _RUNTIMES and (nearest := within(above)):
        return nearest
    found = within(manifests.around(snapshot, folder, requirements.FILE_NAMES))
    own_package = above[0][: above[0].rfind("/") + 1] if above else ""
    return found if any(path in above or path.startswith(own_package) for path, _ in found) else []


def _allows(requirement: Requirement, series: versions.Version, is_least: bool) -> bool:
    """A stated minimum holds above a pin or a dependency's version, but not once the project refuses that runtime."""
    allowed = versions.parse(requirement.written)
    if allowed.is_below(series):
        return False
    if requirement.is_pin or requirement.name not in _RUNTIMES:
        return is_least or not allowed.is_above(series)
    return not allowed.is_above(series)


def _is_a_count(stated: _Statement, requirement: Requirement) -> bool:
    """A page lags behind the manifest, or is a little ahead. A whole number far past it counts tests or the like."""
    is_far_ahead = versions.parse(requirement.written).is_below((stated.series[0] - _MOST_RELEASES_AHEAD,))
    return "." not in stated.number and stated.subject not in _RUNTIMES and is_far_ahead


def _ends_a_longer_name(snapshot: Snapshot, document: Document, stated: _Statement, manifest: str) -> bool:
    """The version in "Lucide React 0.5" is that of `lucide-react`, if the manifest has such a package."""
    word = _WORD_BEFORE.search(document.text[max(stated.span.start - 40, 0) : stated.span.start])
    names = [f"{word[1].lower()}{joint}{stated.subject}" for joint in "-/"] if word else []
    return any(manifests.mentioning(snapshot, manifest, name) for name in names)


def _is_about_this_project(document: Document, stated: _Statement) -> bool:
    before, after = assertions.clause(document, stated.span)
    if _ABOUT_A_RELEASE.search(before[-60:] + after[:40]) or not assertions.is_asserted(document, stated.span):
        return False
    if stated.is_least and _SINCE_WHEN.search(before):
        return False
    others = _OTHER_SUBJECT.findall(before) if stated.subject in _RUNTIMES else []
    if any(_subject(label or word) not in (None, stated.subject) for label, word in others):
        return False
    # A comment in a program tells since when a feature exists. One in a drawn tree describes the project.
    return not markdown.is_hidden(document, stated.span.start) or "─" in before or not before.strip(" -*")
