"""What video needs: a quick glance for the board, its outline, and movement."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from engine import Square
from vision.arrays import Array, Image
from vision.board.grid import Grid, project
from vision.board.lattice import LOOKS, find_lattices

_SKETCH_PIXELS = 160  # on each side; a shake of a few pixels in 1080p vanishes in it
_DIFFERENT = 18  # grey levels, beyond anything that a neighbouring pixel had
_MOVING_SHARE = 0.002  # of the watched area; a fingertip is about 0.004 of a board
_FILLED = 0.75  # the share of the squares in the frame that the locator sees, unless it is smeared
_DARK = 40  # grey levels, of the frame's brightest tenth
_AROUND = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


@dataclass(frozen=True)
class Glance:
    grid: Grid
    """Roughly where the board lies. It may be some squares off."""
    worth_reading: bool


class Search:
    """Glances at frames for a board. Reading an empty or smeared one takes ten times as long."""

    def __init__(self) -> None:
        self._misses = 0
        self._last: Grid | None = None

    def glance(self, frame: Image) -> Glance | None:
        long_side, least_peaks = LOOKS[self._misses % (len(LOOKS) - 1)]
        found = next(find_lattices(frame, long_side), None)
        if found is None or found.peaks < least_peaks:
            self._misses += 1
            return None
        grid, last, self._last = found.grid, self._last, found.grid
        inside = ~grid.outside(frame.shape)
        # A camera at rest will show nothing better, and a reading finds boards that a glance misplaces.
        at_rest = (
            last is not None and math.dist(grid.corners.mean(0), last.corners.mean(0)) < grid.square_pixels
        )
        return Glance(grid, at_rest or bool(found.peaks > _FILLED * inside.sum()))


def outline(grid: Grid, frame: Image, square: Square | None = None) -> Array:
    """The corners of the grid, or of one square, as fractions of the frame's width and height."""
    if square is None and not grid.is_plausible:  # a close-up, with the near corners behind the camera
        return np.asarray(_AROUND + 0.5)
    corners = grid.corners if square is None else project(grid.matrix, _AROUND + square[::-1])
    return np.asarray((corners + 0.5) / frame.shape[1::-1])


def is_dark(frame: Image) -> bool:
    return bool(np.percentile(frame[::16, ::16].max(-1), 90) < _DARK)


def sketch(frame: Image, board: Array | None) -> Image:
    """A small grey picture of what lies in this `outline`, or of the whole frame while that is unknown."""
    if board is not None:
        corners = (board.clip(0, 1) * frame.shape[1::-1]).round().astype(int)
        (left, top), (right, bottom) = corners.min(0), corners.max(0)
        if min(right - left, bottom - top) > 16:
            frame = frame[top:bottom, left:right]
    sampled = cv2.resize(frame, (4 * _SKETCH_PIXELS,) * 2, interpolation=cv2.INTER_NEAREST)
    grey = cv2.cvtColor(sampled, cv2.COLOR_BGR2GRAY)
    # Blurred, since a thin line changes its brightness as it shakes from pixel to pixel.
    return cv2.GaussianBlur(cv2.resize(grey, (_SKETCH_PIXELS,) * 2, interpolation=cv2.INTER_AREA), (5, 5), 1)


def moved(before: Image, now: Image) -> bool:
    """Whether two sketches differ by more than noise, a slight shake and a change of light."""
    now = cv2.convertScaleAbs(now, alpha=(float(before.mean()) + 1) / (float(now.mean()) + 1))
    near = np.ones((5, 5), np.uint8)
    beyond = cv2.max(cv2.subtract(now, cv2.dilate(before, near)), cv2.subtract(cv2.erode(before, near), now))
    return bool((beyond > _DIFFERENT).mean() > _MOVING_SHARE)
