"""After any sequence of edits, the findings that were kept up equal those of a fresh check.

To cover a new input, add a row to FILES or to EDITS.
"""

import os
import random
import shutil
from contextlib import suppress
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from support import Project, fake_token

from zeref_core import workspace
from zeref_core.lint import cached, checker
from zeref_core.project import repository
from zeref_core.project.snapshot import Snapshot, stored_query
from zeref_core.storage import log_parts
from zeref_core.storage.disk import Disk

SEEDS = range(int(os.environ.get("INCREMENTAL_SEEDS", "20")))
LOG = "memory/patterns/PATTERNS.jsonl"
EVENT = '{"ts": "2026-03-02T09:00:00Z", "event": "session-start", "payload": {}}\n'
LEAK = f"The key is {fake_token()}.\n"
LINKS = "[a](notes/plan.md#plan) [b](../docs/guide.md) [c](notes) [d](../docs/more.md) [e](More/Deep/page.md#gone)\n"
SKILL = "---\nname: {}\ndescription: Tidies the shelves.\n---\n"
# Each file, and what it may hold. It starts with any of these; None means that it is missing.
FILES = {
    "memory/hot.md": [LINKS, LINKS + LEAK, "Write to refunds@larkspur-books.co.\n"],
    "memory/notes/plan.md": ["# Plan\n[x](gone.md)\n", "# Other\n" + LEAK, b"\xff"],
    "memory/notes/tool.py": [None, "pass\n"],
    "memory/More/Deep/page.md": [None, LEAK, "[x](../../hot.md)\n"],
    "memory/More/Deep/other.md": [None, LEAK],
    "memory/More/tool.py": [None, "pass\n"],
    "memory/DECISIONS.md": [f"### 2026-0{month}-02 — Orders\n**Decided**: Use Postgres.\n" for month in (1, 2)],
    "docs/guide.md": ["# Guide\n", LEAK],
    "docs/more.md": [None, "# More\n"],
    "skills/tidy/SKILL.md": [SKILL.format("tidy"), SKILL.format("Other")],
    "PRIVACY.md": [f"---\nmode: {mode}\n---\n" for mode in ("abstract", "exact", "local-only")],
    "REDACT.md": [f"---\nclasses:\n  pii:\n    enabled: {state}\n---\n" for state in ("true", "false")],
    "config/PROJECT.md": [f"---\nprivacy_mode: {mode}\n---\n" for mode in ("abstract", "exact")],
    "config/LINT.md": [None, "---\nrules:\n  link-broken: error\n---\n", "---\nignore:\n  notes: all\n---\n"],
    "CLAUDE.md": [
        None,
        "See `docs/more.md` and `memory/More/tool.py`.\n",
        "@docs/guide.md\n",
        "@docs/more.md and [a](build/out.md)\n" + LEAK,
    ],
    "app/web/AGENTS.md": [None, LEAK, "@../../docs/guide.md\n"],
    ".claude/memory/MEMORY.md": [None, "- [Deploys](deploys.md)\n", "Nothing yet.\n"],
    ".claude/memory/deploys.md": [None, "# Deploys\n", LEAK],
    ".gitignore": [None, "app/\n", "build/\n*.py\n"],
    LOG: [EVENT * 6, "{broken\n" + EVENT * 5, EVENT * 3 + "{broken\n" + EVENT * 3],
}


class World(Project):
    def __init__(self, root, seed):
        super().__init__(root)
        self.random = random.Random(seed)
        self.today = date(2026, 3, 2)
        self.seconds = 10**9
        self.unsaved = {}
        for path, contents in FILES.items():
            if content := self.random.choice(contents):
                self.write(path, content)
        if seed % 2:
            self.commit()
        self.busy_files = self.random.sample(list(FILES), 4)  # so that edits meet each other
        self.let_time_pass()

    def let_time_pass(self):
        """A file that was only just written is read again anyway, which would hide a fault."""
        self.seconds += 1
        for path in (self.root, *self.root.rglob("*")):
            if not path.is_symlink() and path.stat().st_mtime > 1.5 * 10**9:
                os.utime(path, (self.seconds, self.seconds))

    def is_saved(self, path):
        return workspace._is_on_disk(Disk(self.root), path, self.unsaved[path].encode())

    def forget_saved_buffers(self):
        """A saved buffer follows the disk."""
        self.unsaved = {path: text for path, text in self.unsaved.items() if not self.is_saved(path)}

    def any_path(self):
        return self.random.choice(self.random.choice([self.busy_files, list(FILES)]))

    def content(self, path):
        return self.random.choice([content for content in FILES[path] if content])


def write(world, path):
    world.write(path, world.content(path))


def rewrite_with_the_same_size_and_time(world, path):
    file = world.root / path
    before = file.stat()
    file.write_bytes(file.read_bytes().translate(bytes.maketrans(b"an", b"na")))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def delete(world, path):
    (world.root / path).unlink()


def rename(world, path):
    (world.root / path).replace(world.root / world.any_path())


def change_letter_case(world, path):
    file = world.random.choice([world.root / path, inner_folder(world, path)])
    file.rename(file.with_name(file.name.swapcase()))


def delete_folder(world, path):
    shutil.rmtree(inner_folder(world, path))


def replace_with_folder(world, path):
    delete(world, path)
    world.write(f"{path}/inside.md", LEAK)


