"""The racks that players scanned or typed. They lie beside a game and never in it.

So a rack is no step to undo, and nothing that shows or sends a game under way can give one away.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass
from itertools import chain

from engine import Game, Play
from engine.events import Move
from engine.serial import DAMAGE
from engine.tiles import Rack
from tilesight.store import Store
from tilesight.store.database import StorageError
from tilesight.store.facts import RACK, rack_field

_SHOWN = "racks-shown"


@dataclass(frozen=True)
class Slot:
    """One move of a player, named by their last play before it, so that it outlasts edits of other turns."""

    player: int
    behind: tuple[tuple[str, str], ...]
    """That play's squares and tiles; none before the first."""
    number: int
    """How many moves the player had made up to and with that play."""
    later: int
    """How many they have made since."""

    @staticmethod
    def at(game: Game, player: int, index: int) -> "Slot":
        """Of the move at `index`; with the length of the game, of the player's next one."""
        moves = [game.events[at] for at in _moves_of(game, player) if at < index]
        for later, move in enumerate(reversed(moves)):
            if isinstance(move, Play):
                return Slot(player, _laid(move), len(moves) - later, later)
        return Slot(player, (), 0, len(moves))

    def index_in(self, game: Game) -> int | None:
        """The reverse of `at`; `None` if the play that it follows is gone."""
        indexes, behind, number = _moves_of(game, self.player), dict(self.behind), 0
        if behind:
            likeness = {
                (sum(1 + (behind[square] == face) for square, face in _laid(play) if square in behind), n)
                for n, index in enumerate(indexes, 1)
                if isinstance(play := game.events[index], Play)
            }
            alike, number = max(
                likeness, key=lambda one: (one[0], -abs(one[1] - self.number)), default=(0, 0)
            )
            if not alike:
                return None
        following = indexes[number:]
        # A play before its place means that a pass or an exchange was removed.
        plays = (index for index in following[: self.later] if isinstance(game.events[index], Play))
        return next(chain(plays, following[self.later :]), len(game.events))


class KeptRacks:
    """Those of one game."""

    def __init__(self, store: Store, game_id: str) -> None:
        self._store, self._game_id = store, game_id

    def revealed(self, game: Game, *, unseen: bool = False) -> dict[int, Rack]:
        """By the index of their move. This is the only way to read them, and gives none before the end.

        Unless they stay `unseen`, it is noted that they were shown. Who plays alone has no secret.
        """
        alone = len(game.players) == 1
        if not (game.finished or alone):
            return {}
        found = {slot.index_in(game): rack for slot, rack in self._read()}
        if any(found.values()) and not (unseen or alone or self.were_shown):
            with suppress(StorageError):  # a full disk does not close the review
                self._store.set_fact(self._game_id, _SHOWN, True)
        return {
            index: rack for index, rack in found.items() if index is not None and index < len(game.events)
        }

    @property
    def were_shown(self) -> bool:
        """On any device, as far as this one has heard."""
        return bool(self._store.facts(self._game_id, prefix=_SHOWN))

    def has_next(self, game: Game, player: int) -> bool:
        """Whether a rack waits for the player's next move."""
        return any(s.player == player and s.index_in(game) == len(game.events) for s, _ in self._read())

    def keep(self, slot: Slot, rack: Rack) -> None:
        """Of several racks for one move, the last counts. An empty one hides the rack that a record gave."""
        with self._store.database.transaction() as db:
            self._store.set_fact(self._game_id, rack_field(*astuple(slot)), rack)
            db.execute("DELETE FROM shares WHERE game_id = ?", (self._game_id,))

    def _read(self) -> Iterator[tuple[Slot, Rack]]:
        for key, rack in self._store.facts(self._game_id, prefix=RACK).items():
            with suppress(*DAMAGE):  # it may have come in a file
                player, behind, number, later = json.loads(key)
                yield Slot(player, tuple(map(tuple, behind)), number, later), tuple(rack)


def _moves_of(game: Game, player: int) -> list[int]:
    return [at for at, event in enumerate(game.events) if isinstance(event, Move) and event.player == player]


def _laid(play: Play) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((square.name, tile.face) for square, tile in play.tiles.items()))
