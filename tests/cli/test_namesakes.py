"""A project's own files that have the names of a workspace's."""

import json

import pytest
from lsp_support import editor
from support import Project, fake_token

STATEMENT = "# Privacy\n\nWrite to ana.silva@larkspur-books.com. See [terms](gone.md).\n"
NAMES = ("PRIVACY.md", "REDACT.md", "SHARING_POLICY.md")


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "project")
    project.write("CLAUDE.md", "# Bookshop\n\nUse Memcached for the cache.\n")
    return project


@pytest.mark.parametrize("name", [*NAMES, "privacy.md"])
def test_init_leaves_the_projects_own_policy_page_alone(project, name):
    project.write(name, STATEMENT)
    ours = f"config/zeref/{name.upper().replace('.MD', '.md')}"
    assert ours in project.run("init").stdout
    assert project.findings() == []
    project.run("decide", "Support", "--decided", "Mail goes to bo.chen@larkspur-books.com.", "--why", "She asked.")
    assert "bo.chen" not in project.read("memory/DECISIONS.md")
    project.run("--check", "--fix", "--unsafe-fixes", "--skip-outside", name, "memory")
    assert "Nothing is missing" in project.run("init").stdout
    assert project.read(name) == STATEMENT

    project.write(ours, "# No settings\n")
    assert {finding["path"] for finding in project.errors()} == {ours}
    assert ours in project.run("risk", "Rain", code=1).stderr
    (project.root / ours).unlink()
    assert "read-only" in project.run("risk", "Rain", code=1).stderr


def test_the_settings_beside_the_projects_pages_are_obeyed(project):
    for name in NAMES:
        project.write(name, f"---\ntitle: Privacy\n---\n{STATEMENT}")
    project.run("init", "--privacy", "local-only")
    project.replace("config/zeref/REDACT.md", "enabled: false\n    terms: []", "enabled: true\n    terms: [Quillon]")
    assert "Quillon" not in project.run("redact", input="Ask Quillon.").stdout
    assert "local-only (config/zeref/PRIVACY.md)" in project.run("handoff", code=1).stderr
    assert project.findings() == []


def test_a_policy_that_lost_its_settings_is_not_taken_for_the_projects_own(project):
    project.run("init")
    project.write("PRIVACY.md", STATEMENT)
    project.run("init")
    assert "read-only" in project.run("risk", "Rain", code=1).stderr
    assert any("config/zeref/PRIVACY.md" in finding["message"] for finding in project.errors())


def test_init_keeps_a_policy_whose_frontmatter_is_broken(project):
    project.write("PRIVACY.md", "mode: local-only\n---\n")
    project.run("init")
    assert "read-only" in project.run("risk", "Rain", code=1).stderr


def test_a_privacy_statement_in_config_is_no_old_layout(project):
    project.write("config/PRIVACY.md", STATEMENT)
    project.run("init")
    project.run("risk", "Rain")
    project.run("done", "--summary", "Noted the rain.")
    assert project.findings() == []
    assert list(project.root.glob("memory/**/config/PRIVACY.md")) == []
    assert project.read("config/PRIVACY.md") == STATEMENT


def test_migrate_leaves_the_projects_own_policy_page_alone(project):
    project.write("PRIVACY.md", STATEMENT)
    project.write("config/PRIVACY.md", "---\nmode: local-only\n---\n")
    project.write("memory/wiki/INDEX.md", "# Index\n")
    assert project.json("migrate")["data"]["privacy"] == "local-only"
    assert project.read("PRIVACY.md") == STATEMENT
    project.run("risk", "Rain")


@pytest.mark.parametrize("page", ["memory/MEMORY.md", "memory/notes.md", "memory/index.md"])
def test_a_privacy_statement_beside_a_memory_folder_makes_no_workspace(project, page):
    project.write("PRIVACY.md", STATEMENT)
    project.write(page, fake_token())
    assert project.findings() == []
    project.write("PRIVACY.md", "---\nmode: exact\n---\n")
    assert project.findings("leak-credential")


def test_a_log_at_the_workspaces_path_is_a_plain_page_outside_one(project):
    entry = "### 2026-0{}-02 — Cache\n**Decided**: Use {} for the cache.\n\n"
    project.write("memory/DECISIONS.md", entry.format(3, "Memcached") + entry.format(4, "Redis"))
    found = project.findings()
    assert {finding["path"] for finding in found} == {"CLAUDE.md", "memory/DECISIONS.md"}
    assert all("Correct one" in finding["message"] for finding in found)


async def test_the_server_and_hooks_go_by_the_same_signs(project):
    project.write("PRIVACY.md", STATEMENT)
    project.write("memory/MEMORY.md", "Notes\n")
    start = json.dumps({"hook_event_name": "SessionStart", "source": "startup", "cwd": str(project.root)})
    assert project.run("hook", "claude", input=start).stdout == ""
    async with editor(project) as ed:
        assert "no Zeref workspace" in (await ed.command("zeref.status", {"root": project.uri()}))["message"]
    project.run("init")
    assert "project-notes" in project.run("hook", "claude", input=start).stdout
