"""Games for people: one that begins now, and one that was kept on paper."""

import time
from collections.abc import Sequence

from engine import Clock, End, Game, Points, Rules
from tilesight.store import Person


def game_for(people: Sequence[Person], rules: Rules, *, first: int = 0) -> Game:
    """A game that begins now, with everyone's head start. Storing it seats them."""
    return Game([person.name for person in people], rules, first=first, clock=Clock(started=time.time()))


def paper_game(names: Sequence[str], totals: Sequence[int], rules: Rules) -> Game:
    """A finished game of which only the totals are known."""
    points = (Points(seat, total) for seat, total in enumerate(totals))
    return Game(names, rules).after(*points, End(((),) * len(names)))
