"""One earlier turn put right, so that the game agrees with the board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from engine import Game, Square, SwapBlank, Tile, edits
from vision.moves.correction import Correction, corrected

Kind = Literal["misread", "hidden", "surplus", "moved", "dropped", "swapped"]


@dataclass(frozen=True)
class Repair:
    """What the photos say about the turn with the index `turn`. docs/developers/vision.md has the kinds."""

    kind: Kind
    turn: int
    tiles: Mapping[Square, Tile | None]
    """What lies on each square that the game has wrong; None for nothing."""

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """The same square by square, which cannot say that a turn goes or that a blank was swapped."""
        turn = None if self.kind == "misread" else self.turn
        return tuple(Correction(square, tile, turn=turn) for square, tile in sorted(self.tiles.items()))

    def apply(self, game: Game) -> Game:
        if self.kind == "swapped":
            letters = {square: tile.letter for square, tile in self.tiles.items() if tile}
            return game.after(*(SwapBlank(game.on_turn, *swap) for swap in letters.items()), strict=False)
        if self.kind == "dropped":
            return edits.follow_order(edits.remove(game, self.turn), self.turn)
        return corrected(game, self.corrections)


def repaired(game: Game, repairs: Iterable[Repair]) -> Game:
    for repair in repairs:
        game = repair.apply(game)
    return game
