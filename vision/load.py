"""From a file to pixels, refusing quickly what is no photo or too large a one."""

import io
import os
import struct
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Image
from vision.errors import VisionError

MAX_PHOTO_BYTES = 100_000_000
_MAX_BASELINE_MEGAPIXELS = 250  # only baseline JPEG can be decoded at a fraction of its size
_MAX_MEGAPIXELS = 64
_ENOUGH_PIXELS = 1600  # on the long side; a board a quarter as wide still has 26 pixels a square
_DECODE_FLAGS = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, RuntimeError, struct.error)


@dataclass(frozen=True, eq=False)
class Photo:
    """`pixels` are rows, columns and blue-green-red bytes, as OpenCV has them."""

    pixels: Image

    def to_jpeg(self) -> bytes:
        """Encoded afresh, so without the original's metadata."""
        return cv2.imencode(".jpg", self.pixels, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def load_photo(source: str | os.PathLike[str] | bytes) -> Photo:
    """The photo in a file or in bytes: upright by its EXIF data, and no larger than reading needs."""
    data = source if isinstance(source, bytes) else _file_bytes(Path(source))
    if not data:
        raise VisionError("empty_file")
    _check_bytes(len(data))
    try:
        pixels = _decode(data)
    except (*_DAMAGE, cv2.error) as error:
        raise VisionError("damaged_picture") from error
    if pixels is None:
        raise VisionError("damaged_picture")
    if (factor := _reduction(pixels.shape[:2])) > 1:
        size = (max(1, pixels.shape[1] // factor), max(1, pixels.shape[0] // factor))
        pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    return Photo(pixels)


def _file_bytes(path: Path) -> bytes:
    try:
        _check_bytes(size := path.stat().st_size)
        with path.open("rb") as file:
            # A pipe or device has no size, and may never end.
            return file.read(size or MAX_PHOTO_BYTES + 1)
    except OSError as error:
        raise VisionError("unreadable_file", reason=error.strerror) from error


def _check_bytes(count: int) -> None:
    if count > MAX_PHOTO_BYTES:
        raise VisionError("file_too_large", limit=MAX_PHOTO_BYTES // 1_000_000)


def _check_pixels(size: tuple[int, ...], limit: int = _MAX_MEGAPIXELS) -> None:
    if size[0] * size[1] > limit * 1_000_000:
        raise VisionError("too_many_pixels", limit=limit)


def _reduction(size: tuple[int, ...]) -> int:
    return max(factor for factor in _DECODE_FLAGS if factor == 1 or max(size) >= factor * _ENOUGH_PIXELS)


def _decode(data: bytes) -> Image | None:
    """Pillow's plugins read the headers: unlike `Image.open`, they have no size limit of their own."""
    file, factor = io.BytesIO(data), 1
    if data.startswith(b"\xff\xd8"):
        from PIL.JpegImagePlugin import JpegImageFile

        jpeg = JpegImageFile(file)
        _check_pixels(jpeg.size, _MAX_MEGAPIXELS if "progressive" in jpeg.info else _MAX_BASELINE_MEGAPIXELS)
        whole, factor = data.find(b"\xff\xd9", file.tell()) >= 0, _reduction(jpeg.size)
    elif data.startswith(b"\x89PNG"):
        _check_pixels(struct.unpack(">II", data[16:24]))
        whole = data.rfind(b"IEND\xaeB`\x82") >= 0
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        from PIL.WebPImagePlugin import WebPImageFile

        if whole := int.from_bytes(data[4:8], "little") + 8 <= len(data):
            _check_pixels(WebPImageFile(file).size)
    elif data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        return _decode_heic(file)
    else:
        raise VisionError("not_a_picture")
    return cv2.imdecode(np.frombuffer(data, np.uint8), _DECODE_FLAGS[factor]) if whole else None


def _decode_heic(file: io.BytesIO) -> Image:
    try:
        import pillow_heif
    except ImportError:
        raise VisionError("heic_missing") from None
    heif = pillow_heif.open_heif(file)
    _check_pixels(heif.size)
    return cv2.cvtColor(np.asarray(heif.to_pillow().convert("RGB")), cv2.COLOR_RGB2BGR)
