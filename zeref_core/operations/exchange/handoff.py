from typing import Annotated

from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.exchange.handoff import package
from zeref_core.memory import active_entries
from zeref_core.operations.base import Operation, Param, Report

TO = Param("The agent that will pick the handoff up, such as claude, cursor or codex.")
NEXT = Param("The next step. Default: the first thing that memory records as open.")


class Handoff(Operation):
    """Write a summary of the work, from which any other agent can continue.

    It goes to memory/sync/outbound/, without private data. It is refused in the privacy mode local-only, for a
    path that mixes look-alike letters, and if a comparison with memory shows that anything was lost.
    """

    to: Annotated[str, TO._replace(ask="Which agent takes over?")] = ""
    next: Annotated[str, NEXT._replace(ask="What is the next step?")] = ""

    def plan(self, change: Change) -> Report:
        return self.write(change, tells_sizes=True)

    def write(self, change: Change, tells_sizes: bool) -> Report:
        made = package.write(change, shorten(self.to.lower()), self.next)
        sizes = [
            f"SUMMARY.md: {made.compressed_tokens:,} tokens, from {made.original_tokens:,} (ratio {made.ratio:.2f}).",
            f"STATE.json: {made.state_tokens:,} tokens, word for word.",
        ]
        lines = [
            f"Handoff: {made.folder}",
            f"It holds {active_entries.tally(made.counts)}.",
            *(sizes if tells_sizes else ()),
            f"Next step: {shorten(made.step, 300)}",
        ]
        return Report("\n".join(lines), {**made._asdict(), "ratio": made.ratio}, opens=f"{made.folder}/SUMMARY.md")
