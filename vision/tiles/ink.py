"""How dark and how crisp the ink of each tile is. The reader, which evens out contrast, tells neither."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, median
from vision.board.grid import in_survey_view
from vision.board.square_contents import Survey
from vision.classes import SIZE, Kind

_STEPS = np.arange(-8, 9, dtype=np.float32)  # pixels of the survey's view: a letter, and no edge of its tile
_MIDDLE = np.stack(np.meshgrid(_STEPS, _STEPS), -1).reshape(-1, 2)
_STROKE = 0.05  # the share of that which the core of the thinnest letter covers
_ENOUGH = 16  # letters to tell how crisp a photo is
_SOFT, _CRISP = 0.3, 0.34  # shares of the letters' contrast that lie between one pixel and the next
_FULL = 0.7  # the quantile of a photo's letters that counts as full ink


@dataclass(frozen=True, eq=False)
class Ink:
    strength: Array
    """For each square that may hold a tile, its contrast as a share of this photo's well inked letters."""
    softness: float
    """From 0 in a crisp photo to 1."""


def measure_ink(survey: Survey, tiles: Array) -> Ink:
    kinds, strength = survey.kinds.argmax(-1), np.ones((SIZE, SIZE), np.float32)
    lettered = kinds[tiles] == Kind.LETTER
    if not lettered.any():
        return Ink(strength, 0)
    places = in_survey_view(survey.face_centres[tiles]).round().astype(np.float32)[:, None] + _MIDDLE
    faces = cv2.cvtColor(cv2.remap(survey.view, places, None, cv2.INTER_NEAREST), cv2.COLOR_BGR2GRAY).astype(
        np.float32
    )
    levels, stroke = np.sort(faces), int(_STROKE * len(_MIDDLE))
    dark, light = levels[:, stroke], levels[:, -stroke]
    contrast = (light - dark) / (light + 10)
    strength[tiles] = contrast / (np.sort(contrast[lettered])[int(_FULL * lettered.sum())] + 1e-3)
    some = np.flatnonzero(lettered)[:: 1 + lettered.sum() // _ENOUGH]
    faces = faces[some].reshape(-1, len(_STEPS), len(_STEPS))
    steps = np.hypot(np.diff(faces, axis=1)[:, :, 1:], np.diff(faces, axis=2)[:, 1:]).reshape(len(faces), -1)
    crispness = median(np.sort(steps)[:, -stroke] / ((light - dark)[some] + 1))
    return Ink(strength, float(np.interp(crispness, (_SOFT, _CRISP), (1, 0))))
