"""editors/zed/settings.json in real Zed, on a virtual screen. Zed is too large for CI, so name this file to run it:

    ZEREF_ZED=<prefix>/lib/zed/zed-editor python -m pytest tests/editors/zed_check.py

It needs Xvfb, openbox, xdotool, ImageMagick, a Vulkan driver (set VK_ICD_FILENAMES for lavapipe), and a user other
than root. Each step leaves a picture in pytest's temporary folder.
"""

import contextlib
import json
import os
import re
import signal
import subprocess
import time

from editors.scenario import eventually
from support import COMMAND, REPOSITORY, find_program

from editors import scenario

QUIET = {
    "telemetry": {"diagnostics": False, "metrics": False},
    "auto_update": False,
    "auto_install_extensions": {"html": False},
    "disable_ai": True,
    "prettier": {"allowed": False},
    "session": {"trust_all_worktrees": True},
}
REASON = "Typos matter"  # xdotool cannot type outside the keyboard layout
DRAWN = 3  # seconds for a software renderer to show a menu


def write_settings(data, traffic):
    """Our settings, with the server's answers copied to `traffic`: Zed's window has no text that a test can read."""
    server = data / "zeref-lsp"
    (data / "config").mkdir(parents=True)
    server.write_text(f"#!/bin/sh\n'{COMMAND}' \"$@\" | tee -a '{traffic}'\n")
    server.chmod(0o755)
    text = (REPOSITORY / "editors/zed/settings.json").read_text().replace("/full/path/to/zeref-lsp", str(server))
    (data / "config/settings.json").write_text(json.dumps(QUIET | json.loads(re.sub(r"(?m)^//.*", "", text))))
    traffic.touch()


@contextlib.contextmanager
def started(*command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextlib.contextmanager
def zed(data, *paths):
    """Yields a function that runs xdotool on Zed's screen."""
    program = find_program("zed-editor", "ZEREF_ZED")
    with started("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", stdout=subprocess.PIPE, text=True) as screen:
        display = f":{screen.stdout.readline().strip()}"
        environment = {**os.environ, "DISPLAY": display, "HOME": str(data), "ZED_ALLOW_EMULATED_GPU": "1"}
        environment.pop("WAYLAND_DISPLAY", None)

        def xdotool(*arguments):
            subprocess.run(["xdotool", *arguments], env=environment, check=True)
            time.sleep(DRAWN)
            picture = data / f"step-{len(list(data.glob('*.png')))}.png"
            subprocess.run(["import", "-window", "root", picture], env=environment, check=True)

        with started("openbox", env=environment), started(program, "--user-data-dir", data, *paths, env=environment):
            yield xdotool


def test_a_conflict_is_seen_and_settled_through_the_form(shop, tmp_path):
    traffic = tmp_path / "traffic"
    write_settings(tmp_path / "zed", traffic)

    def sent(text):
        eventually(lambda: text in traffic.read_text(), f"the server sends {text}")
        time.sleep(DRAWN)

    with zed(tmp_path / "zed", shop.root, shop.root / "memory/CONFLICTS.md") as xdotool:
        sent("conflict-open")
        xdotool("key", "F8")  # the next diagnostic: the actions below are offered only there
        sent("keep B")
        xdotool("key", "ctrl+period")
        xdotool("key", "Down", "Return")
        sent("workspace/applyEdit")
        xdotool("key", "ctrl+End", "Up", "Home")
        xdotool("type", REASON)
        xdotool("key", "ctrl+period")
        xdotool("key", "Return")
        sent("C1 is resolved")
        xdotool("key", "shift")
    scenario.assert_arbitrated(shop, REASON)
