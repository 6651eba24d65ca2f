"""Boards as children leave them: tiles pushed, turned and dropped, and small things lying about."""

import math
from collections.abc import Mapping
from dataclasses import replace

import cv2
import numpy as np

from training.render.canvas import SIDE, box, fill, multiply, star, turned
from training.render.dice import Dice, shade
from training.render.edition import TileStyle
from training.render.scene import Place
from training.render.tiles import LaidTile
from vision.arrays import Array, Image
from vision.classes import LAYOUT, SIZE

_PREMIUMS = [(row, column) for row in range(SIZE) for column in range(SIZE) if LAYOUT[row][column] != "."]


def _pushed_together(dice: Dice, tiles: dict[Place, LaidTile], style: TileStyle) -> None:
    """A word is slid along its line, and its tiles close up."""
    row, column = dice.choice(sorted(tiles))
    down, right = (1, 0) if (row + 1, column) in tiles else (0, 1)
    start, pitch = dice.vector(0.25), (style.length if down else style.width) + dice.uniform(0, 0.03)
    step = 0
    while (place := (row + step * down, column + step * right)) in tiles:
        x, y = start + np.array([column, row]) + step * pitch * np.array([right, down])
        tiles[place] = replace(tiles[place], x=x, y=y)
        step += 1


def disarrange(dice: Dice, laid: Mapping[Place, LaidTile], style: TileStyle) -> list[LaidTile]:
    """The same tiles, some of them off their squares or turned."""
    tiles, untidiness = dict(laid), dice.choice([0.03, 0.15, 0.3, 0.5])
    for _ in range(dice.choice([0, 0, 1, 3]) if tiles else 0):
        _pushed_together(dice, tiles, style)
    for place, tile in tiles.items():
        if dice.chance(untidiness):
            x, y = dice.vector(dice.choice([0.08, 0.3]))
            angle = dice.choice([dice.gauss(0, 0.1), dice.gauss(0, 0.4), *[dice.uniform(0, 2 * np.pi)] * 2])
            tiles[place] = replace(tile, x=tile.x + x, y=tile.y + y, angle=angle)
    return list(tiles.values())


def dropped(dice: Dice, tile: LaidTile) -> LaidTile:
    x, y = (dice.uniform(-1, SIZE) for _ in range(2))
    return replace(tile, x=x, y=y, angle=dice.uniform(0, 2 * np.pi), seed=dice.getrandbits(32))


def set_down(dice: Dice, tile: LaidTile) -> LaidTile:
    """Neatly on some square, and mostly on a premium, whose label a lone tile can pass for."""
    row, column = dice.choice(_PREMIUMS) if dice.chance(0.6) else divmod(dice.randrange(SIZE * SIZE), SIZE)
    x, y = dice.vector(0.04) + np.array([column, row])
    angle = dice.randrange(4) * np.pi / 2 + dice.gauss(0, 0.03)
    return replace(tile, x=x, y=y, angle=angle, seed=dice.getrandbits(32))


def in_layers(tiles: list[LaidTile]) -> tuple[list[LaidTile], list[LaidTile]]:
    """Those that lie flat, and those that rest on another. One that would hide another is left out."""
    flat: list[LaidTile] = []
    on_top: list[LaidTile] = []

    def room(tile: LaidTile, others: list[LaidTile]) -> float:
        return min((math.hypot(tile.x - other.x, tile.y - other.y) for other in others), default=SIZE)

    for tile in tiles:
        free = room(tile, flat)
        if free > 0.85 and room(tile, on_top) > 0.45:
            flat.append(tile)
        elif free > 0.45 and room(tile, on_top) > 0.85:
            on_top.append(tile)
    return flat, on_top


def _shape_of_a_thing(dice: Dice) -> Array:
    """A pen, a match, a coin, a sweet, a scrap of paper or a crumb."""
    thing = dice.choice(["pen", "pen", "pen", "round", "scrap", "crumb"])
    if thing == "pen":
        length, width = dice.uniform(1.5, 4), dice.log_uniform(0.07, 0.33)
        return np.array(
            [[-length, -width], [length, -width], [length + 0.6, 0], [length, width], [-length, width]]
        )
    if thing == "round":
        return np.asarray(
            star(12, 1, 1) * dice.uniform(0.3, 0.8) * (1, dice.choice([1, dice.uniform(0.5, 1)]))
        )
    size = dice.uniform(0.6, 1.5) if thing == "scrap" else dice.uniform(0.25, 0.5)
    corners = star(dice.randint(3, 6), size, size * 0.8)
    return np.asarray(corners + [dice.vector(size * 0.2) for _ in corners])


def litter(dice: Dice, image: Image, count: int) -> tuple[Image, Array]:
    """The picture with so many small things on it, and how much they hide of each point."""
    paint, cover = image.copy(), np.zeros((SIDE, SIDE), np.uint8)
    for _ in range(count):
        shape, angle = _shape_of_a_thing(dice), dice.uniform(0, 2 * np.pi)
        at = np.array([dice.uniform(0, 14), dice.uniform(0, 14)])
        colour = dice.choice([dice.colour(), dice.colour(), dice.colour(saturation=(0, 0.15))])
        fill(cover, turned(shape, angle) + at, (255, 255, 255))
        fill(paint, turned(shape * 1.1, angle) + at, colour)
        width, depth = np.ptp(shape, axis=0)
        for _ in range(dice.randint(0, 3)):
            band = box(dice.uniform(-0.5, 0.5) * width, 0, dice.uniform(0.05, 0.3) * width, depth)
            gleam = box(0, dice.uniform(-0.4, 0.4) * depth, width, dice.uniform(0.05, 0.3) * depth)
            tone = dice.choice([shade(colour, dice.uniform(0.5, 1.6)), dice.colour()])
            fill(paint, turned(dice.choice([band, gleam]), angle) + at, tone)
    hidden = cv2.blur(cover, (2, 2)).astype(np.float32) / 255
    shadow = np.roll(cv2.blur(hidden[::4, ::4], (3, 3)), dice.randint(-2, 2), dice.randrange(2))
    image = multiply(image, 1 - dice.uniform(0, 0.5) * shadow)
    return cv2.blendLinear(paint, image, hidden, 1 - hidden), hidden
