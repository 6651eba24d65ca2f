"""Who plays, and who sat in which seat. A game knows only names; renaming or merging rewrites none."""

import json
import re
import secrets
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, ClassVar, Literal

from engine import TilesightError
from tilesight.store.rows import references, table_names

if TYPE_CHECKING:
    from tilesight.store.database import Database

LONGEST_NAME = 30
LARGEST_HEAD_START = 500
COLOUR_COUNT = 4
NAMELESS = "N.N."
_PERSON = "id, name, colour, head_start, state, keeps_racks"

State = Literal["listed", "hidden", "guest", "removed"]
"""A guest is known only from imported records, from the demonstration, or as a stand-in."""


class PeopleError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "bad_name": "A name needs between 1 and {longest} characters. Type another.",
        "name_taken": "Somebody else is called {name}. Choose another name, or merge the two.",
        "no_such_person": "This person is no longer there. Choose another.",
        "played_each_other": "{name} and {other} have played each other, so they cannot be one person. "
        "Change who played in that game first.",
        "seated_already": "{name} already plays in this game. Choose somebody else.",
        "table_full": "At most {most} can play. Tap a name to take it out first.",
        "name_in_doubt": "Say first who is meant by “{name}”.",
        "paper_needs_players": "Tap at least two people who played.",
        "paper_needs_total": "Enter the points of {name}, between {least} and {most}.",
        "bad_head_start": "A head start is between 0 and {largest} points. Enter another number.",
    }


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    colour: int
    head_start: int = 0
    state: State = "listed"
    keeps_racks: bool = False


def tidy_name(typed: str) -> str:
    """Composed, with single spaces, and without the unseen signs that come with pasting."""
    unseen = r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
    return " ".join(unicodedata.normalize("NFC", re.sub(unseen, "", typed)).split())


def name_key(name: str) -> str:
    """The same for every spelling of a name that differs in capitals and spaces only."""
    return tidy_name(name).casefold()


def is_stand_in(name: str) -> bool:
    """Whether this is what the start screen calls a seat that nobody took, in any language."""
    return bool(re.fullmatch(r"(player|person|hráč) \d", name_key(name)))


