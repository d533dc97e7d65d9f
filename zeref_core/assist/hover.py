"""What is shown for the thing under the cursor, as Markdown."""

import heapq
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zeref_core.agents import model_tiers, skills
from zeref_core.assist import display_text, keys, names
from zeref_core.assist.names import Name, SymbolKind
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Span, plural, shorten
from zeref_core.formats import escape
from zeref_core.formats.pages import entries, packs
from zeref_core.formats.pages.entries import Entry, Page
from zeref_core.memory import conflicts, decisions
from zeref_core.memory.standing import sides
from zeref_core.project.snapshot import Snapshot

_RELATED = 3
_LEAST_OVERLAP = 0.12
_MODEL_ID = re.compile(r"(?i)(claude|gpt|gemini)-.+|(haiku|sonnet|opus)(-equivalent)?")
_MODEL_KEY = re.compile(r"(?i)(model\w*|tier|reasoning_class)\W+$")
_COMMON = frozenset("the and for are with that this from will use uses not our all its has have".split())  # noqa: SIM905


class Hover(NamedTuple):
    span: Span
    markdown: str


def at(snapshot: Snapshot, document: Document, offset: int) -> Hover | None:
    found = (describe(snapshot, document, offset) for describe in (_name, _model, _key, _enclosing_entry))
    return next(filter(None, found), None)


def _text(snapshot: Snapshot, value: object, width: int = 400) -> str:
    """A user's words. No link in them is live: an editor's hover can run commands through links."""
    line = escape.for_rendering(escape.inline(shorten(display_text.text(snapshot, str(value)), width)))
    return re.sub(r"(?<=\])(?=[(\[:])|(?<!\\)(?=<\w[\w+.-]*:)", r"\\", line)


def _hover(span: Span, paragraphs: Iterable[str]) -> Hover:
    return Hover(span, "\n\n".join(filter(None, paragraphs)))


def _name(snapshot: Snapshot, document: Document, offset: int) -> Hover | None:
    name = names.at(snapshot, document, offset)
    found = names.definition(snapshot, name) if name and name.kind is not SymbolKind.PATH else None
    if name is None or found is None:
        return None
    if entry := names.entry(snapshot, name.text) if name.kind is SymbolKind.ENTRY else None:
        return _hover(name.span, _entry(snapshot, found.document, entry))
    return _hover(name.span, _skill_or_pack(snapshot, name, found))


def _skill_or_pack(snapshot: Snapshot, name: Name, found: names.Definition) -> Iterator[str]:
    settings = skills.settings(found.document)
    is_draft = found.document.kind is Kind.DRAFT
    what = "team pack" if name.kind is SymbolKind.PACK else "draft skill" if is_draft else "skill"
    tier = model_tiers.tier_of(settings.get("model"))
    facts = [f"built-in {what}" if found.root else what, tier and f"runs on {tier}"]
    yield " · ".join([f"**{_text(snapshot, name.text)}**", *filter(None, facts)])
    yield _text(snapshot, settings.get("description", ""))
    if name.kind is SymbolKind.PACK and (pack := packs.parse(found.document)) and pack.roles:
        yield f"Roles: {_text(snapshot, ', '.join(role.name for role in pack.roles))}"
    if triggers := skills.triggers(found.document):
        yield f"Triggers: {_text(snapshot, '; '.join(triggers), 200)}"


def _model(snapshot: Snapshot, document: Document, offset: int) -> Hover | None:
    span = names.word_at(document, offset, r"[\w.-]")
    word, before = document[span].rstrip("."), document.text[max(span.start - 30, 0) : span.start]
    tier = model_tiers.tier_of(word) if _MODEL_ID.fullmatch(word) or _MODEL_KEY.search(before) else None
    if tier is None:
        return None
    blocked = "".join(f" {weight} tasks are blocked on it." for weight, on in model_tiers.BLOCKED if on == tier)
    cap = model_tiers.TOKEN_CAPS[tier]
    return Hover(span, f"**{tier}** tier\n\n`start` and `recall` print up to {cap:,} tokens.{blocked}")


