"""The board's plane as a picture, drawn on in units of squares."""

import cv2
import numpy as np

from training.render.dice import Colour
from training.render.glyphs import CAP, set_text, stamp
from vision.arrays import Array, Image
from vision.board.grid import placing

SQUARE = 48  # pixels
MARGIN = 3  # squares around the grid
SIDE = SQUARE * (15 + 2 * MARGIN)
TO_CANVAS = placing(SQUARE, (MARGIN + 0.5) * SQUARE - 0.5, (MARGIN + 0.5) * SQUARE - 0.5)


def to_canvas(points: Array) -> Array:
    return np.asarray(np.asarray(points) * SQUARE + TO_CANVAS[0, 2])


def box(x: float, y: float, width: float, height: float) -> Array:
    return np.asarray(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2) + (x, y))


def turned(points: Array, angle: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


def star(points: int, outer: float, inner: float) -> Array:
    angles = np.arange(2 * points) * np.pi / points
    return np.asarray(
        np.stack([np.sin(angles), -np.cos(angles)], 1) * np.tile([outer, inner], points)[:, None]
    )


def fill(image: Image, points: Array, colour: Colour) -> None:
    # Smoothed polygons grow by half a pixel, which the callers' random widths absorb.
    cv2.fillPoly(image, [np.round(to_canvas(points) * 8).astype(np.int32)], colour, cv2.LINE_AA, 3)


def blend(image: Image, left: int, top: int, paint: Array, cover: Array) -> None:
    """Lay `paint` over the image where `cover` is 1, as far as it fits."""
    height, width = cover.shape
    if left < 0 or top < 0 or left + width > image.shape[1] or top + height > image.shape[0]:
        return
    patch = image[top : top + height, left : left + width]
    paint = np.ascontiguousarray(np.broadcast_to(paint, patch.shape), np.uint8)
    patch[:] = cv2.blendLinear(paint, patch, cover, 1 - cover)


def lettering(typeface: str, text: str, cap: float, width: float) -> Array:
    """How much ink covers a patch with these words below one another, none wider than `width` squares."""
    words, pixels = text.split(), cap * SQUARE
    shape = (int(pixels * 1.45 * len(words)) + 6, int(width * SQUARE) + 2)
    ink = np.zeros(shape, np.uint8)
    for line, word in enumerate(words):
        glyph = set_text(typeface, word)
        stretch = min(1.1, width * SQUARE / ((glyph.right - glyph.left + 1) * pixels / CAP))
        centre = (shape[1] / 2, shape[0] / 2 + (line - (len(words) - 1) / 2) * pixels * 1.45)
        ink |= stamp(shape, glyph, centre, pixels, stretch)
    return ink.astype(np.float32) / 255


def print_at(image: Image, x: float, y: float, cover: Array, colour: Colour) -> None:
    left, top = to_canvas(np.array([x, y])) - np.array(cover.shape[::-1]) / 2
    blend(image, round(left), round(top), np.array(colour), np.ascontiguousarray(cover))


def multiply(image: Image, gain: Array) -> Image:
    """Scale the brightness by a field of any size, up to twofold."""
    steps = np.clip(gain * 128, 0, 255).astype(np.uint8)
    steps = cv2.resize(steps, image.shape[1::-1])
    if steps.ndim == 2:
        steps = cv2.cvtColor(steps, cv2.COLOR_GRAY2BGR)
    return cv2.multiply(image, steps, scale=1 / 128)


def plain(height: int, width: int, colour: Colour) -> Image:
    image = np.empty((height, width, 3), np.uint8)
    return cv2.rectangle(image, (0, 0), (width, height), colour, cv2.FILLED)
