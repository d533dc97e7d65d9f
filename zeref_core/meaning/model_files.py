"""Which model we use, and where its two files are on this machine."""

import hashlib
import mmap
import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from zeref_core.storage.caches import user_cache

NAME = "Xenova/all-MiniLM-L6-v2"
VARIABLE = "ZEREF_LSP_MODEL_FOLDER"


class ModelFile(NamedTuple):
    path: str  # in the model's repository
    size: int
    sha256: str

    def place(self) -> Path:
        """A folder may be a clone of the model's repository, or hold the two files side by side."""
        as_cloned = folder() / self.path
        return as_cloned if os.path.exists(as_cloned) else folder() / as_cloned.name

    def is_present(self) -> bool:
        return os.path.isfile(self.place()) and self.place().stat().st_size == self.size

    def is_intact(self) -> bool:
        """Hashed in one call: in pieces, a thread would wait for the interpreter's lock after each."""
        with suppress(OSError):
            if self.is_present():
                with self.place().open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                    return hashlib.sha256(data).hexdigest() == self.sha256
        return False


WEIGHTS = ModelFile(
    "onnx/model_quantized.onnx", 22_972_370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
)
TOKENIZER = ModelFile("tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0")
FILES = (TOKENIZER, WEIGHTS)


def named_folder() -> Path | None:
    """A relative path is passed over, since it would lead into whichever repository we run in."""
    named = os.path.expanduser(os.environ.get(VARIABLE, ""))
    return Path(named) if os.path.isabs(named) else None


def folder() -> Path:
    return named_folder() or user_cache.folder() / "all-MiniLM-L6-v2"


def has_runtime() -> bool:
    return all(find_spec(library) for library in ("onnxruntime", "tokenizers", "numpy"))
