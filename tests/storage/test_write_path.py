import os
import shlex
import shutil
import subprocess
import sys

import pytest
from support import Project
from survival_support import before_each_step, needs_posix, run

ARBITRATE = ["arbitrate", "C1", "--choice", "b", "--reason", "Typos matter"]


def die_after_commit_point(shop):
    def die(name, arguments):
        if (shop.root / ".zeref-lsp/journal.json").exists() and name == "replace":
            os._exit(99)

    assert run(shop, shlex.join(ARBITRATE), before_each_step(die)).code == 99
    return shop


@needs_posix
def test_a_journal_whose_files_have_changed_is_set_aside(shop):
    project = die_after_commit_point(shop)
    project.write("memory/DECISIONS.md", project.read("memory/DECISIONS.md") + "\nA person's note.\n")
    assert "set-aside" in project.run("snooze", "C1", "--reason", "x").stdout
    assert project.read("memory/DECISIONS.md").endswith("A person's note.\n")
    assert project.events("conflict-resolved") == []


@needs_posix
def test_a_journal_that_came_with_a_clone_is_not_applied(shop, tmp_path):
    clone = Project(shutil.copytree(die_after_commit_point(shop).root, tmp_path / "clone"))
    assert "not made in this folder" in clone.run("snooze", "C1", "--reason", "x").stdout
    assert "SUPERSEDED" not in clone.read("memory/DECISIONS.md")


def test_a_live_lock_of_zeref_os_is_respected(shop):
    shop.write("memory/.lock", f"pid={os.getpid()}\nacquired=1\n")
    before = shop.files()
    assert f"process {os.getpid()}" in shop.run(*ARBITRATE, code=1).stderr
    assert "still running" in shop.run("unlock", "--yes", code=1).stderr
    assert shop.files() == before


def test_unlock_removes_a_dead_writers_lock(shop):
    with subprocess.Popen([sys.executable, "-c", ""]) as dead:
        pass
    shop.write("memory/.lock", f"pid={dead.pid}\nacquired=1\n")
    assert "Removed" in shop.run("unlock").stdout
    shop.run(*ARBITRATE)


@needs_posix
@pytest.mark.parametrize("path", ["memory/DECISIONS.md", "memory/patterns", ".zeref-lsp"])
def test_no_write_follows_a_link_out_of_the_workspace(shop, tmp_path, path):
    outside = Project(tmp_path / "outside")
    (shop.root / ".zeref-lsp").mkdir()
    outside.root.mkdir()
    (shop.root / path).symlink_to((shop.root / path).rename(outside.root / "moved"))
    before = outside.files(), shop.files()
    assert "link" in shop.run(*ARBITRATE, "--loser", "none", code=1).stderr
    assert (outside.files(), shop.files()) == before
