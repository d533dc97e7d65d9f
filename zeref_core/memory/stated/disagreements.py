"""The rulings of a project's pages that give one question two answers, where both apply."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zeref_core.base.kinds import Kind
from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, latest_per_document
from zeref_core.formats import markdown, sentences
from zeref_core.formats.sentences import Above
from zeref_core.meaning import project_rivals
from zeref_core.meaning.claim import Claim, Wording
from zeref_core.meaning.contradictions import rulings, words
from zeref_core.meaning.contradictions.rulings import Force, Form, Ruling
from zeref_core.meaning.rival_tools import RivalTools
from zeref_core.memory import claims
from zeref_core.memory.stated import reach, statements
from zeref_core.memory.stated.statements import Statement
from zeref_core.project.snapshot import Snapshot, query

_MOST_COMPARED = 40  # earlier answers to one question
_MOST_ON_A_PAGE = 10  # a page with more answers to one question is a catalogue
_NAMED = (Form.TOOL, Form.VERSION)  # their answers name their subject
_HISTORIES = (Kind.DECISION_LOG, Kind.DECISION_RECORD)
# With such a word, a later entry of a history says that it changes an earlier one.
_AMENDS = Regex(r"(?i)\b(?:amend|supersed|replac|switch|migrat(?:e|ing)|upgrad|revert|mov(?:e|ed|ing) |no longer)")
# A heading or lead-in that names a folder, or a case: “In `site/`:”, “For releases:”.
_A_CASE = Regex(r"(?i)\w/[`)]|[`(][\w.@-]+/\w|\A\W*(?:for|in|on|inside|within|during|if|when)\b|\b(?:mode|legacy)\b")
# Lines of scopes, each by one of its places.
_PARTS = frozenset(words.scopes("frontend iOS"))
_LANGUAGES = frozenset(words.scopes("Python"))
_OF_ANY_PAGE = frozenset(
    words.stems("""
    agents architecture best Claude code conventions core development format general guide guidelines instructions key
    overview practices preferences principles quality requirements setup stack standards style tech technology tools
    """)
)


class Stated(NamedTuple):
    ruling: Ruling
    statement: Statement


class Chapter:
    """The rulings of a short page, or of a part of a long one. Their spans count from its start."""

    def __init__(self, found: Iterable[Statement], table: RivalTools) -> None:
        self.stated = [Stated(ruling, each) for each in found for ruling in rulings.of(each.claim.wording, table)]
        self.wordings = [each.statement.claim.wording for each in self.stated]
        counts = Counter(each.ruling.question for each in self.stated)
        self.questions = set(counts)
        self.repeated = {question for question, count in counts.items() if count > 1}


Chapters = list[tuple[int, Chapter]]  # each with its offset in its page


def of_pages(snapshot: Snapshot) -> Chapters:
    return [each for path in statements.pages(snapshot) for each in _of_page(snapshot, path) if each[1].stated]


@query
def _of_page(snapshot: Snapshot, path: str) -> Chapters:
    document, table = snapshot.get(path), project_rivals.load(snapshot)
    if document and document.kind is Kind.DECISION_RECORD:
        return [(0, Chapter(statements.of_record(snapshot, path), table))]
    if document is None or path.endswith(".xml"):
        return []
    page, above, found = statements.Page.of(document), Above(), []
    for start, text in markdown.chapters(document):
        chapter, above = _read(text, above, page, table)
        found.append((start, chapter))
    return found


@latest_per_document
def _read(text: Document, above: Above, page: statements.Page, table: RivalTools) -> tuple[Chapter, Above]:
    asserted, below = sentences.asserted(text, above)
    return Chapter(map(page.statement, asserted), table), below


def _on_shared_questions(snapshot: Snapshot, decided: Iterable[Wording], chapters: Chapters) -> Iterator[Stated]:
    """Most questions are answered once, and a keystroke should not handle those one by one."""
    asked, shared = set[object](), set[object]()
    for _, chapter in chapters:
        shared.update(chapter.repeated, asked & chapter.questions)
        asked |= chapter.questions
    table = project_rivals.load(snapshot)
    for wording in decided:
        for ruling in rulings.of(wording, table):
            if ruling.question in asked:
                shared.add(ruling.question)
                claim = claims.with_wording(snapshot, wording)
                yield Stated(ruling, Statement(claim, reach.EVERYWHERE, (wording.title,)))
    for start, chapter in chapters:
        for ruling, statement in () if shared.isdisjoint(chapter.questions) else chapter.stated:
            if ruling.question in shared:
                yield Stated(ruling, statement.shifted(start))


def among(snapshot: Snapshot, decided: Iterable[Wording], chapters: Chapters) -> Iterator[tuple[Claim, Claim, str]]:
    """The later claim, the earlier, and how they differ. `decided` are active decisions of the log."""
    by_question: dict[object, list[Stated]] = {}
    counts = Counter[object]()
    for each in _on_shared_questions(snapshot, decided, chapters):
        on_its_page = each.ruling.question, each.statement.claim.path
        counts[on_its_page] += 1
        if counts[on_its_page] <= _MOST_ON_A_PAGE:
            by_question.setdefault(each.ruling.question, []).append(each)
    reported = set()  # two pages that differ in their package manager do so in every command
    for answers in by_question.values():
        for position in range(1, len(answers)):
            new = answers[position]
            for old in answers[max(position - _MOST_COMPARED, 0) : position]:
                if not new.ruling.differs_from(old.ruling):
                    continue
                here, there = new.statement.claim, old.statement.claim
                about = (new.ruling.answer, old.ruling.answer) if new.ruling.form in _NAMED else new.ruling.question
                if (here.path, there.path, about) not in reported and _both_apply(snapshot, new, old, answers):
                    reported.add((here.path, there.path, about))
                    yield here, there, f"{new.ruling.said} here, {old.ruling.said} there"


def _both_apply(snapshot: Snapshot, new: Stated, old: Stated, answers: list[Stated]) -> bool:
    here, there = new.statement.claim, old.statement.claim
    kinds = {document.kind for claim in (here, there) if (document := snapshot.get(claim.path))}
    if here == there or kinds == {Kind.DECISIONS} or not reach.overlap(new.statement.reach, old.statement.reach):
        return False
    contexts = _context(new.statement), _context(old.statement)
    if _cases(new) != _cases(old) or words.are_apart(*map(_scopes, contexts)):
        return False
    if kinds.issubset(_HISTORIES):
        return _are_on_one_matter(snapshot, here.wording, there.wording)
    weaker, stronger = sorted((new.ruling.force, old.ruling.force))
    if here.path == there.path:  # its sections were written together, and are most often cases of one rule
        return weaker is Force.ABSOLUTE and here.wording.title != there.wording.title
    if stronger is Force.ABSOLUTE:
        return True
    if _are_about_other_tools(snapshot, contexts) or (stronger is Force.FRAGMENT and _is_an_exception(new, old)):
        return False
    return not _knows(snapshot, new, old, answers) and not _knows(snapshot, old, new, answers)


def _are_on_one_matter(snapshot: Snapshot, one: Wording, other: Wording) -> bool:
    """The title of a record says what it is for, and a later one may say that it changes an earlier one."""
    table, titles = project_rivals.load(snapshot), f"{one.title}. {other.title}"
    of_roles = (words.of_role(table, role) for role in table.roles_spoken_of(titles))
    known = _OF_ANY_PAGE.union(words.stems(f"{one.text} {other.text}"), *of_roles)
    return not _AMENDS.search(f"{one} {other}") and not _name_two_things(one.title, other.title, known)


def _name_two_things(heading: str, other_heading: str, known: frozenset[str]) -> bool:
    here, there = (set(words.stems(each)) - known for each in (heading, other_heading))
    return bool(here and there and here != there)


def _cases(stated: Stated) -> set[str]:
    return {text for text in stated.statement.above if _A_CASE.search(text)}


def _are_about_other_tools(snapshot: Snapshot, contexts: Iterable[str]) -> bool:
    """As react.mdc and vue.mdc are. “Claude” in a heading is the reader."""
    found = map(project_rivals.load(snapshot).mentions, contexts)
    here, there = ({each.tool for each in mentions if rulings.MODELS not in each.roles} for mentions in found)
    return bool(here and there and here.isdisjoint(there))


def _is_an_exception(new: Stated, old: Stated) -> bool:
    """A fragment under “Mobile” is one, beside a fragment under no such heading."""
    one, other = new.statement, old.statement
    in_one_only = _scopes(_context(one)).keys() ^ _scopes(_context(other)).keys()
    if new.ruling.form in _NAMED:
        return bool(in_one_only & _PARTS)
    # A style or a limit may also be for one language, or for whatever its heading names.
    is_narrower = bool(in_one_only & (_PARTS | _LANGUAGES)) or one.reach.isdisjoint(other.reach)
    known = _OF_ANY_PAGE.union(words.stems(one.claim.wording.text))
    return is_narrower or _name_two_things(one.section, other.section, known)


def _context(statement: Statement) -> str:
    name = statement.claim.path.rpartition("/")[2].partition(".")[0]
    return ". ".join([name.replace("-", " ").replace("_", " "), *statement.above])


def _scopes(context: str) -> words.Scopes:
    """“Development” and “Testing” divide a page, and not the project."""
    return {line: places for line, places in words.scopes(context).items() if not places <= {"dev", "test"}}


def _knows(snapshot: Snapshot, one: Stated, other: Stated, answers: list[Stated]) -> bool:
    """A page that has the other's answer too describes a project that has both."""
    path = one.statement.claim.path
    document = snapshot.get(path)
    if document is None or document.kind in (Kind.DECISIONS, Kind.DECISION_LOG):
        return False
    if other.ruling.form in (Form.TOOL, Form.CHOICE, Form.VERSION):
        return bool(re.search(rf"(?i)(?<!\w){re.escape(other.ruling.said)}(?!\w)", document.text))
    return any(each.statement.claim.path == path and not each.ruling.differs_from(other.ruling) for each in answers)
