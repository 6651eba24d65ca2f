"""All that a photo says about a game, before it is judged."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from engine import Board, Game, Square, Tile, Withdraw, edits, words_of
from vision.moves.clues import Clues
from vision.moves.contradictions import Review, review_tiles
from vision.moves.healing import Healing, heal
from vision.moves.plays import Squares
from vision.moves.refusal import check_same_game, check_usable
from vision.moves.repair import Repair, between, fits, in_order, repaired
from vision.moves.search import SURE_PLAY, Change, choose_letters, find_changes, ways_to_play


@dataclass(frozen=True, eq=False)
class Finding:
    clues: Clues
    healing: Healing
    review: Review
    repairs: tuple[Repair, ...]
    game: Game
    """With the repairs."""
    change: Change
    rivals: list[Change]
    """The other changes that come close."""
    tiles: dict[Square, Tile]
    close_letters: Squares
    ways: list[Game]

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
    def scored(self) -> Squares:
        return frozenset(square for word in words_of(self.before, self.tiles) for square in word.squares)


def find(game: Game, clues: Clues) -> Finding:
    """The likeliest repairs and new turn, or the `VisionError` that says why there are none."""
    check_same_game(game, clues)
    healing = heal(game, clues)
    best, *others = find_changes(healing.game, clues)
    check_usable(healing.game, clues, best)
    withdraws = best.base is not healing.game
    review = review_tiles(clues, best.base.board)
    repairs = in_order([*between(game, healing.game), *_of_letters(healing.game, review, withdraws)])
    mended = repaired(game, repairs)
    change = replace(best, base=_withdrawn(mended) if withdraws else mended)
    tiles, close = choose_letters(best.laying.squares, clues, change.base.board, game.rules.tiles)
    rivals = [other for other in others if other.nats > best.nats - SURE_PLAY]
    ways = ways_to_play(change, tiles, clues.reading.earlier)
    return Finding(clues, healing, review, repairs, mended, change, rivals, tiles, frozenset(close), ways)


def ways_without_repairs(game: Game, clues: Clues) -> list[Game]:
    best = find_changes(game, clues)[0]
    check_usable(game, clues, best)
    tiles, _ = choose_letters(best.laying.squares, clues, best.base.board, game.rules.tiles)
    return ways_to_play(best, tiles, clues.reading.earlier)


def _withdrawn(game: Game) -> Game:
    last = game.open_play
    assert last and last.player is not None
    return game.after(Withdraw(last.player))


def _of_letters(game: Game, review: Review, withdraws: bool) -> Iterator[Repair]:
    for square, tile in review.misread.items():
        repair = Repair("misread", edits.turn_of(game, square) or 0, {square: tile})
        if fits(repair.apply(game), game):
            yield repair
    # A swap begins the next turn, after which no play can be taken back.
    for square, tile in review.swapped.items():
        repair = Repair("swapped", edits.turn_of(game, square) or 0, {square: tile})
        if not withdraws and fits(repair.apply(game), game):
            yield repair
