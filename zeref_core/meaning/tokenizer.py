"""Cutting a text into the model's tokens. It needs neither numpy nor onnxruntime, so it can load while they do."""

from pathlib import Path
from typing import Any

import tokenizers

_MOST_TOKENS = 256  # the model was trained on no more
_MOST_CHARACTERS = 16 * _MOST_TOKENS


class Tokenizer:
    def __init__(self, file: Path) -> None:
        library: Any = tokenizers  # its two major versions have different types
        self._tokenizer = library.Tokenizer.from_file(str(file))
        if tokenizers.__version__.startswith("0."):  # transformers, which `--semantic` needs, allows no later one
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_MOST_TOKENS)
        else:
            self._tokenizer.padding = None
            self._tokenizer.truncation = library.Truncation(_MOST_TOKENS)
            self._tokenizer = self._tokenizer.compile()

    def ids(self, text: str) -> list[int]:
        valid_text = text[:_MOST_CHARACTERS].encode(errors="replace").decode()
        return list(self._tokenizer.encode(valid_text).ids)
