"""Games that follow from another: a rematch, and a new start from a photo's position."""

import time
from collections.abc import Callable

from engine import Clock, Game
from tilesight.store import Store


def same_players(game: Game, first: int) -> Game:
    return Game(game.players, game.rules, first=first, clock=Clock(started=time.time()))


def rematch(store: Store, place: int, game: Game, create: Callable[[Game], str]) -> str:
    """The id of a game with the next player beginning: a new one, unless another device has just begun it."""
    if current := store.current_game(place):
        begun = store.saved_game(current).game
        if not begun.events and (begun.players, begun.rules) == (game.players, game.rules):
            return current
    return create(same_players(game, (game.first + 1) % len(game.players)))
