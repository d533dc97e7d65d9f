import itertools
import os
import shutil
import subprocess
import sys

import pytest
from support import Project

ARBITRATE = ["arbitrate", "C1", "--choice", "b", "--reason", "Typos matter"]
# Runs the real command, and dies without cleaning up just after its Nth step on the disk.
DYING = """
import os, sys
from zeref_lsp.cli.main import main
left = int(sys.argv[1])
def dying(call):
    def step(*arguments, **options):
        global left
        result = call(*arguments, **options)
        left -= 1
        if not left:
            os._exit(99)
        return result
    return step
for name in ("fsync", "replace", "link", "unlink"):
    setattr(os, name, dying(getattr(os, name)))
sys.exit(main(sys.argv[2:]))
"""


def die_after(project, step):
    return subprocess.run([sys.executable, "-c", DYING, str(step), *ARBITRATE], cwd=project.root).returncode == 99


def die_after_commit_point(shop, tmp_path):
    for step in itertools.count(1):
        copy = Project(shutil.copytree(shop.root, tmp_path / str(step)))
        assert die_after(copy, step)
        if (copy.root / ".zeref-lsp/journal.json").exists():
            return copy
    raise AssertionError


def test_dying_after_any_step_loses_nothing(shop, tmp_path):
    finished_by_recovery = 0
    for step in itertools.count(1):
        copy = Project(shutil.copytree(shop.root, tmp_path / str(step)))
        if not die_after(copy, step):
            break
        finished_by_recovery += copy.run(*ARBITRATE, code=None).returncode
        assert copy.read("memory/DECISIONS.md").count("runs on Meilisearch.\n") == 1
        assert copy.read("memory/DECISIONS.md").count("[SUPERSEDED by C1]") == 1
        assert len(copy.events("conflict-resolved")) == 1
        assert copy.files().keys() == shop.files().keys()
    assert 0 < finished_by_recovery < step - 1


def test_a_journal_whose_files_have_changed_is_set_aside(shop, tmp_path):
    project = die_after_commit_point(shop, tmp_path)
    project.write("memory/DECISIONS.md", project.read("memory/DECISIONS.md") + "\nA person's note.\n")
    assert "set-aside" in project.run("snooze", "C1", "--reason", "x").stdout
    assert project.read("memory/DECISIONS.md").endswith("A person's note.\n")


def test_a_journal_that_came_with_a_clone_is_not_applied(shop, tmp_path):
    clone = Project(shutil.copytree(die_after_commit_point(shop, tmp_path).root, tmp_path / "clone"))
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


@pytest.mark.skipif(os.name == "nt", reason="links need POSIX")
@pytest.mark.parametrize("path", ["memory/DECISIONS.md", "memory/patterns", ".zeref-lsp"])
def test_no_write_follows_a_link_out_of_the_workspace(shop, tmp_path, path):
    outside = Project(tmp_path / "outside")
    (shop.root / ".zeref-lsp").mkdir()
    outside.root.mkdir()
    (shop.root / path).symlink_to((shop.root / path).rename(outside.root / "moved"))
    before = outside.files(), shop.files()
    assert "link" in shop.run(*ARBITRATE, "--loser", "none", code=1).stderr
    assert (outside.files(), shop.files()) == before
