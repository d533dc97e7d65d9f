import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")

SKILL = "skills/price-check/SKILL.md"


async def complete(reader, path, text):
    """The items at the ‸ in unsaved text."""
    ed, shop = reader
    found = await ed.client.text_document_completion_async(types.CompletionParams(**ed.typing(shop, path, text)))
    return {item.label: item for item in found.items}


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
        ("memory/MEMORY.md", "**Active team**: ‸", "audit"),
        ("zeref-registry.json", '{"skills": [{"support_skills": ["a", "wiki‸', "wiki-maintenance"),
    ],
)
async def test_it_offers(reader, path, text, offered):
    assert offered in await complete(reader, path, text)


async def test_a_snippet_starts_the_next_entry(reader):
    items = await complete(reader, "memory/RISKS.md", reader[1].read("memory/RISKS.md") + "\n###‸")
    assert items["risk"].text_edit.range.start.character == 0
    assert items["risk"].text_edit.new_text.startswith("### R2 — ")
    assert "**Severity**: ${2|" in items["risk"].text_edit.new_text


async def test_it_is_quiet_in_prose(reader):
    assert await complete(reader, "memory/hot.md", "Today the team wo‸") == {}
