"""Python's end of the line to the vision worker (`vision-worker.js`). A call blocks until answered."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vision.arrays import Array

_ask: Callable[..., Any]


def connect(ask: Callable[..., Any]) -> None:
    global _ask
    _ask = ask


def ask(
    job: str,
    args: Mapping[str, object],
    *inputs: Array | memoryview,
    room: Callable[[int], Array] | None = None,
) -> tuple[Any, Array | None]:
    """The job's plain value, and its array if it gave one. `room` gives the bytes for that."""
    import numpy as np  # not before the first screen

    flat = (np.ascontiguousarray(array).reshape(-1).view(np.uint8) for array in inputs)
    description, *outputs = _ask(job, json.dumps(args, default=lambda number: number.item()), *flat)
    reply = json.loads(description)
    if not outputs:
        return reply.get("value"), None
    size = outputs[0].length
    filled = room(size) if room else np.empty(size, np.uint8)
    if size:
        outputs[0].assign_to(filled)
    return reply.get("value"), filled.view(reply["type"]).reshape(reply["shape"])


def ask_array(job: str, args: Mapping[str, object], *inputs: Array) -> Array:
    array = ask(job, args, *inputs)[1]
    if array is None:
        raise RuntimeError(f"{job} gave no array")
    return array
