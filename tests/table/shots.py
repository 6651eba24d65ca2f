"""Tiny photos that stand for a reading, so that a test can send hundreds."""

from functools import cache
from itertools import count

import numpy as np

import vision
from tests.games import demo_photo, new_game

NO_BOARD = 0
_SIDE = 32  # pixels; what a picture has beyond that is its number
_read_board, _numbers, _meant = vision.read_board, count(), {}


def shot_of(reading):
    """A picture like no other that is read as `reading`, or refused if that is an error."""
    rows, columns = divmod(next(_numbers), 200)
    pixels = np.full((_SIDE + rows, _SIDE + columns, 3), 128, np.uint8)
    _meant[pixels.shape] = reading
    return vision.Photo(pixels)


def shot(number):
    """The same for the demonstration's photo `number`."""
    return shot_of(_demo_reading(number) if number else vision.VisionError("no_board"))


@cache
def _demo_reading(number):
    return _read_board(demo_photo(number), new_game().rules.tiles)


def read_shot(photo, *_, **__):
    if isinstance(reading := _meant[photo.pixels.shape], vision.VisionError):
        raise reading
    return reading
