"""All that a photo says about one history of a game, before it is judged."""

from dataclasses import dataclass
from functools import cached_property

from engine import Board, Game, Square, Tile, words_of
from vision.moves.clues import Clues
from vision.moves.contradictions import Review, review_tiles
from vision.moves.plays import Squares
from vision.moves.repair import Repair
from vision.moves.search import Change, choose_letters, find_changes, ways_to_play


@dataclass(frozen=True, eq=False)
class Finding:
    game: Game
    """With the repairs."""
    clues: Clues
    repairs: tuple[Repair, ...] = ()
    contested: Squares = frozenset()
    """The squares on which a history of the game differs that is about as likely, or likelier."""

    @cached_property
    def changes(self) -> list[Change]:
        """The likeliest, and then those that come close."""
        return find_changes(self.game, self.clues)

    @property
    def change(self) -> Change:
        return self.changes[0]

    @property
    def before(self) -> Board:
        """The position that the new tiles were laid on."""
        return self.change.base.board

    @property
    def laid(self) -> Squares:
        return self.change.laying.squares

    @property
    def withdraws(self) -> bool:
        return self.change.base is not self.game

    @cached_property
    def review(self) -> Review:
        return review_tiles(self.clues, self.before)

    @cached_property
    def _letters(self) -> tuple[dict[Square, Tile], set[Square]]:
        return choose_letters(self.laid, self.clues, self.before, self.game.rules.tiles)

    @property
    def tiles(self) -> dict[Square, Tile]:
        return self._letters[0]

    @property
    def close_letters(self) -> Squares:
        return frozenset(self._letters[1])

    @cached_property
    def ways(self) -> list[Game]:
        return ways_to_play(self.change.base, self.tiles, self.clues.reading.earlier)

    @cached_property
    def scored(self) -> Squares:
        return frozenset(square for word in words_of(self.before, self.tiles) for square in word.squares)
