"""Gives `vision` the browser's picture codecs, and ONNX Runtime Web for its nets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilesight.browser import line
from vision import nets
from vision.errors import VisionError
from vision.pictures import codec
from vision.pictures.header import Header, may_be_turned

if TYPE_CHECKING:
    from vision.arrays import Array, Image

MOST_MEGAPIXELS = 110  # a browser decodes a picture whole, at 4 bytes a pixel


class BrowserCodec:
    def decode(self, data: bytes, header: Header, reduction: int) -> Image | None:
        if header.width * header.height > MOST_MEGAPIXELS * 1_000_000:
            raise VisionError("too_many_pixels", limit=MOST_MEGAPIXELS)
        plain = header.format == "jpeg" and reduction == 1 and not may_be_turned(data)
        how = {"reduction": reduction, "plainJpeg": plain}
        return line.ask("decode", how, memoryview(data))[1]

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
