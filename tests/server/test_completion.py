import pytest
from lsp_support import editor
from lsprotocol import types

SKILL = "skills/price-check/SKILL.md"


async def complete(shop, path, text):
    """The items at the ‸ in unsaved text."""
    lines = text.partition("‸")[0].split("\n")
    async with editor(shop) as ed:
        ed.open(shop.uri(path), text.replace("‸", ""))
        position = types.Position(len(lines) - 1, len(lines[-1]))
        params = types.CompletionParams(types.TextDocumentIdentifier(shop.uri(path)), position)
        return {item.label: item for item in (await ed.client.text_document_completion_async(params)).items}


@pytest.mark.parametrize(
    ("path", "text", "offered"),
    [
        (SKILL, "---\nname: price-check\ndes‸\n---\n", "description"),
        (SKILL, "---\nname: ‸", "price-check"),
        ("PRIVACY.md", "---\nmode: ‸\n---\n", "local-only"),
        ("REDACT.md", "---\nclasses:\n  client_data:\n    ‸\n---\n", "terms"),
        ("REDACT.md", "---\nclasses:\n  - name: pii\n    enabled: ‸\n---\n", "true"),
        ("config/PROJECT.md", "---\nactive_skills:\n  - pri‸\n---\n", "price-check"),
        ("memory/CONFLICTS.md", "### C2\n**Status**: ‸", "snoozed-until-done"),
        ("memory/RISKS.md", "### R2\n**Status:** mi‸", "mitigated"),
        ("memory/RISKS.md", "### R2\n**Sev‸", "Severity"),
        ("memory/hot.md", "Blocked by Q‸", "Q1"),
        ("memory/hot.md", "Run `‸", "restock-report"),
        ("zeref-registry.json", '{"skills": [{"support_skills": ["a", "wiki‸', "wiki-maintenance"),
    ],
)
async def test_it_offers(shop, path, text, offered):
    assert offered in await complete(shop, path, text)


async def test_a_snippet_starts_the_next_entry(shop):
    items = await complete(shop, "memory/RISKS.md", shop.read("memory/RISKS.md") + "\n###‸")
    assert items["risk"].text_edit.range.start.character == 0
    assert items["risk"].text_edit.new_text.startswith("### R2 — ")
    assert "**Severity**: ${2|" in items["risk"].text_edit.new_text


async def test_it_is_quiet_in_prose(shop):
    assert await complete(shop, "memory/hot.md", "Today we wo‸") == {}
