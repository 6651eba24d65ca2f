"""A game as on paper: a column for each player, and a row for each round."""

from collections import defaultdict
from dataclasses import dataclass, field

from engine import Game, Turn
from engine.events import Move


@dataclass
class Round:
    """The indexes of the turns in each player's cell. The join and the last count have no number."""

    number: int | None
    cells: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))


def rounds(game: Game) -> list[Round]:
    """A challenge, or points by hand, are written into the round in which they came."""
    rows: list[Round] = []
    number, last_place = 0, -1
    for index, turn in enumerate(game.turns):
        if turn.player is None:
            rows.append(Round(None))
        else:
            place = (turn.player - game.first) % len(game.players)
            is_move = isinstance(turn.event, Move)
            if not rows or rows[-1].number is None or (is_move and place <= last_place):
                number, last_place = number + 1, -1
                rows.append(Round(number))
            if is_move:
                last_place = place
        for player in _concerned(turn):
            rows[-1].cells[player].append(index)
    return rows


def _concerned(turn: Turn) -> list[int]:
    """A join, the end and a failed challenge can change several players' totals at once."""
    return [player for player, points in enumerate(turn.points) if points or turn.player in (player, None)]
