"""The places that cite an id, and which of the entries that share it each one means."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zeref_core.base.kinds import Kind
from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span
from zeref_core.exchange.merge import authorship, clues, numbering, versions
from zeref_core.exchange.merge.numbering import Numbered
from zeref_core.formats import markdown
from zeref_core.formats.pages import entry_shape
from zeref_core.memory import decisions
from zeref_core.project import discovery, repository
from zeref_core.project.snapshot import Snapshot, query
from zeref_core.project.source import Commit

# The log, snapshots and the archive are records, which only a redaction may edit.
CITING_KINDS = (
    *(Kind.HOT, Kind.INDEX, Kind.NOTES, Kind.DECISIONS, Kind.CONFLICTS, Kind.RISKS, Kind.QUESTIONS),
    *(Kind.PAGE, Kind.SHARED_RULES, Kind.AGENTS_MD, Kind.ATTACHMENT),
)
_KIND_OF_LETTER = {letter: kind for kind, letter in entry_shape.ID_LETTERS.items()}
_LIKE_AN_ID = [Regex(rf"{letter}\d") for letter in _KIND_OF_LETTER]  # a literal start is found quickest
# A quarter of a year, Cloudflare's R2 and the C4 model only look like ids.
_LOOKALIKE = re.compile(
    r"(?i)(?:\b(?:in|by|during|until|since|early|late|mid|end of|start of|this|next|last|\d{4}|FY\d+)[ -]Q[1-4]"
    r"|\b(?:Cloudflare|DeepSeek|Server \d{4})[ -]R[12])\0"
    r"|\b(?:Q[1-4]\0[ /'-]+(?:20\d\d|FY|revenue|results|earnings|roadmap|planning|goals|OKRs?|budget|launch|release)"
    r"|R2\0 (?:buckets?|storage)|C4\0 (?:model|diagrams?))"
)


class Reference(NamedTuple):
    document: Document
    span: Span
    meant: Numbered | None  # None: nothing tells


@query
def to_shared_ids(snapshot: Snapshot, kind: Kind) -> dict[str, list[Reference]]:
    """For each id that several entries have. What a command wrote tells by itself; of the rest, git's history tells."""
    found: dict[str, list[Reference]] = {}
    for twins in numbering.collisions(snapshot, kind):
        name = twins[0].id
        found[name] = []
        for document, span in _mentions(snapshot, twins):
            fitting = _by_content(snapshot, document, span, twins)
            if len(fitting) > 1:
                line = document[document.line_span(span.start)]
                written_for = authorship.meant_by(_history(snapshot, kind), line, twins)
                narrowed = [twin for twin in fitting if twin in written_for]
                clue = clues.at(snapshot, document, span)
                is_true_of_each = clue and all(map(clue, fitting))
                fitting = (narrowed or fitting)[:1] if is_true_of_each else narrowed
            if fitting:
                found[name].append(Reference(document, span, fitting[0] if len(fitting) == 1 else None))
    return found


def _citing_paths(snapshot: Snapshot) -> list[str]:
    return [
        path
        for path in snapshot.paths(*CITING_KINDS)
        if path.lower().endswith(".md") and discovery.may_edit(snapshot, path)
    ]


def _mentions(snapshot: Snapshot, twins: Sequence[Numbered]) -> Iterator[tuple[Document, Span]]:
    pattern = re.compile(rf"(?<![\w.])(?<![^\W\d][/-]){re.escape(twins[0].id)}(?!\w|\.\w)")  # no part of a path
    for document in filter(None, map(snapshot.get, _citing_paths(snapshot))):
        numbered = (
            numbering.by_id(snapshot, document.kind).get(twins[0].id, []) if document.kind in numbering.KINDS else []
        )
        own_ids = {each.id_span.end for each in numbered}
        for found in pattern.finditer(markdown.visible(document)):
            line = document.line_span(found.start())
            around = f"{document.text[line.start : found.end()][-40:]}\0{document.text[found.end() : line.end][:40]}"
            if found.end() not in own_ids and not _LOOKALIKE.search(around):
                yield document, Span(*found.span())


def _by_content(snapshot: Snapshot, document: Document, span: Span, twins: list[Numbered]) -> list[Numbered]:
    """The twins that a mention may mean. There are none if it means the rule that has a risk's id, or the reverse."""
    line = document.line_span(span.start)
    before = document.text[line.start : span.start].lower()
    if (clue := clues.at(snapshot, document, span)) and (fitting := list(filter(clue, twins))):
        return fitting
    is_of_a_rule = document.kind is Kind.SHARED_RULES or before.endswith(("rule ", "rules ", "promoted to "))
    is_of_a_risk = before.endswith(("risk ", "risks ", "§")) or twins[0].id in numbering.by_id(snapshot, Kind.RISKS)
    if twins[0].kind is Kind.RISKS and is_of_a_rule and not before.endswith("risk "):
        return []
    if twins[0].kind is Kind.SHARED_RULES and is_of_a_risk and not is_of_a_rule:
        return []
    around = [twin for twin in twins if document.kind is twin.kind and twin.span.covers(span.start)]
    said = decisions.comparable(document[line])
    named = [twin for twin in twins if twin.title and decisions.comparable(twin.title) in said]
    return around or named or twins


@query
def _history(snapshot: Snapshot, kind: Kind) -> list[Commit]:
    repository.head(snapshot)  # so that a new commit is noticed
    numbers = {re.sub(r"\D", "", twins[0].id) for twins in numbering.collisions(snapshot, kind)}
    words = [twins[0].id for twins in numbering.collisions(snapshot, kind)]
    return snapshot.source.merges().history(_citing_paths(snapshot), numbers if kind is Kind.SHARED_RULES else words)


def _written_ids(document: Document) -> Iterator[re.Match[str]]:
    """The pattern is slow on a long page, so it is tried only on the lines that hold something like an id."""
    starts = (found.start() for pattern in _LIKE_AN_ID for found in markdown.matches(document, pattern))
    line = Span(0, -1)
    for start in sorted(starts):
        if start > line.end:
            line = document.line_span(start)
            yield from versions.WRITTEN_ID.finditer(document.text, *line)


def left_behind(snapshot: Snapshot, document: Document) -> Iterator[tuple[Span, Numbered]]:
    """What a command wrote with an entry's old id, on a branch that had not yet seen it renumbered."""
    for found in _written_ids(document):
        name, span = found[2], Span(*found.span(2))
        kind = Kind.SHARED_RULES if "promoted" in found[1] else _KIND_OF_LETTER[name[0]]
        numbered = numbering.by_id(snapshot, kind)
        clue = clues.at(snapshot, document, span) if numbered and "#" not in found[1] else None
        if clue and not any(map(clue, numbered.get(name, ()))):  # nobody has it, if two clones each gave it up
            later_ids = (other for other in numbered if entry_shape.id_order(other) > entry_shape.id_order(name))
            later = [each for other in later_ids for each in numbered[other]]
            fitting = list(filter(clue, later))
            if document.kind is Kind.INDEX:  # entries that say the same share a row, which is true of each
                fitting = sorted(fitting, key=lambda each: bool(re.search(rf"\b{each.id}\b", document.text)))[:1]
            if len(fitting) == 1:
                yield span, fitting[0]
