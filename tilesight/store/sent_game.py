"""One game as a file for another device: a backup of that game and its people alone, compressed."""

import gzip
import io
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from engine import Game, TilesightError
from tilesight.store import HOME_PLACE, Person, Store, decode_game
from tilesight.store.backup import BackupError, batches, checked, drop_secret_racks, opened
from tilesight.store.database import Database, disk_errors
from tilesight.store.merging import Arriving, Merger, Outcome, match_people
from tilesight.store.people import People, PeopleError
from tilesight.store.rows import Row, insert, parts_of, select
from tilesight.store.scratch import Scratch

SUFFIX = "tilesight"
LARGEST_MB = 100  # a game of 60 photos takes about 30


class SentGameError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "not_a_sent_game": "This file is no game from “Send this game”, or it is damaged. "
        "Have it sent again. A backup is restored under “Settings”.",
        "sent_game_newer": "This game was sent by a newer Tilesight. Update Tilesight, and open it again.",
        "sent_game_too_large": "This game is larger than {megabytes} MB. Have it sent without its photos.",
    }


@dataclass(frozen=True)
class SentGame:
    """A file's content, checked and held in memory."""

    game: Game
    seated: Mapping[int, Person]
    """The sender's people."""
    arriving: Arriving
    people: list[Row]

    def matches(self, store: Store) -> dict[str, str]:
        """For those of its people who are known here, by their id or their name, our id."""
        with store.database.reading() as db:
            return match_people(db, self.people, {})

    def fate(self, store: Store) -> tuple[str, Outcome]:
        """The id that it has or would have here, and what `keep` would do."""
        return Merger(store).home_of(self.arriving)

    def keep(self, store: Store, place: int, answers: Mapping[str, str | None]) -> str:
        """Store it, without making it the table's current game. `answers` are as for `matches`."""
        ours = [*self.matches(store).values(), *filter(None, answers.values())]
        if twice := next((each for each in ours if ours.count(each) > 1 and each in answers.values()), None):
            raise PeopleError("seated_already", name=store.people.get(twice).name)
        merger = Merger(store, answers=answers, place=place)
        with _as_sent_game():
            merger.add_places_and_people([], self.people, [])
            merger.add_games([self.arriving])
        return merger.ids[self.arriving.game["id"]]


def pack(store: Store, game_id: str, *, photos: bool) -> bytes:
    """Without `photos`, a move that waits to be committed stays behind too."""
    with _scratch_file(store) as path:
        _write(store, game_id, path, photos=photos)
        return gzip.compress(path.read_bytes(), compresslevel=1 if photos else 9, mtime=0)


def unpack(store: Store, content: bytes) -> SentGame:
    limit = LARGEST_MB * 1_000_000
    try:
        plain = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise SentGameError("not_a_sent_game") from error
    if len(plain) > limit:
        raise SentGameError("sent_game_too_large", megabytes=LARGEST_MB)
    with store.database.reading() as db:
        parts = parts_of(db, "games")
    with _scratch_file(store) as path, _as_sent_game():
        path.write_bytes(plain)
        with opened(path) as file:
            (row,) = select(file, "SELECT * FROM games")
            (arriving,) = next(batches(file, [checked(file, row | {"taken_up": None})], parts))
            seated = People(file).of_game(row["id"])
            head = next(each for each in arriving.parts["revisions"] if each["number"] == row["revision"])
            game = decode_game(head["game"], {str(seat): person.name for seat, person in seated.items()})
            return SentGame(game, seated, arriving, select(file, "SELECT * FROM people"))


@contextmanager
def _as_sent_game() -> Iterator[None]:
    try:
        yield
    except (BackupError, ValueError, KeyError, sqlite3.IntegrityError) as error:
        newer = isinstance(error, BackupError) and error.code == "backup_newer"
        raise SentGameError("sent_game_newer" if newer else "not_a_sent_game") from error


@contextmanager
def _scratch_file(store: Store) -> Iterator[Path]:
    folder = store.database.path.parent
    with disk_errors(folder), closing(Scratch(folder)) as scratch:
        yield scratch.folder / "game"


def _write(store: Store, game_id: str, path: Path, *, photos: bool) -> None:
    source = store.database
    with source.reading() as db:
        store.saved_game(game_id)
        (game,) = select(source, "SELECT * FROM games WHERE id = ?", game_id)
        parts = {
            table: select(source, f"SELECT * FROM {table} WHERE {column} = ?", game_id)
            for table, column in parts_of(db, "games").items()
        }
        # The ids that were merged into a person go along, since the other device may know them by one.
        people = select(
            source,
            """SELECT old.id, sitting.name, sitting.name_key, sitting.colour, sitting.state,
                      sitting.head_start, sitting.counts_as, nullif(sitting.id, old.id) AS merged_into
               FROM sitting JOIN people AS old ON old.counts_as = sitting.id WHERE game_id = ?""",
            game_id,
        )
    game |= {"table_id": HOME_PLACE, "removed_table": None, "taken_up": None}
    if not photos:
        game |= {"open_photo": None, "drafts": None}
        del parts["photos"]
    with closing(Database(path)) as copy:
        with copy.transaction() as db:
            for table, rows in {"people": people, "games": [game], **parts}.items():
                insert(db, table, rows)
        drop_secret_racks(copy)