class People:
    """No two have one name. The id of someone who was merged leads to the person they became."""

    def __init__(self, database: "Database") -> None:
        self._database = database

    def all(self) -> list[Person]:
        """By name, whatever their state."""
        return self._select("people WHERE merged_into IS NULL ORDER BY name_key")

    def listed(self) -> list[Person]:
        """Those who are on offer for a game, by name."""
        return [person for person in self.all() if person.state == "listed"]

    def by_id(self) -> dict[str, Person]:
        """Who each id stands for today."""
        with self._database.reading() as db:
            everyone = {person.id: person for person in self.all()}
            return {old: everyone[new] for old, new in db.execute("SELECT id, counts_as FROM people")}

    def get(self, person_id: str) -> Person:
        for person in self._select(
            "people WHERE id = (SELECT counts_as FROM people WHERE id = ?)", person_id
        ):
            return person
        raise PeopleError("no_such_person")

    def named(self, name: str) -> Person | None:
        """Also by a name that was merged into theirs."""
        with self._database.reading() as db:
            person_id = find_by_name(db, name)
            return self.get(person_id) if person_id else None

    def of_game(self, game_id: str) -> dict[int, Person]:
        """By seat. Of two players with one name, the second is nobody."""
        with self._database.reading() as db:
            rows = db.execute(f"SELECT seat, {_PERSON} FROM sitting WHERE game_id = ?", (game_id,))
            return {seat: _person(*row) for seat, *row in rows}

    def last_seen_at(self, place: int, *, games: int = 50) -> list[str]:
        """The ids of who sat in a table's latest games, the most recent first."""
        query = """SELECT sitting.id FROM
                   (SELECT id, started FROM games WHERE table_id = ? ORDER BY started DESC LIMIT ?) AS latest
                   CROSS JOIN sitting ON game_id = latest.id ORDER BY started DESC, seat"""
        with self._database.reading() as db:
            return list(dict.fromkeys(person_id for (person_id,) in db.execute(query, (place, games))))

    def count_games(self, person_id: str) -> int:
        query = """SELECT count(*) FROM people CROSS JOIN seats ON person_id = people.id
                   WHERE counts_as = ?"""
        with self._database.reading() as db:
            return int(db.execute(query, (person_id,)).fetchall()[0][0])

    def merged_into(self, person_id: str) -> list[Person]:
        """Those who became this person, as they were before; but no mere id from another device."""
        source = """people AS old WHERE merged_into = ? AND (id IN (SELECT person_id FROM seats)
                    OR name_key != (SELECT name_key FROM people WHERE id = old.counts_as))
                    ORDER BY name_key"""
        return self._select(source, person_id)

    def add(self, name: str, *, guest: bool = False) -> Person:
        """The person of this name, or a new one. Unless they come as a guest, they are listed from now on."""
        with self._database.transaction() as db:
            person_id = find_by_name(db, name) or _insert(db, _checked(name))
            if not guest:
                db.execute(
                    "UPDATE people SET state = 'listed' WHERE id = ? AND state != 'removed'", (person_id,)
                )
        return self.get(person_id)

    def rename(self, person_id: str, name: str) -> None:
        with self._database.transaction() as db:
            person, name = self.get(person_id), _checked(name)
            if (other := self.named(name)) and other != person:
                raise PeopleError("name_taken", name=other.name)
            _set_name(db, person.id, name)
            if is_stand_in(person.name):
                db.execute("UPDATE people SET state = 'listed' WHERE id = ?", (person.id,))

    def set_colour(self, person_id: str, colour: int) -> None:
        self._set(person_id, "colour", colour)

    def set_head_start(self, person_id: str, points: int) -> None:
        """For their games from now on."""
        if not 0 <= points <= LARGEST_HEAD_START:
            raise PeopleError("bad_head_start", largest=LARGEST_HEAD_START)
        self._set(person_id, "head_start", points)

    def set_keeps_racks(self, person_id: str, keeps: bool) -> None:
        self._set(person_id, "keeps_racks", keeps)

    def set_hidden(self, person_id: str, hidden: bool) -> None:
        self._set(person_id, "state", "hidden" if hidden else "listed")

    def seat(self, game_id: str, seat: int, person_id: str) -> None:
        """Say who really sits in a seat of one game."""
        with self._database.transaction() as db:
            person = self.get(person_id)
            if any(other == person and at != seat for at, other in self.of_game(game_id).items()):
                raise PeopleError("seated_already", name=person.name)
            db.execute(
                "REPLACE INTO seats SELECT id, ?, ? FROM games WHERE id = ?", (seat, person.id, game_id)
            )
            forget_idle_guests(db)

    def merge(self, person_id: str, *, into: str) -> None:
        """All games of the first become the other's, until `take_back`."""
        with self._database.transaction() as db:
            person, other = self.get(person_id), self.get(into)
            if person == other:
                return
            query = (
                "SELECT game_id FROM sitting WHERE id = ? INTERSECT SELECT game_id FROM sitting WHERE id = ?"
            )
            if db.execute(query, (person.id, other.id)).fetchall():
                raise PeopleError("played_each_other", name=person.name, other=other.name)
            db.execute("UPDATE people SET merged_into = ? WHERE id = ?", (other.id, person.id))
            if person.state == "listed":
                db.execute("UPDATE people SET state = 'listed' WHERE id = ? AND state = 'guest'", (other.id,))
            follow_merges(db)

    def take_back(self, merged_id: str) -> None:
        """Part someone from the person whom they were merged into. Each has their own games again."""
        with self._database.transaction() as db:
            for person in self._select("people WHERE id = ? AND merged_into IS NOT NULL", merged_id):
                _set_name(db, merged_id, free_name(db, person.name))
                db.execute("UPDATE people SET merged_into = NULL WHERE id = ?", (merged_id,))
                follow_merges(db)

    def remove(self, person_id: str) -> None:
        """Wipe a person's name from the file. Their games stay, for the sake of the others."""
        with self._database.transaction() as db:
            person, name = self.get(person_id), free_name(db, NAMELESS)
            query = "SELECT name_key FROM people WHERE counts_as = ?"
            _forget_in_settings(db, {key for (key,) in db.execute(query, (person.id,))})
            _set_name(db, person.id, name)
            query = "UPDATE people SET state = 'removed', head_start = 0, keeps_racks = 0 WHERE id = ?"
            db.execute(query, (person.id,))
            wipe_removed_names(db)

    def _set(self, person_id: str, column: str, value: object) -> None:
        with self._database.transaction() as db:
            query = f"UPDATE people SET {column} = ? WHERE id = ? AND state != 'removed'"
            db.execute(query, (value, self.get(person_id).id))

    def _select(self, source: str, *values: object) -> list[Person]:
        with self._database.reading() as db:
            return [_person(*row) for row in db.execute(f"SELECT {_PERSON} FROM {source}", values)]


def seat_by_name(db: sqlite3.Connection, game_id: str, names: Sequence[str], kind: str) -> None:
    """Give each seat of a game to the person of its name, or to a new one."""
    seated = set()
    for seat, name in enumerate(names):
        real = kind not in ("demo", "imported") and not is_stand_in(name)
        person_id = find_by_name(db, name) or _insert(db, tidy_name(name) or name)
        if real:
            db.execute("UPDATE people SET state = 'listed' WHERE id = ? AND state = 'guest'", (person_id,))
        if person_id not in seated:
            db.execute("INSERT INTO seats VALUES (?, ?, ?)", (game_id, seat, person_id))
        seated.add(person_id)


