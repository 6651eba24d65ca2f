"""Letter shapes from free typefaces, with accents and tails of our own for more variety."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as PillowImage
from PIL import ImageDraw, ImageFont

from training.render.dice import Dice
from vision.arrays import Array, Image

BUILT_IN = ""  # Pillow's own typeface, the same on every machine
CAP = 48  # pixels from the baseline to the top of a capital
BASELINE = 76
HEIGHT = 100

_FAMILIES = re.compile(
    r"RobotoSlab|Go-(Bold|Medium|Regular)|Karla-|texgyre(adventor|heros|schola|bonum|termes|pagella)"
    r"|allerta_medium|Junction|B612-|Cabin-|LeagueSpartan|ComicNeue-Bold|Roboto|OpenSans|Andika"
    r"|Universalis|Gillius|VeranaSans|Cantarell|OSP-DIN|FreeSans|Lato|Tuffy|DejaVuS(ans|erif)"
    r"|NationalPark-(Reg|Heavy)|LiberationS|Manrope|Caladea|Carlito|Inter-|NimbusSans|URWGothic|Oxygen-"
    r"|PT[SCNF][57][57]F|tiresias_(sign|info)font[._]|ClearSans|Sora|RG2014[CDE]\.|Quicksand|routed-gothic"
    r"|Play-|Jura-|Dosis-|GemunuLibre-|LinBiolinum_RB?\.|cmun(ss|sx|bsr|bbx)\."
)
SERIFS = re.compile(r"texgyre(schola|bonum|termes|pagella)|Serif|Caladea")
_UNLIKE_TILES = re.compile(r"italic|oblique|thin|hair|light|black|heavy|extra|mono|\[", re.IGNORECASE)


@dataclass(frozen=True)
class Glyph:
    """Ink from 0 to 255, with the plain letter between the columns `left` and `right`."""

    ink: Image
    left: int
    right: int


@cache
def installed_typefaces() -> tuple[str, ...]:
    files = sorted(
        path for root in ("/usr/share/fonts", "/usr/share/texmf") for path in Path(root).rglob("*tf")
    )
    usable = [str(f) for f in files if _FAMILIES.match(f.name) and not _UNLIKE_TILES.search(f.name)]
    # Flared strokes and squarish bowls are common on tiles and rare among typefaces.
    return (BUILT_IN, *usable, *[name for name in usable if re.search("Biolinum|Play-", name)] * 4)


@cache
def _font(typeface: str) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(typeface, 100) if typeface else ImageFont.load_default(100)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font.font_variant(size=100 * CAP / -font.getbbox("H", anchor="ls")[1])


@lru_cache(30_000)
def set_text(typeface: str, text: str) -> Glyph:
    font = _font(typeface)
    sheet = PillowImage.new("L", (int(font.getlength(text)) + 48, HEIGHT))
    ImageDraw.Draw(sheet).text((24, BASELINE), text, 255, font, "ls")
    ink = np.asarray(sheet)
    columns = np.flatnonzero(ink[BASELINE - CAP : BASELINE].any(0))
    return Glyph(ink, int(columns[0]), int(columns[-1])) if len(columns) else Glyph(ink, 0, ink.shape[1])


def _has(typeface: str, letter: str) -> bool:
    ink = set_text(typeface, letter).ink
    return bool(ink.any()) and not np.array_equal(ink, set_text(typeface, "\u0dff").ink)


# Strokes in an accent's own box: x from -1 to 1, y from 0 (next to the letter) to 1.
_RING = [(0.5 * np.cos(a), 0.55 + 0.55 * np.sin(a)) for a in np.linspace(0, 2 * np.pi, 12)]
_ABOVE: dict[str, list[list[tuple[float, float]]]] = {
    "\u0301": [[(-0.3, 0), (0.7, 1)]],
    "\u0302": [[(-0.9, 0), (0, 1), (0.9, 0)]],
    "\u0303": [[(-1.1, 0.2), (-0.5, 0.8), (0.5, 0.2), (1.1, 0.8)]],
    "\u0307": [[(0, 0.4), (0, 0.4)]],
    "\u0308": [[(-0.9, 0.3), (-0.9, 0.3)], [(0.9, 0.3), (0.9, 0.3)]],
    "\u030a": [_RING],
    "\u030c": [[(-0.9, 1), (0, 0), (0.9, 1)]],
}


def _stroke(ink: Image, points: list[tuple[float, float]] | Array, width: float) -> None:
    line = np.round(np.array(points) * 8).astype(np.int32)
    cv2.polylines(ink, [line], False, (255,), max(2, round(width)), cv2.LINE_AA, 3)


def _with_own_mark(dice: Dice, typeface: str, letter: str) -> Glyph:
    parts = {"Ł": "L/", "Ľ": "L'", "Q": "O\\", "Ø": "O|", "Æ": "AE"}.get(letter) or unicodedata.normalize(
        "NFD", letter
    )
    base, mark = parts[0], parts[1]
    if mark.isalpha():
        return (
            _side_by_side(dice, typeface, parts) if not _has(typeface, letter) else set_text(typeface, letter)
        )
    plain = set_text(typeface, base)
    ink, left, right, top = plain.ink.copy(), plain.left, plain.right, BASELINE - CAP
    stem = float(set_text(typeface, "I").ink[BASELINE - CAP // 2].sum()) / 255
    width, middle = stem * dice.uniform(0.5, 0.85), (left + right) / 2
    if mark in _ABOVE:
        size = np.array([dice.uniform(7, 12), -dice.uniform(5, 10)])
        start = np.array([left + 8 if base == "L" else middle, top - dice.uniform(2, 5) - width / 2])
        for points in _ABOVE[mark]:
            dot = points[0] == points[1]
            thickness = max(6, stem * dice.uniform(0.9, 1.2)) if dot else 3 if mark == "\u030a" else width
            _stroke(ink, start + size * np.array(points), thickness)
    elif mark == "/":
        _stroke(ink, [(left - 5, top + dice.uniform(28, 34)), (left + 20, top + dice.uniform(14, 21))], width)
    elif mark == "|":
        out = dice.uniform(-2, 5)
        _stroke(ink, [(left + 3, BASELINE + out), (right - 3, top - out)], width)
    elif mark == "'":
        _stroke(ink, [(left + stem + 13, top), (left + stem + 9, top + 13)], width)
    elif mark == "\\":
        upright = dice.chance(0.2)
        inner = (middle + (0 if upright else dice.uniform(0, 10)), BASELINE - dice.uniform(5, 19))
        outer = (
            (middle, BASELINE + 9)
            if upright
            else (right + dice.uniform(-5, 3), BASELINE + dice.uniform(-2, 6))
        )
        _stroke(ink, [inner, outer], stem * dice.uniform(0.7, 1))
    else:
        x, way = (right - 4, 1) if mark == "\u0328" else (middle, -1)
        hook = [(0, 0), (-6, 6), (-5, 12), (3, 12)]
        _stroke(ink, [(x + way * dx, BASELINE + dy) for dx, dy in hook], width * 0.8)
    return Glyph(ink, left, right)


def _side_by_side(dice: Dice, typeface: str, letter: str) -> Glyph:
    """Two letters set tight. The dot of L·L stands over the first one's foot, or between the two."""
    first, second = (letter_glyph(dice, typeface, sign) for sign in letter.replace("·", ""))
    gap = dice.randint(-1, 8)
    shift = max(first.right + gap - second.left, 0)
    ink = np.zeros((HEIGHT, max(first.ink.shape[1], shift + second.ink.shape[1])), np.uint8)
    ink[:, : first.ink.shape[1]] = first.ink
    ink[:, shift : shift + second.ink.shape[1]] |= second.ink
    if "·" in letter:
        dot = (first.right + gap / 2 - dice.uniform(2, 10), BASELINE - CAP * dice.uniform(0.45, 0.62))
        _stroke(ink, [dot, dot], dice.uniform(6, 12))
    return Glyph(ink, first.left, shift + second.right)


def letter_glyph(dice: Dice, typeface: str, letter: str) -> Glyph:
    if len(letter) > 1:
        return _side_by_side(dice, typeface, letter)
    marked = letter == "Q" or not letter.isascii()
    if marked and (dice.chance(0.3) or not _has(typeface, letter)):
        return _with_own_mark(dice, typeface, letter)
    return set_text(typeface, letter)


def stamp(
    shape: tuple[int, int], glyph: Glyph, centre: tuple[float, float], cap: float, stretch: float
) -> Image:
    """A sheet with the glyph's capital height `cap` pixels, centred at (x, y)."""
    down = cap / CAP
    across, ink = down * stretch, glyph.ink
    if down < 0.6:
        ink = cv2.blur(ink, (round(1 / down), round(1 / down)))
    x, y = centre[0] - across * (glyph.left + glyph.right) / 2, centre[1] - down * (BASELINE - CAP / 2)
    return cv2.warpAffine(ink, np.array([[across, 0, x], [0, down, y]]), shape[::-1])
