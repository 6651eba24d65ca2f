"""All that a photo says about a game, before it is judged."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import Board, Game, Square, Tile, words_of
from vision.arrays import Array
from vision.moves.contradictions import Review, review_tiles
from vision.moves.correction import Correction, corrected
from vision.moves.healing import Healing, heal
from vision.moves.memory import Memory
from vision.moves.plays import Squares
from vision.moves.refusal import check_usable
from vision.moves.search import MOST_GAIN, SURE_PLAY, Change, choose_letters, find_changes, ways_to_play
from vision.reading import FIRST_LETTER, Reading, squares_where, tile_gain

_CLEAR_TILE = 7.0  # nats; a letter seen so clearly must belong to a play


@dataclass(frozen=True, eq=False)
class Finding:
    game: Game
    reading: Reading
    memory: Memory
    gain: Array
    """Each square's log-odds of a new tile."""
    change: Change
    rivals: list[Change]
    """The other changes that come close."""
    tiles: dict[Square, Tile]
    close_letters: Squares
    ways: list[Game]
    strays: Squares
    """Clear tiles that belong to no play."""
    review: Review
    corrections: list[Correction]
    """Those of the review that leave every turn legal."""

    @property
    def before(self) -> Board:
        """The position that the new tiles were laid on."""
        return self.change.base.board

    @property
    def withdraws(self) -> bool:
        return self.change.base is not self.game

    @cached_property
    def scored(self) -> Squares:
        return frozenset(square for word in words_of(self.before, self.tiles) for square in word.squares)


def find(game: Game, reading: Reading, memory: Memory) -> tuple[Finding, Healing]:
    """The likeliest legal change and its rivals, or the `VisionError` that says why there is none.

    With a healing, it is the change to the healed game.
    """
    odds, gain = _evidence(reading, memory)
    healing = heal(game, reading, odds, gain, memory)
    return _finding(corrected(game, healing.corrections), reading, memory, odds, gain), healing


def find_unhealed(game: Game, reading: Reading, memory: Memory) -> Finding:
    return _finding(game, reading, memory, *_evidence(reading, memory))


def _evidence(reading: Reading, memory: Memory) -> tuple[Array, Array]:
    odds = memory.adjusted(reading)
    return odds, np.minimum(tile_gain(odds), MOST_GAIN)


def _finding(game: Game, reading: Reading, memory: Memory, odds: Array, gain: Array) -> Finding:
    best, *others = find_changes(game, reading, odds, gain)
    before, laid = best.base.board, best.laying.squares
    strays = squares_where((gain > _CLEAR_TILE) & (odds.argmax(-1) >= FIRST_LETTER)) - before.keys() - laid
    check_usable(game, reading, best, strays, gain)

    tiles, close = choose_letters(laid, odds, reading, before, game.rules.tiles)
    ways = ways_to_play(best, tiles, reading.earlier)
    review = review_tiles(reading, odds, before, memory)
    rivals = [other for other in others if other.nats > best.nats - SURE_PLAY]
    harmless = _harmless(review.corrections, ways[0])
    return Finding(
        game, reading, memory, gain, best, rivals, tiles, frozenset(close), ways, strays, review, harmless
    )


def _harmless(corrections: list[Correction], game: Game) -> list[Correction]:
    kept = []
    for correction in corrections:
        mended = correction.apply(game)
        if len(mended.misfits) <= len(game.misfits):
            kept.append(correction)
            game = mended
    return kept
