"""SUMMARY.md: the part of a handoff that the next agent always loads."""

from collections.abc import Iterator
from typing import NamedTuple

from zeref_core import layout
from zeref_core.formats import escape
from zeref_core.formats.entries import Entry
from zeref_core.handoff import compression
from zeref_core.handoff.material import Material, headline
from zeref_core.memory import decisions, hot, tokens
from zeref_core.text import shorten

MAX_TOKENS = 1_500
_FRAME_TOKENS = 20  # a section's heading, and its count of what is left out
_LONGEST_CLAIM = 400


class Summary(NamedTuple):
    text: str
    uncompressed: str  # the same lines, as memory has them


def render(material: Material, head: list[str]) -> Summary:
    """`head`, then as many whole lines as fit, taken from each section in turn. No claim is ever cut short."""
    sections = {
        "Conflicts that wait for a person": [headline(entry) for entry in material.entries[layout.CONFLICTS]],
        "Last session": [line.removeprefix("- ") for line in hot.latest(material.pages[layout.HOT])],
        "Decisions, newest first": [_decision(entry) for entry in material.entries[layout.DECISIONS]],
        "Open questions": [headline(entry) for entry in material.entries[layout.QUESTIONS]],
        "Risks": [_risk(entry) for entry in material.entries[layout.RISKS]],
    }
    sections = {title: lines for title, lines in sections.items() if lines}
    left = MAX_TOKENS - tokens.count("\n".join(head)) - _FRAME_TOKENS * len(sections)
    chosen: dict[str, list[tuple[str, str]]] = {title: [] for title in sections}
    growing = list(sections)
    while growing:
        title = growing.pop(0)
        whole = f"- {escape.inline(sections[title][len(chosen[title])])}"
        short = compression.compress(whole)
        if (cost := tokens.count(f"{short}\n")) <= left:
            left -= cost
            chosen[title].append((short, whole))
            growing += [title] * (len(chosen[title]) < len(sections[title]))
    rows = [*((line, line) for line in head), *_rows(sections, chosen)]
    return Summary("".join(f"{short}\n" for short, _ in rows), "".join(f"{whole}\n" for _, whole in rows))


def _rows(sections: dict[str, list[str]], chosen: dict[str, list[tuple[str, str]]]) -> Iterator[tuple[str, str]]:
    for title, lines in sections.items():
        yield (f"\n## {title}\n",) * 2
        yield from chosen[title]
        if left_out := len(lines) - len(chosen[title]):
            yield (f"- {left_out:,} more, in STATE.json",) * 2


def _decision(entry: Entry) -> str:
    claim, name = decisions.claim(entry), shorten(decisions.reference(entry), _LONGEST_CLAIM)
    if len(claim) > _LONGEST_CLAIM:
        return f"{name} (long: see STATE.json)"
    return name if claim == entry.title else f"{name}: {claim}"


def _risk(entry: Entry) -> str:
    facts = ", ".join(filter(None, [entry.enum("severity"), entry.enum("status")]))
    return f"{headline(entry)} ({facts})" if facts else headline(entry)
