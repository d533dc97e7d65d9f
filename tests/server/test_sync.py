"""The server and clients that send text, or spell paths, in less usual ways."""

import os
import subprocess

import pytest
from lsp_support import editor, span
from support import COMMAND, Project, fake_token

HOT = "memory/hot.md"


async def test_a_bom_that_the_client_sends_counts_on_the_first_line(blank):
    async with editor(blank) as ed:
        ed.open(blank.uri(HOT), f"\ufeffa {fake_token()}")
        [found] = await ed.shown(blank.uri(HOT), "leak-credential")
        assert found.range == span((0, 3), (0, 43))


@pytest.mark.skipif(os.name == "nt", reason="links need POSIX")
async def test_a_file_opened_past_a_linked_folder_gets_its_diagnostics(blank, tmp_path):
    (tmp_path / "link").symlink_to(blank.root)
    async with editor(Project(tmp_path / "link")) as ed:
        ed.open(blank.uri(HOT), fake_token())
        assert await ed.shown(blank.uri(HOT), "leak-credential")


async def test_a_fix_keeps_the_buffers_line_endings(blank):
    uri = blank.uri(HOT)
    async with editor(blank) as ed:
        ed.open(uri, f"{fake_token(1)}\r\n{fake_token(2)}\r\n")
        [action] = await ed.actions(uri, 0, only=["source.fixAll"])
        assert [edit.new_text for edit in action.edit.changes[uri]] == ["\r\n".join(["<REDACTED:credential>"] * 2)]


def test_a_question_repeats_no_secret(shop):
    shop.replace("memory/CONFLICTS.md", "— Catalogue search\n**Status**", f"— Key {fake_token()}\n**Status**")
    assert fake_token() not in shop.run("arbitrate", "--json", code=2).stdout


def test_ending_without_shutdown_exits_1():
    assert subprocess.run([COMMAND, "--stdio"], input=b"", timeout=60).returncode == 1
