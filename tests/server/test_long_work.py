"""Progress, and the semantic check."""

import asyncio
import importlib.util
import os
import time

import pytest
from lsp_support import editor
from lsprotocol import types


async def test_an_operation_that_waits_for_the_lock_shows_progress(shop):
    async with editor(shop) as ed:

        def reports():
            started = (found for found in ed.client.progress_reports.values() if found)
            return next((found for found in started if found[0].title == "zeref snooze"), [])

        shop.write("memory/.lock", f"pid={os.getpid()}\nacquired={int(time.time())}\n")
        running = asyncio.ensure_future(ed.command("zeref.snooze", {"id": "C1", "reason": "x"}))
        await ed.until(reports)
        (shop.root / "memory/.lock").unlink()
        assert (await running)["status"] == "done"
        await ed.until(lambda: reports()[-1].kind == "end")


@pytest.mark.skipif(bool(importlib.util.find_spec("torch")), reason="the semantic extra is installed")
async def test_the_semantic_setting_says_how_to_install_its_extra_and_checking_goes_on(shop):
    async with editor(shop, options={"semantic": True}) as ed:
        [message] = await ed.until(lambda: ed.client.messages)
        assert (message.type, "[semantic]" in message.message) == (types.MessageType.Warning, True)
        shop.replace("memory/CONFLICTS.md", "**Status**: open\n", "**Status**: resolved\n")
        await ed.gone(shop.uri("memory/CONFLICTS.md"), "conflict-open")
        assert len(ed.client.messages) == 1