def replace_with_link(world, path):
    (world.root / path).unlink(missing_ok=True)
    (world.root / path).symlink_to(world.root / world.any_path())


def replace_with_pipe(world, path):
    """Only for one check: a later edit that opened it would wait for ever, as git does for an ignore file."""
    if path == ".gitignore":
        return
    delete(world, path)
    os.mkfifo(world.root / path)
    world.let_time_pass()
    world.workspace.refresh()
    world.forget_saved_buffers()
    world.workspace.check()
    delete(world, path)
    write(world, path)


def type_in_buffer(world, path):
    if isinstance(text := world.content(path), str):
        world.unsaved[path] = text
        world.workspace.set_buffer(path, text)
        if world.is_saved(path):
            world.forget_saved_buffers()


def keep_typing(world, path):
    """With a check between the keys, so that the same input changes again and again."""
    for _ in range(3):
        type_in_buffer(world, path)
        world.workspace.check()
    type_in_buffer(world, path)


def type_in_log(world, _):
    type_in_buffer(world, LOG)


def save_buffer(world, _):
    for path in list(world.unsaved)[:1]:
        world.write(path, world.unsaved[path])


def close_buffer(world, _):
    for path in list(world.unsaved)[:1]:
        del world.unsaved[path]
        world.workspace.set_buffer(path, None)
        world.forget_saved_buffers()


def save_one_buffer_and_close_another(world, path):
    save_buffer(world, path)
    world.let_time_pass()
    world.unsaved.pop(path, None)
    world.workspace.set_buffer(path, None)
    world.forget_saved_buffers()


def append_to_log(world, _):
    with (world.root / LOG).open("a") as log:
        log.write(world.random.choice([EVENT, EVENT * 3, "{broken\n", EVENT[:20]]))


def truncate_log(world, _):
    os.truncate(world.root / LOG, world.random.randint(0, (world.root / LOG).stat().st_size))


def change_date(world, _):
    world.today += timedelta(days=40)


def commit(world, _):
    world.commit()


def stage_by_force(world, path):
    world.git("add", "--force", path, check=False)


def undo_commit(world, _):
    world.git("reset", "--soft", "HEAD~", check=False)


def make_empty_folders(world, path):
    (world.root / path).parent.mkdir(parents=True, exist_ok=True)


def leave_the_workspace(world, _):
    for marker in ("config/PROJECT.md", "PRIVACY.md"):
        (world.root / marker).unlink(missing_ok=True)


def inner_folder(world, path):
    return (world.root / path).parent if path.count("/") > 1 else world.root / "docs"


# Each edit, and how often it is made.
EDITS = {
    write: 10,
    rewrite_with_the_same_size_and_time: 2,
    delete: 3,
    rename: 1,
    change_letter_case: 1,
    delete_folder: 1,
    replace_with_folder: 0.3,
    replace_with_link: 2,
    replace_with_pipe: 1 if hasattr(os, "mkfifo") else 0,
    type_in_buffer: 3,
    keep_typing: 2,
    type_in_log: 1,
    save_buffer: 2,
    save_one_buffer_and_close_another: 1,
    close_buffer: 2,
    append_to_log: 2,
    truncate_log: 1,
    change_date: 1,
    commit: 1,
    stage_by_force: 1,
    undo_commit: 0.5,
    make_empty_folders: 1,
    leave_the_workspace: 0.5,
}


@stored_query
def listed(snapshot):
    return repository.files(snapshot).paths, repository.head(snapshot)


def make_edits(world):
    made = []
    for edit in world.random.choices(list(EDITS), list(EDITS.values()), k=world.random.choice([1, 1, 3])):
        path = world.any_path()
        with suppress(OSError):  # an earlier edit took the file away
            edit(world, path)
            made.append(f"{edit.__name__} {path}")
    world.let_time_pass()
    return [*made, "refresh"]


@pytest.fixture
def world(tmp_path, monkeypatch, seed):
    world = World(tmp_path, seed)
    monkeypatch.setattr(workspace, "date", SimpleNamespace(today=lambda: world.today))
    monkeypatch.setattr(log_parts, "_PART_BYTES", 100)
    world.workspace = workspace.Workspace(tmp_path)
    return world


@pytest.mark.parametrize("seed", SEEDS)
def test_incremental_findings_equal_fresh_ones(world, tmp_path):
    history = []
    for _ in range(40):
        fresh = Snapshot(Disk(tmp_path), world.today, {path: text.encode() for path, text in world.unsaved.items()})
        assert world.workspace.check() == checker.check(fresh), "\n".join(history)
        assert listed(world.workspace.snapshot()) == listed(fresh), "\n".join(history)
        named = list(FILES)  # a named file is checked even if it lies among source code
        assert checker.select(world.workspace.snapshot(), named) == checker.select(fresh, named), "\n".join(history)
        history += make_edits(world)
        world.workspace.refresh()
        world.forget_saved_buffers()


@pytest.mark.parametrize("seed", SEEDS)
def test_findings_from_the_cache_equal_fresh_ones(world):
    history = []
    for _ in range(20):
        fresh = Snapshot(Disk(world.root), world.today)
        scope = world.random.choice([(), (), tuple(FILES)])
        with workspace.Workspace.cached(world.root) as resumed:
            assert cached.findings(resumed.snapshot(), scope, False, ()) == checker.select(fresh, scope), history
            assert listed(resumed.snapshot()) == listed(fresh), history
        history += make_edits(world)
