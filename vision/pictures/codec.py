"""The one place where bytes become pixels and pixels bytes. A host with other codecs replaces it by `use`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from vision.pictures.header import Header

if TYPE_CHECKING:
    from vision.arrays import Image


class Codec(Protocol):
    def decode(self, data: bytes, header: Header, reduction: int) -> Image | None:
        """Blue-green-red bytes, upright by the EXIF data, or `None` for a damaged picture.

        The caller has checked the limits. It wants each side divided by `reduction` (1, 2, 4 or 8), and
        shrinks a picture that comes back at its full size.
        """

    def encode_jpeg(self, pixels: Image, quality: int) -> bytes:
        """From blue-green-red bytes. `quality` runs from 1 to 100."""


_codec: Codec | None = None


def use(codec: Codec) -> None:
    global _codec
    _codec = codec


def current() -> Codec:
    if _codec:
        return _codec
    from vision.pictures.native_codec import NativeCodec

    return NativeCodec()
