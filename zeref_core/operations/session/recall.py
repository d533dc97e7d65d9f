from typing import Annotated, Any

from zeref_core.agents import model_tiers
from zeref_core.base.errors import Refusal
from zeref_core.base.text import encodable, plural, shorten
from zeref_core.changes.change import Change
from zeref_core.meaning import model_setup, word_search
from zeref_core.memory import token_budget
from zeref_core.memory.recall import excerpts, search
from zeref_core.operations.base import Operation, Param, Report
from zeref_core.operations.parameters import BadUsage
from zeref_core.operations.session import workspace_overview

_USUAL_LIMIT = 5
_BYTES_FOR_A_HIT = 650  # with its place, so that five and the closing lines stay under 4 kB
_BYTES_FOR_THE_CLOSE = 600
_BYTES_IN_A_TOKEN = 4


class Recall(Operation):
    """Answer a question from memory and the agents' own files. It changes nothing in the project.

    It prints the five best results, each with its place and date. What holds now comes first, and a match on
    a replaced decision leads to its successor. It needs no workspace.
    """

    query: Annotated[
        str,
        Param(
            "A question, or some words.", ask="What are you looking for?", positional=True, words=True, verbatim=True
        ),
    ]
    limit: Annotated[str, Param("How many results to print. Default: 5.", verbatim=True, number=True)] = ""
    all: Annotated[bool, Param("Print as many matches as the agent's model has room for, replaced decisions too.")] = (
        False
    )
    model: Annotated[str, workspace_overview.MODEL] = ""

    works_read_only = True
    needs_workspace = False

    def plan(self, change: Change) -> Report:
        if not word_search.stems(self.query):
            raise Refusal("The query has no word to look for.")
        cap = model_tiers.TOKEN_CAPS[workspace_overview.tier(change.snapshot, self.model).tier]
        limit = self._limit()
        found = search.answers(change.snapshot, self.query, with_replaced=self.all)
        holding: list[dict[str, Any]] = []
        ended: list[dict[str, Any]] = []
        left = cap * _BYTES_IN_A_TOKEN - _BYTES_FOR_THE_CLOSE
        for hit in found.hits[:limit]:
            shown = self._shown(change, hit)
            left -= excerpts.size(f"{_printed(shown)}\n\n")
            if left < 0:
                break
            (holding if hit.passage.holds else ended).append(shown)
        hits = [*holding, *ended]
        more = len(found.hits) - len(hits)
        unreadable = list(search.unreadable(change.snapshot))
        closing = [
            "" if hits else f"Nothing in memory matches “{shorten(change.filtered(encodable(self.query)))}”.",
            _more(more, is_capped=left < 0) if more else "",
            "" if found.used_model else model_setup.what_is_missing(),
            *unreadable[:3],
        ]
        close = excerpts.clipped("\n".join(filter(None, closing)), _BYTES_FOR_THE_CLOSE)
        doubt = "Nothing in memory is a close match. These are the nearest." if hits and not found.is_close else ""
        message = "\n\n".join(filter(None, [doubt, *map(_printed, hits), close]))
        facts = {"more": bool(more), "unreadable": unreadable, "used_model": found.used_model, "close": found.is_close}
        return Report(message, {"hits": hits, **facts, "tokens": token_budget.count(message), "token_cap": cap})

    def _limit(self) -> int | None:
        if not self.limit:
            return None if self.all else _USUAL_LIMIT
        if not self.limit.isdecimal() or len(self.limit) > 9 or not int(self.limit):
            raise BadUsage("`limit` must be a whole number, 1 or more.")
        return int(self.limit)

    def _shown(self, change: Change, hit: search.Hit) -> dict[str, Any]:
        passage, old = hit.passage, hit.replaces
        shown = {
            "path": passage.document.path,
            "line": passage.document.locate(passage.span).line,
            "text": "",
            "score": round(hit.score, 3),
            "active": not passage.ending,
            "kind": passage.sort.singular,
            "date": passage.day and passage.day.isoformat(),
            "ending": passage.ending or None,
            "replaces": old and shorten(change.filtered(old.searched.title)),
        }
        room = max(0, _BYTES_FOR_A_HIT - excerpts.size(_printed(shown)))
        return shown | {"text": excerpts.of(change.snapshot, passage, self.query, room)}


def _printed(hit: dict[str, Any]) -> str:
    remarks = [
        hit["kind"],
        hit["date"],
        hit["ending"] if hit["ending"] in (None, "answered") else f"{hit['ending']}, not active",
        hit["replaces"] and f"replaces “{hit['replaces']}”",
    ]
    return f"{hit['path']}:{hit['line']} ({', '.join(filter(None, remarks))})\n{hit['text']}"


def _more(count: int, is_capped: bool) -> str:
    way = "past the token cap. Try other words" if is_capped else "less close. To see them, add --limit N or --all"
    return f"Left out: {plural(count, 'result')}, {way}."
