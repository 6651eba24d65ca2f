"""What travels between devices: facts, histories and photos, and nothing that is worked out from them.

It is read from a database of any format, and written to one of today's.
"""

import json
import math
import re
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard, get_args

from tilesight.people.names import tidy_name
from tilesight.people.periods import LATEST_DAY, Period
from tilesight.people.person import COLOUR_COUNT
from tilesight.store import facts, groups, older
from tilesight.store.database import Database, StorageError
from tilesight.store.evening_history import DAMAGE, EVENINGS
from tilesight.store.facts import FOR_GOOD, STARTED, Fact
from tilesight.store.game_history import GAMES, summary_of
from tilesight.store.games import BATCH, Kind
from tilesight.store.history import History, Line
from tilesight.store.older import Row, select

BATCH_BYTES = 2_000_000
_ID = re.compile(r"[0-9a-f]{16}")
_UNREADABLE = (StorageError, *DAMAGE)
_GAME = ("id", "table_id", "kind", "started", "revision", "open_photo", "drafts", "removed_table", "taken_up")


class Photo(NamedTuple):
    id: str
    evidence: str | None
    corners: str | None
    read_for: str | None
    reading: bytes | None
    jpeg: bytes


@dataclass
class Item:
    """A game or an evening. Without `lines` it could not be read."""

    row: Row
    lines: list[Line] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Of a game's players, as an earlier format has them."""
    boards: list[tuple[Any, ...]] = field(default_factory=list)
    photos: list[Photo] = field(default_factory=list)

    @property
    def id(self) -> str:
        return str(self.row["id"])

    @property
    def people(self) -> set[str]:
        return {person for line in self.lines for person in line[-1].people or ()}

    @property
    def text_bytes(self) -> int:
        return sum(len(entry.text) for line in self.lines for entry in line)

    @property
    def size(self) -> int:
        return self.text_bytes + sum(len(photo.jpeg) for photo in self.photos)

    def is_sound(self, history: History) -> bool:
        """Whether it can be taken in. A game is replayed for that."""
        with suppress(*DAMAGE):
            head = self.lines[0][-1]
            whole = all(_is_whole(line) for line in self.lines) and is_moment(self.row["started"])
            if not (whole and _ID.fullmatch(self.id) and history.progress(head)):
                return False
            if history is not GAMES:
                return True
            seats = len(summary_of(head.text).totals)
            return (
                self.row["kind"] in get_args(Kind)
                and self.row["revision"] == head.number
                and all(line[-1].people is None or len(line[-1].people) == seats for line in self.lines)
                and all(
                    isinstance(self.row[key], str | None) for key in ("open_photo", "drafts", "removed_table")
                )
            )
        return False


class Parcel:
    """Damage to one game or evening leaves the others readable."""

    def __init__(self, database: Database, found_format: int) -> None:
        self._database, self.format = database, found_format

    def rows(self, table: str) -> list[Row]:
        with self._database.reading() as db:
            return select(db, f"SELECT * FROM {table} ORDER BY rowid")

    def person_facts(self) -> list[Fact]:
        with self._database.reading() as db:
            if self.format == 3:
                return list(older.person_facts(db, self._used))
            return facts.read(db, "person") if self.format > 3 else []

    def season_facts(self) -> list[Fact]:
        with self._database.reading() as db:
            if self.format == 3:
                return list(older.season_facts(db, self._used))
            return facts.read(db, "season") if self.format > 3 else []

    def games(self, ids: Collection[str] | None = None, *, photos: bool = True) -> Iterator[Item]:
        """Without `photos`, only those that wait to be committed come along."""
        with self._database.reading() as db:
            if ids is None:
                rows = self.rows("games")
            else:
                rows = [row for key in ids for row in select(db, "SELECT * FROM games WHERE id = ?", key)]
        return self._games(rows, photos)

    def evenings(self) -> Iterator[Item]:
        return self._evenings(self.rows("evenings") if self.format >= 3 else [])

    def _games(self, rows: list[Row], photos: bool) -> Iterator[Item]:
        for row in rows:
            listed_only = row["kind"] == "imported" or row.get("removed_table")
            taken_up = row.get("taken_up", None if listed_only else row["started"])
            game = Item(
                {key: row.get(key) for key in _GAME} | {"taken_up": taken_up if is_moment(taken_up) else None}
            )
            with suppress(*_UNREADABLE):
                self._read_game(game)
                self._read_photos(game, every=photos)
            yield game

    def _evenings(self, rows: list[Row]) -> Iterator[Item]:
        for row in rows:
            evening = Item(row)
            with suppress(*_UNREADABLE), self._database.reading() as db:
                if self.format == 3:
                    evening.lines = [line for line in [older.evening_line(db, evening.id)] if line]
                else:
                    evening.facts = facts.read(db, "evening", evening.id)
                    evening.lines = EVENINGS.lines(db, evening.id)
            yield evening

    def is_whole_backup(self) -> bool:
        with self._database.reading() as db:
            return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'files'").fetchall())

    def files(self) -> dict[str, bytes]:
        """By their paths in the data folder. Only a backup has this table."""
        with suppress(StorageError), self._database.reading() as db:
            return {
                str(path): data for path, data in db.execute("SELECT * FROM files") if isinstance(data, bytes)
            }
        return {}

    @cached_property
    def _used(self) -> float:
        with self._database.reading() as db:
            return older.last_used(db)

    def _read_game(self, game: Item) -> None:
        with self._database.reading() as db:
            if self.format > 3:
                game.facts, game.lines = facts.read(db, "game", game.id), GAMES.lines(db, game.id)
                if game.lines:  # it may have gone on since its row was read
                    (row,) = select(
                        db, "SELECT revision, open_photo, drafts FROM games WHERE id = ?", game.id
                    )
                    game.row |= row
                game.boards = db.execute("SELECT * FROM board_games WHERE game_id = ?", (game.id,)).fetchall()
                return
            line, game.names = older.game_line(db, game.id, seated=self.format == 3)
            game.lines = [line] if line else []
            if self.format == 3:
                game.facts = list(older.rack_facts(db, game.id, self._used))
                game.boards = db.execute(f"{older.BOARD_GAMES} WHERE game_id = ?", (game.id,)).fetchall()

    def _read_photos(self, game: Item, *, every: bool) -> None:
        query = """SELECT id, evidence, corners, read_for, reading, jpeg FROM photos
                   WHERE game_id = ? AND id = ? AND typeof(jpeg) = 'blob'"""
        with self._database.reading() as db:
            ids = db.execute("SELECT id FROM photos WHERE game_id = ?", (game.id,)).fetchall()
        for (photo_id,) in ids:
            if every or waits(photo_id, game.row):
                with suppress(StorageError), self._database.reading() as db:  # a damaged one costs no game
                    game.photos += map(Photo._make, db.execute(query, (game.id, photo_id)).fetchall())


