from collections.abc import Iterator

from zeref_core.base import kinds
from zeref_core.base.findings import Finding, Severity
from zeref_core.base.text import Document, shorten
from zeref_core.formats import links
from zeref_core.lint.rules.base import Note, file_rule, fix_in
from zeref_core.lint.rules.stale import path_doubts
from zeref_core.project import gone_paths, named_paths, repository, stale_paths
from zeref_core.project.gone_paths import Move
from zeref_core.project.history import Commit
from zeref_core.project.snapshot import Snapshot
from zeref_core.project.stale_paths import Stale


@file_rule(
    "path-stale",
    Severity.WARNING,
    kinds.MARKDOWN_KINDS,
    failing={"CLAUDE.md": "Queries are built in `⟦lib/search.py⟧`.\n", "lib/search.py": None},
    passing={"CLAUDE.md": "Queries are built in `lib/query.py`.\n", "lib/query.py": "\n", "lib/search.py": None},
    about_the_code=True,
)
def path_stale(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A file or folder that the page names, and that git saw go.

    An agent that is sent there wastes its time, or makes the file anew. The message names the commit that removed
    or moved it, and a move has a safe fix that follows every later rename. A path that git never knew is not
    reported, nor is one that is ignored, or that the sentence itself says is gone. In a dated record, such as a
    decision, the finding is a hint and its fix is unsafe, because the record was true on its day. So it is where
    doubts add up: in a plan, an example or a page that was written for other projects, or for a file that the page
    has the agent write.
    """
    for stale in stale_paths.found(snapshot, document.path):
        is_weak = path_doubts.is_weak(snapshot, document, stale)
        move, fix = stale.fate.move or gone_paths.surviving_copy(snapshot, stale.reading.path), None
        if move and (splice := named_paths.respelling(document, stale.mention, stale.reading, move.path)):
            label = links.relabelling(document, splice.span, splice.text)
            fix = fix_in(document, f"Change to {splice.text}", *label, splice, safe=move.is_sure and not is_weak)
        severity = Severity.HINT if is_weak else Severity.WARNING
        yield Finding(document.locate(stale.mention.span), _message(stale, move), fix, severity=severity)


@Note
def history_is_short(snapshot: Snapshot) -> str | None:
    """Of the part of history that the check has needed."""
    head, history = repository.head(snapshot), snapshot.source.history
    pages = snapshot.paths(*kinds.MARKDOWN_KINDS) if head and head.shallow_ends else ()
    if any(named_paths.needs_history(snapshot, page) for page in pages):
        return (
            "This clone is shallow, so paths that went before its first commit were not checked. "
            "Run `git fetch --unshallow`."
        )
    if history.lacks_trees:
        return "Git could not read all of this clone's history, so some stale paths may have been missed."
    if history.lacks_files:
        return "This clone lacks some old files, so a file that changed as it moved may be reported as removed."
    return None


def _message(stale: Stale, move: Move | None) -> str:
    first, _, last = stale.fate
    subject = f"`{shorten(stale.reading.path, 300)}`"
    if move is None and last.name == first.name:
        return f"{subject} was removed {_when(first)}. Name what replaced it, or remove the mention."
    if move is None:
        return f"{subject} was moved {_when(first)}, and removed {_when(last)}. Remove the mention."
    verb = "was moved" if move.is_sure else "seems to have moved"
    if last.name == first.name:
        return f"{subject} {verb} to `{shorten(move.path, 300)}` {_when(first)}."
    return f"{subject} {verb} {_when(first)}, and is now `{shorten(move.path, 300)}`."


def _when(commit: Commit) -> str:
    return f"in {commit.name[:7]} ({commit.day})" if commit.name else "in the working tree"
