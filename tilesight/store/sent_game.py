"""One game as a file for another device: a backup of that game and its people alone, compressed."""

import gzip
import io
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, NamedTuple

from engine import TilesightError
from tilesight.people.person import PeopleError, Person
from tilesight.store import HOME_PLACE, SavedGame, Store, facts, parcel
from tilesight.store.arrival import Arrival, Outcome
from tilesight.store.backup import BackupError, opened
from tilesight.store.database import disk_errors
from tilesight.store.facts import RACK, Fact
from tilesight.store.game_history import GAMES
from tilesight.store.groups import LINK
from tilesight.store.joining import Joining
from tilesight.store.parcel import Item, Parcel
from tilesight.store.schema import FORMAT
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


class Received(NamedTuple):
    """The game as it is here afterwards."""

    saved: SavedGame
    seated: Mapping[int, Person]
    strangers: list[Person]
    """Those of its people who were not known here, by an id or by a name."""
    arrival: Arrival

    @property
    def outcome(self) -> Outcome:
        return self.arrival.games.get(self.saved.id, "new")


@dataclass(frozen=True)
class SentGame:
    """A file's content, checked and held in memory."""

    game: Item
    people: list[Fact]
    flattened: bool
    """Format 3 linked every id of a person to the last of them, whatever the chain was."""

    def preview(self, store: Store, place: int, answers: Mapping[str, str | None]) -> Received:
        """Just what `keep` would do."""
        unseen = [photo._replace(jpeg=b"", reading=None) for photo in self.game.photos]  # or it would be slow
        with store.database.rehearsal():
            return replace(self, game=replace(self.game, photos=unseen)).keep(store, place, answers)

    def keep(self, store: Store, place: int, answers: Mapping[str, str | None]) -> Received:
        """Store it, without making it the table's current game. `answers` say who the strangers are."""
        with store.database.transaction():
            known, joining = store.people.by_id(), Joining(store, place=place)
            joining.add_people(fact for fact in self.people if not self._is_shortcut(fact, known))
            joining.add_games([self.game])
            self._answer(store, answers)
            arrival = joining.finish()
            seated, now = store.people.of_game(self.game.id), store.people.by_id()
            familiar = {now[key] for key in known if key in now}
            strangers = [person for person in seated.values() if person not in familiar]
            return Received(store.saved_game(self.game.id), seated, strangers, arrival)

    def _is_shortcut(self, fact: Fact, known: Mapping[str, Person]) -> bool:
        other = known.get(fact.field.removeprefix(LINK))
        return self.flattened and other is not None and other == known.get(fact.owner)

    def _answer(self, store: Store, answers: Mapping[str, str | None]) -> None:
        for stranger, ours in answers.items():
            if ours and store.people.get(stranger) != (person := store.people.get(ours)):
                if person in store.people.of_game(self.game.id).values():
                    raise PeopleError("seated_already", name=person.name)
                store.people.merge(stranger, into=ours)


def pack(store: Store, game_id: str, *, photos: bool) -> bytes:
    """Without `photos`, a move that waits stays behind too. So do the racks, until the game is finished."""
    source = Parcel(store.database, FORMAT)
    with store.database.reading():
        finished = store.saved_game(game_id).game.finished
        (game,) = source.games([game_id], photos=photos)
        people = parcel.about(game.people, source.person_facts())
    game.row |= {"table_id": HOME_PLACE, "removed_table": None, "taken_up": None}
    if not photos:
        game = replace(game, row=game.row | {"open_photo": None, "drafts": None}, photos=[])
    game.facts = [fact for fact in game.facts if finished or not fact.field.startswith(RACK)]
    with _scratch_file(store) as path:
        with parcel.new_file(path) as file, file.transaction() as db:
            facts.add(db, people)
            parcel.write_game(db, game)
        return gzip.compress(path.read_bytes(), compresslevel=1 if photos else 9, mtime=0)


def unpack(store: Store, content: bytes) -> SentGame:
    limit = LARGEST_MB * 1_000_000
    try:
        plain = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise SentGameError("not_a_sent_game") from error
    if len(plain) > limit:
        raise SentGameError("sent_game_too_large", megabytes=LARGEST_MB)
    try:
        with _scratch_file(store) as path:
            path.write_bytes(plain)
            with opened(path) as file:
                (game,), people, flattened = file.games(), file.person_facts(), file.format == 3
    except BackupError as error:
        raise SentGameError(
            "sent_game_newer" if error.code == "backup_newer" else "not_a_sent_game"
        ) from error
    named = {fact.owner for fact in people if fact.field == "name"}
    if not (game.is_sound(GAMES) and game.people <= named and all(map(parcel.is_sound, people))):
        raise SentGameError("not_a_sent_game")
    game.row["taken_up"] = None
    return SentGame(game, parcel.about(game.people, people), flattened)


@contextmanager
def _scratch_file(store: Store) -> Iterator[Path]:
    folder = store.database.path.parent
    with disk_errors(folder), closing(Scratch(folder)) as scratch:
        yield scratch.folder / "game"
