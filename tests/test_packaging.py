import os
import subprocess
import sys
import zipfile

from support import REPOSITORY, Project


def test_the_wheel_carries_the_template_and_works_outside_the_checkout(tmp_path, blank):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, REPOSITORY], check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    project = Project(tmp_path / "project")
    project.root.mkdir()
    for arguments in (["init"], ["--check", "--fail-on", "info"]):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        subprocess.run([sys.executable, "-m", "zeref_lsp", *arguments], cwd=project.root, env=environment, check=True)
    assert project.files().keys() == blank.files().keys()
