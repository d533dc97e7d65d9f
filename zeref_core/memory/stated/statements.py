"""The claims of instruction files, decision records and decision logs in prose."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from zeref_core.base import kinds
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Span
from zeref_core.formats import markdown
from zeref_core.formats.pages import adr
from zeref_core.formats.pages.adr_status import RecordStatus
from zeref_core.formats.sentences import Sentence
from zeref_core.meaning.claim import Claim, Wording
from zeref_core.memory.stated import reach
from zeref_core.memory.stated.reach import Reach
from zeref_core.project.snapshot import Snapshot, query

_ONE_FOR_A_PROJECT = {*kinds.IMPORTING_KINDS, Kind.DECISION_LOG, Kind.RULES_FILE, Kind.SHARED_RULES} - {Kind.IMPORTED}


class Statement(NamedTuple):
    claim: Claim
    reach: Reach
    above: tuple[str, ...] = ()  # the headings and lead-ins that it stands under

    @property
    def section(self) -> str:
        """Its heading, unless that is only the title of a page for the whole project."""
        return self.claim.wording.title if self.claim.wording.title in self.above else ""

    def shifted(self, by: int) -> "Statement":
        return self._replace(claim=self.claim._replace(span=self.claim.span.shifted(by))) if by else self


class Page(NamedTuple):
    """What the statements of a page have in common."""

    path: str
    reach: Reach
    mere_title: str | None

    @classmethod
    def of(cls, document: Document) -> "Page":
        return cls(document.path, reach.of(document), _mere_title(document))

    def statement(self, sentence: Sentence) -> Statement:
        claim = Claim(Wording(sentence.heading, sentence.text), self.path, sentence.span, None, True)
        has_title = sentence.above[:1] == (self.mere_title,)
        return Statement(claim, self.reach, sentence.above[1:] if has_title else sentence.above)


class _Record(NamedTuple):
    statements: list[Statement]
    supersedes: tuple[str, ...] = ()  # the links or numbers of other records


def pages(snapshot: Snapshot) -> list[str]:
    """What was decided comes before the instructions that should follow it."""
    return [*_standing_records(snapshot), *snapshot.paths(Kind.DECISION_LOG, *kinds.STANDING_KINDS)]


def of_record(snapshot: Snapshot, path: str) -> list[Statement]:
    return _record(snapshot, path).statements


def _mere_title(document: Document) -> str | None:
    """“CLAUDE.md” or “Bookshop” sets no scope. The title of one page in a folder of rules names its subject."""
    headings = (heading for _, chapter in markdown.chapters(document) for heading in markdown.headings(chapter))
    tops = [markdown.plain(heading.title) for heading in headings if heading.level == 1]
    has_title = len(tops) == 1 or (tops and kinds.is_page(tops[0]))
    is_for_everything = document.kind in _ONE_FOR_A_PROJECT or document.path.endswith("copilot-instructions.md")
    return tops[0] if has_title and is_for_everything else None


def of_records(snapshot: Snapshot) -> list[Claim]:
    """What the decision records hold that are accepted, and not replaced."""
    return [statement.claim for path in _standing_records(snapshot) for statement in of_record(snapshot, path)]


@query
def _standing_records(snapshot: Snapshot) -> list[str]:
    records = {path: _record(snapshot, path) for path in sorted(snapshot.paths(Kind.DECISION_RECORD))}
    replaced = {_record_name(path, name) for path, record in records.items() for name in record.supersedes}
    return [path for path in records if _record_name(path, path) not in replaced]


def _record_name(path: str, reference: str) -> tuple[str, str]:
    """Equal for every way in which a record at `path` may refer to one beside it."""
    stem = PurePosixPath(reference).stem
    numbered = re.match(adr.NUMBERED, stem)
    return path.rpartition("/")[0], numbered[1].lstrip("0") if numbered else stem


@query
def _record(snapshot: Snapshot, path: str) -> _Record:
    document = snapshot.get(path)
    record = adr.parse(document) if document else ""
    if document is None or isinstance(record, str):
        return _Record([])
    if record.status is not RecordStatus.ACCEPTED:
        return _Record([], record.supersedes)
    claim = Claim(Wording(record.title, record.decided), path, _place(document, record.decided), record.day, True)
    return _Record([Statement(claim, reach.of(document), (record.title,))], record.supersedes)


def _place(document: Document, decided: str) -> Span:
    """The line on which the decision begins, or else the record's title."""
    opening = r"[\W_]+".join(re.findall(r"[^\W_]+", decided)[:4])
    section = markdown.section(document, "decision")
    found = re.compile(opening).search(document.text, section.span.end if section else 0)
    headings = markdown.headings(document)
    return document.trim(document.line_span(found.start() if found else headings[0].span.start if headings else 0))
