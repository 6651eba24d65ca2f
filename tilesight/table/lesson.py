"""What a finished game teaches: the best plays of its racks, and how much of that each player found."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from engine import Game, Play
from engine.analysis import Finding, searching
from engine.events import Move
from engine.racks import Held, racks_held, with_racks
from engine.steps import Steps
from engine.wordlist import CompiledList
from engine.wordlist.unsuggested import offends
from tilesight.store import Store
from tilesight.store.racks import KeptRacks
from tilesight.store.shares import Share

BEST_SHOWN = 3


def game_with_racks(store: Store, game_id: str, game: Game) -> Game:
    """The game with the racks that were kept for it, once it is finished."""
    return with_racks(game, KeptRacks(store, game_id).revealed(game))


def game_to_hand_over(store: Store, game_id: str, game: Game) -> Game:
    """For another program: a finished game has each rack as far as it is known, and no impossible one."""
    if not game.finished:
        return game
    held = racks_held(game := game_with_racks(store, game_id, game))
    changed = (h for h in held if h.fault or Counter(h.tiles) - Counter(h.used) - _named(game, h))
    return with_racks(game, {h.index: h.tiles for h in changed})


@dataclass(frozen=True)
class Lesson:
    game: Game
    held: dict[int, Held]
    findings: dict[int, Finding]
    """By the index of the move: each play, and each pass or exchange whose rack is known."""

    @cached_property
    def missed_racks(self) -> list[int]:
        """The moves at which the best play would have laid the whole rack, and the player laid less."""
        full, withdrawn = self.game.rules.rack, self.game.withdrawn
        return [
            index
            for index, finding in self.findings.items()
            if finding.possible > finding.scored
            and len(finding.best[0].tiles) == full
            and (index in withdrawn or not _laid_all(self.game.events[index], full))
        ]

    def moves_of(self, player: int) -> int:
        return sum(held.player == player for held in self.held.values())

    def share_of(self, player: int) -> Share:
        """Only over turns whose rack is known: the laid tiles alone would nearly always be the best."""
        known = (f for index, f in self.findings.items() if f.player == player and self.held[index].whole)
        return sum(
            (Share(1, f.scored, f.possible, int(f.index in self.missed_racks)) for f in known), Share()
        )

    def gave_racks(self, player: int) -> bool:
        """If not, the known racks are the player's best turns, which laid them whole, and the last ones."""
        theirs = (held for held in self.held.values() if held.player == player and held.whole)
        return any(_named(self.game, held) - Counter(held.used) for held in theirs)

    @property
    def season_shares(self) -> list[Share]:
        return [self.share_of(p) if self.gave_racks(p) else Share() for p in range(len(self.game.players))]


def learning(game: Game, word_list: CompiledList, earlier: Iterable[Finding] = ()) -> Steps[Lesson]:
    """`game` has its racks. `earlier` findings, for the same rules and list, save work."""
    held = {each.index: each for each in racks_held(game)}
    racks = {i: each.tiles for i, each in held.items() if each.whole or isinstance(game.events[i], Play)}
    avoid = offends(game.rules.tiles.language)
    findings = yield from searching(game, racks, word_list, count=BEST_SHOWN, earlier=earlier, avoid=avoid)
    return Lesson(game, held, {finding.index: finding for finding in findings})


def _named(game: Game, held: Held) -> Counter[str]:
    move = game.events[held.index]
    return Counter(move.rack if isinstance(move, Move) else ())


def _laid_all(move: object, full: int) -> bool:
    return isinstance(move, Play) and len(move.tiles) == full
