"""Holds a photo against the committed tiles: which it contradicts, and which letters it puts right."""

from dataclasses import dataclass

import numpy as np

from engine import Board, Square, Tile
from vision.moves.clues import Clues
from vision.moves.plays import Squares
from vision.reading import (
    BLANK_INDEX,
    EMPTY_INDEX,
    SHARP,
    SURE_MARGIN,
    Reading,
    clear_letters,
    odds_of,
    rivals,
    squares_where,
)

# The weight of the earlier photos against this one. Ink can vanish from a photo, but it cannot appear.
_EARLIER, _AGAINST_SHARP, _AGAINST_BLANK = 0.5, 0.4, 0.75
_EDITED = 9.0  # nats that an edit of a past turn outweighs; real misreadings stay below


@dataclass(frozen=True)
class Review:
    misread: dict[Square, Tile]
    """What lies there instead, by all the photos together."""
    swapped: dict[Square, Tile]
    """Letters that lie where there was good evidence of a blank."""
    contradicted: Squares
    """The other tiles that this photo clearly shows to be something else, or gone."""
    doubtful: Squares
    """Tiles that no photo has settled. They matter only to a word that runs through them."""


def contradicted(reading: Reading, board: Board) -> Squares:
    """The board's tiles that the photo shows to be something else, or gone."""
    indexes = reading.indexes(board)
    against = odds_of(reading.odds, indexes) < -SURE_MARGIN
    return squares_where(against & (indexes != EMPTY_INDEX) & ~reading.unseen)


def review_tiles(clues: Clues, board: Board) -> Review:
    """What this photo and the earlier ones together say about the board's tiles."""
    reading, memory, odds = clues.reading, clues.memory, clues.odds
    committed, shown = reading.indexes(board), odds.argmax(-1)
    known, sharp = memory.knows(committed), reading.firmness > SHARP
    trusted, guessed = memory.confirmed | ~known, memory.guessed & known
    usual = np.where(shown == BLANK_INDEX, _AGAINST_BLANK, _AGAINST_SHARP if sharp else _EARLIER)
    earlier = np.where(known, memory.share(reading, usual), 0)[..., None]
    pooled = earlier * memory.odds + (1 - earlier) * odds
    rival = rivals(pooled, committed)
    lead = odds_of(pooled, committed) - odds_of(pooled, rival)

    overruled = known & (rival == memory.overruled)
    open_to_doubt = (committed != EMPTY_INDEX) & ~(overruled & memory.confirmed) & ~(reading.unseen & trusted)
    edited = overruled & (rival != EMPTY_INDEX) & (odds_of(odds, committed) > -_EDITED)
    doubtful = open_to_doubt & ~trusted & ((lead < SURE_MARGIN) | (guessed & reading.unseen))
    open_to_doubt &= ~edited & ~reading.unseen
    swapped = open_to_doubt & (committed == BLANK_INDEX) & (trusted | ~guessed) & clear_letters(reading)
    open_to_doubt &= ~swapped
    misread = open_to_doubt & (rival != EMPTY_INDEX) & (rival == shown) & (lead < -SURE_MARGIN * trusted)
    misread &= ~reading.badly_seen | (guessed & (rival != BLANK_INDEX))
    against = odds_of(odds, committed) < -SURE_MARGIN * (1 if sharp else 2)

    def tiles(squares: Squares) -> dict[Square, Tile]:
        return {square: reading.tile(shown[square]) for square in sorted(squares)}

    return Review(
        tiles(squares_where(misread)),
        tiles(squares_where(swapped)),
        squares_where(open_to_doubt & against & ~misread & ~reading.badly_seen),
        squares_where(doubtful & ~swapped),
    )
