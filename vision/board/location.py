"""Finds the board: where it last was, between corners that the players gave, or anywhere."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Image
from vision.board.grid import Grid, project, top_view, view_to_grid
from vision.board.lattice import ANOTHER_BOARD, COMPLETE, LOOKS, Lattice, find_lattices, unsheared
from vision.board.premium_pattern import differs_from_standard, fitted_to_premiums, size_of_other_board
from vision.board.square_contents import Survey, is_close_up
from vision.classes import SIZE
from vision.errors import VisionError

_GOOD_FIT, _LEAST_FIT = 0.85, 0.25  # `Survey.fit`; real boards have 0.88 to 0.98, lace and wood grain less
LOW_ANGLE = 0.7  # `Grid.foreshortening`, about 45 degrees over the table
_ENOUGH_PIXELS = 11  # a square, for the locator
_SETTLED = 0.15  # squares; the surveyor is trained on grids that are off by about this much


def _settle(pixels: Image, grid: Grid, *, may_shift: bool = True) -> Survey:
    """Move the grid until the premiums and the squares' centres agree with it."""
    survey = Survey.of(pixels, grid)
    for _ in range(3):
        grid, moved = survey.refined()
        shift = survey.best_shift() if may_shift else (0, 0)
        if shift == (0, 0) and moved < _SETTLED:
            break
        survey = (
            survey.shifted(pixels, *shift) if moved < _SETTLED else Survey.of(pixels, grid.shifted(*shift))
        )
    return survey


def _from_above(pixels: Image, grid: Grid) -> Lattice | None:
    """Look again at the straightened picture, where far squares are as large as near ones."""
    square, margin = 16, 4.5
    view = top_view(pixels, grid, square, margin)
    # A warp smears the photo's edge into stripes, in which the locator finds squares.
    halves = np.indices((2 * len(view) // square,) * 2).T
    beyond = grid.outside(pixels.shape, project(view_to_grid(2, margin), halves))
    view[beyond.repeat(square // 2, 0).repeat(square // 2, 1)] = 128
    found = next(find_lattices(view, len(view)), None)
    if found is None:
        return None
    better = Grid(grid.matrix @ view_to_grid(square, margin) @ found.grid.matrix)
    return Lattice(better, found.peaks, found.lines) if better.is_plausible else None


def _straightened(pixels: Image, found: Lattice) -> Lattice:
    outside = found.grid.outside(pixels.shape)
    exact = found.peaks >= COMPLETE * (1 - outside.mean()) and found.grid.foreshortening > LOW_ANGLE
    again = None if exact else _from_above(pixels, found.grid)
    found = again if again and again.peaks >= min(found.peaks, COMPLETE) else found
    if is_close_up(outside) and (grid := unsheared(pixels, found.grid)).is_plausible:
        return replace(found, grid=grid)
    return found


def _rescued(pixels: Image, survey: Survey) -> Survey:
    """Thick tiles and sunken squares mislead the locator by up to a row; the premiums' colours do not."""
    if not _LEAST_FIT < survey.fit < _GOOD_FIT or survey.is_close_up:
        return survey
    grid = fitted_to_premiums(pixels, survey)
    if not grid.is_plausible:
        return survey
    best = max(survey, _settle(pixels, grid), key=lambda each: each.fit)
    if best.fit > _GOOD_FIT:
        return best
    # In a board with a hollow for each tile, the faces lie level with the grid.
    level = Survey.of(pixels, grid, height=0)
    return level if level.trusted and level.fit > best.fit else best


def other_board(survey: Survey) -> VisionError | None:
    """The refusal of a board that would be scored wrongly."""
    size = None if survey.trusted else size_of_other_board(survey)
    if size and size < SIZE:
        return VisionError("other_size", count=size)
    differs = (size or survey.trusted) and differs_from_standard(survey)
    return VisionError("other_layout") if differs else None


def quick_look(grid: Grid, shape: tuple[int, ...]) -> tuple[int, int]:
    """A look, as in `LOOKS`, that is just large enough for another photo like this one."""
    long_side = round(_ENOUGH_PIXELS * max(shape) / grid.side_in(shape))
    return long_side, round(COMPLETE * (1 - grid.outside(shape).mean()))


def locate(pixels: Image, first_look: tuple[int, int] = LOOKS[0]) -> list[Survey]:
    """Each board, or part of one, in the photo: the one that fills most of it first."""
    surveys: list[Survey] = []
    for long_side, least_peaks in (first_look, *LOOKS) if first_look[0] < LOOKS[0][0] else LOOKS:
        for found in find_lattices(pixels, long_side):
            if found.peaks < (ANOTHER_BOARD if _good(surveys) else least_peaks):
                break
            lattice = _straightened(pixels, found)
            surveys.append(_settle(pixels, lattice.grid))
            # The middle of a larger board has the standard layout.
            if lattice.lines > SIZE + 1 and surveys[-1].trusted and surveys[-1].goes_on:
                raise VisionError("larger_board")
        if good := _good(surveys):
            return sorted(
                good, key=lambda each: -(~each.outside).sum() * each.grid.side_in(pixels.shape) ** 2
            )
    if not surveys:
        raise VisionError("no_board")
    best = _rescued(pixels, max(surveys, key=lambda survey: survey.fit))
    if best.fit < _LEAST_FIT:
        fullest = max(surveys, key=lambda survey: (not survey.is_close_up, survey.fit))
        raise other_board(fullest) or VisionError("no_board")
    return [best]


def _good(surveys: list[Survey]) -> list[Survey]:
    return [survey for survey in surveys if survey.fit > _GOOD_FIT]


def follow(pixels: Image, grid: Grid) -> Survey | None:
    """The board, if it still lies within a fraction of a square of this grid."""
    if is_close_up(grid.outside(pixels.shape)):
        return None
    survey = Survey.of(pixels, grid)
    if not survey.trusted or survey.best_shift() != (0, 0):
        return None
    return survey if survey.refined()[1] < _SETTLED else None


def lies_as(grid: Grid, other: Grid) -> bool:
    """Whether `follow` would have found the one from the other, in whatever pose."""
    apart = np.abs(grid.corners[:, None] - other.corners).max(-1).min(-1).max()
    return bool(apart < 2 * _SETTLED * grid.square_pixels)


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
            return _rescued(pixels, survey)
    return _rescued(pixels, _settle(pixels, grid, may_shift=False))
