"""The move generator plays against itself, by the box rules and as quickly as it can: no `Game` is kept."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine import Board, Exchange, Pass, Play
from engine.advice import Choice, Outlook
from engine.ending import settle
from engine.events import Move
from engine.lanes import Lanes, Vocabulary
from engine.leaves import Leaves
from engine.moves import Search
from engine.steps import finish
from engine.tiles import Rack

_SCORELESS_TURNS = 6

Player = Callable[[Board, Rack, int], Outlook]
"""What a move is worth to them, given the board, their rack and the count of the bag."""


class Moment(NamedTuple):
    rack: Rack
    bag: int
    choices: list[Choice]
    """The best first."""
    made: Choice

    def event(self, player: int) -> Move:
        """For a `Game`."""
        if self.made.tiles:
            return Play(player, self.made.tiles, rack=self.rack)
        if self.made.exchanged:
            return Exchange(player, tiles=self.made.exchanged, rack=self.rack)
        return Pass(player, rack=self.rack)


class SelfPlay:
    """One game for two."""

    def __init__(self, vocabulary: Vocabulary, players: Sequence[Player], seed: int) -> None:
        self._vocabulary, self._players, self._chance = vocabulary, players, random.Random(seed)
        self._bag = list(vocabulary.rules.tiles.without(()))
        self._chance.shuffle(self._bag)
        self._racks = [self._filled(()) for _ in players]
        self.totals = [0, 0]

    def moments(self, count: int = 1) -> Iterator[Moment]:
        """Each turn with its `count` best plays. Behind the last, the racks are counted into `totals`."""
        board, seat, scoreless = Board(), 0, 0
        while all(self._racks) and scoreless < _SCORELESS_TURNS:
            rack = self._racks[seat]
            outlook = self._players[seat](board, rack, len(self._bag))
            choices = finish(outlook.choices(Search(Lanes(board, self._vocabulary), rack), count))
            # Else a player who goes by points would be stuck for good with a rack that has no play.
            made = choices[0] if choices else outlook.exchanging(rack[: len(self._bag)])
            yield Moment(rack, len(self._bag), choices, made)
            board, scoreless = board.with_tiles(made.tiles), 0 if made.tiles else scoreless + 1
            self.totals[seat] += made.score
            self._racks[seat] = self._filled(made.kept)
            if made.exchanged:
                self._bag += made.exchanged
                self._chance.shuffle(self._bag)
            seat = 1 - seat
        out = self._racks.index(()) if () in self._racks else None
        for seat, points in enumerate(
            settle(tuple(self._racks), out, (), self._vocabulary.rules).rack_points
        ):
            self.totals[seat] += points

    def _filled(self, kept: Rack) -> Rack:
        drawn = min(self._vocabulary.rules.rack - len(kept), len(self._bag))
        return tuple(sorted([*kept, *(self._bag.pop() for _ in range(drawn))]))


def advised(vocabulary: Vocabulary, leaves: Leaves | None) -> Player:
    return lambda board, rack, bag: Outlook.at(board, rack, vocabulary.rules, bag, leaves)


def highest(vocabulary: Vocabulary) -> Player:
    return lambda board, rack, bag: Outlook(rules=vocabulary.rules, rack=rack)
