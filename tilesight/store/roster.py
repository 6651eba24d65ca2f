"""The table `people`, which is worked out from the facts, and what follows from who sat where."""

import json
import secrets
import sqlite3
import time
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from tilesight.people.names import NAMELESS, free_name, is_stand_in, name_key, tidy_name
from tilesight.people.person import COLOUR_COUNT
from tilesight.store import facts, groups
from tilesight.store.facts import LAST_RESORT, fact
from tilesight.store.groups import Group, Link

EMPTY = "(kind IN ('played', 'joined', 'demo') AND NOT begun AND open_photo IS NULL AND drafts IS NULL)"
"""Of a game: nothing was ever committed, and nothing waits to be."""
BY_PLAYING = 1.0
"""The time of being listed without asking for it: after every default, and before every choice."""

_COLUMNS = "id, name, name_key, colour, state, head_start, keeps_racks, counts_as"
# Of the people in the tables `own` and `their`. It reads no other games.
_MEETINGS = f"""SELECT a.person_id AS one, b.person_id AS other FROM seats AS a
                CROSS JOIN seats AS b ON a.game_id = b.game_id AND a.seat < b.seat
                CROSS JOIN games ON games.id = a.game_id AND NOT {EMPTY}
                WHERE a.person_id IN own AND +b.person_id IN their
                UNION ALL SELECT first, second FROM boards WHERE first IN own AND second IN their"""


def derive(db: sqlite3.Connection) -> None:
    """Bring the table up to date with the facts."""
    rows = {row for group in groups.read(db, "person") for row in _rows(group)}
    db.executemany(
        f"""INSERT INTO people ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id)
            DO UPDATE SET ({_COLUMNS}) = (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)""",
        sorted(rows.difference(db.execute(f"SELECT {_COLUMNS} FROM people"))),
    )
    if any(row[4] == "removed" for row in rows):  # earlier releases kept each table's last players by name
        db.execute(
            """UPDATE settings SET value = json_remove(value, '$.players')
               WHERE key LIKE 'start.%' AND instr(value, '"players"')"""
        )


def find_by_name(db: sqlite3.Connection, name: str) -> str | None:
    """Last time's “Player 1” may have been merged into somebody; today's is not them."""
    query = """SELECT counts_as FROM people WHERE name_key = ? AND (id = counts_as OR NOT ?)
               ORDER BY id != counts_as, id"""
    rows = db.execute(query, (name_key(name), is_stand_in(name) or name == NAMELESS)).fetchall()
    return str(rows[0][0]) if rows else None


def add(db: sqlite3.Connection, name: str, *, listed: bool) -> str:
    """A new person, in the colour that is least used."""
    used = Counter(dict(db.execute("SELECT colour, count(*) FROM people WHERE state = 'listed' GROUP BY 1")))
    person_id, colour = secrets.token_hex(8), min(range(COLOUR_COUNT), key=used.__getitem__)
    new = [fact("person", person_id, f, v, -time.time()) for f, v in (("name", name), ("colour", colour))]
    new += [fact("person", person_id, "state", "listed", BY_PLAYING)] * listed
    facts.add(db, new)
    db.executemany(
        f"INSERT INTO people ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", _rows(*groups.grouped(new))
    )
    return person_id


def people_named(db: sqlite3.Connection, names: Sequence[str], kind: str) -> tuple[str, ...]:
    """For each seat of a game the person of its name, or a new one. A second of one name gets a number."""
    people: list[str] = []
    for typed in names:
        name, real = tidy_name(typed) or NAMELESS, kind not in ("demo", "imported") and not is_stand_in(typed)
        if (person_id := find_by_name(db, name)) in people:
            name = free_name(name, {key for (key,) in db.execute("SELECT name_key FROM people")})
            person_id, real = None, False
        if person_id is None:
            person_id = add(db, name, listed=real)
        elif (
            real
            and db.execute("SELECT 1 FROM people WHERE id = ? AND state = 'guest'", (person_id,)).fetchone()
        ):
            facts.add(db, [fact("person", person_id, "state", "listed", BY_PLAYING)])
            derive(db)
        people.append(person_id)
    return tuple(people)


def counts_as(db: sqlite3.Connection, people: Iterable[str]) -> tuple[str, ...]:
    """Who these ids stand for today."""
    query = "SELECT coalesce((SELECT counts_as FROM people WHERE id = ?1), ?1)"
    return tuple(db.execute(query, (person_id,)).fetchall()[0][0] for person_id in people)


