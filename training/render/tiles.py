"""Tiles lying on the board: their shadows, their sides and their faces."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from training.render.canvas import SIDE, SQUARE, blend, box, fill, multiply, to_canvas, turned
from training.render.dice import Dice, shade
from training.render.edition import TileStyle
from training.render.face import FACE, draw_face, outline
from vision.arrays import Array, Image

_PATCH = 72  # pixels; holds a face at any angle


@dataclass(frozen=True)
class LaidTile:
    """`letter` is "?" for a blank. `x` and `y` are in squares, and `angle` is clockwise."""

    letter: str
    value: int
    x: float
    y: float
    angle: float = 0
    seed: int = 0


def face_centre(tile: LaidTile, style: TileStyle, camera: Array) -> Array:
    """The point of the board's plane behind the middle of the face, as the camera sees it."""
    place = np.array([tile.x, tile.y])
    return np.asarray(place + (place - camera[:2]) * style.height / (camera[2] - style.height))


def _footprint(tile: LaidTile, style: TileStyle) -> Array:
    cut = style.corner * 0.6
    width, length = style.width - 0.04, style.length - 0.04
    octagon = np.vstack([box(0, 0, width - 2 * cut, length), box(0, 0, width, length - 2 * cut)])
    return turned(octagon, tile.angle)


def _swept(footprint: Array, start: Array, end: Array) -> Array:
    return cv2.convexHull(np.vstack([footprint + start, footprint + end]).astype(np.float32))[:, 0]


def _shadows(dice: Dice, image: Image, tiles: Sequence[LaidTile], style: TileStyle, light: Array) -> Image:
    shadow, reach = np.zeros((SIDE, SIDE), np.uint8), -light * style.height * dice.log_uniform(0.1, 1.5)
    for tile in tiles:
        place = np.array([tile.x, tile.y])
        fill(shadow, _swept(_footprint(tile, style) * 1.04, place, place + reach), (255, 255, 255))
    soft = cv2.GaussianBlur(cv2.pyrDown(shadow), (0, 0), dice.log_uniform(0.4, 3))
    return multiply(image, 1 - soft.astype(np.float32) * (dice.uniform(0.08, 0.7) / 255))


def lay_tiles(dice: Dice, image: Image, tiles: Sequence[LaidTile], style: TileStyle, camera: Array) -> Image:
    light = turned(np.array([1.0, 0]), dice.uniform(0, 2 * np.pi))
    side_shade = dice.uniform(0.45, 1)
    image = _shadows(dice, image, tiles, style, light)
    # All faces are equally high, so no side can hide one.
    for tile in tiles:
        body = _swept(_footprint(tile, style), np.array([tile.x, tile.y]), face_centre(tile, style, camera))
        fill(image, body, shade(style.colour, side_shade))
    for tile in tiles:
        face = draw_face(Dice(tile.seed), style, tile.letter, tile.value, light)
        centre = to_canvas(face_centre(tile, style, camera))
        left, top = np.floor(centre).astype(int) - _PATCH // 2
        axes = turned(np.diag([style.width, style.length]) * SQUARE / (FACE - 2), tile.angle).T
        matrix = np.column_stack([axes, centre - (left, top) - axes @ np.full(2, (FACE - 1) / 2)])
        paint = cv2.warpAffine(face, matrix, (_PATCH, _PATCH), borderMode=cv2.BORDER_REPLICATE)
        blend(image, left, top, paint, cv2.warpAffine(outline(style.corner), matrix, (_PATCH, _PATCH)))
    return image
