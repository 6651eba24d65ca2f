"""Games that follow from another: a rematch, and a new start from a photo's position."""

import time
from collections.abc import Callable

from engine import Clock, Game
from engine.game import MIN_PLAYERS
from tilesight.store import Store


def same_players(game: Game, first: int) -> Game:
    clock = Clock(started=time.time())
    return Game(game.players, game.rules, first=first, head_starts=game.head_starts, clock=clock)


def rematch(store: Store, place: int, game: Game, create: Callable[[Game], str]) -> str:
    """The id of a game with the next player beginning: a new one, unless another device has just begun it.

    Everyone has the head start that they have today. Who has left stays away, if two are still there.
    """
    seats = game.playing if len(game.playing) >= MIN_PLAYERS else range(len(game.players))
    names = [game.players[seat] for seat in seats]
    first = next((index for index, seat in enumerate(seats) if seat > game.first), 0)
    starts = [person.head_start if (person := store.people.named(name)) else 0 for name in names]
    following = same_players(Game(names, game.rules, head_starts=starts), first)
    if current := store.current_game(place):
        begun = store.saved_game(current).game
        if not begun.events and (begun.players, begun.rules) == (following.players, game.rules):
            return current
    return create(following)