def seat(db: sqlite3.Connection, game_id: str, people: Sequence[str]) -> None:
    """Note who sits in the latest revision."""
    make_known(db, people)
    db.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
    db.executemany("INSERT INTO seats VALUES (?, ?, ?)", [(game_id, *each) for each in enumerate(people)])


def make_known(db: sqlite3.Connection, people: Iterable[str]) -> None:
    """A damaged file may lack somebody who played. They are nameless until another file has them."""
    query = "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM people WHERE people.id = value)"
    if unknown := db.execute(query, (json.dumps(list(people)),)).fetchall():
        facts.add(db, [fact("person", person_id, "name", NAMELESS, LAST_RESORT) for (person_id,) in unknown])
        derive(db)


def have_met(db: sqlite3.Connection, one: str, other: str) -> bool:
    """In a game with anything in it, or at a board of an evening."""
    query = f"""WITH own AS (SELECT id FROM people WHERE counts_as = ?),
                     their AS (SELECT id FROM people WHERE counts_as = ?)
                SELECT 1 FROM ({_MEETINGS}) LIMIT 1"""
    return any(db.execute(query, pair).fetchall() for pair in ((one, other), (other, one)))


def part_opponents(db: sqlite3.Connection) -> list[tuple[str, str]]:
    """Take back the links by which somebody would have played themselves, and return who they joined."""
    query = f"""WITH own AS (SELECT id FROM people
                             WHERE counts_as IN (SELECT counts_as FROM people WHERE counts_as != id)),
                     their AS (SELECT id FROM own)
                SELECT DISTINCT one, other FROM ({_MEETINGS})
                CROSS JOIN people AS a ON a.id = one CROSS JOIN people AS b ON b.id = other
                WHERE a.counts_as = b.counts_as AND one != other"""
    opponents, cut = db.execute(query).fetchall(), list[Link]()
    for group in groups.read(db, "person") if opponents else ():
        apart, kept = [pair for pair in opponents if pair[0] in group.names], list[Link]()
        for link in sorted(group.links, key=lambda link: link.changed) if apart else ():
            joined = groups.reach(link.one, [*kept, link])
            (cut if any(map(joined.issuperset, apart)) else kept).append(link)
    if cut:
        facts.add(db, [link.cut("person") for link in cut])
        derive(db)
    return [(link.one, link.other) for link in cut]


def delete_games_against_oneself(db: sqlite3.Connection) -> None:
    """A game with nothing in it stands in the way of no merge."""
    db.execute(
        f"""DELETE FROM games WHERE {EMPTY}
            AND (SELECT count(*) - count(DISTINCT id) FROM sitting WHERE game_id = games.id)"""
    )


def forget_idle_guests(db: sqlite3.Connection, among: Collection[str] | None = None) -> None:
    """A guest goes with the last game or evening that names them."""
    if among is None:
        among = [key for (key,) in db.execute("SELECT id FROM people WHERE state = 'guest'")]
    query = """SELECT id FROM people WHERE counts_as IN (
                   SELECT guest.id FROM json_each(?) CROSS JOIN people AS guest ON guest.id = value
                   WHERE state = 'guest' AND NOT EXISTS (
                       SELECT 1 FROM people AS own WHERE own.counts_as = guest.id AND (
                           EXISTS (SELECT 1 FROM seats WHERE person_id = own.id)
                           OR EXISTS (SELECT 1 FROM entrants WHERE person_id = own.id)
                           OR EXISTS (SELECT 1 FROM branches WHERE instr(branches.people, own.id)))))"""
    idle = db.execute(query, (json.dumps(counts_as(db, among)),)).fetchall()
    db.executemany("DELETE FROM people WHERE id = ?", idle)
    db.executemany("DELETE FROM facts WHERE kind = 'person' AND owner = ?", idle)


def _rows(group: Group) -> list[tuple[str, str, str, int, str, int, bool, str]]:
    """Every id has the group's fields, and its own name."""
    if group.removed:
        state, head_start, keeps_racks = "removed", 0, False
    else:
        state, head_start = group.get("state", "guest"), group.get("head_start", 0)
        keeps_racks = group.get("keeps_racks", False)
    colour, names = group.get("colour", 0), group.names | {group.id: group.name}
    return [
        (
            member,
            name or NAMELESS,
            name_key(name or NAMELESS),
            colour,
            state,
            head_start,
            keeps_racks,
            group.id,
        )
        for member, name in names.items()
    ]
