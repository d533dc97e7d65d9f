"""Driving the installed command on a temporary workspace."""

import json
import os
import random
import shutil
import string
import subprocess
import sysconfig
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parent.parent
COMMAND = shutil.which("zeref-lsp", path=sysconfig.get_path("scripts"))


def fake_token(seed=0):
    """Shaped like a GitHub token. Built at run time, so that no scanner takes our tests for a leak."""
    return "gh" + "p_" + "".join(random.Random(seed).choices(string.ascii_letters + string.digits, k=36))


def find_program(name, variable):
    program = os.environ.get(variable) or shutil.which(name)
    if not program:
        pytest.skip(f"{name} is not on PATH, and {variable} is not set")
    return program


class Project:
    def __init__(self, root):
        self.root = root

    def run(self, *arguments, code=0, cwd=None, input="", env=None):
        """Run zeref-lsp, and insist on its exit code unless `code` is None."""
        result = subprocess.run(
            [COMMAND, *map(str, arguments)],
            cwd=cwd or self.root,
            input=input,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert code in (None, result.returncode), f"exit {result.returncode}\n{result.stdout}{result.stderr}"
        return result

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def findings(self, rule=None):
        found = json.loads(self.run("--check", "--format", "json", "--fail-on", "never").stdout)["findings"]
        return [finding for finding in found if rule in (None, finding["rule"])]

    def errors(self):
        return [finding for finding in self.findings() if finding["severity"] == "error"]

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def age(self):
        """No cache trusts a file that was only just written."""
        for path in (self.root, *self.root.rglob("*")):
            os.utime(path, (10**9, 10**9))

    def events(self, name=None):
        logged = [json.loads(line) for line in self.read("memory/patterns/PATTERNS.jsonl").splitlines()]
        return [event for event in logged if name in (None, event["event"])]

    def files(self):
        """Every file's bytes, apart from our own state."""
        paths = (path.relative_to(self.root) for path in self.root.rglob("*") if path.is_file())
        return {
            path.as_posix(): (self.root / path).read_bytes()
            for path in paths
            if path.parts[0] not in (".zeref-lsp", ".git")
        }

    def git(self, *arguments, check=True):
        """Run git with no settings but the repository's own."""
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main")
        environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", *identity, *map(str, arguments)]
        result = subprocess.run(command, cwd=self.root, env=environment, capture_output=True, encoding="utf-8")
        assert not check or result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def commit(self, message="Work"):
        if not (self.root / ".git").exists():
            self.git("init")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", message)

    def uri(self, path=""):
        return (self.root / path).as_uri()
