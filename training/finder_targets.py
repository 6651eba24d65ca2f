"""A part of a finder's example as some camera sees it, and what the net should say in each of its cells."""

import cv2
import numpy as np

from training.finder_examples import COARSE, PIXELS
from training.render.canvas import turned
from training.render.dice import Dice
from vision import classes
from vision.arrays import Array, Image
from vision.board.grid import placing, pose_matrix, resizing
from vision.classes import FIND_CELL, FIND_SIDE, POSES, Kind

# Pixels. A tile is taught between the inner two, and is none beyond the outer two: another scale finds it.
_SIZES = (7.5, 10.5, 31, 42)
_BLANK_WEIGHT, _ASKEW_WEIGHT = 1.5, 3  # both are rare, and a miss is costly


def _rotation(angle: float) -> Array:
    return turned(np.eye(2), angle).T


def _view(dice: Dice, *, straightened: bool) -> Array:
    """From an example's pixels to the crop's: as a straightened board, or at any size and slant."""
    if straightened:
        sizes = dice.uniform(0.93, 1.15) * FIND_SIDE * (1 + dice.vector(0.03))
        linear = np.diag(sizes) @ _rotation(dice.gauss(0, 0.02)) @ pose_matrix(dice.randrange(POSES))[:2, :2]
        return np.asarray(linear / PIXELS)
    size = dice.choices([dice.log_uniform(13, 32), dice.uniform(6, 9), dice.uniform(48, 90)], [30, 1, 4])[0]
    along = _rotation(dice.choice([dice.gauss(0, 0.35), dice.gauss(np.pi / 2, 0.35), dice.uniform(0, np.pi)]))
    squeeze = np.sqrt(dice.choice([dice.uniform(0.85, 1), dice.uniform(0.5, 1)]))
    turn = dice.choice(
        [dice.gauss(0, 0.15)] * 3 + [dice.uniform(0, 2 * np.pi), dice.randrange(4) * np.pi / 2]
    )
    return np.asarray(_rotation(turn) @ along @ np.diag([squeeze, 1 / squeeze]) @ along.T * size / PIXELS)


def _warped(picture: Image, matrix: Array, side: int, border: int) -> Image:
    """By way of twice the size, so that no detail is skipped."""
    large = cv2.warpAffine(picture, (resizing(2) @ matrix)[:2], (2 * side, 2 * side), borderMode=border)
    return cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)


def random_crop(
    dice: Dice, picture: Image, frames: Array, foreign: Image, side: int, *, of_racks: bool
) -> tuple[Image, Array, Array]:
    """The picture, the tiles' frames and the map of foreign things, the last with one pixel a cell."""
    straightened = not of_racks and dice.chance(0.9)
    linear = _view(dice, straightened=straightened)
    frames = frames[frames[:, 0] != Kind.EMPTY].copy()
    middle = np.array([dice.uniform(0.18, 0.82) for _ in range(2)]) * len(picture)
    of_note = frames[of_racks | (np.abs(frames[:, 3:]).min(1) > PIXELS / 4)]  # on a board, the turned ones
    if len(of_note) and dice.chance(0.7 if of_racks else 0.4):
        middle = of_note[dice.randrange(len(of_note)), 1:3] + dice.vector(PIXELS)
    matrix = np.vstack([np.column_stack([linear, side / 2 - linear @ middle]), [0, 0, 1]])
    frames[:, 1:3] = frames[:, 1:3] @ linear.T + matrix[:2, 2]
    frames[:, 3:] = (linear @ frames[:, 3:].reshape(-1, 2, 2)).reshape(-1, 4)
    to_cells = placing(1 / FIND_CELL, -0.5 / FIND_CELL, -0.5 / FIND_CELL) @ matrix @ resizing(COARSE)
    cells = _warped(cv2.blur(foreign, (2, 2)), to_cells, side // FIND_CELL, cv2.BORDER_CONSTANT)
    return _warped(picture, matrix, side, cv2.BORDER_REPLICATE), frames, cells * (straightened / 255)


def _turn_and_shape(sides: Array) -> tuple[Array, Array]:
    """The net's numbers for each matrix of sides, which is a turn and then a stretch; and its size."""
    a, b, c, d = sides.T
    mirrored = np.sign(a * d - b * c)
    a, c = a * mirrored, c * mirrored
    size, angle = np.sqrt(a * d - b * c), np.arctan2(c - b, a + d)
    stretch = ((a - d) + 1j * (c + b)) * np.exp(1j * angle) / np.hypot(c - b, a + d)
    shape = classes.FIND_SHAPE_SCALE * np.array([np.log(size / FIND_SIDE), stretch.real, stretch.imag])
    return np.vstack([np.cos(4 * angle), np.sin(4 * angle), shape]), size


def cell_targets(frames: Array, foreign: Array) -> tuple[Array, Array]:
    """The wanted outputs and their weights. Each cell speaks of the nearest tile, if that is near enough."""
    count = len(foreign)
    wanted, weights = np.zeros((2, classes.FIND_OUTPUTS, count, count), np.float32)
    wanted[classes.FIND_FOREIGN], weights[classes.FIND_FOREIGN] = (
        np.minimum(2.5 * foreign[..., 0], 1),
        foreign[..., 1],
    )
    far_off = np.array([[Kind.LETTER, -99, -99, 1, 0, 0, 1]] * 2, np.float32)
    near = np.abs(frames[:, 1:3] - count * FIND_CELL / 2).max(1) < (count / 2 + 2) * FIND_CELL
    frames = np.vstack([frames[near], far_off])
    steps = np.arange(count, dtype=np.float32) * FIND_CELL + 0.5
    places = steps + 1j * steps[:, None]
    offsets = (frames[:, 1] + 1j * frames[:, 2])[:, None, None] - places
    distances = np.abs(offsets)
    owner, (first, second) = distances.argmin(0), np.partition(distances, 1, axis=0)[:2]
    numbers, sizes = _turn_and_shape(frames[:, 3:])
    kind, size, offset = frames[owner, 0], sizes[owner], np.take_along_axis(offsets, owner[None], 0)[0]
    tile = np.clip((np.maximum(8, size * 0.42) - first) / 2.3, 0, 1) * np.clip((second - first) / 2.5, 0, 1)
    band = np.searchsorted(_SIZES, size)
    open_to_doubt = (band % 2 == 1) | (kind == Kind.HIDDEN)
    tile *= (band == 2) & ~open_to_doubt
    blank = kind == Kind.BLANK
    wanted[classes.FIND_TILE], wanted[classes.FIND_BLANK] = tile, blank
    wanted[classes.FIND_OFFSET] = np.array([offset.real, offset.imag]) * (tile > 0) / (FIND_CELL / 2)
    wanted[classes.FIND_TURN.start :] = numbers[:, owner] * (tile > 0)
    weights[classes.FIND_TILE] = ~(open_to_doubt & (first < size * 0.6)) * (
        1 + (_BLANK_WEIGHT - 1) * blank * tile
    )
    weights[classes.FIND_BLANK] = weights[classes.FIND_OFFSET.start :] = tile
    weights[classes.FIND_TURN] *= 1 + (_ASKEW_WEIGHT - 1) * (1 - wanted[classes.FIND_TURN.start]) / 2
    return wanted, weights
