"""A club's evenings. `tilesight.club` knows what a revision's text means."""

import secrets
import time
from collections.abc import Sequence
from typing import NamedTuple

from tilesight.errors import TableError
from tilesight.people.summary import Summary
from tilesight.store import history, roster
from tilesight.store.evening_history import EVENINGS
from tilesight.store.evening_history import claims as claims
from tilesight.store.game_history import summary_from, summary_of, summary_text
from tilesight.store.games import Store


class Entry(NamedTuple):
    id: str
    started: float
    imported: bool


class Revision(NamedTuple):
    number: int
    text: str
    undo_to: int | None = None
    redo_to: int | None = None


class Link(NamedTuple):
    """A game that was begun with these entrants in its two seats."""

    round: int
    first: int
    second: int
    game_id: str
    summary: Summary
    seated: tuple[str, ...]
    """The ids of who sits there now."""


class Evenings:
    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database

    def listed(self, *, limit: int = -1) -> list[Entry]:
        """The one that the tables follow comes first, then the newest."""
        query = "SELECT id, started, imported FROM evenings ORDER BY taken_up DESC, id LIMIT ?"
        with self._database.reading() as db:
            return [Entry(*row) for row in db.execute(query, (limit,))]

    def create(self, text: str, people: Sequence[str] = ()) -> str:
        """An evening that comes with people was imported."""
        evening_id, first = secrets.token_hex(8), history.Entry(0, text, people=tuple(people))
        with self._database.transaction() as db:
            db.execute(
                "INSERT INTO evenings VALUES (?1, ?2, ?3, ?2)", (evening_id, time.time(), bool(people))
            )
            self.take_up(evening_id)
            EVENINGS.append(db, evening_id, [first])
            EVENINGS.derive(db, evening_id, [first])
        return evening_id

    def take_up(self, evening_id: str) -> None:
        """Make it the one that the tables follow, whatever another device's clock said."""
        with self._database.transaction() as db:
            db.execute(
                """UPDATE evenings SET taken_up = (SELECT max(taken_up) + 0.001 FROM evenings) WHERE id = ?1
                   AND taken_up <= (SELECT max(taken_up) FROM evenings WHERE id != ?1)""",
                (evening_id,),
            )

    def delete(self, evening_id: str) -> None:
        """Its games stay."""
        with self._database.transaction() as db:
            people = self.entrants(evening_id).values()
            db.execute("DELETE FROM evenings WHERE id = ?", (evening_id,))
            roster.forget_idle_guests(db, people)

    def revision(self, evening_id: str, number: int | None = None) -> Revision | None:
        """Without a number, the latest."""
        query = """SELECT number, evening, undo_to, redo_to FROM evening_revisions
                   WHERE evening_id = ? AND coalesce(?, number) = number ORDER BY number DESC LIMIT 1"""
        with self._database.reading() as db:
            return next((Revision(*row) for row in db.execute(query, (evening_id, number)).fetchall()), None)

    def add_revision(self, evening_id: str, revision: Revision) -> None:
        """Store the next revision with all who have entered, unless another got there first."""
        with self._database.transaction() as db:
            head, first = self.revision(evening_id), self.revision(evening_id, 0)
            if not (head and first) or head.number != revision.number - 1:
                raise TableError("stale_revision")
            people = tuple(self.entrants(evening_id).values())
            line = [history.Entry(*each, people=people) for each in (first, revision)]
            EVENINGS.append(db, evening_id, line[1:])
            EVENINGS.derive(db, evening_id, line)

    def entrants(self, evening_id: str) -> dict[int, str]:
        """The people's ids by number. A number is never taken back, so that any revision can be."""
        query = "SELECT number, person_id FROM entrants WHERE evening_id = ? ORDER BY number"
        with self._database.reading() as db:
            return dict(db.execute(query, (evening_id,)))

    def enter(self, evening_id: str, person_id: str) -> int:
        """Give out a number, for the next revision."""
        with self._database.transaction() as db:
            number = len(self.entrants(evening_id))
            db.execute("INSERT INTO entrants VALUES (?, ?, ?)", (evening_id, number, person_id))
        return number

    def links(self, evening_id: str) -> list[Link]:
        """The finished after the others, and else the earliest first. Of one board's, the last counts."""
        query = """SELECT round, first, second, games.id, summary FROM board_games
                   CROSS JOIN games ON id = game_id WHERE evening_id = ? ORDER BY started, id"""
        with self._database.reading() as db:
            entrants = self.entrants(evening_id)
            today = dict(zip(roster.counts_as(db, entrants.values()), entrants, strict=True))
            numbers = today | {person_id: number for number, person_id in entrants.items()}
            links = []
            for round_, *people, game_id, text in db.execute(query, (evening_id,)).fetchall():
                first, second = (p if p in numbers else roster.counts_as(db, [p])[0] for p in people)
                if first in numbers and second in numbers:
                    links.append(
                        Link(round_, numbers[first], numbers[second], game_id, *self._game(game_id, text))
                    )
        return sorted(links, key=lambda link: link.summary.finished)

    def link(self, evening_id: str, game_id: str, round_: int, first: int, second: int) -> None:
        with self._database.transaction() as db:
            people = self.entrants(evening_id)
            values = (game_id, evening_id, round_, people[first], people[second])
            db.execute("INSERT INTO board_games VALUES (?, ?, ?, ?, ?)", values)

    def of_game(self, game_id: str) -> str | None:
        """The id of the evening at one of whose boards a game was begun."""
        query = "SELECT id FROM board_games JOIN evenings ON id = evening_id WHERE game_id = ?"
        with self._database.reading() as db:
            return next((str(key) for (key,) in db.execute(query, (game_id,)).fetchall()), None)

    def _game(self, game_id: str, text: str | None) -> tuple[Summary, tuple[str, ...]]:
        seated = self._store.people.of_game(game_id).values()
        text = text or summary_text(summary_of(self._store.saved_game(game_id).text))
        return summary_from(text, [person.name for person in seated]), tuple(person.id for person in seated)
