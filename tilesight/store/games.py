"""Saved games: their revisions and photos, the club's tables, and the settings."""

import json
import secrets
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from engine import FormatError, Game
from tilesight.errors import TableError
from tilesight.store.database import Database, StorageError
from tilesight.store.people import People, forget_idle_guests, seat_by_name
from tilesight.store.reserve import Reserve
from tilesight.store.summary import Listed, Summary, each_once

HOME_PLACE = 1
"""The table without a name, which always exists."""
LONGEST_PLACE_NAME = 40
BATCH = 50

Kind = Literal["played", "joined", "demo", "imported", "paper"]
Evidence = Literal["confirmed", "unattended"]
"""Who says that a committed photo shows the position: the players, or only the reader."""
_NAMES = "(SELECT json_group_object(CAST(seat AS TEXT), name) FROM sitting WHERE sitting.game_id = games.id)"
# Nothing was ever committed, and nothing waits to be.
_EMPTY = """(kind IN ('played', 'joined', 'demo') AND open_photo IS NULL AND drafts IS NULL AND NOT EXISTS
            (SELECT 1 FROM revisions WHERE game_id = games.id AND NOT instr(game, '"events":[]')))"""

Corners = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Revision:
    """A game after some change, and the numbers of the revisions that undo and redo lead to from there."""

    number: int
    game: Game
    undo_to: int | None = None
    redo_to: int | None = None


@dataclass(frozen=True)
class Waiting:
    """What waits to be committed: the open photo and, as JSON, the players' drafts."""

    open_photo: str | None = None
    drafts: str | None = None
    dropped: frozenset[str] = frozenset()
    """Photos that wait no longer. Those that no revision shows are deleted."""


@dataclass(frozen=True)
class SavedGame:
    """A game's entry in the store. Its turns are replayed only when `game` is asked for."""

    id: str
    place: int
    place_name: str
    kind: Kind
    started: float
    revision: int
    open_photo: str | None
    text: str
    drafts: str | None = None
    names: str = "{}"
    """As JSON, by seat, what its people are called today."""

    @cached_property
    def game(self) -> Game:
        return decode_game(self.text, json.loads(self.names))


@dataclass(frozen=True)
class SavedPhoto:
    """A photo and what was read from it, for the tile set that `read_for` stands for."""

    jpeg: bytes
    reading: bytes | None = None
    read_for: str | None = None
    corners: Corners | None = None
    evidence: Evidence | None = None


def vouching_key(game_id: str) -> str:
    """The setting that says which tile set the players of this game have vouched for."""
    return f"tiles-vouched-{game_id}"


