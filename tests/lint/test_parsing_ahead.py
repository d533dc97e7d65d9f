from support import fake_token

from zeref_core.base.findings import CRASH
from zeref_core.lint import parsing_ahead
from zeref_core.privacy import redactor
from zeref_core.workspace import Workspace


def test_the_rules_find_the_same_after_a_head_start(shop):
    shop.write("memory/notes.md", f"Use {fake_token()} now.\n")
    workspace = Workspace(shop.root)
    parsing_ahead.parse_pages(workspace.snapshot())
    assert "memory/notes.md" in workspace.check()
    assert workspace.check() == Workspace(shop.root).check()


def test_an_ignored_page_is_not_scanned(blank):
    blank.write("config/LINT.md", "---\nignore:\n  memory/vendor: all\n---\n")
    blank.write("memory/vendor/a.md", "Text.\n")
    snapshot = Workspace(blank.root).snapshot()
    parsing_ahead.parse_pages(snapshot)
    assert redactor.leaks_in in snapshot.get("memory/hot.md").parsed
    assert redactor.leaks_in not in snapshot.get("memory/vendor/a.md").parsed


def test_a_parser_that_crashes_is_still_reported_by_its_rule(blank, monkeypatch):
    monkeypatch.setattr(redactor, "_without_pictures", lambda document: 1 / 0)
    monkeypatch.setattr("zeref_core.lint.reporting.masked", lambda snapshot, finding: finding)
    workspace = Workspace(blank.root)
    parsing_ahead.parse_pages(workspace.snapshot())
    assert {finding.rule for finding in workspace.check()["memory/hot.md"]} == {CRASH}
