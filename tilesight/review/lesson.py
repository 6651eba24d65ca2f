"""What a game teaches: each move beside the best of its rack, and how much of that each player found."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from engine import Game, Play
from engine.analysis import Finding, searching
from engine.events import Move
from engine.racks import Held, racks_held
from engine.steps import Steps
from engine.wordlist import CompiledList
from engine.wordlist.unsuggested import offends
from tilesight.people.share import Share
from tilesight.review.moments import Moment

_KEY_MOMENTS = 3


def may_teach(game: Game) -> bool:
    """Between people, a lesson before the end would be a hint."""
    return game.finished or len(game.players) == 1


@dataclass(frozen=True)
class Lesson:
    game: Game
    word_list: CompiledList
    held: dict[int, Held]
    moments: dict[int, Moment]
    """By the index of the move: each play, and each pass or exchange whose rack is known."""

    @staticmethod
    def of(game: Game, word_list: CompiledList, findings: Iterable[Finding]) -> "Lesson":
        held = {each.index: each for each in racks_held(game)}
        return Lesson(game, word_list, held, {found.index: Moment.of(game, found) for found in findings})

    @cached_property
    def key_moments(self) -> list[int]:
        """The moves that lost the most."""
        missed = (index for index, moment in self.moments.items() if moment.better)
        return sorted(missed, key=lambda index: -self.moments[index].loss)[:_KEY_MOMENTS]

    @cached_property
    def finest(self) -> int | None:
        """The highest of the plays that were the best, if possible of those whose rack is known."""
        bests = {
            index: (moment.rack_known, moment.played.score)
            for index, moment in self.moments.items()
            if moment.played.score and moment.finding.advised and not moment.loss
        }
        return max(bests, key=bests.__getitem__, default=None)

    @property
    def highlights(self) -> list[int]:
        return self.key_moments + ([] if self.finest is None else [self.finest])

    def moves_of(self, player: int) -> int:
        return sum(held.player == player for held in self.held.values())

    def known_of(self, player: int) -> list[Moment]:
        return [m for m in self.moments.values() if m.finding.player == player and m.rack_known]

    def share_of(self, player: int) -> Share:
        """Empty unless the known racks speak for the game. Left to itself, it tells only the best turns'."""
        known = self.known_of(player)
        if 2 * len(known) < self.moves_of(player) or all(map(self._told_by_its_play, known)):
            return Share()
        shares = (Share(1, m.finding.scored, m.finding.possible, int(m.missed_whole_rack)) for m in known)
        return sum(shares, Share())

    def _told_by_its_play(self, moment: Moment) -> bool:
        held, move = self.held[moment.finding.index], self.game.events[moment.finding.index]
        scanned_before = len(self.game.players) == 1 and isinstance(move, Move) and move.rack
        return isinstance(move, Play) and len(held.used) == held.size and not scanned_before


def learning(game: Game, word_list: CompiledList, earlier: Iterable[Finding] = ()) -> Steps[Lesson]:
    """`game` has its racks. `earlier` findings, for the same list, save work."""
    racks = {
        held.index: held.tiles if held.whole else held.used
        for held in racks_held(game)
        if held.whole or isinstance(game.events[held.index], Play)
    }
    avoid = offends(game.rules.tiles.language)
    findings = yield from searching(game, racks, word_list, earlier=earlier, avoid=avoid)
    return Lesson.of(game, word_list, findings)