def seat_earlier_games(db: sqlite3.Connection) -> None:
    """The migration. A name is spelt as in the latest game that was played here."""
    games = db.execute(
        """SELECT games.id, kind, json_extract(game, '$.players') FROM games
           JOIN revisions ON game_id = games.id AND number = revision
           WHERE CASE WHEN json_valid(game) THEN json_type(game, '$.players') END = 'array'
           ORDER BY kind IN ('demo', 'imported'), started DESC"""
    )
    for game_id, kind, names in games.fetchall():
        seat_by_name(db, game_id, list(map(str, json.loads(names))), kind)


def find_by_name(db: sqlite3.Connection, name: str) -> str | None:
    """Last time's “Player 1” may have been merged into somebody; today's is not them."""
    query = """SELECT counts_as FROM people WHERE name_key = ? AND (merged_into IS NULL OR NOT ?)
               ORDER BY merged_into IS NOT NULL"""
    rows = db.execute(query, (name_key(name), is_stand_in(name))).fetchall()
    return str(rows[0][0]) if rows else None


def free_name(db: sqlite3.Connection, name: str) -> str:
    """The name, with a number if somebody has it."""
    taken = {key for (key,) in db.execute("SELECT name_key FROM people WHERE merged_into IS NULL")}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


def follow_merges(db: sqlite3.Connection) -> None:
    """Work out `counts_as` anew."""
    chains = db.execute(
        """WITH RECURSIVE chain (last, id) AS (
               SELECT id, id FROM people WHERE merged_into IS NULL
               UNION SELECT last, people.id FROM people JOIN chain ON merged_into = chain.id)
           SELECT last, id FROM chain"""
    )
    db.executemany("UPDATE people SET counts_as = ? WHERE id = ?", chains.fetchall())


def forget_idle_guests(db: sqlite3.Connection) -> None:
    """A guest goes with the last game that names them."""
    mentions = [
        f"SELECT {column} FROM {t}" for t in table_names(db) if (column := references(db, t).get("people"))
    ]
    mentions.append("SELECT merged_into FROM people WHERE merged_into IS NOT NULL")
    db.execute(f"DELETE FROM people WHERE state = 'guest' AND id NOT IN ({' UNION '.join(mentions)})")


def wipe_removed_names(db: sqlite3.Connection) -> None:
    """The one change that rewrites history: revisions hold the names of their time."""
    db.execute(
        """UPDATE people AS old
           SET (name, name_key) = (SELECT name, name_key FROM people WHERE id = old.counts_as)
           WHERE merged_into IS NOT NULL AND counts_as IN (SELECT id FROM people WHERE state = 'removed')"""
    )
    seats = db.execute("SELECT game_id, seat, name FROM sitting WHERE state = 'removed'").fetchall()
    rows = [{"game": game_id, "path": f"$.players[{seat}]", "name": name} for game_id, seat, name in seats]
    for table, column, key in (("revisions", "game", "game_id"), ("games", "summary", "id")):
        db.executemany(
            f"""UPDATE {table} SET {column} = json_replace({column}, :path, :name) WHERE {key} = :game
                AND CASE WHEN json_valid({column}) THEN json_extract({column}, :path) != :name END""",
            rows,
        )


def _forget_in_settings(db: sqlite3.Connection, keys: Iterable[str]) -> None:
    """Earlier releases remembered each table's last players by name."""
    for key, text in db.execute("SELECT key, value FROM settings WHERE key LIKE 'start.%'").fetchall():
        last = json.loads(text)
        last["players"] = [name for name in last.get("players", []) if name_key(name) not in keys]
        db.execute("UPDATE settings SET value = ? WHERE key = ?", (json.dumps(last), key))


def _insert(db: sqlite3.Connection, name: str) -> str:
    used = Counter(
        dict(db.execute("SELECT colour, count(*) FROM people WHERE state = 'listed' GROUP BY colour"))
    )
    person_id, colour = secrets.token_hex(8), min(range(COLOUR_COUNT), key=used.__getitem__)
    db.execute(
        "INSERT INTO people (id, name, name_key, colour, state, counts_as) VALUES (?, ?, ?, ?, ?, ?)",
        (person_id, name, name_key(name), colour, "guest", person_id),
    )
    return person_id


def _set_name(db: sqlite3.Connection, person_id: str, name: str) -> None:
    db.execute("UPDATE people SET name = ?, name_key = ? WHERE id = ?", (name, name_key(name), person_id))


def _checked(typed: str) -> str:
    if not 0 < len(name := tidy_name(typed)) <= LONGEST_NAME:
        raise PeopleError("bad_name", longest=LONGEST_NAME)
    return name


def _person(person_id: str, name: str, colour: int, head_start: int, state: State, keeps: int) -> Person:
    return Person(person_id, name, colour, head_start, state, bool(keeps))
