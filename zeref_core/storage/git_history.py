"""What git remembers of files that are gone. Only plumbing is used, which never looks into the working tree.

One pass lists the deletions of every commit, with no rename detection, so it reads no file's content and
serves every later question. Renames are then looked for in the few commits that matter. What is older than the
agents' files is read in stretches, each as one diff: no page can have seen a path that came and went within one.
"""

import copy
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from zeref_core.base import layout
from zeref_core.project.history import STRETCH_MARK, Commit, Rename
from zeref_core.storage import git
from zeref_core.storage.commits.conversation import Conversation

if TYPE_CHECKING:
    from concurrent.futures import Future

_DIFF = ("diff-tree", "--stdin", "-r", "-z", "--relative", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none")
_CHANGES = (*_DIFF, "--name-status", "--diff-filter=ADR", "--format=%cs", "--diff-merges=first-parent")
# Git would keep hundreds of megabytes of a large history at hand, and is no quicker for it.
_LITTLE_MEMORY = (
    *("-c", "core.deltaBaseCacheLimit=8m"),
    *("-c", "core.packedGitLimit=16m"),
    *("-c", "core.packedGitWindowSize=1m"),
)
_END = "(end)\n"  # git repeats a line that names no commit, which shows that it got so far
_STRETCH = 250  # commits of the main line
_WHOLE_STRETCHES = 4  # the newest, which are read commit by commit whenever the agents' files came
_INSTRUCTIONS = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
_AGENTS_OWN = (
    *(*_INSTRUCTIONS, ".cursorrules", ".windsurfrules", ".github/copilot-instructions.md", ".github/instructions"),
    *sorted(layout.AGENT_FOLDERS - {".github"}),
)
_COMMITS_PER_PROCESS = 500
_MOST_PROCESSES = 4
_MOST_TEXT = 4_000_000  # characters of old files that are kept
_RENAME_LIMIT = 300  # files on each side that are compared pair by pair; equal files and equal names come first


class GitHistory:
    """Answers about a commit never change, so they are kept."""

    def __init__(self, root: str) -> None:
        self.lacks_trees = self.lacks_files = self.has_failed = False
        self.was_asked: dict[str, bool] = {}  # whether git ignores a path, with the last answer
        self._root = root
        self._tip = "HEAD"
        self._was_ignored: Callable[[str], bool] | None = None  # git itself knows only what it ignores now
        self._deleted: dict[str, Sequence[str]] = {}
        self._commits: dict[str, Commit] = {}
        self._texts: dict[str, str] = {}
        self._size_of_texts = 0
        self._ahead: Future[dict[str, str]] | None = None
        self._keeps_git_running = False
        self._blobs = Conversation(root, "cat-file", "--batch")
        self._changes = Conversation(root, *_LITTLE_MEMORY, *_CHANGES, "-M", f"-l{_RENAME_LIMIT}")
        self._ignores = Conversation(root, "check-ignore", "--no-index", "--stdin", "-z", "--verbose", "--non-matching")

    def at(self, commit: str, is_ignored: Callable[[str], bool]) -> "GitHistory":
        """The history up to a commit, which takes the place of HEAD. It shares the answers that are kept."""
        earlier = copy.copy(self)
        earlier._tip, earlier._was_ignored, earlier._ahead = commit, is_ignored, None
        return earlier

    def committed_files(self) -> list[str]:
        return self._ask("ls-tree", "-r", "-z", "--name-only", self._tip).split("\0")[:-1]

    def ignored(self, paths: Sequence[str]) -> list[str]:
        if self._was_ignored:
            return list(filter(self._was_ignored, paths))
        with self._conversing():
            patterns = {path: self._ignores.fields(f"./{path}", 4)[2] for path in paths}
        # To git, a blank line with a space or a carriage return matches every path that ends in a slash.
        self.was_asked |= {path: pattern.strip() != "" and pattern[0] != "!" for path, pattern in patterns.items()}
        return [path for path in patterns if self.was_asked[path]]

    @contextmanager
    def at_hand(self) -> Iterator[None]:
        with self._conversing():
            self._keeps_git_running = True
            try:
                yield
            finally:
                self._keeps_git_running = False

    @contextmanager
    def _conversing(self) -> Iterator[None]:
        """Git reads each .gitignore only once, and holds its packs open, so it is not left running."""
        try:
            yield
        finally:
            if not self._keeps_git_running:
                self._blobs.close()
                self._changes.close()
                self._ignores.close()

    def read_ahead(self) -> None:
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(1)
        self._ahead = pool.submit(self._deletions)
        pool.shutdown(wait=False)

    def deletions(self) -> dict[str, str]:
        ahead, self._ahead = self._ahead, None
        return ahead.result() if ahead else self._deletions()

    def _deletions(self) -> dict[str, str]:
        listed = self._ask("rev-list", "--date-order", "--parents", self._tip, "--")
        parents = {commit: others for commit, *others in map(str.split, listed.splitlines())}
        milestones = self._old_milestones(parents)
        old = set(milestones[-1:])
        for commit in parents if old else ():  # children come first
            if commit in old:
                old.update(parents[commit])
        stretches = [f"{start}{STRETCH_MARK}{end}" for start, end in pairwise(milestones)]
        commits = [commit for commit in parents if commit not in old]
        unread = [commit for commit in commits if commit not in self._deleted]
        self._read_deletions(
            [commit for commit in unread if len(parents[commit]) < 2],
            [commit for commit in unread if len(parents[commit]) > 1],
            [stretch for stretch in stretches if stretch not in self._deleted],
        )
        by_path: dict[str, str] = {}
        for name in (*stretches, *reversed(commits)):
            for path in self._deleted.get(name, ()):
                by_path.pop(path, None)
                by_path[path] = name
        self.lacks_trees = any(name not in self._deleted for name in (*stretches, *commits))
        return by_path

    def _old_milestones(self, parents: Mapping[str, Sequence[str]]) -> list[str]:
        """The ends of the stretches from before any agent's file, oldest first. New commits do not shift them."""
        main_line = list(parents)[:1]
        while main_line and parents.get(main_line[-1]):
            main_line.append(parents[main_line[-1]][0])
        milestones = main_line[::-_STRETCH][:-_WHOLE_STRETCHES]
        if len(milestones) < 2:
            return []
        nested = [path for path in self.committed_files() if path.endswith(_INSTRUCTIONS)][:100]
        asked = [milestones[0], *(f"{end} {start}" for start, end in pairwise(milestones)), _END]
        options = ("--root", "--no-patch", "--no-renames", "--format=%H", "--", *_AGENTS_OWN, *nested)
        with_agents = self._ask("--literal-pathspecs", *_DIFF, *options, given="\n".join(asked))
        return list(takewhile(lambda milestone: milestone not in with_agents, milestones))

    def first_to_touch(self, path: str) -> str:
        return self._ask("--literal-pathspecs", "rev-list", "--reverse", self._tip, "--", path).partition("\n")[0]

    def last_to_touch(self, stretch: str, path: str) -> str:
        """Without an answer, the stretch's last commit."""
        found = self._ask("--literal-pathspecs", "rev-list", "-1", stretch, "--", path)
        return found.strip() or stretch.rpartition(STRETCH_MARK)[2]

    def commit(self, name: str) -> Commit:
        if name not in self._commits:
            with self._conversing():
                listed = self._changes.up_to(f"{name}\n", _END)
            if listed is None:  # files that moved unchanged are known by their ids
                self.lacks_files = True
                listed = self._ask(*_CHANGES, "-M100%", given=f"{name}\n")
            self._commits[name] = _commit(name, listed)
        return self._commits[name]

    def text(self, revision: str, path: str) -> str:
        revision = self._tip if revision == "HEAD" else revision
        name = f"{revision}:./{path}"
        text = self._texts.get(name)
        if text is None or revision == "HEAD":
            with self._conversing():
                text = self._blobs.blob(name)
            if self._size_of_texts > _MOST_TEXT:
                self._texts, self._size_of_texts = {}, 0
            self._texts[name] = text
            self._size_of_texts += len(text)
        return text

    def _read_deletions(self, commits: list[str], merges: list[str], stretches: list[str]) -> None:
        from concurrent.futures import ThreadPoolExecutor

        processes = min(os.cpu_count() or 1, _MOST_PROCESSES, len(commits) // _COMMITS_PER_PROCESS + 1)
        # Neighbours share their trees, so each process takes runs of them, from all ages of the history.
        shares: list[list[str]] = [[] for _ in range(processes)]
        for run, start in enumerate(range(0, len(commits), _COMMITS_PER_PROCESS)):
            shares[run % processes] += commits[start : start + _COMMITS_PER_PROCESS]
        with ThreadPoolExecutor(processes + 2) as pool:
            jobs = [pool.submit(self._deleted_by, share, "--diff-filter=D") for share in (stretches, *shares)]
            # A merge counts for what all its parents had. With a filter, git would take a far slower way.
            jobs.append(pool.submit(self._deleted_by, merges, "-c"))
            for job in jobs:
                self._deleted.update(job.result())

    def _deleted_by(self, names: list[str], option: str) -> dict[str, Sequence[str]]:
        """Of commits or stretches. Those that git could not read are left out."""
        if not names:
            return {}
        options = (*_DIFF, option, "--no-renames", "--name-status", "--format=/%H")
        # Git takes a commit, and after it another to stand as its parent.
        asked = [" ".join(reversed(name.split(STRETCH_MARK))) for name in names]
        listed = self._ask(*options, given="\n".join([*asked, _END]))
        by_last_commit = {name.rpartition(STRETCH_MARK)[2]: name for name in names}
        found: dict[str, Sequence[str]] = dict.fromkeys(names, ()) if listed.endswith(_END) else {}
        for record in f"\0{listed.removesuffix(_END)}".split("\0/")[1:]:  # no path starts with a slash
            commit, _, changes = record.partition("\0")
            words = changes.lstrip("\0\n").split("\0")
            deleted = [path for status, path in zip(words[::2], words[1::2], strict=False) if status[0] == "D"]
            found[by_last_commit.get(commit, commit)] = deleted
        return found

    def _ask(self, *arguments: str, given: str = "") -> str:
        """What git prints, up to where it fails."""
        try:
            return git.run(self._root, *_LITTLE_MEMORY, *arguments, given=given, fine=(0, 128))
        except git.GitFailed:
            self.has_failed = True
            return ""


def _commit(name: str, listed: str) -> Commit:
    day, _, changes = listed.partition("\0")
    words: Iterator[str] = iter(changes.split("\0"))
    added, deleted, renames = [], [], {}
    for status in map(str.strip, words):
        if status == "A":
            added.append(next(words, ""))
        elif status == "D":
            deleted.append(next(words, ""))
        elif status.startswith("R"):
            deleted.append(next(words, ""))
            renames[deleted[-1]] = Rename(next(words, ""), int(status[1:]))
    return Commit(name, day, added, deleted, renames)
