"""Finds a lamp's reflection: what is whiter than this photo's tiles and empty squares are by themselves."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, median
from vision.board.square_colours import APART, PRINT_OF, WHITE, usual_near
from vision.board.square_contents import Survey
from vision.classes import SIZE, Kind

_LEAST_ROOM = 50  # grey levels; on a white board, uneven light alone goes much of the way to white
_NEARNESS = np.where(APART > 0, 1 / (APART**2 + 6), 1e-9).astype(np.float32)
_CLEAR = np.log(0.9)
_BRIGHT = 0.87  # the quantile of a face's samples
GLARING = 0.4  # of the way to white; in clean real photos squares stay under 0.2, but for a few tiles


@dataclass(frozen=True, eq=False)
class Glare:
    glaring: Array
    """The squares of which half or more is veiled, be they empty or under a tile."""
    spot: Array
    """For the brightest part of a tile, the share of the way from its proper colour to white."""
    halo: Array
    """The squares that glare has reached and those around them, whose colours are off as well."""


def _excess(levels: Array, examples: Array, least_room: float = 0) -> Array:
    """Against the examples near each square. Those that glare has reached themselves are left out."""
    if not examples.any():
        return np.ones_like(levels)
    typical = np.sort(levels[examples])[(examples.sum() - 1) // 2]
    examples = examples & (levels <= typical + GLARING * (WHITE - typical))
    proper = usual_near(levels, examples, _NEARNESS)[:, 0]
    return np.asarray((levels - proper) / np.maximum(WHITE - proper, least_room))


def find_glare(survey: Survey) -> Glare:
    # The darkest channel tells most: a reflection lifts all three, and a bright colour does not.
    whiteness = np.sort(survey.face_samples.min(1))
    middle, bright = median(whiteness), whiteness[:, int(_BRIGHT * whiteness.shape[1])]
    kinds = survey.kinds.reshape(SIZE * SIZE, -1)
    tiles, empty = kinds[:, Kind.LETTER] > _CLEAR, kinds[:, Kind.EMPTY] > _CLEAR
    veil = _excess(middle, tiles)
    for mark in set(PRINT_OF[veil > GLARING].tolist()):
        alike = mark == PRINT_OF
        if (empty & alike).any():
            veil[alike] = np.minimum(veil, _excess(middle, empty & alike, _LEAST_ROOM))[alike]
        elif not tiles.any():
            veil[alike] = 0
    spot = _excess(bright, tiles) * tiles.any()
    reached = ((veil > GLARING) | (tiles & (spot > GLARING))).reshape(SIZE, SIZE).astype(np.uint8)
    halo = cv2.dilate(reached, np.ones((3, 3), np.uint8)) > 0
    return Glare(veil.reshape(SIZE, SIZE) > GLARING, spot.reshape(SIZE, SIZE), halo)
