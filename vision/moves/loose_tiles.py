"""Tiles that lie off their squares: how likely each was laid rather than dropped, and where it belongs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from engine import Board, Square
from vision.arrays import Array
from vision.moves.plays import SURE_PLAY
from vision.reading import EMPTY_INDEX, LEANING, SURE_MARGIN, Reading, squares_where

# Nats that a tile was laid on a square. Careless hands push a tile or turn it; one that fell shows both.
NEAT = 14.0
_UPRIGHT = 1.5  # in doubt a tile is taken into the play: the next photo can undo that, but not the opposite
_TURNED = (10.0, 20.0)  # between so many degrees off the grid's lines it loses half
_PUSHED_COST, _HARMLESS_PUSH = 65.0, 0.1  # more for each square's width that it is pushed, beyond so much
_SIDEWAYS = 51.0  # degrees; a turned tile whose letter leans further has surely fallen


@dataclass(frozen=True)
class Twin:
    """The other square on which a tile partly lies."""

    square: Square
    neatness: float


def neatness(reading: Reading) -> Array:
    """For each square, the nats that its tile was laid there. No other evidence of it counts for more."""
    return _neatness(_pushed(reading), reading.angles)


def _pushed(reading: Reading) -> Array:
    return np.asarray(np.maximum(np.abs(reading.offsets[..., 0]), np.abs(reading.offsets[..., 1])))


def turned(angles: Array) -> Array:
    """From 0 for a tile in line with the grid to 1 for one that plainly is not."""
    return np.asarray(np.interp(np.abs((angles + 45) % 90 - 45), _TURNED, (0, 1)))


def _neatness(pushed: Array, angles: Array) -> Array:
    turn = turned(angles)
    push = np.maximum(pushed - _HARMLESS_PUSH, 0)
    nats = NEAT - turn * (NEAT / 2 + _PUSHED_COST * push)
    return np.asarray(np.maximum(nats, _UPRIGHT) - turn * SURE_PLAY * (np.abs(angles) > _SIDEWAYS))


def leanings(reading: Reading, least: float = LEANING) -> dict[Square, Square]:
    """The tiles that lie so far off, each with the square that it reaches into."""
    found = {}
    for square in sorted(s for s in squares_where(_pushed(reading) > least) if s in reading.board):
        down, right = reading.offsets[square]
        rows, columns = (int(np.sign(down)), 0) if abs(down) > abs(right) else (0, int(np.sign(right)))
        if (other := Square(square.row + rows, square.col + columns)).on_board:
            found[square] = other
    return found


def twins(reading: Reading) -> dict[Square, Twin]:
    """For each tile that lies between its square and an empty one, that one."""
    found: dict[Square, Twin] = {}
    for square, other in leanings(reading).items():
        if other not in reading.board and all(other != twin.square for twin in found.values()):
            pushed = np.abs(reading.offsets[square] - np.subtract(other, square)).max()
            found[square] = Twin(other, float(_neatness(pushed, reading.angles[square])))
    return found


def shows(reading: Reading, square: Square, board: Board, as_on: Square) -> bool:
    """Whether the tile on `square` may be the one that the board has on another."""
    return bool(reading.odds[square][reading.index(board[as_on])] > -SURE_MARGIN)


def gone(reading: Reading, board: Board) -> frozenset[Square]:
    """The board's tiles whose squares look empty."""
    return squares_where((reading.odds[..., EMPTY_INDEX] > np.log(0.5)) & ~reading.unseen) & frozenset(board)


def settled(reading: Reading, board: Board) -> Reading:
    """The reading with those of the board's tiles that have slipped partly off counted on their squares."""
    return moved(
        reading,
        {
            square: twin.square
            for square, twin in twins(reading).items()
            if square not in board and twin.square in board and shows(reading, square, board, twin.square)
        },
    )


def moved(reading: Reading, moves: Mapping[Square, Square]) -> Reading:
    """The reading with some tiles counted on other squares, which were empty."""
    if not moves:
        return reading
    of_a_tile = ("odds", "tile_outputs", "offsets", "angles", "seen", "cause")
    arrays = {name: getattr(reading, name).copy() for name in of_a_tile}
    for square, other in moves.items():
        for array in arrays.values():
            array[square], array[other] = array[other].copy(), array[square].copy()
        arrays["offsets"][other] -= np.subtract(other, square)
    return replace(reading, **arrays)
