"""Runs the shipped nets. A session may be shared by threads."""

import os
import zlib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from vision.arrays import Array, Image, standardised

Net = Literal["locator", "surveyor", "reader"]
MODELS = Path(__file__).parent / "models"


@cache
def session(net: Net) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A second thread saves a few milliseconds and spends more; several tables use the other cores.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    model = (MODELS / f"{net}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def run(net: Net, pictures: Image) -> Array:
    return np.asarray(session(net).run(None, {"x": standardised(pictures)})[0])


@cache
def version() -> int:
    """Changes with the reader, whose embeddings are comparable only with its own."""
    return zlib.crc32((MODELS / "reader.onnx").read_bytes())
