"""Games for people: one that begins now, and one that was kept on paper."""

import time
from collections.abc import Sequence
from dataclasses import replace

from engine import Clock, End, Game, Points, Rules
from tilesight.store import Person


def game_for(people: Sequence[Person], rules: Rules, *, first: int = 0) -> Game:
    """A game that begins now, with everyone's head start. Storing it seats them."""
    names, starts = [person.name for person in people], [person.head_start for person in people]
    return Game(names, rules, first=first, head_starts=starts, clock=Clock(started=time.time()))


def paper_game(people: Sequence[Person], earned: Sequence[int], rules: Rules) -> Game:
    """A finished game of which only each player's points are known. Head starts come on top."""
    points = (Points(seat, each) for seat, each in enumerate(earned))
    return replace(game_for(people, rules), clock=Clock()).after(*points, End(((),) * len(people)))
