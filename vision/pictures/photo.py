"""From a file to pixels, refusing quickly what is no photo or too large a one."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from vision.errors import VisionError
from vision.pictures import codec
from vision.pictures.header import Header, read_header

if TYPE_CHECKING:
    from vision.arrays import Image

MAX_PHOTO_BYTES = 100_000_000
_MAX_BASELINE_MEGAPIXELS = 250  # only baseline JPEG can be decoded at a fraction of its size
_MAX_MEGAPIXELS = 64
_ENOUGH_PIXELS = 1600  # on the long side; a board a quarter as wide still has 26 pixels a square


@dataclass(frozen=True, eq=False)
class Photo:
    """`pixels` are rows, columns and blue-green-red bytes, as OpenCV has them."""

    pixels: Image

    def to_jpeg(self) -> bytes:
        """Encoded afresh, so without the original's metadata."""
        return codec.current().encode_jpeg(self.pixels, 88)


def load_photo(source: str | os.PathLike[str] | bytes) -> Photo:
    """The photo in a file or in bytes: upright by its EXIF data, and no larger than reading needs."""
    data = source if isinstance(source, bytes) else _file_bytes(Path(source))
    if not data:
        raise VisionError("empty_file")
    _check_bytes(len(data))
    header = _checked_header(data)
    reduction = _reduction((header.width, header.height))
    pixels = codec.current().decode(data, header, reduction)
    if pixels is None:
        raise VisionError("damaged_picture")
    if (factor := _reduction(pixels.shape[:2])) > 1:
        import cv2  # not before the first screen, which needs the limits above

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


def _checked_header(data: bytes) -> Header:
    try:
        header = read_header(data)
    except ValueError as error:
        raise VisionError("damaged_picture") from error
    if header is None:
        raise VisionError("not_a_picture")
    limit = _MAX_BASELINE_MEGAPIXELS if header.reducible else _MAX_MEGAPIXELS
    if header.width * header.height > limit * 1_000_000:
        raise VisionError("too_many_pixels", limit=limit)
    return header


def _reduction(size: tuple[int, ...]) -> int:
    return next((factor for factor in (8, 4, 2) if max(size) >= factor * _ENOUGH_PIXELS), 1)
