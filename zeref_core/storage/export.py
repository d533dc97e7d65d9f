"""The one write outside the root: a new file or folder that a person asked for."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from zeref_core import layout
from zeref_core.errors import Refusal
from zeref_core.storage.files import remove, sync_folder, write_new


@contextmanager
def undone_on_failure(exports: Mapping[str, bytes | Mapping[str, bytes]]) -> Iterator[None]:
    """Write the exports, and take them back if their change cannot be recorded in the workspace."""
    with ExitStack() as on_failure:
        for path, content in exports.items():
            if not _holds(Path(path), content):
                write(path, content)
                on_failure.callback(_take_back, Path(path), content)
                sync_folder(Path(path).parent)
        yield
        on_failure.pop_all()


def write(absolute_path: str, content: bytes | Mapping[str, bytes]) -> None:
    """The file or folder appears whole, and never in place of another."""
    target = Path(absolute_path)
    if os.path.lexists(target):
        raise Refusal(f"{target} already exists. Choose another name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        prefix=layout.STAGED_PREFIX, dir=target.parent, ignore_cleanup_errors=True
    ) as staging:
        staged = Path(staging, target.name)
        for file, data in _files(staged, content).items():
            if ".." in file.parts[len(staged.parts) :] or not file.is_relative_to(staged):
                raise Refusal(f"{file.name} would land outside {target}.")
            file.parent.mkdir(parents=True, exist_ok=True)
            write_new(file, data)
        os.rename(staged, target)


def _files(target: Path, content: bytes | Mapping[str, bytes]) -> dict[Path, bytes]:
    return {target: content} if isinstance(content, bytes) else {target / name: data for name, data in content.items()}


def _holds(target: Path, content: bytes | Mapping[str, bytes]) -> bool:
    """Whether an earlier attempt got this far before it died."""
    files = _files(target, content).items()
    return target.exists() and all(file.is_file() and file.read_bytes() == data for file, data in files)


def _take_back(target: Path, content: bytes | Mapping[str, bytes]) -> None:
    with suppress(OSError):
        (remove if isinstance(content, bytes) else shutil.rmtree)(target)
