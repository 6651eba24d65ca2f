"""A change to an earlier turn that a later photo asks for."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field

from engine import Game, Square, Tile, edits


@dataclass(frozen=True)
class Correction:
    """The photos say that `square` holds `tile`, or nothing, and the game says otherwise."""

    square: Square
    tile: Tile | None
    _: KW_ONLY
    turn: int | None = field(default=None, compare=False)
    """The index of the turn whose photo hid the square. Corrections of one turn hold only together."""

    def apply(self, game: Game) -> Game:
        """The game with that turn put right, or else the turn that laid the square, or the last play."""
        index = edits.turn_of(game, self.square) if self.turn is None else self.turn
        if index is None and self.tile and game.board:
            index = max(edits.turn_of(game, square) or 0 for square in game.board)
        return game if index is None else edits.set_tile(game, index, self.square, self.tile)


def corrected(game: Game, corrections: Iterable[Correction]) -> Game:
    for correction in corrections:
        game = correction.apply(game)
    return game
