"""Two devices meet by union. A backup and a sent game come in by this one way."""

import json
import re
import sqlite3
from collections.abc import Iterable
from contextlib import suppress

from tilesight.store import choices, facts, groups, parcel, roster
from tilesight.store.arrival import Arrival, Named, Outcome
from tilesight.store.evening_history import DAMAGE, EVENINGS
from tilesight.store.evenings import Evenings
from tilesight.store.facts import STARTED, Fact
from tilesight.store.game_history import GAMES, photos_shown
from tilesight.store.games import HOME_PLACE, Store
from tilesight.store.history import History, Line
from tilesight.store.older import Row, select
from tilesight.store.parcel import Item
from tilesight.store.seasons import named_seasons

_SETTING_OF_A_PLACE = re.compile(r"(.+[-.])(\d{1,9})")


class Joining:
    """People come first, then games and evenings, then `finish`. Each step is one short transaction."""

    def __init__(self, store: Store, *, place: int = HOME_PLACE) -> None:
        """New games go to `place`, unless their own table comes along."""
        self._store, self._place = store, place
        self._places: dict[int, int] = {}
        self._people, self._seasons = store.people.by_id(), named_seasons(store)
        self._busy = {place for place in store.places() if self._has_game_under_way(place)}
        self._evening = self._evening_under_way()
        self.arrival = Arrival()

    def add_people(self, known: Iterable[Fact]) -> None:
        with self._store.database.transaction() as db:
            groups.link_namesakes(db, "person", *self._add_facts(db, "person", known))
            roster.derive(db)

    def add_seasons(self, known: Iterable[Fact]) -> None:
        with self._store.database.transaction() as db:
            groups.link_namesakes(db, "season", *self._add_facts(db, "season", known))
            groups.spread_removals(db, "season")

    def add_places(self, places: Iterable[Row], settings: Iterable[Row]) -> None:
        """Tables are the same by name. Settings are each device's own, so only missing ones are added."""
        with self._store.database.transaction() as db:
            for row in places:
                query = "INSERT INTO tables (name) SELECT :name WHERE :name NOT IN (SELECT name FROM tables)"
                db.execute(query, row)
                ((self._places[row["id"]],),) = db.execute("SELECT id FROM tables WHERE name = :name", row)
            for key, text in filter(None, map(self._setting, settings)):
                db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (key, text))
                if key.startswith(choices.SETTING):
                    with suppress(*DAMAGE, AttributeError):
                        ours, theirs = self._store.setting(key), json.loads(text)
                        if (joined := choices.with_corrected_tiles(ours, theirs)) != ours:
                            self._store.set_setting(key, joined)

    def add_games(self, games: Iterable[Item]) -> None:
        sound = self._sound(GAMES, games)
        with self._store.database.transaction() as db:
            for game in sound:
                outcome = self._add_game(db, game)
                if not self._store.is_empty(game.id):
                    self.arrival.games[game.id] = outcome

    def add_evenings(self, evenings: Iterable[Item]) -> None:
        sound = self._sound(EVENINGS, evenings)
        with self._store.database.transaction() as db:
            for evening in sound:
                if not db.execute("SELECT 1 FROM evenings WHERE id = ?", (evening.id,)).fetchone():
                    parcel.insert_evening(db, evening.row)
                before = EVENINGS.lines(db, evening.id)
                facts.add(db, filter(parcel.is_sound, evening.facts))
                EVENINGS.unite(db, evening.id, evening.lines)
                self.arrival.evenings[evening.id] = _outcome(db, EVENINGS, evening.id, before)
            if self._evening:
                Evenings(self._store).take_up(self._evening)

    def finish(self) -> Arrival:
        with self._store.database.transaction() as db:
            opponents = settle_people(db)
            roster.forget_idle_guests(db)
            everyone = self._store.people.by_id()
        self.arrival.note_people(self._people, everyone)
        for pair in opponents:
            names = tuple(sorted(everyone[key].name for key in pair if key in everyone))
            if not any(set(names) <= set(parted) for parted in self.arrival.parted):
                self.arrival.parted.append(names)
        before, after = (
            {(s.name, s.first, s.last) for s in x} for x in (self._seasons, named_seasons(self._store))
        )
        self.arrival.seasons = sorted({name for name, _, _ in before ^ after})
        return self.arrival

    def _add_facts(
        self, db: sqlite3.Connection, kind: facts.Kind, known: Iterable[Fact]
    ) -> tuple[set[str], set[str]]:
        """Returns the ids that were known here, and those known there."""
        theirs = list(filter(parcel.is_sound, known))
        here, there = (
            {f.owner for f in side if f.field == "name"} for side in (facts.read(db, kind), theirs)
        )
        facts.add(db, theirs)
        return here, there

    def _sound(self, history: History, items: Iterable[Item]) -> list[Item]:
        sound = []
        for item in items:
            if item.is_sound(history):
                sound.append(item)
            else:
                self.arrival.damaged.append(self._named(item))
        return sound

    def _named(self, item: Item) -> Named:
        query, names = (
            "SELECT name FROM people WHERE id = (SELECT counts_as FROM people WHERE id = ?)",
            item.names,
        )
        with suppress(*DAMAGE), self._store.database.reading() as db:
            names = [
                name for key in item.lines[0][-1].people or () for (name,) in db.execute(query, (str(key),))
            ] or names
        started = item.row["started"]
        return Named(tuple(names), started if parcel.is_moment(started) else None)

    def _add_game(self, db: sqlite3.Connection, game: Item) -> Outcome:
        had = self._desk(db, game.id)
        if had is None:
            place = self._places.get(game.row["table_id"], self._place)
            here = {"table_id": place, "open_photo": None, "drafts": None}
            parcel.insert_game(db, game.row | here | ({"taken_up": None} if place in self._busy else {}))
        before = GAMES.lines(db, game.id)
        gained = facts.add(db, filter(parcel.is_sound, game.facts))
        if gained:
            db.execute("DELETE FROM shares WHERE game_id = ?", (game.id,))
            for started in facts.values(db, "game", game.id, STARTED).values():
                db.execute("UPDATE games SET started = ? WHERE id = ?", (started, game.id))

        def people() -> tuple[str, ...]:
            return (before and before[0][-1].people) or roster.people_named(db, game.names, game.row["kind"])

        GAMES.unite(db, game.id, game.lines, people)
        gained += db.executemany(
            "INSERT OR IGNORE INTO board_games VALUES (?, ?, ?, ?, ?)", game.boards
        ).rowcount
        if had and _holds_entries(had) and self._desk(db, game.id) != had:
            self.arrival.overtaken.append(self._named(game))
        gained += self._add_desk_and_photos(db, game)
        outcome = _outcome(db, GAMES, game.id, before)
        return "richer" if gained and outcome == "known" else outcome

    def _add_desk_and_photos(self, db: sqlite3.Connection, game: Item) -> int:
        """What waits there is taken over if it is for the turn that is next here, and nothing waits here."""
        desk, head, gained = self._desk(db, game.id), GAMES.head(db, game.id), 0
        assert desk and head
        query = "SELECT 1 FROM photos WHERE game_id = ? AND id = ? AND typeof(jpeg) = 'null'"
        discarded = any(
            parcel.waits(photo.id, game.row) and db.execute(query, (game.id, photo.id)).fetchone()
            for photo in game.photos
        )
        theirs = {key: game.row[key] for key in desk}
        if (
            head[:2] == game.lines[0][-1][:2]
            and any(theirs.values())
            and not (discarded or _holds_entries(desk))
        ):
            db.execute("UPDATE games SET open_photo = :open_photo, drafts = :drafts WHERE id = :id", game.row)
            desk, gained = theirs, int(theirs != desk)
        shown = photos_shown(game.lines) if game.photos else set()
        photos = [(game.id, *each) for each in game.photos if each.id in shown or parcel.waits(each.id, desk)]
        return (
            gained
            + db.executemany(
                """INSERT INTO photos VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game_id, id) DO UPDATE
               SET (evidence, corners, read_for, reading, jpeg) = (?3, ?4, ?5, ?6, ?7)
               WHERE typeof(jpeg) = 'null' OR (evidence IS NULL AND ?3 IS NOT NULL)""",
                photos,
            ).rowcount
        )

    def _desk(self, db: sqlite3.Connection, game_id: str) -> Row | None:
        return next(iter(select(db, "SELECT open_photo, drafts FROM games WHERE id = ?", game_id)), None)

    def _setting(self, row: Row) -> tuple[str, str] | None:
        """A table's settings end in its id, which differs from one database to the next."""
        with suppress(*DAMAGE):
            key, _ = str(row["key"]), json.loads(row["value"])
            found = _SETTING_OF_A_PLACE.fullmatch(key)
            return f"{found[1]}{self._places[int(found[2])]}" if found else key, row["value"]
        return None

    def _has_game_under_way(self, place: int) -> bool:
        if (current := self._store.current_game(place)) is None or self._store.is_empty(current):
            return False
        with self._store.database.reading() as db:
            head = GAMES.head(db, current)
        progress = head and GAMES.progress(head)
        return bool(progress and not progress.finished and self._store.saved_game(current).kind != "demo")

    def _evening_under_way(self) -> str | None:
        for entry in Evenings(self._store).listed(limit=1):
            with self._store.database.reading() as db:
                head = EVENINGS.head(db, entry.id)
            if head and head.people and (progress := EVENINGS.progress(head)) and not progress.finished:
                return entry.id
        return None


