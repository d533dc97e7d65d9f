"""Make docs/images/vscode.png: the example workspace in real VS Code. It needs what tests/editors needs."""

import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from playwright.sync_api import expect
from support import REPOSITORY, Project

from editors import code_server, scenario

IMAGE = REPOSITORY / "docs/images/vscode.png"
SETTINGS = {"editor.wordWrap": "on", "breadcrumbs.enabled": False, "workbench.layoutControl.enabled": False}


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        shop = Project(shutil.copytree(REPOSITORY / "examples/bookshop", folder / "bookshop"))
        scenario.add_work(shop)
        extensions = code_server.install(folder)
        with code_server.running(shop.root, folder / "window", extensions, settings=SETTINGS) as window:
            expect(window.status).to_contain_text("waiting")
            window.open("memory/CONFLICTS.md")
            window.lens("Keep A").wait_for()
            window.command("View: Focus Problems")
            window.page.locator(".markers-panel .monaco-list-row").first.wait_for()
            window.status.click()
            window.page.mouse.move(0, 0)
            window.page.wait_for_timeout(2000)
            window.page.screenshot(path=IMAGE)


if __name__ == "__main__":
    main()