def waits(photo_id: str, game: Row) -> bool:
    return photo_id == game["open_photo"] or json.dumps(photo_id) in (game["drafts"] or "")


def about(people: Collection[str], known: list[Fact]) -> list[Fact]:
    """The facts of these people under all their ids, with the links that were taken back."""
    ids = {
        key
        for group in groups.grouped(known)
        if not group.names.keys().isdisjoint(people)
        for key in group.names
    }
    return [each for each in known if each.owner in ids or each.field.removeprefix(groups.LINK) in ids]


def is_moment(value: object) -> TypeGuard[float]:
    return isinstance(value, float) and 0 <= value < Period("", last=LATEST_DAY).seconds[1]


def _is_name(value: object) -> bool:
    return isinstance(value, str) and len(value) <= older.LONGEST_STORED_NAME and bool(tidy_name(value))


_CHECKS: dict[str, Callable[[Any], bool]] = {
    "colour": lambda value: type(value) is int and 0 <= value < COLOUR_COUNT,
    "state": lambda value: value in ("listed", "hidden", "guest"),
    "head_start": lambda value: type(value) is int and 0 <= value <= 1000,
    "keeps_racks": lambda value: isinstance(value, bool),
    STARTED: is_moment,
}


def is_sound(fact: Fact) -> bool:
    with suppress(*DAMAGE):
        value = json.loads(fact.value)
        if not (_ID.fullmatch(fact.owner) and isinstance(fact.field, str) and math.isfinite(fact.changed)):
            return False
        if fact.changed >= FOR_GOOD:
            return (fact.field, value, fact.changed) == ("name", None, FOR_GOOD)
        if fact.field.startswith(groups.LINK):
            return isinstance(value, str | None)
        return _is_name(value) if fact.field == "name" else _CHECKS.get(fact.field, lambda _: True)(value)
    return False


def _is_whole(line: Line) -> bool:
    return all(
        entry.number == number
        and isinstance(entry.text, str)
        and all(to is None or 0 <= to < number for to in (entry.undo_to, entry.redo_to))
        and all(map(_ID.fullmatch, entry.people or ()))
        for number, entry in enumerate(line)
    )


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """As many at a time as one short transaction takes."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        if (size := size + item.size) > BATCH_BYTES or len(batch) == BATCH:
            yield batch
            batch, size = [], 0
    yield batch


@contextmanager
def new_file(path: Path) -> Iterator[Database]:
    with closing(Database(path)) as file:
        for pragma in ("synchronous = OFF", "journal_mode = MEMORY"):  # it is of no use until it is whole
            file.connection.execute(f"PRAGMA {pragma}")
        yield file


def write_game(db: sqlite3.Connection, game: Item) -> None:
    insert_game(db, game.row)
    _write_history(db, GAMES, game)
    db.executemany("INSERT INTO board_games VALUES (?, ?, ?, ?, ?)", game.boards)
    db.executemany(
        "INSERT INTO photos VALUES (?, ?, ?, ?, ?, ?, ?)", [(game.id, *each) for each in game.photos]
    )


def write_evening(db: sqlite3.Connection, evening: Item) -> None:
    insert_evening(db, evening.row)
    _write_history(db, EVENINGS, evening)


def insert_game(db: sqlite3.Connection, row: Row) -> None:
    db.execute(f"INSERT INTO games ({', '.join(_GAME)}) VALUES (:{', :'.join(_GAME)})", row)


def insert_evening(db: sqlite3.Connection, row: Row) -> None:
    db.execute(
        "INSERT INTO evenings VALUES (?1, ?2, ?3, ?2)", (row["id"], row["started"], bool(row["imported"]))
    )


def _write_history(db: sqlite3.Connection, history: History, item: Item) -> None:
    facts.add(db, item.facts)
    history.append(db, item.id, item.lines[0] if item.lines else [])
    history.keep_branches(db, item.id, ((line, True) for line in item.lines[1:]))