class Store:
    """Thread-safe. Each change is one transaction, and none costs more as games pile up."""

    def __init__(self, path: Path) -> None:
        self.reserve = Reserve(path)
        try:
            self.database = Database(path)
        except StorageError as error:
            if error.code != "disk_full":
                raise
            self.reserve.release()  # a migration needs room, and no game can be deleted before it
            self.database = Database(path)
        self.people = People(self.database)
        if self._row("SELECT 1 FROM games LIMIT 1"):
            self.reserve.keep()

    def close(self) -> None:
        self.database.close()

    # Games

    def create_game(
        self, game: Game, *, place: int = HOME_PLACE, kind: Kind = "played", started: float | None = None
    ) -> str:
        """Store a new game, and return its id. Each seat goes to the person of that name, or a new one."""
        game_id, now = secrets.token_hex(8), time.time()
        taken_up = None if kind in ("imported", "paper") else now
        with self.database.transaction() as db:
            if not db.execute("SELECT 1 FROM tables WHERE id = ?", (place,)).fetchone():
                raise TableError("not_allowed")
            db.execute(
                """INSERT INTO games (id, table_id, kind, started, revision, summary, taken_up)
                   VALUES (?, ?, ?, ?, 0, ?, ?)""",
                (game_id, place, kind, started or now, Summary.of(game).to_text(), taken_up),
            )
            seat_by_name(db, game_id, game.players, kind)
            _insert_revision(db, game_id, Revision(0, game))
        self.reserve.keep()
        return game_id

    def saved_game(self, game_id: str) -> SavedGame:
        for saved in self._select("WHERE games.id = ?", game_id):
            return saved
        raise TableError("no_such_game")

    def games(
        self, *, place: int | None = None, limit: int = 20, offset: int = 0, with_empty: bool = True
    ) -> list[SavedGame]:
        """One page of the games of a table, or of all tables; the newest first."""
        where, values = ("WHERE 1", ()) if place is None else ("WHERE table_id = ?", (place,))
        where += "" if with_empty else f" AND NOT {_EMPTY}"
        order = "ORDER BY started DESC, games.rowid DESC"
        return self._select(f"{where} {order} LIMIT ? OFFSET ?", *values, limit, offset)

    def all_games(self, *, place: int | None = None) -> Iterator[SavedGame]:
        """Every game, the newest first. Others can use the store between batches."""
        offset = 0
        while batch := self.games(place=place, limit=BATCH, offset=offset):
            yield from batch
            offset += BATCH

    def current_game(self, place: int) -> str | None:
        """The id of the game last taken up at a table. The demonstration counts only where there is none."""
        query = """SELECT id FROM games WHERE table_id = ? AND kind IN (?, ?) AND taken_up IS NOT NULL
                   ORDER BY taken_up DESC, rowid DESC LIMIT 1"""
        row = self._row(query, place, "played", "joined") or self._row(query, place, "demo", "demo")
        return None if row is None else str(row[0])

    def take_up(self, game_id: str, place: int) -> None:
        """Make a stored game the current one of a table."""
        query = "UPDATE games SET table_id = ?, removed_table = NULL, taken_up = ? WHERE id = ?"
        self._write(query, place, time.time(), game_id)

    def is_empty(self, game_id: str) -> bool:
        """Whether the game was only opened: nothing was ever committed, and nothing waits to be."""
        return self._row(f"SELECT 1 FROM games WHERE id = ? AND {_EMPTY}", game_id) is not None

    def delete_game(self, game_id: str) -> None:
        """Delete a game with all its revisions and photos, on a full disk too."""
        try:
            self._forget(game_id)
        except StorageError as error:
            if error.code != "disk_full":
                raise
            self.reserve.release()
            # The journal holds all that one step deletes, and each step makes room for the next.
            query = """DELETE FROM photos
                       WHERE rowid = (SELECT min(rowid) FROM photos WHERE game_id = ?)"""
            while self._write(query, game_id):
                pass
            self._forget(game_id)
            self.reserve.keep()

    def _forget(self, game_id: str) -> None:
        with self.database.transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            db.execute("DELETE FROM settings WHERE key = ?", (vouching_key(game_id),))
            forget_idle_guests(db)

    # Summaries

    def summaries(self, *, place: int | None = None, with_demo: bool = False) -> list[Listed]:
        """Every game once, the oldest first, but for those that are empty or damaged."""
        condition = f"(? OR kind != 'demo') AND coalesce(?, table_id) = table_id AND NOT {_EMPTY}"
        return each_once(self._listed(condition, with_demo, place))

    def same_game(self, game: Game, *, place: int | None = None) -> str | None:
        """The id of a stored game with these players and plays."""
        summary = Summary.of(game)
        condition = "kind NOT IN ('demo', 'paper') AND coalesce(?, table_id) = table_id AND instr(summary, ?)"
        alike = self._listed(condition, place, summary.plays)
        return next((each.id for each in alike if each.summary.identity == summary.identity), None)

    def _listed(self, condition: str, *values: object) -> Iterator[Listed]:
        with self.database.reading() as db:
            rows = db.execute(
                f"""SELECT games.id, coalesce(removed_table, name), started, kind, summary
                    FROM games CROSS JOIN tables ON tables.id = table_id
                    WHERE {condition} ORDER BY started, games.rowid""",
                values,
            ).fetchall()
            sitting = defaultdict(list)
            for game_id, *seated in db.execute("SELECT game_id, seat, id, name FROM sitting"):
                sitting[game_id].append(seated)
        for game_id, place_name, started, kind, text in rows:
            if summary := Summary.from_text(text) if text else self._summarise(game_id):
                names = list(summary.players)
                people: list[str | None] = [None] * len(names)
                for seat, person_id, name in sitting[game_id]:
                    if seat < len(names):  # a backup from elsewhere may hold anything
                        people[seat], names[seat] = person_id, name
                if names != summary.players:
                    summary = summary._replace(players=names)
                yield Listed(game_id, place_name, started, kind, summary, tuple(people))

    def summarise_older_games(self) -> Iterator[None]:
        """Step by step, make the summaries that a migrated file lacks, before anyone waits for them."""
        with suppress(StorageError, sqlite3.ProgrammingError):  # closed meanwhile; `summaries` does the rest
            query = "SELECT id FROM games WHERE summary IS NULL"
            with self.database.reading() as db:
                missing = db.execute(query).fetchall()
            for (game_id,) in missing:
                self._summarise(game_id)
                yield

    def _summarise(self, game_id: str) -> Summary | None:
        try:
            summary = Summary.of(self.saved_game(game_id).game)
        except (TableError, FormatError):
            return None
        with suppress(StorageError):  # it is made again next time
            query = "UPDATE games SET summary = ? WHERE id = ? AND summary IS NULL"
            self._write(query, summary.to_text(), game_id)
        return summary

    # Revisions

    def revision(self, game_id: str, number: int) -> Revision:
        """The game as it was then, with the names that its people have today."""
        query = f"""SELECT game, {_NAMES}, undo_to, redo_to FROM revisions JOIN games ON games.id = game_id
                    WHERE game_id = ? AND number = ?"""
        if (row := self._row(query, game_id, number)) is None:
            raise TableError("no_such_game")
        return Revision(number, decode_game(row[0], json.loads(row[1])), *row[2:])

    def add_revision(
        self,
        game_id: str,
        revision: Revision,
        waiting: Waiting,
        *,
        photo: str | None = None,
        evidence: Evidence | None = None,
    ) -> None:
        """Store the next revision, unless another got there first. `photo` is the one that it uses up."""
        summary = Summary.of(revision.game).to_text()
        with self.database.transaction() as db:
            query = "UPDATE games SET revision = ?, summary = ? WHERE id = ? AND revision = ?"
            if not db.execute(query, (revision.number, summary, game_id, revision.number - 1)).rowcount:
                raise TableError("stale_revision")
            _insert_revision(db, game_id, revision)
            _set_waiting(db, game_id, waiting)
            db.execute(
                "UPDATE photos SET evidence = ? WHERE game_id = ? AND id = ?", (evidence, game_id, photo)
            )

    def set_waiting(self, game_id: str, waiting: Waiting, arrived: SavedPhoto | None = None) -> None:
        """`arrived` is the open photo, if it is new."""
        with self.database.transaction() as db:
            _set_waiting(db, game_id, waiting)
            if arrived:
                corners = arrived.corners and json.dumps(arrived.corners)
                values = (
                    game_id,
                    waiting.open_photo,
                    corners,
                    arrived.read_for,
                    arrived.reading,
                    arrived.jpeg,
                )
                db.execute("INSERT INTO photos VALUES (?, ?, NULL, ?, ?, ?, ?)", values)

    # Photos

    def has_received(self, game_id: str, photo_id: str) -> bool:
        """Whether this photo arrived before, whatever became of it."""
        return self._row("SELECT 1 FROM photos WHERE game_id = ? AND id = ?", game_id, photo_id) is not None

    def has_photo(self, game_id: str, photo_id: str) -> bool:
        """Whether `photo` would find it, without reading the picture."""
        query = "SELECT 1 FROM photos WHERE game_id = ? AND id = ? AND typeof(jpeg) != 'null'"
        return self._row(query, game_id, photo_id) is not None

    def copies_of(self, game_id: str, jpeg: bytes) -> set[str]:
        """The ids of the game's photos that are this very picture."""
        # SQLite knows a length without reading the picture.
        query = "SELECT id FROM photos WHERE game_id = ? AND length(jpeg) = ? AND jpeg = ?"
        with self.database.reading() as db:
            return {photo_id for (photo_id,) in db.execute(query, (game_id, len(jpeg), jpeg))}

    def photo(self, game_id: str, photo_id: str) -> SavedPhoto | None:
        query = "SELECT jpeg, reading, read_for, corners, evidence FROM photos WHERE game_id = ? AND id = ?"
        row = self._row(query, game_id, photo_id)
        if row is None or row[0] is None:
            return None
        jpeg, reading, read_for, corners, evidence = row
        return SavedPhoto(
            jpeg, reading, read_for, corners and tuple(map(tuple, json.loads(corners))), evidence
        )

    def replace_reading(self, game_id: str, photo_id: str, reading: bytes, read_for: str) -> None:
        query = "UPDATE photos SET reading = ?, read_for = ? WHERE game_id = ? AND id = ?"
        self._write(query, reading, read_for, game_id, photo_id)

    # Tables

    def places(self) -> dict[int, str]:
        """The names of the tables by id; the home table's name is empty."""
        with self.database.reading() as db:
            return dict(db.execute("SELECT id, name FROM tables ORDER BY id"))

    def add_place(self, name: str) -> int:
        name = " ".join(name.split())
        with self.database.transaction() as db:
            if len(name) > LONGEST_PLACE_NAME or name in self.places().values():
                raise TableError("bad_table_name", longest=LONGEST_PLACE_NAME)
            return int(db.execute("INSERT INTO tables (name) VALUES (?)", (name,)).lastrowid or 0)

    def remove_place(self, place: int) -> None:
        """Remove a named table. Its id is never used again.

        Its games keep its name. They are listed with the home table's, but never become its current game.
        """
        with self.database.transaction() as db:
            if name := self.places().get(place):
                query = "UPDATE games SET table_id = ?, removed_table = ?, taken_up = NULL WHERE table_id = ?"
                db.execute(query, (HOME_PLACE, name, place))
                db.execute("DELETE FROM tables WHERE id = ?", (place,))

    # Settings

    def setting(self, key: str, default: Any = None) -> Any:
        row = self._row("SELECT value FROM settings WHERE key = ?", key)
        return default if row is None else json.loads(row[0])

    def set_setting(self, key: str, value: object) -> None:
        """Remember any JSON data."""
        self._write("REPLACE INTO settings VALUES (?, ?)", key, json.dumps(value))

    def _write(self, statement: str, *values: object) -> int:
        with self.database.transaction() as db:
            return db.execute(statement, values).rowcount

    def _row(self, query: str, *values: object) -> Any:
        with self.database.reading() as db:
            return next(iter(db.execute(query, values).fetchall()), None)

    def _select(self, condition: str, *values: object) -> list[SavedGame]:
        # CROSS JOIN makes SQLite walk the games' index first, and so stop at the limit.
        query = f"""SELECT games.id, table_id, coalesce(removed_table, name), kind, started, revision,
                           open_photo, game, drafts, {_NAMES} FROM games
                    CROSS JOIN revisions ON game_id = games.id AND number = revision
                    CROSS JOIN tables ON tables.id = table_id {condition}"""
        with self.database.reading() as db:
            return [SavedGame(*row) for row in db.execute(query, values)]


