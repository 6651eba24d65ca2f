"""What a game takes for a blank. No photo tells one from a letter whose ink a sheen has taken.

So a new blank is asked about. It stands once it is named or seen in a second photo, and until then it
yields to a clear letter. Ink can vanish from a photo but not appear, so a letter once seen well stays one.
"""

from collections.abc import Mapping

import numpy as np

from engine import Board, Square, Tile
from vision.arrays import Array
from vision.moves.plays import Squares
from vision.reading import BLANK_INDEX, FIRST_LETTER, SHARP, Reading, clear_letters, squares_where


def asked(new: Mapping[Square, Tile]) -> Squares:
    return frozenset(square for square, tile in new.items() if tile.blank)


def shown(reading: Reading) -> Array:
    """The tiles without a letter in this photo, which may be any tile."""
    return np.asarray(reading.odds.argmax(-1) == BLANK_INDEX)


def unproven(reading: Reading, seen_before: Array) -> Array:
    """The blanks of this photo that it does not make stand. Blur makes one of any tile."""
    return np.asarray(shown(reading) & ~(seen_before & (reading.firmness > SHARP)))


def inkless(reading: Reading, proven: Array) -> Array:
    """The letters that have lost their ink. `proven` has the index of each face that was seen well."""
    return np.asarray(shown(reading) & (proven >= FIRST_LETTER))


def standing(board: Board, proven: Array) -> Squares:
    return frozenset(
        square
        for square, tile in board.items()
        if tile.blank and (tile.letter or proven[square] == BLANK_INDEX)
    )


def lettered(reading: Reading, board: Board) -> Squares:
    """The board's blanks in whose place the photo has a clear letter."""
    return squares_where((reading.indexes(board) == BLANK_INDEX) & clear_letters(reading))
