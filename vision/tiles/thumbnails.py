"""Thumbnails of a photo's tiles, so that those unchanged in the next photo need not be read again."""

import cv2
import numpy as np

from vision.arrays import Array, Image, in_pose, undoing
from vision.board.grid import SURVEY_PIXELS, in_survey_view
from vision.board.square_contents import Survey
from vision.classes import POSES, SIZE, Kind

_SIDE = 12  # pixels
_SPAN = 0.8  # squares; the letter without the tile's edge, which changes with the view
_STEPS = (np.arange(_SIDE, dtype=np.float32) - (_SIDE - 1) / 2) * _SPAN / _SIDE
_OFFSETS = np.stack(np.meshgrid(_STEPS, _STEPS), -1).reshape(-1, 2)
_PLACES = _OFFSETS * SURVEY_PIXELS
_WINDOW = np.cos(_OFFSETS / _SPAN * np.pi).prod(1) ** 0.5
_UNCHANGED = 0.5  # in a thumbnail's own contrast; the most alike real letters, H and N, differ by 0.8
_LEAST_UNCHANGED = 4  # tiles, before they can say how the board lies


def _by_square(picture: Image) -> Image:
    return picture.reshape(SIZE, _SIDE, SIZE, _SIDE).swapaxes(1, 2)


def _cut(grey: Image, centres: Array) -> Image:
    """A row of pixels for each centre."""
    places = in_survey_view(centres).astype(np.float32)[:, None] + _PLACES
    return cv2.remap(grey, places, None, cv2.INTER_LINEAR)


def glimpse(survey: Survey) -> Image:
    """One picture with a thumbnail of each letter, centred on its ink, which no view can shift."""
    lettered, picture = survey.kinds.argmax(-1) == Kind.LETTER, np.zeros((SIZE * _SIDE,) * 2, np.uint8)
    if lettered.any():
        # Cut from a smaller view, a thumbnail's sharpness would depend on where it falls between pixels.
        grey = cv2.GaussianBlur(cv2.cvtColor(survey.view, cv2.COLOR_BGR2GRAY), (5, 5), 1.1)
        centres = survey.face_centres[lettered]
        for _ in range(2):
            each = _cut(grey, centres).astype(np.float32)
            ink = each - each.mean(-1, keepdims=True)
            # Ink is the lesser part of a face, so it lies on the side of the longer tail.
            ink = np.maximum(ink * np.sign((ink * ink * ink).sum()), 0) * _WINDOW + 1e-3
            centres = centres + 1.3 * (ink @ _OFFSETS) / ink.sum(-1, keepdims=True)
        _by_square(picture)[lettered] = _cut(grey, centres).reshape(-1, _SIDE, _SIDE)
    return picture


def _thumbnails(picture: Image, chosen: Array) -> Array:
    each = _by_square(picture)[chosen].astype(np.float32)
    return np.asarray((each - each.mean((1, 2), keepdims=True)) / (each.std((1, 2), keepdims=True) + 1))


def unchanged_tiles(before: Image, now: Image, chosen: Array) -> tuple[int, Array] | None:
    """The pose in which `now` shows the board of `before`, and which chosen tiles look the same in it."""
    chosen = chosen & _by_square(before).any((2, 3))
    if chosen.sum() >= _LEAST_UNCHANGED:
        known = _thumbnails(before, chosen)
        for pose in range(POSES):
            seen = _thumbnails(in_pose(now, undoing(pose)), chosen)
            same = np.abs(known - seen).max((1, 2)) < _UNCHANGED
            if same.sum() >= max(_LEAST_UNCHANGED, len(same) / 3):
                unchanged = np.zeros_like(chosen)
                unchanged[chosen] = same
                return pose, in_pose(unchanged, pose)
    return None