def _insert_revision(db: sqlite3.Connection, game_id: str, revision: Revision) -> None:
    values = (game_id, revision.number, revision.undo_to, encode_game(revision.game), revision.redo_to)
    db.execute("INSERT INTO revisions VALUES (?, ?, ?, ?, ?)", values)


def _set_waiting(db: sqlite3.Connection, game_id: str, waiting: Waiting) -> None:
    query = "UPDATE games SET open_photo = ?, drafts = ? WHERE id = ?"
    if not db.execute(query, (waiting.open_photo, waiting.drafts, game_id)).rowcount:
        raise TableError("no_such_game")
    db.executemany(
        """UPDATE photos SET jpeg = NULL, reading = NULL WHERE game_id = :game AND id = :photo
           AND NOT EXISTS (SELECT 1 FROM revisions WHERE game_id = :game AND instr(game, :mention))""",
        [
            {"game": game_id, "photo": photo, "mention": f'"photo":{json.dumps(photo)}'}
            for photo in waiting.dropped
        ],
    )


def encode_game(game: Game) -> str:
    return json.dumps(game.to_dict(), separators=(",", ":"))


def decode_game(text: str, names: Mapping[str, str] | None = None) -> Game:
    """`names`, by seat, take the place of the stored ones."""
    try:
        data = json.loads(text)
        if names:
            data["players"] = [names.get(str(seat), name) for seat, name in enumerate(data["players"])]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise FormatError("damaged_game", detail=repr(error)) from error
    return Game.from_dict(data)
