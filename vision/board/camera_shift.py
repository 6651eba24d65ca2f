"""A rough shade for each square, which tells without any net that the camera has moved."""

import numpy as np

from vision.arrays import Array, Image
from vision.board.grid import CENTRES, Grid, project

_STEPS = np.linspace(-0.3, 0.3, 4)
_SAMPLED = CENTRES[:, :, None] + np.stack(np.meshgrid(_STEPS, _STEPS), -1).reshape(-1, 2)
_STILL_AGREES = 0.8  # of the steepest steps from square to square; half do by chance, and so under a hand


def shades(pixels: Image, grid: Grid) -> Array:
    places = project(grid.matrix, _SAMPLED).clip(0, np.array(pixels.shape[1::-1]) - 1).astype(int)
    return np.asarray(pixels[places[..., 1], places[..., 0], 1].mean(-1))


def plainly_differ(before: Array, now: Array) -> bool:
    earlier, later = (np.append(np.diff(each, axis=0), np.diff(each, axis=1)) for each in (before, now))
    steepest = np.argsort(np.abs(earlier))[-len(earlier) // 4 :]
    return bool(((earlier * later)[steepest] > 0).mean() < _STILL_AGREES)
