"""The points that come from no play, and the moves that can carry them in a record."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.ending import Settlement
from engine.events import Exchange, FailedChallenge, Pass, Play, Points, Scored
from engine.game import Game
from engine.tiles import Rack


@dataclass(frozen=True)
class SidePoints:
    """What a player gained or lost in the turn ``index``. ``tiles`` are those that going out gained."""

    index: int
    player: int
    points: int
    words: str
    tiles: Rack = ()


def side_points(game: Game) -> Iterator[SidePoints]:
    """Bonuses, penalties, end racks and plays without tiles, in the order of the game."""
    for index, turn in enumerate(game.turns):
        event = turn.event
        if turn.settlement:
            yield from _of_settlement(index, turn.settlement)
        elif isinstance(event, Points) and event.cause == "rack" and turn.score >= 0 and _known(game, event):
            yield SidePoints(index, event.player, turn.score, "", event.tiles)
        elif isinstance(event, Points | FailedChallenge | Scored):
            for player, points in enumerate(turn.points):
                if points:
                    yield SidePoints(index, player, points, _cause(event))


def carriers(game: Game, player: int) -> list[int]:
    """The indexes of the player's plays that stand, or else of their passes and exchanges."""
    own = [
        (at, turn.event) for at, turn in enumerate(game.turns) if turn.player == player and not turn.misfit
    ]
    withdrawn = game.withdrawn
    plays = [at for at, event in own if isinstance(event, Play | Scored) and at not in withdrawn]
    return plays or [at for at, event in own if isinstance(event, Pass | Exchange)]


def _of_settlement(index: int, settlement: Settlement) -> Iterator[SidePoints]:
    out, left = settlement.out, tuple(face for rack in settlement.racks for face in rack)
    if out is not None and left:
        yield SidePoints(index, out, settlement.rack_points[out], "", left)
    for player, rack in enumerate(settlement.racks):
        if player != out and settlement.rack_points[player]:
            yield SidePoints(index, player, settlement.rack_points[player], f"Tiles left: {''.join(rack)}.")
        if settlement.time_points[player]:
            yield SidePoints(index, player, settlement.time_points[player], "Overtime.")


def _known(game: Game, event: Points) -> bool:
    tiles, known_player = event.tiles, 0 <= event.player < len(game.players)
    return known_player and bool(tiles) and all(map(game.rules.tiles.count, tiles))


def _cause(event: Points | FailedChallenge | Scored) -> str:
    if isinstance(event, FailedChallenge):
        return "A failed challenge."
    if isinstance(event, Scored):
        return "The points of a play."
    by_hand = f"Points by hand: {event.reason}" if event.reason else "Points by hand."
    return {"time": "Overtime.", "rack": "Tiles left."}.get(event.cause, by_hand)
