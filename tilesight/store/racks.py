"""The racks that players scanned or typed. They lie beside a game and never in it.

So a rack is no step to undo, and nothing that shows or sends a game under way can give one away.
"""

import json
import sqlite3
from dataclasses import dataclass
from itertools import chain

from engine import Game, Play
from engine.events import Move
from engine.tiles import Rack
from tilesight.errors import TableError
from tilesight.store import Store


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
        self._database, self._game_id = store.database, game_id

    def revealed(self, game: Game) -> dict[int, Rack]:
        """By the index of their move. This is the only way to read them, and gives none before the end."""
        if not game.finished:
            return {}
        with self._database.reading() as db:
            found = {slot.index_in(game): rack for slot, rack in self._read(db)}
        return {
            index: rack for index, rack in found.items() if index is not None and index < len(game.events)
        }

    def has_next(self, game: Game, player: int) -> bool:
        """Whether a rack waits for the player's next move."""
        with self._database.reading() as db:
            slots = [slot for slot, _ in self._read(db) if slot.player == player]
        return any(slot.index_in(game) == len(game.events) for slot in slots)

    def keep(self, slot: Slot, rack: Rack) -> None:
        """Of several racks for one move, the last counts. An empty one hides the rack that a record gave."""
        with self._database.transaction() as db:
            if not db.execute("SELECT 1 FROM games WHERE id = ?", (self._game_id,)).fetchone():
                raise TableError("no_such_game")
            entries = [*(entry for entry in self._read(db) if entry[0] != slot), (slot, rack)]
            text = json.dumps(
                [
                    {"player": s.player, "behind": s.behind, "number": s.number, "later": s.later, "rack": r}
                    for s, r in entries
                ]
            )
            db.execute("REPLACE INTO kept_racks (game_id, racks) VALUES (?, ?)", (self._game_id, text))
            db.execute("DELETE FROM shares WHERE game_id = ?", (self._game_id,))

    def _read(self, db: sqlite3.Connection) -> list[tuple[Slot, Rack]]:
        rows = db.execute("SELECT racks FROM kept_racks WHERE game_id = ?", (self._game_id,)).fetchall()
        return [
            (Slot(e["player"], tuple(map(tuple, e["behind"])), e["number"], e["later"]), tuple(e["rack"]))
            for (text,) in rows
            for e in json.loads(text)
        ]


def _moves_of(game: Game, player: int) -> list[int]:
    return [at for at, event in enumerate(game.events) if isinstance(event, Move) and event.player == player]


def _laid(play: Play) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((square.name, tile.face) for square, tile in play.tiles.items()))
