"""Running the model. Importing this module loads onnxruntime."""

import os
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, as onnxruntime loads

import numpy
import onnxruntime

from zeref_core.meaning.tokenizer import Tokenizer

_ERRORS_ONLY = 3


class Encoder:
    """Safe to share between threads."""

    def __init__(self, weights: Path, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        onnxruntime.disable_telemetry_events()  # on Windows, older releases know only this switch
        onnxruntime.set_default_logger_severity(_ERRORS_ONLY)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Optimising the graph takes more time and memory than a few hundred short texts win back.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def encode(self, text: str) -> bytes:
        """One text at a time: the 8-bit model scales a batch as a whole, so its other texts would move the vector."""
        tokens = numpy.array([self._tokenizer.ids(text)], dtype=numpy.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": numpy.ones_like(tokens),
            "token_type_ids": numpy.zeros_like(tokens),
        }
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return bytes((mean / numpy.linalg.norm(mean)).astype(numpy.float32).tobytes())
