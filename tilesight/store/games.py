"""Saved games: their revisions and photos, the club's tables, and the settings."""

import json
import secrets
import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Literal

from engine import FormatError, Game
from tilesight.errors import TableError
from tilesight.people.names import fitted
from tilesight.people.summary import Listed, Summary, each_once
from tilesight.store import facts, results, roster, upgrade
from tilesight.store.database import Database, StorageError
from tilesight.store.game_history import (
    GAMES,
    decode_game,
    encode_game,
    note_head,
    summary_of,
    summary_text,
)
from tilesight.store.history import Entry, lenient_text
from tilesight.store.people import People
from tilesight.store.reserve import Reserve
from tilesight.store.roster import EMPTY

HOME_PLACE = 1
"""The table without a name, which always exists."""
LONGEST_PLACE_NAME = 40
BATCH = 50

Kind = Literal["played", "joined", "demo", "imported", "paper"]
Evidence = Literal["confirmed", "unattended"]
"""Who says that a committed photo shows the position: the players, or only the reader."""
_NAMES = "(SELECT json_group_object(CAST(seat AS TEXT), name) FROM sitting WHERE sitting.game_id = games.id)"
_DROP_PHOTOS = "UPDATE photos SET jpeg = NULL, reading = NULL WHERE"
_ONE = "WHERE games.id = ?"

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

    @property
    def players(self) -> tuple[str, ...]:
        """Also of a game that cannot be read."""
        return tuple(name for _, name in sorted(json.loads(self.names).items()))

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
        with self.database.reading() as db:
            results.watch(db)
        self.database.before_commit = partial(results.refresh, who=self.people.get)
        if self._row(
            "SELECT 1 FROM facts WHERE kind = 'person' AND NOT EXISTS (SELECT 1 FROM people) LIMIT 1"
        ):
            with self.database.transaction() as db:  # a backup was put in the database's place
                upgrade.derive_all(db)
        if self._row("SELECT 1 FROM stale LIMIT 1"):
            with suppress(StorageError), self.database.transaction():  # a full disk: with the next change
                pass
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
                """INSERT INTO games (id, table_id, kind, started, revision, taken_up)
                   VALUES (?, ?, ?, ?, 0, ?)""",
                (game_id, place, kind, started or now, taken_up),
            )
            people = roster.people_named(db, list(map(fitted, game.players)), kind)
            roster.seat(db, game_id, people)
            _append(db, game_id, Revision(0, game), Summary.of(game), people)
        self.reserve.keep()
        return game_id

    def saved_game(self, game_id: str) -> SavedGame:
        for saved in self._select(_ONE, game_id):
            return saved
        raise TableError("no_such_game")

    def games(
        self, *, place: int | None = None, limit: int = 20, offset: int = 0, with_empty: bool = True
    ) -> list[SavedGame]:
        """One page of the games of a table, or of all tables; the newest first."""
        where, values = ("WHERE 1", ()) if place is None else ("WHERE table_id = ?", (place,))
        where += "" if with_empty else f" AND NOT {EMPTY}"
        order = "ORDER BY started DESC, games.rowid DESC"
        return self._select(f"{where} {order} LIMIT ? OFFSET ?", *values, limit, offset)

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

    def redate(self, game_id: str, started: float) -> None:
        with self.database.transaction() as db:
            self.set_fact(game_id, facts.STARTED, started)
            db.execute("UPDATE games SET started = ? WHERE id = ?", (started, game_id))

    def facts(self, game_id: str, *, prefix: str = "") -> dict[str, Any]:
        """What `set_fact` has noted under keys with this prefix, without it; the latest change last."""
        with self.database.reading() as db:
            return facts.values(db, "game", game_id, prefix)

    def set_fact(self, game_id: str, key: str, value: object) -> None:
        """Note JSON data beside a game. It travels with it, and of two changes the later wins."""
        with self.database.transaction() as db:
            if not db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone():
                raise TableError("no_such_game")
            facts.change(db, "game", game_id, {key: value})

    def is_empty(self, game_id: str) -> bool:
        """Whether the game was only opened: nothing was ever committed, and nothing waits to be."""
        return self._row(f"SELECT 1 FROM games WHERE id = ? AND {EMPTY}", game_id) is not None

    def delete_game(self, game_id: str) -> None:
        """Delete a game with all its revisions and photos, on a full disk too."""
        try:
            self._forget(game_id)
        except StorageError as error:
            if error.code != "disk_full":
                raise
            self._drop_photos_on_full_disk(game_id)
            self._forget(game_id)
            self.reserve.keep()

    def _forget(self, game_id: str) -> None:
        with self.database.transaction() as db:
            named = [person for line in GAMES.lines(db, game_id) for person in line[-1].people or ()]
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            db.execute("DELETE FROM settings WHERE key = ?", (vouching_key(game_id),))
            roster.forget_idle_guests(db, named)

    # Summaries

    def summaries(
        self, *, place: int | None = None, with_demo: bool = False, of: Sequence[str] | None = None
    ) -> list[Listed]:
        """Every game once, the oldest first, unless it is empty or damaged. `of` are people's ids."""
        condition = f"(? OR kind != 'demo') AND coalesce(?, table_id) = table_id AND NOT {EMPTY}"
        if of is None:
            return each_once(self._listed(condition, with_demo, place))
        theirs = """SELECT game_id FROM json_each(?) CROSS JOIN people ON counts_as = value
                    CROSS JOIN seats ON person_id = people.id"""
        return each_once(self._listed(f"{condition} AND id IN ({theirs})", with_demo, place, json.dumps(of)))

    def same_game(self, game: Game, *, place: int | None = None) -> str | None:
        """The id of a stored game with these players and plays."""
        summary = Summary.of(game)._replace(players=list(map(fitted, game.players)))
        condition = "kind NOT IN ('demo', 'paper') AND coalesce(?, table_id) = table_id AND instr(summary, ?)"
        alike = self._listed(condition, place, summary.plays)
        return next((each.id for each in alike if each.summary.identity == summary.identity), None)

    def repeats(self, *, place: int | None, of_records: bool) -> set[str]:
        """The games that `summaries` leaves out, as another is the same."""
        suspect = "started IN (SELECT started FROM games GROUP BY 1 HAVING count(*) > 1)"
        if of_records:
            plays = "json_extract(summary, '$.plays')"
            suspect += f" OR {plays} IN (SELECT {plays} FROM games WHERE kind = 'imported')"
        games = self._listed(f"({suspect}) AND coalesce(?, table_id) = table_id AND NOT {EMPTY}", place)
        return {game.id for game in games} - {game.id for game in each_once(games)}

    def _listed(self, condition: str, *values: object) -> list[Listed]:
        with self.database.reading() as db:
            for (game_id,) in db.execute("SELECT id FROM games WHERE summary IS NULL").fetchall():
                self._summarise(game_id)
            return list(results.listed(db, cache(self.people.get), condition, *values))

    def summarise_older_games(self) -> Iterator[None]:
        """Step by step, replay the games that a migration left unchecked, before anyone waits for them."""
        with suppress(StorageError, sqlite3.ProgrammingError):  # closed meanwhile; `summaries` does the rest
            with self.database.reading() as db:
                missing = db.execute("SELECT id FROM games WHERE checksum IS NULL").fetchall()
            for (game_id,) in missing:
                self._summarise(game_id)
                yield

    def damaged_games(self) -> list[SavedGame]:
        """Those that cannot be read. Only a game whose text has changed since it was stored is replayed."""
        query = """SELECT games.id, checksum, CAST(game AS BLOB) FROM games
                   LEFT JOIN revisions ON game_id = games.id AND number = revision"""
        with self.database.reading() as db:
            suspects = [key for key, noted, text in db.execute(query) if zlib.crc32(text or b"") != noted]
        return [saved for key in suspects if not self._summarise(key) for saved in self._select(_ONE, key)]

    def _summarise(self, game_id: str) -> str | None:
        with self.database.reading():
            try:
                saved = self.saved_game(game_id)
                summary = summary_of(saved.text)
            except (TableError, FormatError):
                return None
            # If this fails, it is made again next time.
            with suppress(StorageError), self.database.transaction() as db:
                note_head(db, game_id, saved.revision, saved.text, summary)
        return summary_text(summary)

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
        summary = Summary.of(revision.game)
        with self.database.transaction() as db:
            if not (head := GAMES.head(db, game_id)) or head.number != revision.number - 1:
                raise TableError("stale_revision")
            _append(db, game_id, revision, summary, head.people)
            _set_waiting(db, game_id, waiting)
            db.execute(
                "UPDATE photos SET evidence = ? WHERE game_id = ? AND id = ?", (evidence, game_id, photo)
            )

    def set_waiting(
        self,
        game_id: str,
        waiting: Waiting,
        arrived: SavedPhoto | None = None,
        *,
        photo_id: str | None = None,
    ) -> None:
        """`arrived` is a new photo: the open one, unless it has another `photo_id`."""
        with self.database.transaction() as db:
            _set_waiting(db, game_id, waiting)
            if arrived:
                corners = arrived.corners and json.dumps(arrived.corners)
                values = (
                    game_id,
                    photo_id or waiting.open_photo,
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

    def photo_bytes(self) -> dict[str, int]:
        """The room that each game's photos take, the oldest game first."""
        query = """SELECT games.id, sum(length(jpeg) + coalesce(length(reading), 0)) FROM games
                   CROSS JOIN photos ON game_id = games.id WHERE typeof(jpeg) != 'null'
                   GROUP BY games.id ORDER BY started, games.id"""
        with self.database.reading() as db:
            return dict(db.execute(query))

    def is_finished(self, game_id: str) -> bool:
        query = "SELECT 1 FROM games WHERE id = ? AND json_array_length(summary, '$.winners')"
        return self._row(query, game_id) is not None

    def drop_photos(self, game_id: str) -> None:
        """The game stays, as one that was sent without them."""
        try:
            self._write(f"{_DROP_PHOTOS} game_id = ?", game_id)
        except StorageError as error:
            if error.code != "disk_full":
                raise
            self._drop_photos_on_full_disk(game_id)
            self.reserve.keep()

    def _drop_photos_on_full_disk(self, game_id: str) -> None:
        self.reserve.release()
        # The journal holds all that one step deletes, and each step makes room for the next.
        first = "SELECT min(rowid) FROM photos WHERE game_id = ? AND typeof(jpeg) != 'null'"
        while self._write(f"{_DROP_PHOTOS} rowid = ({first})", game_id):
            pass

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
                           open_photo, CAST(game AS BLOB), drafts, {_NAMES} FROM games
                    CROSS JOIN revisions ON game_id = games.id AND number = revision
                    CROSS JOIN tables ON tables.id = table_id {condition}"""
        with self.database.reading() as db:
            rows = db.execute(query, values).fetchall()
        return [replace(SavedGame(*row), text=lenient_text(row[7])) for row in rows]


def _append(
    db: sqlite3.Connection, game_id: str, revision: Revision, summary: Summary, people: tuple[str, ...] | None
) -> None:
    text = encode_game(revision.game)
    GAMES.append(db, game_id, [Entry(revision.number, text, revision.undo_to, revision.redo_to, people)])
    note_head(db, game_id, revision.number, text, summary)


def _set_waiting(db: sqlite3.Connection, game_id: str, waiting: Waiting) -> None:
    query = "UPDATE games SET open_photo = ?, drafts = ? WHERE id = ?"
    if not db.execute(query, (waiting.open_photo, waiting.drafts, game_id)).rowcount:
        raise TableError("no_such_game")
    GAMES.drop_unshown(db, game_id, waiting.dropped)