def settle_people(db: sqlite3.Connection) -> list[tuple[str, str]]:
    """After histories have changed. Returns the ids whose link was taken back, as they played each other."""
    opponents = roster.part_opponents(db)
    groups.spread_removals(db, "person")
    roster.derive(db)
    roster.delete_games_against_oneself(db)
    return opponents


def _outcome(db: sqlite3.Connection, history: History, owner: str, before: list[Line]) -> Outcome:
    if not before:
        return "new"

    def ends(lines: list[Line]) -> list[object]:
        return [(line[-1][:2], roster.counts_as(db, line[-1].people or ())) for line in lines]

    if ends(after := history.lines(db, owner)) == ends(before):
        return "known"
    query = "SELECT 1 FROM branches WHERE kind = ? AND owner = ? AND asks"
    if db.execute(query, (history.kind, owner)).fetchone():
        return "forked"
    return "known" if ends(after[:1]) == ends(before[:1]) else "newer"


def _holds_entries(desk: Row) -> bool:
    """Whether anything waits. A desk is also stored for no more than the time of its photo."""

    def holds(value: object) -> bool:
        if isinstance(value, dict):
            return any(
                holds(inner) for key, inner in value.items() if key not in ("taken", "changed_at", "habit")
            )
        return any(map(holds, value)) if isinstance(value, list) else value is not None

    with suppress(*DAMAGE):
        return desk["open_photo"] is not None or holds(json.loads(desk["drafts"]))
    return False
