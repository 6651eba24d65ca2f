"""Holds a photo against the committed tiles: whether it is this game, and what was misread."""

from dataclasses import dataclass

import numpy as np

from engine import Board, Square, Tile
from vision.arrays import Array
from vision.moves.correction import Correction
from vision.moves.memory import Memory
from vision.reading import (
    BLANK_INDEX,
    EMPTY_INDEX,
    SURE_MARGIN,
    Reading,
    clear_letters,
    odds_of,
    rivals,
    squares_where,
)


@dataclass(frozen=True)
class Review:
    corrections: list[Correction]
    doubtful: frozenset[Square]
    """Committed tiles that may be others, the corrected ones among them."""
    swapped: dict[Square, Tile]
    """Letters that lie where a blank was seen well, or confirmed."""
    newly_swapped: frozenset[Square]


def agreement(reading: Reading, board: Board, odds: Array) -> Array:
    """For each tile of the board, row by row, the log-probability that the photo gives it."""
    indexes = reading.indexes(board)
    return np.asarray(odds_of(odds, indexes)[indexes != EMPTY_INDEX])


def contradicted(reading: Reading, board: Board) -> frozenset[Square]:
    """The board's tiles that the photo clearly shows to be something else, or gone."""
    indexes = reading.indexes(board)
    against = odds_of(reading.odds, indexes) < -SURE_MARGIN
    return squares_where(against & (indexes != EMPTY_INDEX) & ~reading.unseen)


def review_tiles(reading: Reading, odds: Array, board: Board, memory: Memory) -> Review:
    """What this photo and the earlier ones together say about the committed tiles."""
    committed = reading.indexes(board)
    seen = memory.committed != EMPTY_INDEX
    trusted, hidden = memory.confirmed | ~seen, reading.unseen
    earlier = np.where(seen, memory.share(reading, 0.5), 0)[..., None]
    pooled = earlier * memory.odds + (1 - earlier) * odds
    rival = rivals(pooled, committed)
    lead = odds_of(pooled, committed) - odds_of(pooled, rival)
    edited_since = seen & (memory.committed != committed)
    open_to_doubt = (
        (committed != EMPTY_INDEX) & ~edited_since & ~(hidden & trusted) & (rival != memory.overruled)
    )
    swapped = (
        open_to_doubt & (committed == BLANK_INDEX) & (trusted | ~memory.guessed) & clear_letters(reading)
    )
    open_to_doubt &= ~swapped
    wrong = open_to_doubt & (lead < -SURE_MARGIN * trusted)
    doubtful = wrong | (open_to_doubt & ~trusted & ((lead < SURE_MARGIN) | (memory.guessed & hidden)))
    doubtful |= open_to_doubt & ~hidden & (odds_of(odds, committed) < -2 * SURE_MARGIN)
    corrections = [
        Correction(square, None if rival[square] == EMPTY_INDEX else reading.tile(rival[square]))
        for square in sorted(squares_where(wrong))
    ]
    swapped &= ~memory.swap_settled
    letters = {square: reading.tile(odds[square].argmax()) for square in sorted(squares_where(swapped))}
    return Review(corrections, squares_where(doubtful), letters, squares_where(swapped & ~memory.swap_seen))
