"""Imports are most of a short command's time, so each command is held to the libraries that it has a use for."""

import json
import subprocess
import sys

import pytest
from support import Project

SCRIPT = "import sys; from zeref_lsp.cli.main import main; code = main(); print(*sys.modules); sys.exit(code)"
FOR_THE_MODEL = {"numpy", "onnxruntime", "tokenizers", "sqlite3", "platformdirs", "tqdm"}
FOR_THE_SERVER = {"pygls", "lsprotocol", "asyncio", "watchfiles"}
NEVER = FOR_THE_MODEL | FOR_THE_SERVER | {"ssl", "phonenumbers", "dataclasses", "tempfile", "importlib.resources"}
FOR_DATA = {"yaml", "jsonschema_rs", "msgspec", "inspect"}
FOR_WRITING = {"zeref_core.running", "zeref_core.operations.base", "zeref_core.storage.journal"}


def imported(project, *arguments, given=""):
    command = [sys.executable, "-c", SCRIPT, *arguments]
    run = subprocess.run(command, cwd=project.root, input=given, capture_output=True, encoding="utf-8", check=True)
    modules = set(run.stdout.splitlines()[-1].split())
    assert "zeref_lsp.cli.main" in modules
    return modules


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        (["--check", "--no-cache"], NEVER | FOR_WRITING),
        (["status"], NEVER | {"zeref_core.lint.rules"}),
        (["hook", "claude", "Stop"], NEVER | FOR_DATA | FOR_WRITING | {"re2", "subprocess", "argparse", "logging"}),
    ],
    ids=["check", "status", "idle hook"],
)
def test_a_command_in_a_workspace_imports_no_library_that_it_does_not_use(blank, arguments, unused):
    blank.commit()
    event = json.dumps({"session_id": "s", "cwd": str(blank.root)})
    assert imported(blank, *arguments, given=event) & unused == set()


def test_a_check_of_plain_instructions_imports_no_library_for_data(tmp_path):
    project = Project(tmp_path)
    project.write("AGENTS.md", "# Agents\n\nRun the tests before you commit.\n")
    project.commit()
    assert imported(project, "--check", "--no-cache") & (NEVER | FOR_WRITING | FOR_DATA) == set()


def test_a_check_of_what_is_unchanged_imports_no_rule(blank):
    blank.write("memory/plan.md", "# Plan\n\nSee [the rota](rota.md).\n")
    blank.commit()
    blank.age()
    assert "zeref_core.lint.rules" in imported(blank, "--check")
    unused = FOR_DATA | FOR_WRITING | {"zeref_core.lint.rules", "zeref_core.privacy.scanner"}
    assert imported(blank, "--check") & unused == set()


def test_a_status_under_unchanged_settings_imports_no_library_for_data(blank):
    blank.age()
    assert "yaml" in imported(blank, "status")
    blank.run("decide", "--title", "Rota", "--decided", "The rota is weekly.", "--why", "Habit.")
    assert imported(blank, "status") & (FOR_DATA | {"zeref_core.storage.journal"}) == set()


def test_a_check_of_an_edited_page_imports_no_library_for_data(blank):
    blank.commit()
    blank.age()
    assert "yaml" in imported(blank, "--check")
    blank.write("memory/hot.md", blank.read("memory/hot.md") + "Moved the rota.\n")
    modules = imported(blank, "--check")
    assert "zeref_core.lint.rules" in modules
    assert modules & FOR_DATA == set()