def _key(snapshot: Snapshot, document: Document, offset: int) -> Hover | None:
    parents = keys.parents_at(document, offset)
    line = keys.LINE.match(document.text, *document.line_span(offset))
    if parents is None or line is None or not line["colon"]:
        return None
    found, above = (keys.schemas_at(document, path) for path in ([*parents, line["key"]], parents))
    # A name that the user chose, such as a class or a connector, is explained by the key above it.
    description = keys.description(found) or (keys.description(above) if found and parents else "")
    values = ", ".join(f"`{value}`" for value in keys.values(found))
    paragraphs = [f"**{_text(snapshot, line['key'])}**", description, values and f"Values: {values}"]
    return _hover(Span(*line.span("key")), paragraphs) if description else None


def _enclosing_entry(snapshot: Snapshot, document: Document, offset: int) -> Hover | None:
    page = entries.page(document)
    if (number := page.number_at(offset)) < 0 or not page[number].span.covers(offset):
        return None
    return _hover(document.line_span(offset), _entry(snapshot, document, page[number]))


def _entry(snapshot: Snapshot, document: Document, entry: Entry) -> Iterator[str]:
    kind = document.kind
    title = f"**{_text(snapshot, display_text.name(snapshot, entry))}**"
    if kind is Kind.DECISIONS:
        yield f"{title} · {_age_and_evidence(snapshot, entry)}"
        yield _text(snapshot, decisions.claim(entry))
        if related := _related(entries.page(document), entry):
            rows = ["Related decisions:"]
            for other in related:
                reference, claim = decisions.reference(other), decisions.claim(other)
                rows.append(f"- {_text(snapshot, reference)}: {_text(snapshot, claim, 100)}")
            yield "\n".join(rows)
    elif kind is Kind.CONFLICTS:
        yield f"{title} · {conflicts.status(entry)}"
        for side in sides.of(snapshot, entry):
            facts = (f"- {name}: {_text(snapshot, text)}" for name, text in side.facts)
            yield "\n".join([f"**{side.label}**: {_text(snapshot, side.claim)}", *facts])
        yield entry.value("resolution") and f"**Resolution**: {_text(snapshot, entry.value('resolution'))}"
    else:
        yield title
        written = (document[Span(field.label.start, field.span.end)] for field in entry.fields() if field.value)
        yield "\n".join(f"- {_text(snapshot, field.removeprefix('- '))}" for field in written)


def _age_and_evidence(snapshot: Snapshot, entry: Entry) -> str:
    days = (snapshot.today - entry.day).days if entry.day else -1
    age = "" if days < 0 else f"{plural(days, 'day')} old" if days else "decided today"
    grade = f"evidence {decisions.grade(entry) or 'not graded'}"
    return " · ".join(filter(None, [age, grade, "superseded" if entry.superseded else ""]))


def _related(log: Page, entry: Entry) -> list[Entry]:
    """The active decisions that share most of their words with this one."""
    own, own_number = _words(entry), log.number_at(entry.start)
    overlaps = {}
    for number, words in enumerate(log.each(_active_words)):
        if number != own_number and (shared := len(own & words)):
            overlaps[number] = shared / (len(own) + len(words) - shared)
    nearest = heapq.nlargest(_RELATED, overlaps, key=overlaps.__getitem__)
    return [log[number] for number in nearest if overlaps[number] >= _LEAST_OVERLAP]


def _active_words(entry: Entry, kind: Kind) -> frozenset[str]:
    return frozenset() if entry.superseded else _words(entry)


def _words(entry: Entry) -> frozenset[str]:
    return frozenset(re.findall(r"\w{3,}", f"{entry.title} {decisions.claim(entry)}".lower())) - _COMMON
