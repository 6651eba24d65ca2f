"""What the finder learns from: untidy boards and racks, with the place and the sides of every tile."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from training.render.board import draw_board
from training.render.camera import Viewpoint, expose
from training.render.canvas import MARGIN, SIDE, SQUARE, to_canvas, turned
from training.render.clutter import add_glare, add_gloss, cover_with, draw_table
from training.render.dice import Dice
from training.render.edition import Edition, TileStyle, invent_edition
from training.render.glyphs import installed_typefaces
from training.render.racks import draw_cloth, in_a_row, stand_on_rack, strewn
from training.render.tiles import LaidTile, face_centre, lay_tiles
from training.render.untidy import disarrange, dropped, in_layers, litter, set_down
from training.tile_positions import random_face, random_tiles
from vision.arrays import Array, Image
from vision.classes import SIZE, Kind

PIXELS = 32  # a square's side in an example
COARSE = 4  # so many of its pixels make one of the map of foreign things
_MOST_TILES = 210
_KEPT = slice((MARGIN - 1) * SQUARE, SIDE - (MARGIN - 1) * SQUARE)
_SIDE = (SIZE + 2) * PIXELS


def _frames(tiles: Sequence[LaidTile], style: TileStyle, camera: Array, hidden: Array) -> list[list[float]]:
    """For each tile its `Kind`, its centre, and the matrix whose columns are its sides."""
    frames = []
    for tile in tiles:
        centre = face_centre(tile, style, camera)
        x, y = np.clip(to_canvas(centre), 16, SIDE - 17).astype(int)
        in_view = hidden[y - 16 : y + 16, x - 16 : x + 16].mean() < 0.4 and np.abs(centre - 7).max() < 8.3
        kind = Kind.HIDDEN if not in_view else Kind.BLANK if tile.letter == "?" else Kind.LETTER
        sides = turned(np.diag([style.width, style.length]), tile.angle).T * PIXELS
        frames.append([kind, *((centre + 1.5) * PIXELS - 0.5), *sides.ravel()])
    return frames


def _example(
    dice: Dice, picture: Image, frames: list[list[float]], foreign: Array, taught: Array
) -> dict[str, Array]:
    small = cv2.resize(picture[_KEPT, _KEPT], (_SIDE, _SIDE))
    maps = np.dstack([foreign[_KEPT, _KEPT][::2, ::2], taught[_KEPT, _KEPT][::2, ::2]]).astype(np.float32)
    padded = np.zeros((_MOST_TILES, 7), np.float32)
    padded[: len(frames)] = np.reshape(frames, (-1, 7))
    return {
        "pictures": expose(dice, small, PIXELS),
        "frames": padded,
        "foreign": (255 * cv2.resize(maps, (_SIDE // COARSE,) * 2, interpolation=cv2.INTER_AREA)).astype(
            np.uint8
        ),
    }


def _somewhere(dice: Dice) -> Array:
    return np.array([dice.uniform(-1, SIZE), dice.uniform(-1, SIZE)])


def untidy_board(dice: Dice) -> dict[str, Array]:
    edition, camera = invent_edition(dice, installed_typefaces()), Viewpoint.invent(dice).position
    style = edition.tiles
    laid, beside = random_tiles(dice, edition)
    if dice.chance(0.7):
        laid.pop((7, 7), None)  # the bare star must not pass for a tile
    tiles = disarrange(dice, laid, style)
    for put, counts in ((dropped, [0, 5, 10, 18]), (set_down, [0, 10, 20, 30])):
        tiles += [put(dice, dice.choice(tiles)) for _ in range(dice.choice(counts) if tiles else 0)]
    flat, on_top = in_layers(tiles + beside)
    board, extent = draw_board(dice, edition.board, (7 - camera[:2]) / camera[2])
    picture = cv2.copyTo(board, extent, cv2.resize(draw_table(dice, SIDE // 4, SIDE // 4), (SIDE, SIDE)))
    if dice.chance(0.2):
        picture = add_gloss(dice, picture, _somewhere(dice))
    for layer in (flat, on_top):
        picture = lay_tiles(dice, picture, layer, style, camera)
    foreign = wiped = np.zeros((SIDE, SIDE), np.float32)
    if dice.chance(0.7):
        picture, foreign = litter(dice, picture, dice.randint(2, 8))
    if dice.chance(0.2):
        picture, cover = cover_with(dice, picture, dice.choice(["hand", "hand", "rack"]), _somewhere(dice))
        foreign = np.maximum(foreign, cover)
    if dice.chance(0.3):
        picture, wiped = add_glare(dice, picture, _somewhere(dice), dice.log_uniform(0.3, 1.5))
    frames = _frames(flat + on_top, style, camera, np.maximum(foreign, wiped))
    return _example(dice, picture, frames, foreign, (extent > 0) & (wiped < 0.5))


def _close_up(dice: Dice, edition: Edition) -> TileStyle:
    """Half of them are of bare wood, whose tiles are oblong and hardly set off from each other."""
    style = replace(edition.tiles, typefaces=edition.tiles.typefaces[:1])
    if dice.chance(0.5):
        return style
    return replace(
        style,
        colour=dice.colour((0.03, 0.13), (0.2, 0.85), (0.5, 0.97)),
        ink=dice.colour(value=(0, 0.25)),
        colour_spread=dice.uniform(0.02, 0.1),
        grain=dice.uniform(0.02, 0.12),
        corner=dice.uniform(0.01, 0.05),
        bevel=dice.uniform(0.03, 0.35),
        width=style.length * dice.uniform(0.85, 1),
        cap=dice.uniform(0.38, 0.55),
    )


def racks(dice: Dice, *, tipped_out: bool = False) -> dict[str, Array]:
    """Five rows of tiles, each of another edition, on a rack or on the table."""
    picture, nothing = (
        draw_cloth(dice, dice.choice(installed_typefaces())),
        np.zeros((SIDE, SIDE), np.float32),
    )
    frames = []
    for y in np.linspace(0.6, 13.4, 5):
        style, loose = (
            _close_up(dice, invent_edition(dice, installed_typefaces())),
            tipped_out or dice.chance(0.25),
        )
        faces = [random_face(dice, blanks=0.2) for _ in range(dice.choice([1, 3, 5, 6, 7, 7, 7, 8]))]
        row = in_a_row(dice, faces, style, y + dice.uniform(-0.3, 0.3), loose=loose)
        row = strewn(dice, faces, y) if tipped_out else row
        camera = np.array([*(dice.vector(7) + np.array([7, y])), dice.uniform(10, 25)])
        picture = (lay_tiles if loose else stand_on_rack)(dice, picture, row, style, camera)
        frames += _frames(row, style, camera, nothing)
    return _example(dice, picture, frames, nothing, nothing)
