from lsp_support import editor


async def test_a_plugin_learns_the_operations_and_what_waits(shop):
    for text in ("Skipped the dry run", "Skipped it again"):
        shop.run("trap", "--class", "deploy", "--text", text)
    pushed = []

    def listen(client):
        client.feature("zeref/status")(lambda params: pushed.append(len(params.waiting)))

    async with editor(shop, options={"prompts": True}, prepare=listen) as ed:
        request = ed.client.protocol.send_request_async
        described = await request("zeref/catalog", {"root": str(shop.root)})
        [snooze] = [operation for operation in described.operations if operation.name == "snooze"]
        assert snooze.parameters[0].choices == ["C1"]
        [status] = (await request("zeref/status", None)).workspaces
        assert (status.privacy, status.team, status.readOnly) == ("abstract", "solo", None)
        assert [item.kind for item in status.waiting] == ["conflict", "second-strike"]
        assert "Meilisearch" in status.waiting[0].sides[1].text
        await ed.until(lambda: pushed == [2])
        shop.run("arbitrate", "C1", "--choice", "a", "--reason", "Simpler")
        await ed.until(lambda: pushed[-1] == 1)
