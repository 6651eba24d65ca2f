"""Gives `vision` the browser's picture codecs, and ONNX Runtime Web for its nets."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING

from tilesight.browser import line
from vision import nets
from vision.errors import VisionError
from vision.pictures import codec
from vision.pictures.bare_jpeg import bare_jpeg
from vision.pictures.header import Header, may_be_turned
from vision.pictures.photo import Photo

if TYPE_CHECKING:
    from vision.arrays import Array, Image

MOST_MEGAPIXELS = 110  # a browser decodes a picture whole, at 4 bytes a pixel


class Room:
    """One buffer for photo after photo. Python's memory never shrinks, and would keep a second as a hole."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._lent: Callable[[], Array | None] = lambda: None

    def __call__(self, size: int) -> Array:
        import numpy as np  # not before the first screen

        if self._lent() is not None or size > len(self._buffer):
            self._buffer = bytearray(size)
        lent = np.frombuffer(self._buffer, np.uint8, size)
        self._lent = weakref.ref(lent)  # each of its views keeps it alive
        return lent


class BrowserCodec:
    def __init__(self) -> None:
        self._room = Room()
        self._last: tuple[bytes, Photo] | None = None

    def decode(self, data: bytes, header: Header, reduction: int) -> Image | None:
        if header.width * header.height > MOST_MEGAPIXELS * 1_000_000:
            raise VisionError("too_many_pixels", limit=MOST_MEGAPIXELS)
        if (pixels := self._just_decoded(data)) is not None:
            return pixels
        plain = header.format == "jpeg" and reduction == 1 and not may_be_turned(data)
        how = {"reduction": reduction, "plainJpeg": plain}
        pixels = line.ask("decode", how, memoryview(data), room=self._room)[1]
        if plain and pixels is not None:
            self._last = data, Photo(pixels)
        return pixels

    def _just_decoded(self, data: bytes) -> Image | None:
        """A photo is read, stored without its metadata, and at once loaded again to be shown."""
        last, self._last = self._last, None
        return last[1].pixels if last and data == bare_jpeg(*last) else None

    def encode_jpeg(self, pixels: Image, quality: int) -> bytes:
        height, width = pixels.shape[:2]
        return line.ask_array(
            "encode", {"width": width, "height": height, "quality": quality}, pixels
        ).tobytes()


def run_net(net: nets.Net, x: Array) -> Array:
    return line.ask_array("runNet", {"net": net, "shape": x.shape}, x)


def install() -> None:
    codec.use(BrowserCodec())
    nets.use(run_net)
