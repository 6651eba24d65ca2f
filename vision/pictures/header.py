"""What a picture's file says of itself. Plain Python, so that the limits hold before any decoder runs."""

import re
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass

SIGNATURE_BYTES = 64
_SIGNATURES = {
    "jpeg": rb"\xff\xd8",
    "png": rb"\x89PNG",
    "webp": rb"RIFF....WEBP",
    "bmp": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "tiff": rb"II\*\0|MM\0\*",
    "avif": rb"....ftyp(?:avi[fs]|m[is]f1(?:....){1,8}?avi[fs])",
    "heic": rb"....ftyp(?:hei[cxms]|hev[cx]|m[is]f1)",
}
JPEG_END = b"\xff\xd9"
JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_BASELINE, _JPEG_SCAN, _EXIF = (0xC0, 0xC1), 0xDA, 0xE1
# EXIF's tag for the orientation, in either byte order, with anything but "upright" behind it.
_NOT_UPRIGHT = re.compile(rb"\x01\x12(?!\0\x03\0\0\0\x01\0\x01)|\x12\x01(?!\x03\0\x01\0\0\0\x01\0)")
_TIFF_WIDTH, _TIFF_HEIGHT, _TIFF_SHORT = 256, 257, 3
_MAX_PARTS = 10_000  # real files have dozens; a file of nothing but parts must not keep us busy


@dataclass(frozen=True)
class Header:
    """The size is as stored, before any turning. Only baseline JPEG is `reducible` while it is decoded."""

    format: str
    width: int
    height: int
    reducible: bool = False


def format_of(data: bytes) -> str | None:
    """The first `SIGNATURE_BYTES` are enough."""
    return next((name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def read_header(data: bytes) -> Header | None:
    """`None` for an unknown format. Raises `ValueError` for a file that is cut off or states no size."""
    if (kind := format_of(data)) is None:
        return None
    try:
        header = _jpeg(data) if kind == "jpeg" else Header(kind, *_SIZES[kind](data))
    except (struct.error, LookupError) as error:
        raise ValueError("The header is incomplete.") from error
    _require(header.width > 0 and header.height > 0)
    return header


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("The file is damaged or cut off.")


def jpeg_segments(data: bytes) -> Iterator[tuple[int, int, int]]:
    """Each marker with the start and end of its segment, up to the head of the first scan."""
    end = 2
    for _ in range(_MAX_PARTS):
        if not (found := JPEG_MARKER.search(data, end)):
            break
        marker, end = found[0][1], found.end() + struct.unpack_from(">H", data, found.end())[0]
        yield marker, found.start(), end
        if marker == _JPEG_SCAN:
            return
    raise ValueError("The JPEG has no scan.")


def may_be_turned(jpeg: bytes) -> bool:
    exifs = (jpeg[start:end] for marker, start, end in jpeg_segments(jpeg) if marker == _EXIF)
    return any(map(_NOT_UPRIGHT.search, exifs))


def _jpeg(data: bytes) -> Header:
    segments = list(jpeg_segments(data))
    _require(data.rfind(JPEG_END, segments[-1][1]) >= 0)
    frames = [(marker, start) for marker, start, _ in segments if marker in _JPEG_FRAMES]
    marker, start = frames[0]
    height, width = struct.unpack_from(">HH", data, start + 5)
    return Header("jpeg", width, height, marker in _JPEG_BASELINE)


def _png(data: bytes) -> tuple[int, int]:
    _require(data.rfind(b"IEND\xaeB`\x82") >= 0)
    width, height = struct.unpack_from(">II", data, 16)
    return width, height


def _webp(data: bytes) -> tuple[int, int]:
    _require(int.from_bytes(data[4:8], "little") + 8 <= len(data))
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        bits = struct.unpack_from("<I", data, 21)[0]
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def _bmp(data: bytes) -> tuple[int, int]:
    _require(int.from_bytes(data[2:6], "little") <= len(data))
    width, height = struct.unpack_from("<HH" if data[14] == 12 else "<ii", data, 18)
    return width, abs(height)  # a negative height means that the top row comes first


def _tiff(data: bytes) -> tuple[int, int]:
    order = "<" if data.startswith(b"II") else ">"
    (start,) = struct.unpack_from(order + "I", data, 4)
    (count,) = struct.unpack_from(order + "H", data, start)
    values: dict[int, int] = {}
    for at in range(start + 2, start + 2 + 12 * count, 12):
        tag, kind = struct.unpack_from(order + "HH", data, at)
        (value,) = struct.unpack_from(order + ("H" if kind == _TIFF_SHORT else "I"), data, at + 8)
        values[tag] = max(value, values.get(tag, 0))
    return values[_TIFF_WIDTH], values[_TIFF_HEIGHT]


def _heif(data: bytes) -> tuple[int, int]:
    """The largest of the pictures inside; the others are its tiles and previews."""
    inside = memoryview(data)
    for name, skipped in ((b"meta", 4), (b"iprp", 0), (b"ipco", 0)):
        inside = next(_boxes(inside, name), memoryview(b""))[skipped:]
    sizes = [struct.unpack_from(">II", box, 4) for box in _boxes(inside, b"ispe")]
    width, height = max(sizes, key=lambda size: size[0] * size[1], default=(0, 0))
    return width, height


def _boxes(data: memoryview, wanted: bytes) -> Iterator[memoryview]:
    for _ in range(_MAX_PARTS):
        if len(data) < 8:
            return
        (size, name), start = struct.unpack_from(">I4s", data), 8
        if size == 1:
            (size,), start = struct.unpack_from(">Q", data, 8), 16
        size = size or len(data)
        _require(start <= size <= len(data))
        if name == wanted:
            yield data[start:size]
        data = data[size:]


_SIZES: dict[str, Callable[[bytes], tuple[int, int]]] = {
    "png": _png,
    "webp": _webp,
    "bmp": _bmp,
    "tiff": _tiff,
    "avif": _heif,
    "heic": _heif,
}
