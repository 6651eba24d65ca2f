"""Runs the shipped nets, from any thread: by onnxruntime, else by OpenCV, or by a host's own runner.

A host imports this before its first screen, which waits for neither NumPy nor OpenCV.
"""

from __future__ import annotations

import os
import threading
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from vision.arrays import Array, Image

Net = Literal["locator", "surveyor", "finder", "reader"]
# Takes the net's input "x" (float32: pictures, channels, rows, columns) and gives its first output.
Runner = Callable[[Net, "Array"], "Array"]
MODELS = Path(__file__).parent / "models"
_TELLING_BYTES = 100_000  # of a net's last weights; a phone need not load the whole to know it


def run(net: Net, pictures: Image) -> Array:
    from vision.arrays import standardised

    return _runner(net, standardised(pictures))


def use(runner: Runner) -> None:
    """From now on this runs the nets: for a host that has neither onnxruntime nor `cv2.dnn`."""
    global _runner
    _runner = runner


@cache
def version() -> int:
    """Changes with the reader, whose embeddings are comparable only with its own."""
    with (MODELS / "reader.onnx").open("rb") as file:
        file.seek(-_TELLING_BYTES, os.SEEK_END)
        return zlib.crc32(file.read())


def by_onnxruntime(net: Net, x: Array) -> Array:
    output: Array = session(net).run(None, {"x": x})[0]
    return output


def by_opencv(net: Net, x: Array) -> Array:
    loaded, lock = _opencv_net(net)
    with lock:  # two threads in one net get each other's answers
        loaded.setInput(x)
        output: Array = loaded.forward().copy()
    return output


@cache
def native_runner() -> Runner:
    """onnxruntime is quicker, but some systems have no wheel, and on Windows it needs the C++ runtime."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        import onnxruntime
    except (ImportError, OSError):
        return by_opencv
    onnxruntime.disable_telemetry_events()
    return by_onnxruntime


@cache
def session(net: Net) -> Any:
    native_runner()  # turns its telemetry off
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # A second thread saves a few milliseconds and spends more; several tables use the other cores.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(_model(net), options, providers=["CPUExecutionProvider"])


@cache
def _opencv_net(net: Net) -> tuple[Any, threading.Lock]:
    import cv2
    import numpy as np

    return cv2.dnn.readNetFromONNX(np.frombuffer(_model(net), np.uint8)), threading.Lock()


def _model(net: Net) -> bytes:
    return (MODELS / f"{net}.onnx").read_bytes()


def _natively(net: Net, x: Array) -> Array:
    return native_runner()(net, x)


_runner: Runner = _natively
