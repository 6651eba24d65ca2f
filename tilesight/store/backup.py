"""All games in one file, and back. A backup is a copy of the database, so it has the same format."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import ClassVar, get_args

from engine import FormatError, TilesightError
from tilesight.store import BATCH, Kind, Store, Summary, decode_game
from tilesight.store.database import Database, StorageError
from tilesight.store.merging import Arriving, Merger
from tilesight.store.rows import Row, parts_of, select, table_names
from tilesight.store.schema import FORMAT

GAME_ID = re.compile(r"[0-9a-f]{16}")
GZIP_START = b"\x1f\x8b"
BATCH_BYTES = 2_000_000
_IN_EVERY_FORMAT = ("settings", "tables", "games", "revisions", "photos")


class BackupError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "not_a_backup": "This file is no Tilesight backup, or it is damaged; nothing was restored. "
        "Choose a file that was saved with “Save all games”.",
        "sent_not_backup": "This is one game that was sent, not a backup. Open it under “Past games”.",
        "backup_newer": "This backup was made by a newer Tilesight (format {found}). Update Tilesight.",
        "backup_too_large": "This file is larger than the free space on the disk. Free some space first.",
    }


def write_backup(store: Store, path: Path) -> None:
    """Write the whole database to a new file."""
    with store.database.reading() as db:
        db.execute("VACUUM INTO ?", (str(path),))
    with closing(Database(path)) as copy:
        drop_secret_racks(copy)


def drop_secret_racks(copy: Database) -> None:
    """Until a game is finished, its kept racks do not leave this database."""
    heads = select(
        copy,
        """SELECT games.id, game FROM kept_racks JOIN games ON games.id = kept_racks.game_id
           JOIN revisions ON revisions.game_id = games.id AND number = revision""",
    )
    secret = [(head["id"],) for head in heads if not _is_finished(head["game"])]
    with copy.transaction() as db:
        db.executemany("DELETE FROM kept_racks WHERE game_id = ?", secret)


def _is_finished(text: str) -> bool:
    try:
        return decode_game(text).finished
    except FormatError:
        return False


def restore_backup(store: Store, path: Path) -> int:
    """Add the games of a backup, and return how many were added or brought up to date."""
    return sum(restoring(store, path))


def restoring(store: Store, path: Path) -> Iterator[int]:
    """Restore in short steps, between which games go on. Each yields how many games it brought in."""
    with opened(path) as backup:
        yield from _merging(Merger(store), backup)


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """A backup, left as it is. Whatever is found wrong with it inside the block is a `BackupError`."""
    with path.open("rb") as file:
        if (start := file.read(len(GZIP_START))) in (b"", GZIP_START):
            raise BackupError("sent_not_backup" if start else "not_a_backup")
    try:
        with closing(Database(path, migrate=False)) as backup:
            yield backup
    except StorageError as error:
        if error.values.get("path") != path:
            raise
        if error.code == "database_newer":
            raise BackupError("backup_newer", found=error.values["found"]) from error
        raise BackupError("not_a_backup") from error
    except (FormatError, KeyError, sqlite3.IntegrityError, sqlite3.ProgrammingError) as error:
        raise BackupError("not_a_backup") from error


def _merging(merger: Merger, backup: Database) -> Iterator[int]:
    """All games are checked before anything is added."""
    with merger.store.database.reading() as db:
        ours, parts = table_names(db), parts_of(db, "games")
    with backup.reading() as db:
        theirs = set(table_names(db))
    if not theirs.issuperset(ours if backup.found_format == FORMAT else _IN_EVERY_FORMAT):
        raise BackupError("not_a_backup")
    games = []
    for row in select(backup, "SELECT * FROM games ORDER BY rowid"):
        games.append(checked(backup, row))
        yield 0
    others = [table for table in ours if table in theirs and table != "games" and table not in parts]
    rest = {table: select(backup, f"SELECT * FROM {table}") for table in others}
    merger.add_places_and_people(rest.pop("tables"), rest.pop("people", []), rest.pop("settings"))
    for batch in batches(backup, games, {table: parts[table] for table in parts if table in theirs}):
        yield merger.add_games(batch)
    merger.add_the_rest(rest)


def checked(backup: Database, game: Row) -> tuple[Row, Summary]:
    query = "SELECT game FROM revisions WHERE game_id = ? AND number = ?"
    head = select(backup, query, game["id"], game["revision"])
    sound = GAME_ID.fullmatch(str(game["id"])) and isinstance(game["started"], float)
    if not (head and sound and game["kind"] in get_args(Kind)):
        raise BackupError("not_a_backup")
    return game, Summary.of(decode_game(head[0]["game"]))  # replaying it shows any damage


def batches(
    backup: Database, games: list[tuple[Row, Summary]], parts: Mapping[str, str]
) -> Iterator[list[Arriving]]:
    """The games with all that belongs to them, as many at a time as one short transaction takes."""
    batch, size = [], 0
    for game, summary in games:
        rows = {
            table: select(backup, f"SELECT * FROM {table} WHERE {column} = ?", game["id"])
            for table, column in parts.items()
        }
        batch.append(Arriving(game, summary, rows))
        cells = (cell for table in rows.values() for row in table for cell in row.values())
        size += sum(len(cell) for cell in cells if isinstance(cell, str | bytes))
        if size > BATCH_BYTES or len(batch) == BATCH:
            yield batch
            batch, size = [], 0
    yield batch
