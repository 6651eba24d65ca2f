"""The face of one tile."""

from dataclasses import replace
from functools import lru_cache
from string import ascii_letters

import cv2
import numpy as np

from training.render.canvas import star
from training.render.dice import Dice, shade
from training.render.edition import TileStyle
from training.render.glyphs import CAP, Glyph, letter_glyph, set_text, stamp
from vision.arrays import Array, Image

FACE = 56  # pixels
_SHAPE = (FACE, FACE)
_INK = (255,)


@lru_cache(64)
def outline(corner: float) -> Array:
    """1 on the rounded face, 0 beside it."""
    distance = np.abs(np.arange(FACE) - (FACE - 1) / 2) - (FACE / 2 - 1 - corner * FACE)
    beyond = np.maximum(distance, 0)
    return np.asarray(np.clip(corner * FACE + 0.5 - np.hypot(beyond[:, None], beyond), 0, 1), np.float32)


def _slope(height: Array, light: Array) -> Array:
    soft = cv2.GaussianBlur(height, (5, 5), 1.1)
    x, y = float(light[0]), float(light[1])
    return cv2.filter2D(soft, -1, np.array([[0, y, 0], [x, 0, -x], [0, -y, 0]], np.float32))


def _letter_ink(dice: Dice, style: TileStyle, letter: str, value: int | None) -> Image:
    typeface = dice.choice(style.typefaces)
    letter = "QU" if letter == "Q" and style.spells_qu else letter
    glyph, cap, (x, y) = letter_glyph(dice, typeface, letter), style.cap, style.letter_at
    if style.weight:
        change = cv2.dilate if style.weight > 0 else cv2.erode
        changed = change(glyph.ink, np.ones((3, 3), np.uint8))
        if changed.sum() > 0.55 * glyph.ink.sum():
            glyph = Glyph(changed, glyph.left, glyph.right)
    if style.hairlines:
        thinned = cv2.erode(glyph.ink, np.ones((style.hairlines + 1, 1), np.uint8))
        # No stroke goes wholly, as none does in print.
        glyph = Glyph(np.maximum(thinned, glyph.ink // 4), glyph.left, glyph.right)
    widest = style.long_width if len(letter) > 1 else 1
    if len(letter) > 1:
        cap *= dice.choice([1, dice.uniform(0.75, 1)])
    elif not letter.isascii() and letter not in "ĄĘÇŁĽÆØ":
        cap = min(cap * dice.choice([1, 1, dice.uniform(0.8, 1)]), 0.58)
        y = max(y, cap * 0.85 + 0.03)
    stretch = min(
        style.stretch, widest * dice.uniform(0.68, 0.8) / ((glyph.right - glyph.left + 1) * cap / CAP)
    )
    ink = stamp(
        _SHAPE, glyph, (x * FACE + dice.gauss(0, 0.5), y * FACE + dice.gauss(0, 0.5)), cap * FACE, stretch
    )
    if value is not None:
        digits, (right, middle) = set_text(typeface, str(value)), style.digit_at
        narrow = dice.uniform(0.7, 1) if value > 9 else 1
        half = (digits.right - digits.left) * style.digit_cap * narrow / CAP / 2
        at = right - half
        if style.digit_gap is not None:
            at = min(at, x + (glyph.right - glyph.left) * cap * stretch / CAP / 2 + style.digit_gap + half)
        ink |= stamp(_SHAPE, digits, (at * FACE, middle * FACE), style.digit_cap * FACE, narrow)
    return ink


def _blank_ink(dice: Dice, style: TileStyle) -> Image:
    if len(mark := style.blank_mark) == 1:
        size = dice.uniform(0.75, 1.15)
        return _letter_ink(dice, replace(style, cap=style.cap * size), mark, dice.choice([0, 0, None]))
    ink, middle = np.zeros(_SHAPE, np.uint8), FACE // 2
    radius = dice.randint(12, 21)
    if mark == "dot":
        at = dice.choice([(middle, middle), (46, 46)])
        cv2.circle(ink, at, dice.randint(2, 5), _INK, cv2.FILLED, cv2.LINE_AA)
    if mark == "frame":
        cv2.rectangle(ink, (middle - 20, middle - 20), (middle + 20, middle + 20), _INK, 1)
    if mark == "star":
        shape = star(dice.choice([4, 5, 6, 8]), radius, radius * dice.uniform(0.2, 0.5)) + middle
        cv2.fillPoly(ink, [shape.astype(np.int32)], _INK, cv2.LINE_AA)
    if mark == "face":
        pen = dice.choice([1, 2, 2, 3])
        cv2.circle(ink, (middle, middle), radius, _INK, pen, cv2.LINE_AA)
        cv2.ellipse(ink, (middle, middle + 1), (radius * 3 // 5,) * 2, 0, 25, 155, _INK, pen, cv2.LINE_AA)
        for side in (-1, 1):
            eye = (middle + side * radius * 2 // 5, middle - radius // 4)
            cv2.circle(ink, eye, dice.randint(2, 4), _INK, dice.choice([cv2.FILLED, 1]), cv2.LINE_AA)
    if mark == "logo":
        lines = dice.randint(1, 3)
        for line in range(lines):
            word = set_text(
                dice.choice(style.typefaces), "".join(dice.choices(ascii_letters, k=dice.randint(4, 8)))
            )
            cap = dice.uniform(5, 10)
            centre = (middle, middle + (line - (lines - 1) / 2) * 12)
            ink |= stamp(_SHAPE, word, centre, cap, 2 * radius * CAP / cap / (word.right - word.left + 1))
        if dice.chance(0.5):
            cv2.ellipse(
                ink,
                (middle, middle),
                (radius + 3, dice.randint(12, 22)),
                0,
                0,
                360,
                _INK,
                dice.choice([1, 2]),
            )
    if mark in ("face", "picture"):
        for _ in range(dice.randint(0, 3) if mark == "face" else dice.randint(7, 14)):
            x, y = (middle + dice.vector(radius / 3)).astype(int).tolist()
            axes, start = (dice.randint(1, 8), dice.randint(1, 6)), dice.randrange(360)
            cv2.ellipse(
                ink, (x, y), axes, start, 0, dice.randint(90, 360), _INK, dice.choice([1, 2]), cv2.LINE_AA
            )
    return ink


def _worn(dice: Dice, ink: Array) -> Array:
    """Paint flakes off in patches, or from the middle of each stroke."""
    loss = np.clip(dice.clouds(FACE, FACE, dice.randint(4, 14)) + dice.uniform(-0.5, 1), 0, 1)
    if dice.chance(0.6):
        return np.asarray(ink - loss * cv2.erode(ink, np.ones((dice.choice([2, 3]),) * 2, np.uint8)))
    return np.asarray(ink * (1 - loss * dice.uniform(0.3, 0.8)))


def draw_face(dice: Dice, style: TileStyle, letter: str, value: int, light: Array) -> Image:
    """`letter` is "?" for a blank; `light` points to the lamp."""
    marks = _blank_ink(dice, style) if letter == "?" else _letter_ink(dice, style, letter, value or None)
    ink = marks.astype(np.float32) / 255
    relief = outline(style.corner) * style.bevel - ink * style.engraving
    if style.dimples:
        pits, radius = np.zeros(_SHAPE, np.float32), dice.randint(3, 4)
        for x, y in style.dimples:
            cv2.circle(pits, (FACE // 2 + x, FACE // 2 + y), radius, (1,), cv2.FILLED)
        relief -= pits * dice.uniform(0.2, 0.6)
    gain = 1 + _slope(relief, light) - style.bevel * 0.7 * (1 - cv2.blur(outline(style.corner), (5, 5)))
    if style.grain:
        gain += style.grain * dice.uniform(0.3, 1.3) * dice.wood(FACE)
    tone = np.array(shade(style.colour, dice.gauss(1, style.colour_spread)), np.float32)
    tone[0] *= dice.gauss(1, style.colour_spread * 0.6)
    face = gain[..., None] * tone
    if letter == "?" and style.blank_mark == "sticker":
        left, top, size = dice.randint(8, 14), dice.randint(8, 14), dice.randint(28, 38)
        face[top : top + size, left : left + size] = dice.choice([(250, 250, 250)] * 3 + [dice.colour()])
    if dice.chance(style.wear):
        ink = _worn(dice, ink)
    face += ink[..., None] * (np.array(style.ink, np.float32) - face)
    return np.asarray(np.clip(face, 0, 255).astype(np.uint8))
