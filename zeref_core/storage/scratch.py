"""Short-lived pages that an editor shows: forms and long results. They live in our own, git-ignored folder."""

from pathlib import Path

from zeref_core.storage.files import state_file


def write(root: str, name: str, text: str) -> Path:
    path = state_file(root, name)
    path.write_bytes(text.encode(errors="replace"))
    return path


def remove(path: Path) -> None:
    path.unlink(missing_ok=True)
