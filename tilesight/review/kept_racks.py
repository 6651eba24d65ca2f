"""The racks that players scanned or typed, put onto the moves of their game."""

from collections import Counter

from engine import Game
from engine.events import Move
from engine.racks import Held, racks_held, with_racks
from tilesight.store import Store
from tilesight.store.racks import KeptRacks


def game_with_racks(store: Store, game_id: str, game: Game, *, unseen: bool = False) -> Game:
    """The game with the racks that were kept for it, as far as `KeptRacks.revealed` gives them."""
    return with_racks(game, KeptRacks(store, game_id).revealed(game, unseen=unseen))


def game_to_hand_over(store: Store, game_id: str, game: Game) -> Game:
    """For another program: a finished game has each rack as far as it is known, and no impossible one."""
    if not game.finished:
        return game
    held = racks_held(game := game_with_racks(store, game_id, game))
    changed = (h for h in held if h.fault or Counter(h.tiles) - Counter(h.used) - _named(game, h))
    return with_racks(game, {h.index: h.tiles for h in changed})


def _named(game: Game, held: Held) -> Counter[str]:
    move = game.events[held.index]
    return Counter(move.rack if isinstance(move, Move) else ())
