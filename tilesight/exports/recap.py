"""What is worth remembering of a game: the lead, the best words, and how these players stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine import End, Game, Join, Points, Turn, Withdraw
from tilesight.people import name_key
from tilesight.people.summary import Summary


class Lead(NamedTuple):
    seat: int | None
    """``None`` while the highest totals are level."""
    points: int


@dataclass(frozen=True)
class Record:
    """The finished games of just these players. ``wins`` is by seat."""

    wins: tuple[int, ...]
    draws: int

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws


def leads(game: Game) -> list[Lead]:
    """Who was ahead of the next best, and how far, after each turn that changed the totals for good."""
    if all(isinstance(event, Points | End) for event in game.events):  # kept on paper: nobody knows
        return []
    found, withdrawn, totals = [], game.withdrawn, game.until(0).totals
    for index, turn in enumerate(game.turns):
        if index in withdrawn or isinstance(turn.event, Withdraw):
            continue
        totals = tuple(map(int.__add__, totals, turn.points))
        ranked = sorted(turn.standing.playing, key=totals.__getitem__, reverse=True)
        if len(ranked) > 1 and (any(turn.points) or isinstance(turn.event, Join)):
            gap = totals[ranked[0]] - totals[ranked[1]]
            found.append(Lead(ranked[0] if gap else None, gap))
    return found


def took_the_lead(game: Game) -> bool:
    """Whether the last turn put its player ahead of all, where somebody else had led."""
    *earlier, now = [None, *(lead.seat for lead in leads(game))]
    before = next((seat for seat in reversed(earlier) if seat is not None), None)
    return before is not None and game.turns[-1].score > 0 and before != now == game.turns[-1].player


def bars(game: Game) -> list[tuple[int | None, float, float]]:
    """Each lead's seat, top and height, as shares of a chart. Of two players, the second's point down."""
    found, below = leads(game), [1] * (len(game.players) == 2)
    down = max((points for seat, points in found if seat in below), default=0)
    up = max((points for seat, points in found if seat not in below), default=0)
    span = up + down or 1
    return [(seat, (up if seat in below else up - points) / span, points / span) for seat, points in found]


def best_plays(game: Game) -> dict[int, Turn]:
    """By seat, the highest play that stood; of equals, the earlier."""
    best: dict[int, Turn] = {}
    withdrawn = game.withdrawn
    for index, turn in enumerate(game.turns):
        if turn.breakdown and turn.player is not None and index not in withdrawn:
            best[turn.player] = max(best.get(turn.player, turn), turn, key=lambda play: play.score)
    return dict(sorted(best.items()))


def record(players: Sequence[str], games: Iterable[Summary]) -> Record | None:
    """In any seating, and whatever the names' capitals. ``None`` for one player, or two of one name."""
    names = list(map(name_key, players))
    if len(set(names)) < max(2, len(names)):
        return None
    wins, draws = [0] * len(names), 0
    for game in games:
        if game.finished and sorted(map(name_key, game.players)) == sorted(names):
            if len(game.winners) == 1:
                wins[names.index(name_key(game.players[game.winners[0]]))] += 1
            else:
                draws += 1
    return Record(tuple(wins), draws)
