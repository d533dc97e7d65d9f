"""What the operations on two decisions share."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from zeref_core.base.errors import Refusal
from zeref_core.base.text import shorten
from zeref_core.formats.pages.entries import Entry
from zeref_core.memory import contradicting_decisions, decisions, reviewed_pairs
from zeref_core.operations.base import Choice, Operation, Param
from zeref_core.project.snapshot import Snapshot

_NAMED = "its title, or the code that the `contradiction` finding gives"


class DecisionPairOperation(Operation):
    a: Annotated[str, Param(f"One decision: {_NAMED}.", ask="Which decision?", positional=True, verbatim=True)]
    b: Annotated[str, Param("The other decision.", ask="And which other?", positional=True, verbatim=True)]

    def pair(self, snapshot: Snapshot) -> tuple[Entry, Entry, reviewed_pairs.Seen | None]:
        """The older decision, the newer one, and where a person has seen them before."""
        reviewed_pairs.require_readable(snapshot)
        old, new = sorted(
            (contradicting_decisions.named(snapshot, name) for name in (self.a, self.b)), key=decisions.age
        )
        a, b = decisions.identity_of(old), decisions.identity_of(new)
        if a == b:
            raise Refusal("Both names stand for the same claim. Name two decisions.")
        return old, new, reviewed_pairs.find(reviewed_pairs.seen(snapshot), a, b)

    @classmethod
    def choices(cls, snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Iterable[Choice]:
        if re.fullmatch(r"[Cc]\d{1,6}", first := str(answers.get("a", ""))):
            raise Refusal(
                f"{first} is in the queue. If both sides hold, run `zeref-lsp arbitrate {first} --choice both`."
            )
        found = contradicting_decisions.in_the_log(snapshot)
        if name == "a":
            offered = [pair.old for pair in found]
        else:
            offered = [
                pair.new for pair in found if answers.get("a") in (None, contradicting_decisions.code(pair.old.wording))
            ]
        return dict.fromkeys(
            Choice(contradicting_decisions.code(claim.wording), shorten(claim.wording.text)) for claim in offered
        )
