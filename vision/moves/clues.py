"""A reading as the search weighs it, with what the game and its earlier photos add."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from engine import Board, Game, Play, Square, Tile
from vision.arrays import Array, log_sum
from vision.moves import blanks
from vision.moves.loose_tiles import NEAT, gone, moved, neatness, settled, shows, twins
from vision.moves.memory import Memory
from vision.moves.plays import BARE
from vision.moves.repair import FEW
from vision.nats import MOST_VOICE
from vision.reading import BLANK_INDEX, FIRST_LETTER, SHAKEN, SURE_MARGIN, Reading, squares_where, tile_gain


@dataclass(frozen=True, eq=False)
class Clues:
    reading: Reading
    memory: Memory
    odds: Array
    """As the reading's, but a tile between two squares is on both."""
    visible: Array
    """Each square's log-odds that a tile lies on it."""
    gain: Array
    """Each square's log-odds that a tile was laid on it."""
    twins: dict[Square, Square]
    """For a new tile between two squares, the one that the reading did not choose."""
    presence: Array
    """For each of the game's tiles, the nats from earlier photos that it was laid."""
    knocked: dict[Square, Square]
    """Where a committed tile has been pushed to, and where it belongs and is counted."""
    blurred: bool
    """Whether the photo is too blurred to tell anything about the game's tiles."""

    @staticmethod
    def of(game: Game, reading: Reading, memory: Memory) -> Clues:
        presence = np.where(memory.knows(reading.indexes(game.board)), memory.presence, MOST_VOICE)
        reading = settled(reading, game.board)
        knocked = _knocked(game, reading, presence)
        reading = moved(reading, knocked)
        odds = memory.adjusted(reading)
        laid = np.where(reading.indexes(game.board), NEAT, neatness(reading))
        visible = tile_gain(odds)
        gain = np.clip(visible, -NEAT, laid)
        pairs = {}
        for square, twin in twins(reading).items():
            if square not in game.board and twin.square not in game.board:
                pairs[square], odds[twin.square] = twin.square, odds[square]
                gain[twin.square] = min(float(visible[square]), twin.neatness)
                visible[twin.square] = visible[square]
        # Where no letter is left to judge by, only a plainly bare board proves that the photo is sharp.
        bare = all(visible[square] < BARE and not reading.unseen[square] for square in game.board)
        blurred = reading.firmness < SHAKEN or not (bare or (odds.argmax(-1) >= FIRST_LETTER).any())
        return Clues(reading, memory, odds, visible, gain, pairs, presence, knocked, blurred)

    @cached_property
    def suspicion(self) -> Array:
        """For each tile that the game lacks, the nats from earlier photos that it lay there already."""
        return self.memory.lay_there(self.reading)

    @cached_property
    def mute(self) -> Array:
        """The squares on which this photo cannot speak against a committed tile."""
        inkless = blanks.inkless(self.reading, self.memory.proven)
        return np.asarray(self.reading.unseen | inkless | self.blurred)

    def gone(self, board: Board) -> frozenset[Square]:
        return gone(self.reading, board) - squares_where(self.mute)

    def counts_twice(self, filled: Set[Square]) -> bool:
        return any(square in filled and twin in filled for square, twin in self.twins.items())

    def strays(self, filled: Set[Square]) -> frozenset[Square]:
        """The tiles in the photo that are none of these."""
        tiles = squares_where(self.visible > SURE_MARGIN).difference(filled, self.twins.values())
        return frozenset(square for square in tiles if self.twins.get(square) not in filled)

    def tile(self, square: Square) -> Tile:
        """The likeliest, if there is one."""
        return self.reading.tile(BLANK_INDEX + int(self.odds[square][BLANK_INDEX:].argmax()))

    def agreement(self, board: Board, square: Square) -> float:
        """The log-probability that this photo gives the board's tile there."""
        return float(self.odds[square][self.reading.index(board[square])])

    def for_keeping(self, board: Board, square: Square) -> float:
        """The nats of this photo that the board's tile still lies there, perhaps misread."""
        gain = 0 if self.reading.unseen[square] else float(self.gain[square])
        if self.mute[square]:
            return max(gain, 0)
        if self.memory.guessed[square] or self.tile(square).blank:
            return gain
        same = self.agreement(board, square) - log_sum(self.odds[square][BLANK_INDEX:])
        return gain + max(float(same), -MOST_VOICE)


def _knocked(game: Game, reading: Reading, presence: Array) -> dict[Square, Square]:
    """A tile that lay well and now lies next to its square was not laid again, unless it was a whole play."""
    board, last = game.board, game.open_play
    missing = gone(reading, board)
    whole_play = last and isinstance(last.event, Play) and missing >= last.event.tiles.keys()
    if whole_play or len(missing) > FEW:
        return {}
    found = {}
    for home in sorted(missing):
        around = (Square(home.row + down, home.col + right) for down, right in product((0, -1, 1), repeat=2))
        strays = [s for s in around if s in reading.board and s not in board and s not in found]
        if presence[home] >= MOST_VOICE and (same := [s for s in strays if shows(reading, s, board, home)]):
            found[min(same, key=lambda square: neatness(reading)[square])] = home
    return found
