"""Tells a still board from a moving one, and pools the readings of a still one."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Image, normalised
from vision.grid import Grid
from vision.reading import Reading
from vision.review import align

_SKETCH_PIXELS = 160  # on the long side; a shake of a few pixels in 1080p vanishes in it
_DIFFERENT = 18  # grey levels, beyond anything that a neighbouring pixel had
_MOVING_SHARE = 0.002  # of the watched area; a fingertip is about 0.004 of a board


def sketch(frame: Image, grid: Grid | None) -> Image:
    """A small grey picture of the board, or of the whole frame while its place is unknown."""
    if grid is not None:
        left, top = np.maximum(grid.corners.min(0), 0).astype(int)
        right, bottom = grid.corners.max(0).astype(int)
        if min(frame[top:bottom, left:right].shape[:2]) > 16:
            frame = frame[top:bottom, left:right]
    scale = 4 * _SKETCH_PIXELS / max(frame.shape[:2])
    width, height = (max(1, round(side * scale / 4)) for side in frame.shape[1::-1])
    grey = cv2.cvtColor(
        cv2.resize(frame, (4 * width, 4 * height), interpolation=cv2.INTER_NEAREST), cv2.COLOR_BGR2GRAY
    )
    # Blurred, since a thin line changes its brightness as it shakes from pixel to pixel.
    return cv2.GaussianBlur(cv2.resize(grey, (width, height), interpolation=cv2.INTER_AREA), (5, 5), 1)


def moved(before: Image, now: Image) -> bool:
    """Whether two sketches differ by more than noise, a slight shake and a change of light."""
    if before.shape != now.shape:
        return True
    now = cv2.convertScaleAbs(now, alpha=(float(before.mean()) + 1) / (float(now.mean()) + 1))
    near = np.ones((5, 5), np.uint8)
    beyond = cv2.max(cv2.subtract(now, cv2.dilate(before, near)), cv2.subtract(cv2.erode(before, near), now))
    return bool((beyond > _DIFFERENT).mean() > _MOVING_SHARE)


def pooled(readings: Sequence[Reading]) -> Reading | None:
    """One reading from those of several frames, or None if they show different boards."""
    last = readings[-1]
    turned = [align(reading, last.board) for reading in readings]
    if any((other.board.keys() ^ last.board.keys()) - other.unsure - last.unsure for other in turned):
        return None
    # The mean, not the sum: frames of one scene share most of their errors.
    odds = normalised(np.mean([reading.odds for reading in turned], 0))
    return replace(last, odds=odds, hidden=np.mean([reading.hidden for reading in turned], 0))
