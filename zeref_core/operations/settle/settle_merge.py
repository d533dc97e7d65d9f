import os
from typing import Annotated, Literal

from zeref_core.base.errors import Refusal
from zeref_core.base.findings import Edit, Fix
from zeref_core.base.text import Document, Splice, difference, plural
from zeref_core.changes.change import Change
from zeref_core.formats import merge_markers
from zeref_core.formats.merge_markers import Choice
from zeref_core.operations.base import Operation, Param, Report


class SettleMerge(Operation):
    """Choose a side where a merge changed one entry or passage on both.

    All else that either side brought is kept. There is no default answer: it is for a person to give. `ours` stands
    above the `=======`. In a rebase that is the branch that you rebase onto.
    """

    path: Annotated[str, Param("The file with the markers.", ask="Which file?", positional=True, path=True)]
    keep: Annotated[Literal["ours", "theirs", "both"], Param("Which side stays.", ask="Which side stays?")]
    line: Annotated[str, Param("Settle only the markers that begin on this line.", verbatim=True)] = ""

    works_read_only = True  # the markers may be what keeps the policy from loading

    def plan(self, change: Change) -> Report:
        from zeref_core.exchange.merge import files  # listing the operations must not load the merge

        document = self._document(change)
        if (finished := files.finish(change.snapshot, document)) is not None:
            if self.line:
                raise Refusal("These markers may cut across entries. Run `zeref-lsp --check --fix` first.")
            change.apply([Fix("", True, (Edit.of(document, difference(document.text, finished)),))])
            document = self._document(change)
        hunks = merge_markers.unfinished(document)
        wanted = [hunk for hunk in hunks if self.line in ("", str(document.locate(hunk[0].span).line))]
        choices = [choice for hunk in wanted if (choice := merge_markers.choice(document.text, hunk))]
        if len(choices) < len(wanted):
            raise Refusal(f"{document.path} has markers that are partly removed. Finish those in an editor.")
        if not choices and finished is None:
            raise Refusal(
                f"No merge markers {f'begin on line {self.line} of' if self.line else 'are in'} {document.path}."
            )
        change.splice(document, *(splice for choice in choices for splice in self._keeping(document, choice)))
        left = len(hunks) - len(choices)
        advice = f"{plural(left, 'place')} still to settle." if left else "Now `git add` it."
        data = {"path": document.path, "settled": len(choices), "left": left}
        return Report(f"Kept {self.keep} in {plural(len(choices), 'place')} of {document.path}. {advice}", data)

    def _document(self, change: Change) -> Document:
        snapshot = change.snapshot
        path = os.path.relpath(os.path.realpath(os.path.join(snapshot.root, self.path)), snapshot.root)
        document = snapshot.read(path.replace(os.sep, "/"))
        if document is None:
            raise Refusal(f"There is no {self.path} in this workspace.")
        return document

    def _keeping(self, document: Document, choice: Choice) -> list[Splice]:
        """Only cuts, so that what stays is stored text, word for word."""
        kept = {"ours": [choice.ours], "theirs": [choice.theirs], "both": [choice.ours, choice.theirs]}[self.keep]
        cuts = [Splice(span, "") for span in choice.span.without(kept)]
        if self.keep == "both" and document[choice.ours] and document[choice.theirs].startswith("#"):
            cuts[1] = cuts[1]._replace(text="\n")
        return cuts
