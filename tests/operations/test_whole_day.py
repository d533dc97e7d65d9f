import re
import shutil
from datetime import UTC, datetime

import pytest
from lsp_support import editor
from support import Project

POSITIONAL = ("prompt", "id", "query", "event")
DAY = [
    ("start", {}),
    ("gate", {"prompt": "Refactor the basket across two files, no restructure"}),
    ("decide", {"title": "Basket", "decided": "Baskets are kept for 30 days.", "why": "Returning buyers."}),
    ("log", {"event": "tool-invoke", "summary": "Ran the basket tests"}),
    ("arbitrate", {"id": "C1", "choice": "b", "reason": "Misspelt authors."}),
    ("status", {}),
    ("recall", {"query": "basket"}),
    ("sync-parent", {"yes": True}),
    ("done", {"summary": "Moved search to Meilisearch."}),
    ("reset-permissions", {}),
    ("stop", {"handoff": True, "to": "gemini", "next": "Index the authors."}),
]


@pytest.fixture(autouse=True)
def at_noon(monkeypatch):
    """Entries and sessions carry the local date, so no midnight may fall between the two days' work."""
    monkeypatch.setenv("TZ", f"ZZZ{datetime.now(UTC).hour - 12:+}")


def timeless(project):
    """The files, without time stamps, the way that each answer came, and the digests and sizes that depend on those."""

    def scrub(text):
        text = re.sub(r'given in [^,]+,|"(agent|via)": "[\w -]+"|"(ratio|\w*(tokens|bytes|size)\w*)": [\d.]+', "", text)
        return re.sub(r"\d{4}-\d\d-\d\dT\d\d:?\d\d:?\d\dZ(-\d\d)?|sha256:\w+|(?<=files/)[a-s]{20}", "", text)

    return sorted((scrub(path), scrub(data.decode())) for path, data in project.files().items())


async def test_a_day_gives_the_same_files_in_a_shell_and_in_an_editor(shop, blank, tmp_path):
    shop.write("config/PARENT_SYNC.md", "---\nenabled: true\nparent_path: ../blank\n---\n")
    shop.write("config/PERMISSIONS.md", "---\nsession_overrides: [network]\n---\n")
    twin, twin_parent = (Project(shutil.copytree(p.root, tmp_path / "twin" / p.root.name)) for p in (shop, blank))
    for name, arguments in DAY:
        words = ([v] if k in POSITIONAL else [f"--{k}"] if v is True else [f"--{k}", v] for k, v in arguments.items())
        assert shop.json(name, *(word for group in words for word in group))["status"] == "done"
    blank.run("start")
    async with editor(twin, twin_parent) as ed:
        for name, arguments in DAY:
            assert (await ed.command(f"zeref.{name}", {**arguments, "root": twin.uri()}))["status"] == "done"
        await ed.command("zeref.start", {"root": twin_parent.uri()})
    assert timeless(twin) == timeless(shop)
    assert timeless(twin_parent) == timeless(blank)
    assert "Baskets are kept" in blank.read("memory/DECISIONS.md")
    assert not [finding for finding in shop.findings() if finding["rule"].startswith("event")]
