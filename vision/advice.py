"""The one thing most worth changing about a photo that is hard to read."""

import cv2
import numpy as np

from vision.arrays import Image
from vision.classes import SIZE
from vision.errors import Advice
from vision.reading import HIDDEN, Reading

_MANY_UNSURE = 4  # squares
_SMALL_SQUARE = 28  # pixels; accents are two pixels high then
_LOW_ANGLE = 0.68  # `Grid.foreshortening`, about 43 degrees over the table
_DARK, _GLARING = 55, 205  # grey levels


def advise(reading: Reading, view: Image) -> Advice | None:
    """`view` is the board from above with one square of margin, turned like the reading."""
    hidden = reading.hidden > HIDDEN
    if hidden.sum() < 2 and len(reading.unsure) < _MANY_UNSURE:
        return None
    colours = cv2.resize(view, (SIZE + 2, SIZE + 2), interpolation=cv2.INTER_AREA)[1:-1, 1:-1]
    if hidden.sum() >= 2:
        return Advice("move_lamp" if np.median(colours.min(-1)[hidden]) > _GLARING else "uncover")
    if np.median(colours.max(-1)) < _DARK:
        return Advice("more_light")
    if reading.grid.foreshortening < _LOW_ANGLE:
        return Advice("more_from_above")
    return Advice("move_closer" if reading.grid.square_pixels < _SMALL_SQUARE else "hold_still")
