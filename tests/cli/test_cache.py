"""Some commands begin with stored results. tests/project/test_incremental.py tries every kind of edit."""

import os
import shutil

import pytest
from support import Project, fake_token

from zeref_core.lint import cached
from zeref_core.meaning import model_files
from zeref_core.storage.caches import user_cache
from zeref_core.workspace import Workspace


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv(user_cache.VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache/checks"


@pytest.fixture
def project(tmp_path):
    """CLAUDE.md names a file that is gone."""
    project = Project(tmp_path / "project")
    project.write("src/ledger/totals.py", "TOTAL = 0\n")
    project.write("CLAUDE.md", "# Notes\n\nSums are made in `src/ledger/totals.py`.\n")
    project.commit()
    (project.root / "src/ledger/totals.py").unlink()
    project.commit()
    return project


def check(project, *more):
    return project.run("--check", "--fail-on", "never", *more).stdout


def test_a_second_check_says_the_same_and_leaves_the_project_alone(project, cache):
    files = project.files()
    assert "path-stale" in check(project, "--no-cache")
    assert not cache.exists()
    assert check(project) == check(project) == check(project, "--no-cache")
    [file] = cache.iterdir()
    assert file.stat().st_mode & 0o077 == 0
    assert project.files() == files


@pytest.mark.parametrize("silenced", [False, True])
def test_no_secret_reaches_the_cache(project, cache, silenced):
    key = fake_token()
    comment = "<!-- zeref-ignore: leak-credential -->\n" if silenced else ""
    project.write("CLAUDE.md", f"# Notes\n\n{comment}Run [the job](job.md) with {key}.\n")
    project.write("AGENTS.md", "# Agents\n\nSee [the rota](rota.md).\n")
    for _ in range(2):
        output = check(project)
        assert ("`job.md`" in output, "leak-credential" in output, key in output) == (True, not silenced, False)
    [file] = cache.iterdir()
    assert b"the rota" in file.read_bytes()
    assert key.encode() not in file.read_bytes()


@pytest.mark.parametrize("text", ["[The key]({}.md)", "@{}.md", "Use {}/v2."])
def test_no_secret_that_looks_like_a_path_reaches_the_cache(project, cache, text):
    key = fake_token()
    project.write("CLAUDE.md", text.format(key))
    assert "leak-credential" in check(project)
    [file] = cache.iterdir()
    assert key.lower().encode() not in file.read_bytes().lower()


def test_a_replaced_commit_changes_no_finding(project, cache):
    """`git replace` rewrites history under an unchanged HEAD, which no cache would notice."""
    output = check(project)
    project.git("replace", "--graft", "HEAD")
    assert "totals.py" not in project.git("log", "--name-only")
    assert "path-stale" in output
    assert check(project) == check(project, "--no-cache") == output


def test_an_ignore_file_outside_the_project_is_heeded(project, cache):
    assert "path-stale" in check(project)
    project.write(".git/info/exclude", "totals.py\n")
    assert "path-stale" not in check(project)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"Sums", b"Gums")]
)
def test_a_damaged_cache_costs_only_time(project, cache, damage):
    output = check(project)
    [file] = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert check(project) == output


def test_a_folder_that_was_unreadable_is_read_once_it_opens(project, cache, monkeypatch):
    project.write("web/AGENTS.md", "# Agents\n\nSee [the rota](rota.md).\n")
    project.commit()

    def rules():
        with Workspace.cached(project.root) as workspace:
            return {finding.rule for finding in cached.findings(workspace.snapshot(), (), False, ())}

    with monkeypatch.context() as patch:  # permissions do not bind the superuser
        patch.setattr(os, "access", lambda path, _: not str(path).endswith("/web"))
        assert "link-broken" not in rules()
    assert "link-broken" in rules()


def test_history_is_read_again_once_its_missing_objects_arrive(project, cache):
    tree = project.git("rev-parse", "HEAD~:src").strip()
    file = project.root / ".git/objects" / tree[:2] / tree[2:]
    file.rename(project.root / ".git/aside")
    assert "could not read all" in project.run("--check").stderr
    (project.root / ".git/aside").rename(file)
    again = project.run("--check")
    assert ("path-stale" in again.stdout, again.stderr) == (True, "")


def test_a_cache_folder_that_cannot_be_made_costs_only_time(project, cache):
    cache.parent.write_text("")
    assert "path-stale" in check(project)


def test_another_projects_cache_is_not_loaded(project, cache, tmp_path):
    check(project)
    [theirs] = cache.iterdir()
    other = Project(tmp_path / "other")
    other.write("CLAUDE.md", "# Notes\n")
    output = check(other)
    [ours] = set(cache.iterdir()) - {theirs}
    shutil.copy(theirs, ours)
    assert check(other) == output


def test_the_cache_of_a_project_long_unchanged_is_removed(project, cache):
    cache.mkdir(parents=True)
    (cache / "old").touch()
    os.utime(cache / "old", (0, 0))
    check(project)
    assert not (cache / "old").exists()


def test_the_arrival_of_the_model_checks_anew(project, model, cache, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delenv(model_files.VARIABLE)
        check(project)
    [file] = cache.iterdir()
    seal = file.read_bytes().split()[0]
    check(project)
    assert file.read_bytes().split()[0] != seal


@pytest.mark.parametrize(
    ("path", "old", "new", "told"),
    [
        ("PRIVACY.md", "mode: abstract", "mode: exact", "Privacy: exact"),
        ("REDACT.md", "enabled: false", "enabled: maybe", "read-only"),
        ("config/BUDGET.md", "model_tier: auto", "model_tier: opus", "Tier: OPUS"),
        ("config/PERMISSIONS.md", "session_overrides:", "session_overrides: [network]", "network"),
        (
            "memory/DECISIONS.md",
            "# Decisions\n",
            "# Decisions\n### 2026-01-01 — Rota\n**Decided**: Weekly.\n",
            "1 active",
        ),
    ],
)
def test_status_follows_an_edit(blank, cache, path, old, new, told):
    blank.age()
    assert told not in blank.run("status").stdout
    blank.write(path, blank.read(path).replace(old, new, 1))
    assert told in blank.run("status").stdout


def test_status_follows_the_environment(blank, cache):
    blank.age()
    for model in ("opus", "haiku"):
        assert f"Tier: {model.upper()}" in blank.run("status", env={"ZEREF_MODEL": model}).stdout


@pytest.mark.parametrize("command", ["status", "--check", "fix"])
def test_no_secret_of_the_settings_reaches_the_cache(blank, cache, command):
    key = fake_token()
    blank.write("REDACT.md", "---\nclasses:\n  client_data:\n    enabled: true\n    terms: [Quillfeather]\n---\n")
    blank.write("config/PROJECT.md", "---\nproject_name: Quillfeather\n---\n")
    blank.write("config/PERMISSIONS.md", f"---\nsession_overrides: [{key}]\n---\n")
    blank.write("SHARING_POLICY.md", f"---\nconnectors: {key}\n---\n")
    blank.write("config/LINT.md", f"---\nignore:\n  {key}: all\n---\n")
    blank.run(command, code=int(command != "status"))
    [file] = cache.iterdir()
    assert b"Quillfeather" not in file.read_bytes()
    assert key.encode() not in file.read_bytes()
