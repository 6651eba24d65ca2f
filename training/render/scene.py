"""A whole scene, with the truth about each square."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from training.render.board import draw_board
from training.render.camera import Viewpoint, expose, place_on_table
from training.render.canvas import MARGIN, SIDE, box, fill
from training.render.clutter import add_glare, add_gloss, cover_with
from training.render.dice import Dice
from training.render.edition import Edition
from training.render.tiles import LaidTile, lay_tiles
from vision.arrays import Array, Image
from vision.board.grid import Grid
from vision.classes import SIZE

Place = tuple[int, int]  # row, column


@dataclass(frozen=True)
class Obstacle:
    """A "hand", a "rack", "glare" or "gloss" around column `x` and row `y`."""

    thing: str
    x: float
    y: float
    strength: float = 1.5


@dataclass(frozen=True)
class Scene:
    """The board's plane as seen from `viewpoint`; `hidden` is the covered share of each square."""

    picture: Image
    extent: Image
    viewpoint: Viewpoint
    hidden: Array

    def photograph(
        self, dice: Dice, square_pixels: float, size: tuple[int, int], shift: Array, *, clean: bool = False
    ) -> tuple[Image, Grid]:
        """A photo of (width, height), and its true grid. A `clean` one has perfect light and focus."""
        grid = self.viewpoint.frame(square_pixels, *size, shift)
        photo = place_on_table(dice, self.picture, self.extent, grid, *size)
        return (photo if clean else expose(dice, photo, square_pixels)), grid


def scatter(dice: Dice, faces: Mapping[Place, tuple[str, int]], slop: float) -> dict[Place, LaidTile]:
    """Lay each (letter, value) a little off its square; neighbours push each other the same way."""
    drift = np.stack([dice.clouds(SIZE, SIZE, 7), dice.clouds(SIZE, SIZE, 7)], -1) * slop * 0.8
    tiles = {}
    for (row, column), (letter, value) in faces.items():
        x, y = np.clip(drift[row, column] + dice.vector(slop * 0.55), -0.3, 0.3)
        angle = dice.gauss(0, slop * (2.5 if dice.chance(0.06) else 0.7))
        tiles[row, column] = LaidTile(letter, value, column + x, row + y, angle, dice.getrandbits(32))
    return tiles


def compose(
    dice: Dice,
    edition: Edition,
    viewpoint: Viewpoint,
    tiles: Sequence[LaidTile],
    obstacles: Sequence[Obstacle] = (),
) -> Scene:
    camera = viewpoint.position
    picture, extent = draw_board(dice, edition.board, (7 - camera[:2]) / camera[2])
    for shine in (obstacle for obstacle in obstacles if obstacle.thing == "gloss"):
        picture = add_gloss(dice, picture, np.array([shine.x, shine.y]))
    picture = lay_tiles(dice, picture, tiles, edition.tiles, camera)
    for tile in tiles:
        if not (0 < tile.x < 14 and 0 < tile.y < 14):
            fill(extent, box(tile.x, tile.y, 1.1, 1.1), (255, 255, 255))
    hidden = np.zeros((SIDE, SIDE), np.float32)
    for obstacle in (obstacle for obstacle in obstacles if obstacle.thing != "gloss"):
        at = np.array([obstacle.x, obstacle.y])
        if obstacle.thing == "glare":
            picture, cover = add_glare(dice, picture, at, obstacle.strength)
        else:
            picture, cover = cover_with(dice, picture, obstacle.thing, at)
            extent |= (cover > 0.5).astype(np.uint8) * np.uint8(255)
        hidden = np.maximum(hidden, cover)
    squares = SIZE + 2 * MARGIN
    shares = cv2.resize(hidden, (squares, squares), interpolation=cv2.INTER_AREA)
    return Scene(picture, extent, viewpoint, shares[MARGIN:-MARGIN, MARGIN:-MARGIN])
