"""Using the SQLite file without ever making damage worse."""

import errno
import shutil
import sqlite3
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import ClassVar

from engine import TilesightError
from tilesight.store.files import write_private
from tilesight.store.history import lenient_text
from tilesight.store.schema import APPLICATION_ID, FIRST_FORMAT, FORMAT, MIGRATIONS

# Checking every page takes about a second for this much; in a larger file damage shows when it is met.
CHECKED_WHOLE_BYTES, CHECKED_IN_ANY_FILE = 200_000_000, "games"
NEARLY_FULL_BYTES = 1_000_000


class StorageError(TilesightError):
    """The saved games cannot be read or written. What was stored before is as it was."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "disk_full": "The disk is full, so this was not saved. Free some space and try again; "
        "the earlier turns are safe.",
        "database_damaged": "The file of saved games, {path}, is damaged, and Tilesight leaves it as it is. "
        "Move it elsewhere, start Tilesight again and restore a backup.",
        "database_newer": "{path} was written by a newer Tilesight (format {found}) and was left untouched. "
        "Update Tilesight.",
        "database_busy": "Another program is holding {path}. Close it and try again.",
        "database_unusable": "{path} cannot be read or written ({detail}). "
        "Check the disk and the folder's permissions, or choose another folder with --data.",
    }


class Database:
    """One connection, shared by all threads in turn."""

    def __init__(self, path: Path, *, foreign: bool = False) -> None:
        """A `foreign` file is only read: it keeps its format, and its damage shows where it is met."""
        self.path = path
        self._lock = threading.RLock()
        self._damaged = False
        self.before_commit: Callable[[sqlite3.Connection], None] = lambda _: None
        with self._explained():
            if not path.exists() or not path.stat().st_size:
                write_private(path, _empty_database())
            self.found_format = self._check_header()
            self.connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        if foreign:
            self.connection.text_factory = lenient_text
            return
        try:
            self._prepare()
            if self._format() < FORMAT:
                with self.transaction() as connection:
                    _migrate(connection, self._format())  # asked again: another process may have done it
        except StorageError:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self.connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained():
            yield self.connection

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """For many reads in a row, each of which would lock the file anew."""
        with self.reading() as connection:
            connection.execute("BEGIN")
            try:
                yield
            finally:
                connection.rollback()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside reaches the disk, or none of it. One within another is part of that."""
        with self.reading() as connection:
            if connection.in_transaction:
                yield connection
                return
            if self._damaged:
                raise StorageError("database_damaged", path=self.path)
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield connection
                self.before_commit(connection)
                connection.execute("COMMIT")
            finally:
                if connection.in_transaction:
                    connection.execute("ROLLBACK")

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Whatever is written inside is taken back, so a preview can make the very change that it shows."""
        with self.transaction() as connection:
            connection.execute("SAVEPOINT rehearsal")
            yield
            connection.execute("ROLLBACK TO rehearsal")

    def _check_header(self) -> int:
        # Read by hand: SQLite may write to a file merely on opening it, and a newer one must stay untouched.
        with self.path.open("rb") as file:
            header = file.read(72).ljust(72, b"\0")
        version, _, application = struct.unpack(">iii", header[60:])
        if not header.startswith(b"SQLite format 3\0") or application != APPLICATION_ID or version < 1:
            raise StorageError("database_damaged", path=self.path)
        if version > FORMAT:
            raise StorageError("database_newer", path=self.path, found=version)
        return int(version)

    def _format(self) -> int:
        with self.reading() as connection:
            return int(connection.execute("PRAGMA user_version").fetchall()[0][0])

    def _prepare(self) -> None:
        with self.reading() as connection:
            # secure_delete: a deleted photo must not linger in the file's free pages.
            for pragma in ("foreign_keys", "secure_delete", "fullfsync"):
                connection.execute(f"PRAGMA {pragma} = ON")
            connection.execute("PRAGMA synchronous = EXTRA")
            scope = "1" if self.path.stat().st_size <= CHECKED_WHOLE_BYTES else CHECKED_IN_ANY_FILE
            if connection.execute(f"PRAGMA quick_check({scope})").fetchone() != ("ok",):
                raise StorageError("database_damaged", path=self.path)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with disk_errors(self.path):
                yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise  # our own mistake, not the file's
        except sqlite3.DatabaseError as error:
            cause = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            # A full disk can also fail the sync, or the making of the journal.
            failed = cause in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
            if cause == sqlite3.SQLITE_FULL or (failed and _is_nearly_full(self.path.parent)):
                raise StorageError("disk_full") from error
            if cause in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise StorageError("database_busy", path=self.path) from error
            if cause in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self._damaged = True
                raise StorageError("database_damaged", path=self.path) from error
            raise StorageError("database_unusable", path=self.path, detail=str(error)) from error


@contextmanager
def disk_errors(path: Path) -> Iterator[None]:
    """Turn a failure to read or write `path` into an error that says what to do."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise StorageError("disk_full") from error
        raise StorageError("database_unusable", path=path, detail=error.strerror) from error


def _is_nearly_full(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < NEARLY_FULL_BYTES
    except OSError:
        return False


def _migrate(connection: sqlite3.Connection, found: int) -> None:
    for number in range(found + 1, FORMAT + 1):
        for step in (*MIGRATIONS[number], f"PRAGMA user_version = {number}"):
            if isinstance(step, str):
                connection.execute(step)
            else:
                step(connection)


def _empty_database() -> bytes:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(FIRST_FORMAT)
        _migrate(connection, 1)
        return connection.serialize()
