"""Small steps that writing is made of."""

import os
import time
from pathlib import Path

from zeref_core import layout
from zeref_core.errors import Refusal
from zeref_core.storage.root import is_inside

_BUSY_ATTEMPTS, _BUSY_SECONDS = 40, 0.05


def contained(root: str, path: str) -> Path:
    """Where a write to `path` really lands. Refused if a link takes it out of the workspace."""
    real = Path(os.path.realpath(Path(root, path)))
    if not is_inside(root, real) or real.is_relative_to(Path(root, layout.PLUGIN_CLONE)):
        raise Refusal(f"{path} lies behind a link that leaves the workspace, so it cannot be written.")
    return real


def state_file(root: str, name: str) -> Path:
    """A path in our own folder, which git ignores. A clone could bring links there, so none is followed."""
    folder = Path(root, layout.STATE)
    ignore, path = folder / ".gitignore", folder / name
    for each in (ignore, path):
        if Path(os.path.realpath(each)) != each:
            raise Refusal(f"{layout.STATE}/ holds a link, or is one. Remove it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    if not ignore.exists() or not ignore.stat().st_size:
        ignore.write_bytes(b"*\n")
    return path


def write_new(path: Path, data: bytes, mode: int | None = None) -> None:
    """Create a file, and wait until it is on the disk."""
    with open(path, "xb") as file:
        if mode is not None:
            os.chmod(path, mode)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Wait until the folder's names are on the disk. Windows has no way to ask for that."""
    if os.name != "nt":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace(source: Path, target: Path) -> None:
    """Rename over a file. Windows refuses while another program has it open, which seldom lasts."""
    for _ in range(_BUSY_ATTEMPTS):
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(_BUSY_SECONDS)
    return os.replace(source, target)
