"""Texts as unit vectors, so that the dot product of two says how near they are in meaning.

Importing this module is cheap. numpy loads with the first vector, and the model with the first text that is not cached.
"""

import os
from collections.abc import Collection, Sequence
from functools import cache
from operator import mul
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from zeref_core.base import progress
from zeref_core.meaning import model_files

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    from zeref_core.meaning.encoder import Encoder
    from zeref_core.meaning.tokenizer import Tokenizer

Vectors: TypeAlias = "NDArray[numpy.float32]"  # a row for each text

_DIMENSIONS = 384
_CACHE_NAME = f"{model_files.WEIGHTS.sha256} 1"  # count up when `Encoder` gives other vectors
_TEXTS_IN_A_STEP = 64  # each step is stored, so an indexing that is cut short goes on where it stopped
_MOST_THREADS = 4
_MOST_IN_MEMORY = 20_000

_in_memory: dict[str, bytes] = {}

# Our matrices are small, and starting a thread for each core takes longer than all their products.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def is_available() -> bool:
    """Whether the model is on this machine and can run here. It loads nothing."""
    return all(file.is_present() for file in model_files.FILES) and model_files.has_runtime()


def vectors(texts: Sequence[str], keep: bool = True) -> "Vectors | None":
    """None without a model. Pass `keep=False` for a text that will not come again, such as a query."""
    rows = _rows(texts, keep)
    return None if rows is None else _matrix(rows)


def cosines(pairs: Sequence[tuple[str, str]]) -> list[float] | None:
    """None without a model. A check has few pairs, and they take less time than importing numpy."""
    rows = _rows([text for pair in pairs for text in pair], keep=True)
    if rows is None:
        return None
    numbers = [memoryview(row).cast("f") for row in rows]
    return [sum(map(mul, one, other)) for one, other in zip(numbers[::2], numbers[1::2], strict=True)]


def _rows(texts: Sequence[str], keep: bool) -> list[bytes] | None:
    if not is_available():
        return None
    known = _known(texts) if keep else {}
    missing = [text for text in dict.fromkeys(texts) if text not in known]
    if missing:
        encoder = _encoder(model_files.folder())
        if encoder is None:
            return None
        known |= _indexed(encoder, missing) if keep else {text: encoder.encode(text) for text in missing}
    return [known[text] for text in texts]


def cached(texts: Sequence[str]) -> "tuple[list[int], Vectors] | None":
    """The positions of the texts that are cached, and their vectors; None if none is. It never loads the model."""
    known = _known(texts) if is_available() else {}
    positions = [position for position, text in enumerate(texts) if text in known]
    return (positions, _matrix([known[texts[position]] for position in positions])) if positions else None


def within_reach(texts: Sequence[str], most_new: int) -> list[str]:
    """The texts that are cached, and the first `most_new` of the others."""
    known = _known(texts) if is_available() else {}
    return [*known, *[text for text in texts if text not in known][:most_new]]


def forget_model() -> None:
    """Its files have changed, so a model that was refused may now load."""
    _encoder.cache_clear()


def _known(texts: Collection[str]) -> dict[str, bytes]:
    from zeref_core.storage.caches import vector_cache

    known = {text: vector for text in texts if (vector := _in_memory.get(text))}
    if missing := [text for text in texts if text not in known]:
        known |= vector_cache.read(_CACHE_NAME, missing)
        _remember(known)
    return known


def _remember(known: dict[str, bytes]) -> None:
    if len(_in_memory) > _MOST_IN_MEMORY:
        _in_memory.clear()
    _in_memory.update(known)


def _indexed(encoder: "Encoder", texts: list[str]) -> dict[str, bytes]:
    from concurrent.futures import ThreadPoolExecutor

    from zeref_core.storage.caches import vector_cache

    found: dict[str, bytes] = {}
    with ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as pool:
        for start in range(0, len(texts), _TEXTS_IN_A_STEP):
            some = texts[start : start + _TEXTS_IN_A_STEP]
            encoded = dict(zip(some, pool.map(encoder.encode, some), strict=True))
            vector_cache.write(_CACHE_NAME, encoded)
            found |= encoded
            progress.report("Indexing memory", len(found), len(texts))
    _remember(found)
    return found


@cache
def _encoder(folder: Path) -> "Encoder | None":
    """`folder` is the cache's key. The digests and the tokenizer take as long as the imports, and run beside them."""
    from concurrent.futures import ThreadPoolExecutor

    try:
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(_tokenizer_of_intact_files)
            from zeref_core.meaning.encoder import Encoder
        tokenizer = loading.result()
    except (ImportError, OSError):  # such as Windows without the Visual C++ runtime
        return None
    return Encoder(model_files.WEIGHTS.place(), tokenizer) if tokenizer else None


def _tokenizer_of_intact_files() -> "Tokenizer | None":
    """Files with another digest are never run."""
    from zeref_core.meaning.tokenizer import Tokenizer

    is_intact = all(file.is_intact() for file in model_files.FILES)
    return Tokenizer(model_files.TOKENIZER.place()) if is_intact else None


def _matrix(rows: list[bytes]) -> Vectors:
    import numpy

    return numpy.frombuffer(b"".join(rows), dtype=numpy.float32).reshape(len(rows), _DIMENSIONS)
