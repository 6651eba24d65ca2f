"""Pictures for people. Nothing here runs a model."""

from functools import partial

import numpy as np

from vision.board.grid import Grid, resizing, top_view
from vision.classes import SIZE
from vision.pictures.photo import Photo
from vision.reading import Reading

_BEYOND = 128  # the grey of what the photo does not show
_EDGE = 4  # pixels; halving the photo drops fewer


def straighten(photo: Photo, reading: Reading, *, size: int = 720) -> Photo:
    """The board from above and upright, `size` pixels wide, with half a square of margin."""
    pixels = photo.pixels
    grid = Grid(resizing(pixels.shape[1] / reading.shape[1]) @ reading.grid.matrix)
    cut = partial(top_view, grid=grid.raised(pixels.shape), square=size / (SIZE + 1), margin=0.5)
    view = cut(pixels)
    if reading.outside.any():
        # A warp smears the photo's edge over what lies beyond it.
        edge = np.pad(
            np.zeros(np.subtract(pixels.shape[:2], 2 * _EDGE), np.uint8), _EDGE, constant_values=255
        )
        view[cut(edge) > 0] = _BEYOND
    return Photo(view)
