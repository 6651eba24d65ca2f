"""Everything in one file, or in several of bounded size, and back."""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import ClassVar

from engine import TilesightError
from tilesight.store import HOME_PLACE, Store, facts, parcel
from tilesight.store.arrival import Arrival
from tilesight.store.database import Database, StorageError, disk_errors
from tilesight.store.evening_history import DAMAGE
from tilesight.store.joining import Joining
from tilesight.store.parcel import Parcel, batches
from tilesight.store.schema import FORMAT
from tilesight.store.scratch import Scratch
from tilesight.store.word_lists import WordLists

_GZIP_START = b"\x1f\x8b"
PART_BYTES = 50_000_000
"""More photos are split, and more text is compressed: a phone hands a file over as one blob, in memory."""


class BackupError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "not_a_backup": "This file is no Tilesight backup, or it is damaged; nothing was restored. "
        "Choose a file that was saved with “Save all games”.",
        "sent_not_backup": "This is one game that was sent, not a backup. Open it under “Past games”.",
        "backup_newer": "This backup was made by a newer Tilesight (format {found}). Update Tilesight.",
        "backup_too_large": "This file is larger than the free space on the disk. Free some space first.",
    }


def photo_parts(store: Store) -> list[list[str]]:
    """The games whose photos go into each file, the oldest first; none if one file holds everything."""
    parts: list[list[str]] = []
    room = 0
    for game_id, size in store.photo_bytes().items():
        if size > room:
            parts.append([])
            room = PART_BYTES
        parts[-1].append(game_id)
        room -= size
    return parts if len(parts) > 1 else []


def write_backup(store: Store, path: Path, *, part: int | None = None) -> str:
    """Part 0 is everything but the photos of past turns, and each later one some games with their photos.

    Returns how the file's name should end.
    """
    source, games, text_bytes = Parcel(store.database, FORMAT), None, 0
    if part:
        games = [game_id for ids in photo_parts(store)[part - 1 : part] for game_id in ids]
    with parcel.new_file(path) as file:
        with file.transaction() as db:
            db.executemany("INSERT OR IGNORE INTO tables VALUES (:id, :name)", source.rows("tables"))
        places = {place["id"] for place in Parcel(file, FORMAT).rows("tables")}
        unread = batches(source.games(games, photos=part != 0))
        while True:
            with store.database.snapshot():
                if not (batch := next(unread, None)):
                    break
            with file.transaction() as db:
                for game in batch:
                    if game.row["table_id"] not in places:  # a table that was added just now
                        game.row["table_id"] = HOME_PLACE
                    parcel.write_game(db, game)
                    text_bytes += game.text_bytes
        with file.transaction() as db:
            if not part:
                for evening in source.evenings():
                    parcel.write_evening(db, evening)
                db.executemany("INSERT INTO settings VALUES (:key, :value)", source.rows("settings"))
                db.execute("CREATE TABLE files (path TEXT PRIMARY KEY, content BLOB NOT NULL)")
                db.executemany("INSERT INTO files VALUES (?, ?)", _word_lists(store).files())
            facts.add(db, [*source.person_facts(), *source.season_facts()])
    if part or text_bytes <= PART_BYTES:
        return ".sqlite"
    plain = path.rename(path.with_name(f"{path.name}.plain"))
    with plain.open("rb") as large, gzip.open(path, "wb", compresslevel=1) as small:
        shutil.copyfileobj(large, small)
    plain.unlink()
    return ".sqlite.gz"


def restore_backup(store: Store, path: Path) -> Arrival:
    *_, arrival = restoring(store, path)
    return arrival


def restoring(store: Store, path: Path) -> Iterator[Arrival]:
    """Restore in short steps, between which games go on. Each yields what has arrived so far."""
    with _unpacked(store, path) as plain, opened(plain) as backup:
        if plain != path and not backup.is_whole_backup():
            raise BackupError("sent_not_backup")
        people, seasons = backup.person_facts(), backup.season_facts()
        places, settings = backup.rows("tables"), backup.rows("settings")
        games, evenings = backup.games(), backup.evenings()
        joining = Joining(store)
        with store.database.transaction():
            joining.add_places(places, settings)
            joining.add_people(people)
            joining.add_seasons(seasons)
        for items, add in ((games, joining.add_games), (evenings, joining.add_evenings)):
            for batch in batches(items):
                add(batch)
                yield joining.arrival
        arrival, files = joining.finish(), backup.files()
    with disk_errors(store.database.path.parent):
        arrival.word_lists, arrival.lists_left_out = _word_lists(store).add_files(files)
    store.reserve.keep()
    yield arrival


@contextmanager
def opened(path: Path) -> Iterator[Parcel]:
    """A backup, left as it is. Whatever is found wrong with it inside the block is a `BackupError`."""
    if not path.stat().st_size:
        raise BackupError("not_a_backup")
    try:
        with closing(Database(path, foreign=True)) as backup:
            with backup.reading() as db:
                db.execute("SELECT 1 FROM games, revisions, photos LIMIT 0")
            yield Parcel(backup, backup.found_format)
    except StorageError as error:
        if error.values.get("path") != path:
            raise
        if error.code == "database_newer":
            raise BackupError("backup_newer", found=error.values["found"]) from error
        raise BackupError("not_a_backup") from error
    except (*DAMAGE, sqlite3.IntegrityError, sqlite3.ProgrammingError) as error:
        raise BackupError("not_a_backup") from error


@contextmanager
def _unpacked(store: Store, path: Path) -> Iterator[Path]:
    with path.open("rb") as file:
        packed = file.read(len(_GZIP_START)) == _GZIP_START
    if not packed:
        yield path
        return
    folder = store.database.path.parent
    with disk_errors(folder), closing(Scratch(folder)) as scratch:
        room = shutil.disk_usage(folder).free // 2  # its games need as much again
        try:
            with gzip.open(path) as small, (plain := scratch.folder / "backup").open("wb") as large:
                while chunk := small.read(parcel.BATCH_BYTES):
                    if large.tell() > room:
                        raise BackupError("backup_too_large")
                    large.write(chunk)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise BackupError("not_a_backup") from error
        yield plain


def _word_lists(store: Store) -> WordLists:
    return WordLists(store.database.path.parent)
