"""Racks, seen square on to their tiles, and the tables that they stand on."""

from collections.abc import Sequence

import cv2
import numpy as np

from training.render.canvas import SIDE, box, fill, lettering, multiply, print_at
from training.render.clutter import draw_table
from training.render.dice import Colour, Dice, mix, shade
from training.render.edition import TileStyle
from training.render.tiles import LaidTile, lay_tiles
from vision.arrays import Array, Image


def draw_cloth(dice: Dice, typeface: str) -> Image:
    """A table, with lace, flowers, grain or print that must not pass for tiles."""
    side = SIDE // 2
    table = draw_table(dice, side, side)
    if dice.chance(0.4):
        pattern = dice.clouds(side, side, dice.randint(8, 150), dice.randint(8, 150))
        cover = np.clip(dice.choice([pattern - 0.3, 0.4 - np.abs(pattern)]) * dice.log_uniform(1, 8), 0, 1)
        table = cv2.blendLinear(np.full_like(table, dice.colour()), table, cover, 1 - cover)
    if dice.chance(0.4):
        table = multiply(table, 1 + dice.uniform(0.03, 0.2) * dice.wood(side))
    table = cv2.resize(table, (SIDE, SIDE))
    for _ in range(dice.choice([0, 0, 2, 5])):
        text = " ".join("".join(dice.choices("AEIOSTNRLBH0123", k=dice.randint(2, 9))) for _ in range(2))
        cover = np.rot90(lettering(typeface, text, dice.log_uniform(0.15, 0.8), 6), dice.choice([0, 0, 1]))
        print_at(table, dice.uniform(1, 13), dice.uniform(1, 13), cover, dice.colour())
    return table


def in_a_row(
    dice: Dice, faces: Sequence[tuple[str, int]], style: TileStyle, y: float, *, loose: bool = False
) -> list[LaidTile]:
    """Tiles from left to right about the middle of the picture, most of them touching."""
    gaps, slop = dice.choice([0, 0, 0.15, 0.5]), dice.uniform(0.03, 0.25) if loose else 0.006
    steps = [
        style.width + dice.uniform(0, 0.025) + slop + dice.chance(gaps) * dice.log_uniform(0.05, 1.5)
        for _ in faces
    ]
    places = np.cumsum(steps)
    return [
        LaidTile(*face, x, y + dice.gauss(0, slop), dice.gauss(0, slop), dice.getrandbits(32))
        for face, x in zip(faces, places - places.mean() + 7, strict=True)
    ]


def _plank(
    dice: Dice, image: Image, left: float, right: float, top: float, bottom: float, colour: Colour
) -> None:
    middle, length = (left + right) / 2, right - left
    fill(image, box(middle, (top + bottom) / 2, length, bottom - top), colour)
    for _ in range(dice.randint(1, 8)):
        streak = box(middle, dice.uniform(top, bottom), length, dice.log_uniform(0.01, 0.2))
        fill(image, streak, shade(colour, dice.gauss(0.97, 0.09)))


def stand_on_rack(
    dice: Dice, image: Image, tiles: Sequence[LaidTile], style: TileStyle, camera: Array
) -> Image:
    """The picture with this row on a rack, whose wood may be the tiles' own."""
    like_tiles = mix(shade(style.colour, dice.uniform(0.7, 1.1)), dice.colour(), dice.uniform(0, 0.1))
    wood = dice.colour((0.03, 0.12), (0.3, 0.8), (0.35, 0.95))
    colour = dice.choice([like_tiles, like_tiles, wood, dice.colour()])
    spare = max(8 - (tiles[-1].x - tiles[0].x), 0.5) * dice.uniform(0.5, 1.3)
    before = dice.uniform(0, spare)
    left, right, y = tiles[0].x - 0.55 - before, tiles[-1].x + 0.55 + spare - before, tiles[0].y
    foot = y + style.length / 2
    _plank(
        dice,
        image,
        left,
        right,
        y - dice.uniform(-0.1, 0.75),
        foot + 0.3,
        shade(colour, dice.uniform(0.7, 1)),
    )
    image = lay_tiles(dice, image, tiles, style, camera)
    ledge = foot + dice.uniform(-0.05, 0.14)
    fill(image, box((left + right) / 2, ledge, right - left, 0.05), shade(colour, dice.uniform(0.3, 0.9)))
    _plank(dice, image, left, right, ledge, ledge + dice.uniform(0.2, 0.6), colour)
    return image


def strewn(dice: Dice, faces: Sequence[tuple[str, int]], y: float) -> list[LaidTile]:
    """Tiles that were tipped onto the table, across the picture and apart from each other."""
    places = sorted(dice.sample(range(10), len(faces)))
    return [
        LaidTile(
            *face,
            1.55 * x + dice.uniform(-0.1, 0.1),
            y + dice.uniform(-0.8, 0.8),
            dice.uniform(0, 7),
            dice.getrandbits(32),
        )
        for face, x in zip(faces, places, strict=True)
    ]
