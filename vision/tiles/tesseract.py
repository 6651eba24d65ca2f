"""The second reader: Tesseract names the letters of the tiles that the nets found and turned upright."""

import os
import re
import shutil
import tempfile
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytesseract

from engine import TileSet
from vision.arrays import Array, Image, log_sum, normalised
from vision.board.grid import FaceCutter
from vision.errors import VisionError
from vision.reading import FIRST_LETTER
from vision.tiles.finder import turning
from vision.tiles.letters import upright
from vision.tiles.observations import Sight

_SIDE = 72  # pixels
_CAP = 30  # pixels
_FRAME = "HEN"  # Tesseract is built for words, so each letter is shown twice between these capitals
_FRAMED = re.compile(r".(.{1,2}?)E(.{1,2}).")
_VOTE = 2.0  # nats for each time that it names a letter; it is too often wrong for more
_LANGUAGES = {
    "de": "deu",
    "cs": "ces",
    "sk": "slk",
    "pl": "pol",
    "es": "spa",
    "pt": "por",
    "sv": "swe",
    "ca": "cat",
    "no": "nor",
    "sl": "slv",
}


@cache
def installed_languages() -> list[str]:
    # The Windows installer leaves the program off the PATH.
    usual = Path(os.environ.get("PROGRAMFILES", ""), "Tesseract-OCR", "tesseract.exe")
    if not shutil.which(pytesseract.pytesseract.tesseract_cmd) and usual.is_file():
        pytesseract.pytesseract.tesseract_cmd = str(usual)
    # Its threads only get in each other's way on pictures this small.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    try:
        return list(pytesseract.get_languages())
    except pytesseract.TesseractNotFoundError:
        raise VisionError("tesseract_missing") from None


def _glyph(face: Image) -> Image:
    """The letter with its accent, black on white, without the tile's edge and its value."""
    edge = _SIDE // 8
    inner = cv2.GaussianBlur(face, (3, 3), 0)[edge:-edge, edge:-edge]
    middle = inner[edge:-edge, edge:-edge]
    level = cv2.threshold(middle, 0, 255, cv2.THRESH_OTSU)[0]
    light_ink = np.median(inner) <= level
    ink = (inner > level if light_ink else inner <= level).astype(np.uint8)
    count, labels, boxes, centres = cv2.connectedComponentsWithStats(ink)
    if count < 2:
        return np.full((2 * _CAP, 8), 255, np.uint8)
    distances = np.linalg.norm(centres - len(inner) / 2, axis=1)
    framing = boxes[:, 2:4].max(1) >= len(inner) - 2
    main = 1 + int(np.argmax((boxes[:, 4] / (6 + distances) * np.where(framing, 0.1, 1))[1:]))
    left, top, width, height, area = boxes[main]
    near = (
        (np.abs(centres[:, 0] - left - width / 2) < width / 2 + 3)
        & (boxes[:, 4] < area / 3)
        & (boxes[:, 4] > 4)
    )
    accents = near & (centres[:, 1] < top) & (centres[:, 1] > top - height / 3) & (boxes[:, 2] <= width + 8)
    kept = np.isin(labels, [main, *np.flatnonzero(accents)])
    columns, scale = np.flatnonzero(kept.any(0)), _CAP / max(height, 12)
    placing = np.array([[scale, 0, 3 - scale * columns[0]], [0, scale, _CAP / 2 - scale * top]])
    size = (int(scale * (columns[-1] - columns[0])) + 8, 2 * _CAP)
    return 255 - cv2.warpAffine(kept.astype(np.uint8) * 255, placing, size)


@cache
def _printed(letter: str) -> Image:
    face = np.full((_SIDE, _SIDE), 255, np.uint8)
    return _glyph(cv2.putText(face, letter, (22, 52), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (0,), 2))


def _as_word(glyph: Image) -> Image:
    first, middle, last = map(_printed, _FRAME)
    return np.pad(np.hstack([first, glyph, middle, glyph, last]), ((0, 0), (12, 12)), constant_values=255)


def _recognise(faces: Image, tiles: TileSet) -> list[str]:
    try:
        language = _LANGUAGES.get(tiles.language, "eng")
        language = language if language in installed_languages() else "eng"
        if not len(faces):
            return []
        with tempfile.TemporaryDirectory() as folder:
            pages = Path(folder, "tiles.tif")
            pages.write_bytes(
                cv2.imencodemulti(".tif", [_as_word(_glyph(face)) for face in faces])[1].tobytes()
            )
            allowed = "".join(
                sorted({sign for letter in tiles.letters for sign in letter if sign.isalpha()} | {*_FRAME})
            )
            config = f"--psm 13 -c tessedit_char_whitelist={allowed}"
            return str(pytesseract.image_to_string(str(pages), language, config)).split("\f")
    except pytesseract.TesseractNotFoundError:
        raise VisionError("tesseract_missing") from None
    except pytesseract.TesseractError as error:
        raise VisionError("tesseract_failed", reason=error.message) from error


def with_its_letters(odds: Array, named: Array, pixels: Image, sight: Sight, tiles: TileSet) -> Array:
    """The odds with the net's opinion on which letter it is replaced by Tesseract's, where `named`."""
    cutter, sides = FaceCutter(pixels, sight.survey.raised, _SIDE), turning(sight.placement.angles[named])
    faces = upright(cutter.cut(sight.survey.face_centres[named], sides), sight.poses[named])
    votes = np.zeros((len(faces), len(tiles.letters)), np.float32)
    for row, text in zip(votes, _recognise(faces, tiles), strict=False):
        said = _FRAMED.fullmatch(text.strip().replace(" ", ""))
        row[:] = [said.groups().count(letter) if said else 0 for letter in tiles.letters]
    prior = 0.2 * np.log([max(1, tiles.count(letter)) for letter in tiles.letters])
    by_letter = np.broadcast_to(normalised(prior), odds[..., FIRST_LETTER:].shape).copy()
    by_letter[named] = normalised(_VOTE * votes + prior)
    result = odds.copy()
    result[..., FIRST_LETTER:] = by_letter + log_sum(odds[..., FIRST_LETTER:])[..., None]
    return result
