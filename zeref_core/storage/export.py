"""The one write outside the root: a new file or folder that a person asked for."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from zeref_core import layout
from zeref_core.errors import Refusal
from zeref_core.storage.files import sync_folder, write_new


def write(absolute_path: str, content: bytes | Mapping[str, bytes]) -> None:
    """The file or folder appears whole, and never in place of another."""
    target = Path(absolute_path)
    if os.path.lexists(target):
        raise Refusal(f"{target} already exists. Choose another name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=layout.STAGED_PREFIX, dir=target.parent) as staging:
        staged = Path(staging, target.name)
        for name, data in {"": content}.items() if isinstance(content, bytes) else content.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            write_new(staged / name, data)
        os.rename(staged, target)
    sync_folder(target.parent)
