"""Copies the picture out of a JPEG file, without its metadata. On a phone, encoding takes far longer."""

from vision.pictures.header import JPEG_END, JPEG_MARKER, Header, jpeg_segments, may_be_turned, read_header
from vision.pictures.photo import Photo

_PICTURE = (0xC0, 0xC1, 0xC4, 0xDA, 0xDB, 0xDD)  # frame, tables, scan and restart interval
_PLAIN_JFIF = b"\xff\xe0\0\x10JFIF\0"  # too short to hold a thumbnail
_ADOBE = 0xEE  # Adobe's segment says what the channels mean
_MOST_BYTES_A_PIXEL = 0.4  # more would take more room than encoding it afresh


def bare_jpeg(file: bytes, photo: Photo) -> bytes | None:
    """A JPEG of exactly the pixels that were loaded from `file`, or `None` if that needs encoding."""
    height, width = photo.pixels.shape[:2]
    if read_header(file) != Header("jpeg", width, height, reducible=True) or may_be_turned(file):
        return None
    parts, end = [file[:2]], 0
    for marker, start, end in jpeg_segments(file):
        if marker == _ADOBE:
            return None
        if marker in _PICTURE or file.startswith(_PLAIN_JFIF, start):
            parts.append(file[start:end])
    last = JPEG_MARKER.search(file, end)
    if last is None or last[0] != JPEG_END:
        return None
    bare = b"".join([*parts, file[end : last.end()]])
    return bare if len(bare) <= _MOST_BYTES_A_PIXEL * width * height else None
