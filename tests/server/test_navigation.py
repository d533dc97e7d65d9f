import pytest
from lsp_support import editor
from lsprotocol import types
from pygls.exceptions import JsonRpcException

REGISTRY, HOT, DECISIONS = "zeref-registry.json", "memory/hot.md", "memory/DECISIONS.md"
SKILL = "skills/price-check/SKILL.md"


@pytest.mark.parametrize(
    ("path", "text", "shown"),
    [
        (HOT, "C1", ["Side A**: Catalogue search runs on Postgres.", "evidence high", "Meilisearch"]),
        (HOT, "Q1", ["gift cards", "Owner: the shop's owner"]),
        (DECISIONS, "2026-12-14", ["days old", "evidence medium", "Related decisions", "Shipping carrier"]),
        (SKILL, "price-check", ["skill", "Compare our prices"]),
        ("memory/note.md", "skill-router", ["built-in skill"]),
        ("memory/note.md", "claude-opus-9-1", ["**OPUS** tier", "16,000"]),
        ("PRIVACY.md", "mode", ["`local-only`"]),
        ("REDACT.md", "enabled", ["`true`"]),
    ],
)
async def test_hover(shop, path, text, shown):
    shop.write("memory/note.md", "Ask skill-router on claude-opus-9-1.\n")
    extra = "\n### 2026-11-01 — Shipping carrier\n**Decided**: Orders use one carrier for free shipping.\n"
    shop.write(DECISIONS, shop.read(DECISIONS) + extra)
    async with editor(shop) as ed:
        hover = await ed.client.text_document_hover_async(types.HoverParams(**ed.at(shop, path, text)))
    assert [part for part in shown if part not in hover.contents.value] == []


async def test_a_hover_holds_no_live_link(shop):
    shop.replace("memory/CONFLICTS.md", "Meilisearch", "[run](command:evil) <command:evil>")
    async with editor(shop) as ed:
        hover = await ed.client.text_document_hover_async(types.HoverParams(**ed.at(shop, HOT, "C1")))
    assert r"[run]\(command:evil) \<command:evil>" in hover.contents.value


@pytest.mark.parametrize(
    ("path", "text", "target", "line"),
    [
        (HOT, "C1", "memory/CONFLICTS.md", "### C1 — 2026"),
        ("memory/index.md", "2026-12-07", DECISIONS, "### 2026-12-07"),
        ("memory/index.md", "memory/OPEN", "memory/OPEN_QUESTIONS.md", "# Open"),
        (REGISTRY, "restock-report", "skills/restock-report/SKILL.md", "---"),
    ],
)
async def test_definition(shop, path, text, target, line):
    async with editor(shop) as ed:
        found = await ed.client.text_document_definition_async(types.DefinitionParams(**ed.at(shop, path, text)))
    assert found.uri == shop.uri(target)
    assert shop.read(target).splitlines()[found.range.start.line].startswith(line)


async def test_references_to_an_id_and_to_a_pack(shop):
    shop.write("memory/note.md", "See C1, not C12 or ABC1. We build with /team build.\n")
    async with editor(shop) as ed:
        found = []
        for text in ("C1", "build.\n"):
            params = types.ReferenceParams(types.ReferenceContext(False), **ed.at(shop, "memory/note.md", text))
            found += [
                [(r.uri, r.range.start.character) for r in await ed.client.text_document_references_async(params)]
            ]
    assert [uri for uri, _ in found[0]] == [shop.uri(HOT), shop.uri("memory/note.md")]
    assert found[1] == [(shop.uri("memory/note.md"), 45)]


async def test_renaming_a_skill_changes_its_uses_and_folder_but_not_prose(bare):
    bare.write("skills/review/SKILL.md", "---\nname: review\ndescription: A review.\n---\n\n# review\n")
    bare.write(REGISTRY, '{"version": "1", "skills": [{"skill": "review", "triggers": ["review"]}]}')
    bare.write(HOT, "We review with `review` (skills/review/SKILL.md, /review), not docs/review.\n")
    route = '{"domain": "x", "lead": "review", "support": [], "qa": "privacy-guardian"}'
    bare.write("memory/patterns/PATTERNS.jsonl", f'{{"ts": "2026-03-02", "event": "skill-route", "payload": {route}}}')
    async with editor(bare) as ed:
        where = ed.at(bare, REGISTRY, "review")
        for taken in ("skill-router", "drafts", "Not Valid", "../x"):
            with pytest.raises(JsonRpcException, match=r"in use|lowercase"):
                await ed.client.text_document_rename_async(types.RenameParams(new_name=taken, **where))
        ed.apply(await ed.client.text_document_rename_async(types.RenameParams(new_name="peer-check", **where)))
    assert bare.read(HOT) == "We review with `peer-check` (skills/peer-check/SKILL.md, /peer-check), not docs/review.\n"
    assert '"skill": "peer-check", "triggers": ["review"]' in bare.read(REGISTRY)
    assert bare.read("skills/peer-check/SKILL.md").endswith("# peer-check\n")
    assert bare.findings() == []


async def test_outline_symbols_and_lenses(shop):
    def document(path):
        return types.TextDocumentIdentifier(shop.uri(path))

    async with editor(shop) as ed:
        outline = await ed.client.text_document_document_symbol_async(types.DocumentSymbolParams(document(DECISIONS)))
        assert [symbol.name for symbol in outline] == ["Free shipping threshold", "Catalogue search", "Stock import"]
        [top] = await ed.client.text_document_document_symbol_async(types.DocumentSymbolParams(document(HOT)))
        assert len(top.children) == 2
        found = await ed.client.workspace_symbol_async(types.WorkspaceSymbolParams("STOCK"))
        assert [s.name for s in found] == ["restock-report", "R1 — The stock file arrives late", "Stock import"]
        lenses = await ed.client.text_document_code_lens_async(types.CodeLensParams(document("memory/CONFLICTS.md")))
        assert {"Keep A", "Keep B", "Snooze"} <= {lens.command.title for lens in lenses}
        [lens] = await ed.client.text_document_code_lens_async(types.CodeLensParams(document(HOT)))
        assert lens.command.title == f"{len(shop.read(HOT).split())} of 500 words"
