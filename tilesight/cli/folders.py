"""A folder stands for its photos, in the order taken."""

import mimetypes
import re
import warnings
from pathlib import Path
from typing import ClassVar

from engine import TilesightError
from vision.pictures.header import SIGNATURE_BYTES, format_of

_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".avif", ".tif", ".tiff", ".bmp"}
_NO_PHOTOS = {".db", ".sqlite", ".lnk", ".mkv", ".mts", ".m4v", ".docx", ".xlsx", ".odt", ".ods"}
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_EXIF_PAGE, _TAKEN, _TAKEN_FRACTION = 0x8769, 0x9003, 0x9291


class FolderError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "no_photos": "This folder holds no photos, or cannot be opened. Name the folder that they are in.",
    }


def photos_in(folder: Path) -> list[Path]:
    """By the camera's time if all have one, since several phones name files differently; else by name.

    What may be a photo of an unknown format is among them, so that it is refused by name.
    """
    try:
        # macOS leaves a hidden "._name.jpg" beside each photo on a memory card.
        files = [
            path for path in sorted(folder.iterdir()) if path.is_file() and not path.name.startswith(".")
        ]
    except OSError:
        files = []
    named = {path.stem for path in files if path.suffix.lower() in _SUFFIXES}
    starts = {path: _start(path) for path in sorted(files, key=_by_name)}
    # Another file of a photo's own name is its raw twin, or its film.
    photos = [
        path
        for path, start in starts.items()
        if path.suffix.lower() in _SUFFIXES or (path.stem not in named and _may_be_photo(path, start))
    ]
    if not photos:
        raise FolderError("no_photos")
    times = {photo: _taken(photo, kind) for photo in photos if (kind := format_of(starts[photo]))}
    if not all(times.values()):
        return photos
    return sorted(times, key=times.__getitem__) + [photo for photo in photos if photo not in times]


def _start(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(SIGNATURE_BYTES)
    except OSError:
        return b""


def _may_be_photo(path: Path, start: bytes) -> bool:
    if format_of(start):
        return True
    kind = mimetypes.guess_type(f"name{path.suffix}")[0]
    if kind not in (None, "application/octet-stream"):
        return str(kind).startswith("image/")
    is_text = start.startswith((b"\xff\xfe", b"\xfe\xff")) or not _NOT_TEXT.search(start)
    return not is_text and path.suffix.lower() not in _NO_PHOTOS


def _by_name(path: Path) -> list[str | int]:
    """Numbers count as numbers: 2.jpg comes before 10.jpg."""
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _taken(path: Path, kind: str) -> str:
    from PIL import Image
    from PIL.JpegImagePlugin import JpegImageFile

    try:
        # Pillow's limit on pixels is below ours for JPEG, and to find a PNG's time it decodes the picture.
        with (
            warnings.catch_warnings(action="ignore"),
            JpegImageFile(path)
            if kind == "jpeg"
            else Image.open(path, formats=["AVIF", "TIFF", "WEBP"]) as photo,
        ):
            exif = photo.getexif().get_ifd(_EXIF_PAGE)
    except (OSError, SyntaxError, ValueError, RuntimeError, Image.DecompressionBombError):
        return ""
    return f"{exif[_TAKEN]}.{exif.get(_TAKEN_FRACTION, '')}" if exif.get(_TAKEN) else ""
