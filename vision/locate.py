"""Finds the board: where it last was, between corners that the players gave, or anywhere."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Image
from vision.errors import VisionError
from vision.grid import Grid, top_view, view_to_grid
from vision.lattice import COMPLETE, Lattice, find_lattices
from vision.survey import Survey

_LONG_SIDES = (416, 288, 640, 960)  # pixels; the likeliest first, the last for a far board
_LEAST_PEAKS = 45
_PART_PEAKS = 25  # so many squares that run off the picture are part of a board,
_PART_FILLED = 0.6  # if they are this share of those that should be in it
_GOOD_FIT, _STILL_FITS, _LEAST_FIT = 0.85, 0.7, 0.35  # `Survey.fit`; real boards have 0.88 to 0.98
_STEEP = 0.7  # `Grid.foreshortening`
_SETTLED = 0.15  # squares; the surveyor is trained on grids that are off by about this much


def _settle(pixels: Image, grid: Grid, *, may_shift: bool = True) -> Survey:
    """Move the grid until the premiums and the squares' centres agree with it."""
    survey = Survey.of(pixels, grid)
    for _ in range(3):
        grid, moved = survey.refined()
        shift = survey.best_shift() if may_shift else (0, 0)
        if (shift == (0, 0) and moved < _SETTLED) or not grid.shifted(*shift).is_plausible:
            break
        survey = Survey.of(pixels, grid.shifted(*shift))
    return survey


def _from_above(pixels: Image, grid: Grid) -> Lattice | None:
    """Look again at the straightened picture, where far squares are as large as near ones."""
    square, margin = 16, 4.5
    view = top_view(pixels, grid, square, margin)
    found = next(find_lattices(view, len(view)), None)
    if found is None:
        return None
    better = Grid(grid.matrix @ view_to_grid(square, margin) @ found.grid.matrix)
    return Lattice(better, found.peaks) if better.is_plausible else None


def _lattices(pixels: Image) -> Iterator[Lattice]:
    for long_side in _LONG_SIDES:
        for found in find_lattices(pixels, long_side):
            if found.peaks < _PART_PEAKS:
                break
            exact = found.peaks >= COMPLETE and found.grid.foreshortening > _STEEP
            again = None if exact else _from_above(pixels, found.grid)
            yield again if again and again.peaks >= min(found.peaks, COMPLETE) else found


def locate(pixels: Image) -> Survey:
    best, cut_off = None, False
    for lattice in _lattices(pixels):
        in_photo = ~lattice.grid.outside(pixels.shape)
        cut_off |= bool(not in_photo.all() and lattice.peaks > _PART_FILLED * in_photo.sum())
        if lattice.peaks >= _LEAST_PEAKS:
            survey = _settle(pixels, lattice.grid)
            if best is None or survey.fit > best.fit:
                best = survey
            if best.fit > _GOOD_FIT:
                break
    if best is None or best.fit < _LEAST_FIT:
        raise VisionError("board_cut_off" if cut_off else "no_board")
    if best.outside.any():
        raise VisionError("board_cut_off")
    return best


def follow(pixels: Image, grid: Grid) -> Survey | None:
    """The board, if it still lies within a fraction of a square of this grid."""
    survey = Survey.of(pixels, grid)
    if survey.fit < _STILL_FITS or survey.outside.any() or survey.best_shift() != (0, 0):
        return None
    return survey if survey.refined()[1] < _SETTLED else None


def locate_between(pixels: Image, corners: Sequence[tuple[float, float]]) -> Survey:
    """From four corners in any order, as fractions of the photo's width and height."""
    points = np.array(corners, np.float64)
    if points.shape != (4, 2) or not (np.abs(points - 0.5) <= 1).all():
        raise VisionError("bad_corners")
    points *= pixels.shape[1::-1]
    x, y = (points - points.mean(0)).T
    points = points[np.argsort(np.arctan2(y, x))]
    if not cv2.isContourConvex(points.astype(np.float32)) or not Grid.from_corners(points).is_plausible:
        raise VisionError("bad_corners")
    grid = Grid.from_corners(points)
    # A thumb is less exact than the locator, which often succeeds once the picture is straight.
    found = _from_above(pixels, grid)
    if (
        found
        and np.abs(found.grid.corners[:, None] - points).max(-1).min(-1).max() < 1.5 * grid.square_pixels
    ):
        survey = _settle(pixels, found.grid)
        if survey.fit > _LEAST_FIT:
            return survey
    return _settle(pixels, grid, may_shift=False)
