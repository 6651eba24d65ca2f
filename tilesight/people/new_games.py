"""Games for people: one that begins now, and one that was kept on paper."""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from engine import Clock, End, Game, Points, Rules
from tilesight.people.person import PeopleError, Person


def game_for(people: Sequence[Person], rules: Rules, *, first: int = 0) -> Game:
    """A game that begins now, with each head start over the others. Storing it seats them."""
    names = [person.name for person in people]
    starts = [person.head_start if len(people) > 1 else 0 for person in people]
    return Game(names, rules, first=first, head_starts=starts, clock=Clock(started=time.time()))


def paper_game(people: Sequence[Person], earned: Sequence[int], rules: Rules) -> Game:
    """A finished game of which only each player's points are known. Head starts come on top."""
    points = (Points(seat, each) for seat, each in enumerate(earned))
    return replace(game_for(people, rules), clock=Clock()).after(*points, End(((),) * len(people)))


def played_on(day: date) -> float:
    """When a paper game of that day began: at this hour, so that those of one day keep their order."""
    if day > date.today():
        raise PeopleError("future_day")
    return datetime.combine(day, datetime.now().time()).timestamp()
