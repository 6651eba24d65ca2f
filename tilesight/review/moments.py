"""One move beside the best that its rack allowed, and a player's own answer to it."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar

from engine import Board, Exchange, Game, Play, TilesightError
from engine.advice import Choice
from engine.analysis import Finding
from engine.play import check_play
from engine.scoring import score_words
from engine.wordlist import CompiledList, Verdict, judge

CLEARLY = 3
"""Points. The worth of kept tiles is an estimate, so a smaller difference condemns no move."""


class AnswerError(TilesightError):
    """Tiles that were laid as an answer cannot be valued."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "answer_not_held": "The rack lacks these tiles: {tiles}.",
        "answer_not_listed": "Not in the word list: {words}.",
        "answer_too_short": "Lay all of these tiles.",
    }


@dataclass(frozen=True)
class Moment:
    finding: Finding
    played: Choice
    guessed: bool = False
    """Whether `played` is an exchange of unknown tiles, which is taken to have been the best one."""

    @staticmethod
    def of(game: Game, finding: Finding) -> "Moment":
        move, outlook, rack = game.events[finding.index], finding.outlook, finding.outlook.rack
        if isinstance(move, Exchange):
            if len(move.tiles) >= (move.count or 1):
                return Moment(finding, outlook.exchanging(move.tiles))
            counts = [min(move.count, len(rack))] if move.count else range(1, len(rack) + 1)
            some = (tiles for count in counts for tiles in combinations(rack, count))
            return Moment(finding, max(map(outlook.exchanging, some), key=lambda one: one.worth), True)
        # A play that was taken back is a pass; but of a rack known in part, only its own tiles compare.
        stays = finding.index not in game.withdrawn or outlook.must_keep is not None
        laid = Board(move.tiles if isinstance(move, Play) and stays else {})
        return Moment(finding, outlook.playing(laid, finding.scored))

    @property
    def rack_known(self) -> bool:
        return self.finding.outlook.must_keep is None

    @property
    def loss(self) -> float:
        advised = self.finding.advised
        return max(advised.worth - self.played.worth, 0) if advised else 0

    @property
    def better(self) -> Choice | None:
        """The advised move, if it beats what was played."""
        advised = self.finding.advised
        return advised if advised and self.beats(advised, self.played) else None

    @property
    def missed_whole_rack(self) -> bool:
        better, full = self.better, self.finding.outlook.rules.rack
        return better is not None and len(better.tiles) == full > len(self.played.tiles)

    def beats(self, one: Choice, other: Choice) -> bool:
        worth = self.finding.outlook.worth
        by_points = worth(one.kept) == worth(other.kept)
        return one.score > other.score if by_points else one.worth - other.worth >= CLEARLY

    def answer(self, tiles: Board, word_list: CompiledList) -> Choice:
        """What these tiles would have been worth. Raises a `TilesightError` if they are no play."""
        outlook = self.finding.outlook
        if lacking := Counter(tile.face for tile in tiles.values()) - Counter(outlook.rack):
            raise AnswerError("answer_not_held", tiles=" ".join(lacking.elements()))
        words = check_play(self.finding.board, tiles, outlook.rules)
        playable = (Verdict.LISTED, Verdict.NOUN_OR_NAME)
        if unknown := [
            str(word) for word, verdict in judge(words, word_list).items() if verdict not in playable
        ]:
            raise AnswerError("answer_not_listed", words=", ".join(unknown))
        choice = outlook.playing(tiles, score_words(words, tiles, outlook.rules).total)
        if not self.rack_known and choice.kept:
            raise AnswerError("answer_too_short")
        return choice
