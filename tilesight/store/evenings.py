"""The rows of a club's evenings. `tilesight.club` knows what a revision's text means."""

import secrets
import sqlite3
import time
from collections.abc import Sequence
from typing import NamedTuple

from tilesight.errors import TableError
from tilesight.store.games import Store
from tilesight.store.summary import Summary


class Entry(NamedTuple):
    id: str
    started: float
    imported: bool


class Revision(NamedTuple):
    number: int
    text: str
    undo_to: int | None = None
    redo_to: int | None = None


class Slip(NamedTuple):
    """A result on paper, between two entrants. It `overrules` a game that ended otherwise."""

    round: int
    first: int
    second: int
    first_total: int
    second_total: int
    overrules: bool


class Link(NamedTuple):
    """A game that was begun with these entrants in its two seats."""

    round: int
    first: int
    second: int
    game_id: str
    summary: Summary
    seated: tuple[str | None, str | None]
    """The ids of who sits there now."""


class SlipGame(NamedTuple):
    """A slip as the season counts it, in place of the game `instead_of` if there is one."""

    started: float
    imported: bool
    people: tuple[str, str]
    totals: tuple[int, int]
    instead_of: str | None


class Evenings:
    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database

    def listed(self, *, limit: int = -1) -> list[Entry]:
        """The newest first. Of two that a backup has parted, the one that was here."""
        query = "SELECT id, started, imported FROM evenings ORDER BY started DESC, rowid LIMIT ?"
        with self._database.reading() as db:
            return [Entry(*row) for row in db.execute(query, (limit,))]

    def create(self, text: str, people: Sequence[str] = (), slips: Sequence[Slip] = ()) -> str:
        """An evening that comes with people was imported."""
        evening_id = secrets.token_hex(8)
        with self._database.transaction() as db:
            db.execute("INSERT INTO evenings VALUES (?, ?, ?)", (evening_id, time.time(), bool(people)))
            rows = [(evening_id, *entrant) for entrant in enumerate(people)]
            db.executemany("INSERT INTO entrants VALUES (?, ?, ?)", rows)
            _insert(db, evening_id, Revision(0, text), slips)
        return evening_id

    def delete(self, evening_id: str) -> None:
        """Its games stay."""
        with self._database.transaction() as db:
            db.execute("DELETE FROM evenings WHERE id = ?", (evening_id,))

    def revision(self, evening_id: str, number: int | None = None) -> Revision | None:
        """Without a number, the latest."""
        query = """SELECT number, evening, undo_to, redo_to FROM evening_revisions
                   WHERE evening_id = ? AND coalesce(?, number) = number ORDER BY number DESC LIMIT 1"""
        with self._database.reading() as db:
            return next((Revision(*row) for row in db.execute(query, (evening_id, number)).fetchall()), None)

    def add_revision(self, evening_id: str, revision: Revision, slips: Sequence[Slip]) -> None:
        """Store the next revision, unless another got there first."""
        with self._database.transaction() as db:
            if not (head := self.revision(evening_id)) or head.number != revision.number - 1:
                raise TableError("stale_revision")
            _insert(db, evening_id, revision, slips)

    def entrants(self, evening_id: str) -> dict[int, str]:
        """The people's ids by number. A number is never taken back, so that any revision can be."""
        with self._database.reading() as db:
            return dict(
                db.execute("SELECT number, person_id FROM entrants WHERE evening_id = ?", (evening_id,))
            )

    def enter(self, evening_id: str, person_id: str) -> int:
        with self._database.transaction() as db:
            number = len(self.entrants(evening_id))
            db.execute("INSERT INTO entrants VALUES (?, ?, ?)", (evening_id, number, person_id))
        return number

    def links(self, evening_id: str) -> list[Link]:
        """The earliest first."""
        query = """SELECT round, first, second, games.id, summary,
                          (SELECT id FROM sitting WHERE game_id = games.id AND seat = 0),
                          (SELECT id FROM sitting WHERE game_id = games.id AND seat = 1)
                   FROM evening_games CROSS JOIN games ON id = game_id
                   WHERE evening_id = ? ORDER BY started"""
        with self._database.reading() as db:
            rows = db.execute(query, (evening_id,)).fetchall()
        return [
            Link(number, first, second, game_id, _summary(self._store, game_id, text), (one, other))
            for number, first, second, game_id, text, one, other in rows
        ]

    def link(self, evening_id: str, game_id: str, round_: int, first: int, second: int) -> None:
        values = (evening_id, game_id, round_, first, second)
        with self._database.transaction() as db:
            db.execute("INSERT INTO evening_games VALUES (?, ?, ?, ?, ?)", values)


def slip_games(store: Store) -> list[SlipGame]:
    """The results that no finished game stands for, the oldest first."""
    query = """SELECT evenings.started, imported, one.counts_as, other.counts_as, first_total, second_total,
                      overrules, game_id, summary
               FROM slips CROSS JOIN evenings ON evenings.id = slips.evening_id
               CROSS JOIN entrants AS a ON a.evening_id = evenings.id AND a.number = slips.first
               CROSS JOIN entrants AS b ON b.evening_id = evenings.id AND b.number = slips.second
               CROSS JOIN people AS one ON one.id = a.person_id
               CROSS JOIN people AS other ON other.id = b.person_id
               LEFT JOIN evening_games AS link ON link.evening_id = evenings.id AND link.round = slips.round
                    AND slips.first IN (link.first, link.second) AND slips.second IN (link.first, link.second)
               LEFT JOIN games ON games.id = game_id
               WHERE one.counts_as != other.counts_as
               GROUP BY slips.rowid ORDER BY evenings.started, slips.round"""
    with store.database.reading() as db:
        rows = db.execute(query).fetchall()
    return [
        SlipGame(started, bool(imported), (one, other), (first, second), game_id)
        for started, imported, one, other, first, second, overrules, game_id, summary in rows
        if overrules or not (game_id and _summary(store, game_id, summary).finished)
    ]


def _summary(store: Store, game_id: str, text: str | None) -> Summary:
    return Summary.from_text(text) if text else Summary.of(store.saved_game(game_id).game)


def _insert(db: sqlite3.Connection, evening_id: str, revision: Revision, slips: Sequence[Slip]) -> None:
    values = (evening_id, revision.number, revision.undo_to, revision.redo_to, revision.text)
    db.execute("INSERT INTO evening_revisions VALUES (?, ?, ?, ?, ?)", values)
    db.execute("DELETE FROM slips WHERE evening_id = ?", (evening_id,))
    db.executemany("INSERT INTO slips VALUES (?, ?, ?, ?, ?, ?, ?)", [(evening_id, *slip) for slip in slips])
