"""Holds a photo against the committed tiles: which it contradicts, and which letters it puts right."""

from dataclasses import dataclass

import numpy as np

from engine import Board, Square, Tile
from vision.moves import blanks
from vision.moves.clues import Clues
from vision.moves.memory import FADING
from vision.moves.plays import Squares
from vision.reading import EMPTY_INDEX, SHARP, SURE_MARGIN, odds_of, rivals, squares_where

_EDITED = 9.0  # nats that an edit of a past turn outweighs; real misreadings stay below


@dataclass(frozen=True)
class Review:
    misread: dict[Square, Tile]
    """What lies there instead, by all the photos together."""
    swapped: dict[Square, Tile]
    """Letters that lie in the place of a blank that stands."""
    contradicted: Squares
    """The other tiles that this photo clearly shows to be something else, or gone."""
    doubtful: Squares
    """Tiles that no photo has settled. They matter only to a word that runs through them."""


def review_tiles(clues: Clues, board: Board) -> Review:
    """What this photo and the earlier ones together say about the board's tiles."""
    reading, memory, odds, mute = clues.reading, clues.memory, clues.odds, clues.mute
    committed, shown = reading.indexes(board), odds.argmax(-1)
    known, sharp = memory.knows(committed), reading.firmness > SHARP
    trusted, guessed = memory.confirmed | ~known, memory.guessed & known
    earlier = np.where(known, memory.share(reading, 1 - FADING if sharp else FADING), 0)[..., None]
    pooled = earlier * memory.odds + (1 - earlier) * odds
    rival = rivals(pooled, committed)
    lead = odds_of(pooled, committed) - odds_of(pooled, rival)

    overruled = known & (rival == memory.overruled)
    open_to_doubt = (committed != EMPTY_INDEX) & ~(overruled & memory.confirmed)
    doubtful = open_to_doubt & ~trusted & ((lead < SURE_MARGIN) | (guessed & reading.badly_seen))
    edited = overruled & (rival != EMPTY_INDEX) & (odds_of(odds, committed) > -_EDITED)
    open_to_doubt &= ~edited & ~mute
    outvoted = open_to_doubt & (rival != EMPTY_INDEX) & (rival == shown) & (lead < -SURE_MARGIN * trusted)
    outvoted &= ~reading.badly_seen | (guessed & ~blanks.shown(reading))
    against = open_to_doubt & ~reading.badly_seen & (odds_of(odds, committed) < -SURE_MARGIN * (2 - sharp))

    standing = blanks.standing(board, memory.proven)
    lettered = blanks.lettered(reading, board) & squares_where(open_to_doubt)
    misread, swapped = (squares_where(outvoted) | lettered) - standing, lettered & standing
    return Review(
        {square: clues.tile(square) for square in sorted(misread)},
        {square: clues.tile(square) for square in sorted(swapped)},
        squares_where(against) - misread - swapped,
        squares_where(doubtful) - standing,
    )
