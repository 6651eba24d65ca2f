"""Whether people are sitting at a game, as opposed to its merely being unfinished."""

from engine import Game
from tilesight.store import Kind

ABANDONED_AFTER_S = 2 * 3600  # longer than any turn, or a meal between two


def is_being_played(game: Game, kind: Kind, *, started: float, now: float) -> bool:
    last_sign = max([started, *(event.time or 0 for event in game.events)])
    return kind in ("played", "joined") and not game.finished and now - last_sign < ABANDONED_AFTER_S
