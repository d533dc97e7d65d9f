import pytest
from lsp_support import editor, span
from support import Project, fake_token

from zeref_lsp.server.session import file_of

HOT = "memory/hot.md"


async def test_closed_files_have_the_findings_of_check(shop):
    expected = {(shop.uri(f["path"]), f["rule"], f["line"] - 1, f["message"]) for f in shop.findings()}
    async with editor(shop) as ed:

        def published():
            return {
                (u, d.code, d.range.start.line, d.message) for u in ed.client.diagnostics for d in ed.diagnostics(u)
            }

        assert await ed.until(lambda: published() == expected)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 9), ("utf-16", 5), ("utf-32", 3)])
async def test_an_edit_below_a_line_separator_lands_in_every_encoding(blank, encoding, column):
    uri = blank.uri(HOT)
    async with editor(blank, encoding=encoding) as ed:
        ed.open(uri, "a\u2028b\x0cc\r\n😀😀 .\n")
        ed.edit(uri, (1, column), (1, column), fake_token())
        [found] = await ed.shown(uri, "leak-credential")
        assert found.range == span((1, column), (1, column + 40))
        [edit] = (await ed.actions(uri, 1))[0].edit.changes[uri]
        assert (edit.range, edit.new_text) == (found.range, "<REDACTED:credential>")
        ed.close(uri)
        await ed.gone(uri, "leak-credential")


async def test_outside_writes_and_policy_changes_are_noticed_in_each_folder(shop, blank):
    async with editor(shop, blank) as ed:
        await ed.shown(shop.uri(HOT), "leak-path")
        blank.write("memory/new/page.md", fake_token())
        await ed.shown(blank.uri("memory/new/page.md"), "leak-credential")
        shop.replace("PRIVACY.md", "mode: abstract", "mode: exact")
        await ed.gone(shop.uri(HOT), "leak-path")


async def test_replies_use_the_clients_spelling(blank):
    uri = blank.uri(HOT).replace("hot.md", "%68ot.md")
    async with editor(blank) as ed:
        ed.open(uri, fake_token())
        await ed.shown(uri, "leak-credential")
        assert list(ed.client.diagnostics) == [uri]


async def test_it_is_silent_in_other_projects_until_init(tmp_path):
    project = Project(tmp_path)
    async with editor(project) as ed:
        ed.open(project.uri(HOT), fake_token())
        assert not await ed.actions(project.uri(HOT), 0)
        assert not ed.client.diagnostics
        assert (await ed.command("zeref.init", {}))["status"] == "done"
        await ed.shown(project.uri(HOT), "leak-credential")


def test_both_spellings_of_a_windows_drive_are_one_file():
    assert file_of("file:///c%3A/w/a.md") == file_of("file:///C:/w/a.md")
