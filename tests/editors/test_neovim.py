import os
import subprocess
from pathlib import Path

from support import COMMAND, REPOSITORY, find_program


def test_a_conflict_is_settled_from_a_code_action(shop):
    script = Path(__file__).with_name("neovim_arbitrate.lua")
    result = subprocess.run(
        [find_program("nvim", "ZEREF_NVIM"), "--clean", "--headless", "-n", "-l", script],
        cwd=shop.root,
        env={**os.environ, "ZEREF_PLUGIN": str(REPOSITORY / "editors/neovim"), "ZEREF_COMMAND": COMMAND},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    decisions = shop.read("memory/DECISIONS.md")
    assert "**Decided**: Catalogue search runs on Meilisearch.\n**Why**: Typos matter\n" in decisions
    assert "Catalogue search [SUPERSEDED by C1]" in decisions
    assert len(shop.events("conflict-resolved")) == 1
