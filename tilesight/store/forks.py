"""Games and evenings that went on differently on two devices, and choosing the ending that counts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from tilesight.store.evening_history import EVENINGS
from tilesight.store.game_history import GAMES
from tilesight.store.games import Store
from tilesight.store.history import History, key_of

Seen = TypeVar("Seen")


@dataclass(frozen=True)
class Fork:
    store: Store
    id: str
    """Of its game or evening."""
    is_evening: bool
    asks: bool
    """Whether the players have still to say which ending counts."""

    def endings(self, look: Callable[[], Seen]) -> dict[str, Seen]:
        """By key, what `look` finds in the store once that ending is chosen. The first counts now."""
        seen = {}
        with self.store.database.reading() as db:
            for key in map(key_of, self._history.lines(db, self.id)):
                with self.store.database.rehearsal():
                    self._history.choose(db, self.id, key)
                    seen[key] = look()
        return seen

    def choose(self, key: str) -> None:
        """The other endings are kept."""
        from tilesight.store.joining import settle_people  # every start asks for forks, and few choose

        with self.store.database.transaction() as db:
            self._history.choose(db, self.id, key)
            settle_people(db)

    @property
    def _history(self) -> History:
        return EVENINGS if self.is_evening else GAMES


def forks(store: Store) -> list[Fork]:
    """Those that ask first. A line that the counting one has passed through is no other ending."""
    query = """SELECT owner, kind = 'evening', max(asks) FROM branches GROUP BY kind, owner
               HAVING max(asks) OR EXISTS (SELECT 1 FROM facts WHERE facts.kind = branches.kind
                                           AND facts.owner = branches.owner AND field GLOB 'aside:*')
               ORDER BY 3 DESC, 1"""
    with store.database.reading() as db:
        return [Fork(store, owner, bool(evening), bool(asks)) for owner, evening, asks in db.execute(query)]
