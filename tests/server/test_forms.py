"""Editors with no plugin of ours."""

from pathlib import Path

from lsp_support import editor
from pygls import uris
from support import fake_token

CONFLICTS = "memory/CONFLICTS.md"


async def choose(ed, uri, title, line=0):
    action = next(action for action in await ed.actions(uri, line) if title in action.title)
    return await ed.command(action.command.command, action.command.arguments[0])


async def next_page(ed):
    """Open what the server asked to show."""
    await ed.until(lambda: ed.client.shown_documents)
    shown = ed.client.shown_documents.pop()
    file = Path(uris.to_fs_path(shown.uri))
    ed.open(shown.uri, file.read_text(encoding="utf-8"))
    return shown.uri, file, shown.selection.start.line


async def test_a_reason_typed_in_an_unsaved_form_settles_the_conflict(shop):
    async with editor(shop) as ed:
        await choose(ed, shop.uri(CONFLICTS), "keep B", len(shop.read(CONFLICTS).splitlines()) - 1)
        uri, file, line = await next_page(ed)
        ed.edit(uri, (line, 0), (line, 0), "Typos matter")
        assert (await choose(ed, uri, "Submit"))["status"] == "done"
        assert not file.exists()
    assert "**Why**: Typos matter\n" in shop.read("memory/DECISIONS.md")


async def test_cancelling_changes_nothing(shop):
    before = shop.files()
    async with editor(shop) as ed:
        await ed.command("zeref.snooze", {"id": "C1"})
        uri, file, _ = await next_page(ed)
        await choose(ed, uri, "Cancel")
        assert not file.exists()
    assert shop.files() == before


async def test_any_operation_can_be_chosen_and_a_long_result_is_shown(shop):
    async with editor(shop) as ed:
        await choose(ed, shop.uri("src/app.py"), "run an operation")
        await choose(ed, (await next_page(ed))[0], "Submit: snooze")
        uri, _, line = await next_page(ed)
        ed.edit(uri, (line, 3), (line, 4), "x")
        ed.edit(uri, (line + 3, 0), (line + 3, 0), "Later")
        assert (await choose(ed, uri, "Submit"))["data"]["snoozes"] == 1
        await ed.command("zeref.status", {})
        assert "Larkspur" in (await next_page(ed))[1].read_text(encoding="utf-8")


async def test_the_gates_run_on_the_selection(blank):
    uri = blank.uri("notes.md")
    async with editor(blank) as ed:
        ed.open(uri, "Task: drop the production database\n")
        [action] = await ed.actions(uri, 0, only=["source.zeref.gate"], columns=(6, 34))
        outcome = await ed.command(action.command.command, action.command.arguments[0])
    assert "weight=CRITICAL" in outcome["message"]


async def test_fix_all_is_one_buffer_edit_and_a_missing_file_is_written_by_the_server(blank):
    blank.write("memory/hot.md", f"a {fake_token(1)}\nb\nc {fake_token(2)}.\n")
    (blank.root / "SHARING_POLICY.md").unlink()
    [missing] = [finding for finding in blank.findings() if finding["severity"] == "warning"]
    async with editor(blank) as ed:
        [action] = await ed.actions(blank.uri("memory/hot.md"), 0, only=["source.fixAll"])
        ed.apply(action.edit)
        await choose(ed, blank.uri(missing["path"]), "SHARING_POLICY.md", missing["line"] - 1)
    assert blank.read("memory/hot.md") == "a <REDACTED:credential>\nb\nc <REDACTED:credential>.\n"
    assert blank.findings() == []
