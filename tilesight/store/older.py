"""Reading formats 1 to 3 as format 4 has it, for the migration and for an older backup alike.

They noted no time of a change. What differs from its default counts as chosen when the file was last used.
"""

import json
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tilesight.people.names import name_key
from tilesight.people.person import COLOUR_COUNT
from tilesight.store.evening_history import DAMAGE, entrant_count
from tilesight.store.facts import FOR_GOOD, LAST_RESORT, TICK, Fact, fact, rack_field
from tilesight.store.game_history import names_in, without_names
from tilesight.store.groups import NAMESAKE, Link
from tilesight.store.history import Entry, Line
from tilesight.store.roster import BY_PLAYING

LONGEST_STORED_NAME = 100  # a record could bring one of any length
_UNKNOWN_AGE = -1e10

Row = dict[str, Any]


def select(db: sqlite3.Connection, query: str, *values: object) -> list[Row]:
    cursor = db.execute(query, values)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def last_used(db: sqlite3.Connection) -> float:
    query = """SELECT max(moment) FROM (SELECT taken_up AS moment FROM games
                   UNION ALL SELECT started FROM games UNION ALL SELECT started FROM evenings)
               WHERE typeof(moment) = 'real' AND moment <= ?"""
    return float(db.execute(query, (time.time(),)).fetchall()[0][0] or 2 * BY_PLAYING)


def person_facts(db: sqlite3.Connection, used: float) -> Iterator[Fact]:
    people = {row["id"]: row for row in select(db, "SELECT * FROM people ORDER BY rowid")}
    heights, (first_games, names_borne), colours = _heights(people), _seen(db), Counter[int]()
    for key, row in people.items():
        name, kept = str(row["name"])[:LONGEST_STORED_NAME], people.get(row["counts_as"], row)
        default = -first_games[key] if key in first_games else _UNKNOWN_AGE
        if into := people.get(row["merged_into"]):
            alike = into["name_key"] == row["name_key"]
            yield Link(key, into["id"], NAMESAKE if alike else into["id"], used).as_fact("person")
            default = LAST_RESORT if alike else default
        dealt = min(range(COLOUR_COUNT), key=colours.__getitem__)
        colours[row["colour"]] += row["state"] == "listed"
        chosen = {
            "colour": row["colour"] != dealt,
            "state": row["state"] == "hidden",
            "head_start": row["head_start"] != 0,
            "keeps_racks": bool(row["keeps_racks"]),
        }
        if kept["state"] == "removed":
            yield fact("person", key, "name", None, FOR_GOOD)
        else:
            renamed = heights[key] or not names_borne[key] <= {name_key(name)}
            yield fact("person", key, "name", name, used + heights[key] * TICK if renamed else default)
        for field, is_chosen in chosen.items():
            value = bool(row[field]) if field == "keeps_racks" else row[field]
            unasked = BY_PLAYING if value == "listed" else default
            if value != "removed":
                yield fact("person", key, field, value, default if into else used if is_chosen else unasked)


def season_facts(db: sqlite3.Connection, used: float) -> Iterator[Fact]:
    for key, name, first, last in db.execute("SELECT id, name, first_day, last_day FROM seasons").fetchall():
        fields = {"name": name, "first": first, "last": last}
        yield from (fact("season", key, field, value, used) for field, value in fields.items() if value)


def rack_facts(db: sqlite3.Connection, game_id: str, used: float) -> Iterator[Fact]:
    for (text,) in db.execute("SELECT racks FROM kept_racks WHERE game_id = ?", (game_id,)).fetchall():
        with suppress(*DAMAGE):
            for number, kept in enumerate(json.loads(text)):
                field = rack_field(kept["player"], kept["behind"], kept["number"], kept["later"])
                yield fact("game", game_id, field, kept["rack"], used + number * TICK)


def game_line(db: sqlite3.Connection, game_id: str, *, seated: bool) -> tuple[Line, list[str]]:
    """And the players' names. Who sits now has sat for as long as the names have been the same."""
    rows = select(db, "SELECT * FROM revisions WHERE game_id = ? ORDER BY number", game_id)
    stored = [names_in(str(row["game"])) for row in rows]
    names, people = list(stored[-1]) if rows else [], None
    if seated:
        query = """SELECT seat, person_id, name FROM seats JOIN sitting USING (game_id, seat)
                   WHERE game_id = ? ORDER BY seat"""
        seats = db.execute(query, (game_id,)).fetchall()
        names = list((dict(enumerate(names)) | {seat: name for seat, _, name in seats}).values())
        people = tuple(person_id for _, person_id, _ in seats) if len(seats) == len(names) else None
    since = max((at + 1 for at, then in enumerate(stored) if then != stored[-1]), default=0)
    line = [
        Entry(row["number"], without_names(str(row["game"])), row["undo_to"], row.get("redo_to"))
        for row in rows
    ]
    line[since:] = [entry._replace(people=people) for entry in line[since:]]
    return line, [name[:LONGEST_STORED_NAME] for name in names]


def evening_line(db: sqlite3.Connection, evening_id: str) -> Line:
    query = "SELECT person_id FROM entrants WHERE evening_id = ? ORDER BY number"
    people, line, count = tuple(key for (key,) in db.execute(query, (evening_id,))), [], 0
    query = "SELECT number, evening, undo_to, redo_to FROM evening_revisions WHERE evening_id = ? ORDER BY 1"
    for number, text, undo_to, redo_to in db.execute(query, (evening_id,)).fetchall():
        count = max(count, entrant_count(text))
        line.append(Entry(number, text, undo_to, redo_to, people[:count]))
    return line


BOARD_GAMES = """SELECT game_id, link.evening_id, round, a.person_id, b.person_id FROM evening_games AS link
                 JOIN entrants AS a ON a.evening_id = link.evening_id AND a.number = first
                 JOIN entrants AS b ON b.evening_id = link.evening_id AND b.number = second"""


def _heights(people: dict[str, Row]) -> Counter[str]:
    """For each, the longest chain of other names that were merged into theirs."""
    heights = Counter[str]()
    for row in people.values():
        height, passed = 0, {row["id"]}
        while (into := people.get(row["merged_into"])) and into["id"] not in passed:
            height += bool(height) or into["name_key"] != row["name_key"]
            heights[into["id"]], row = max(heights[into["id"]], height), into
            passed.add(into["id"])
    return heights


def _seen(db: sqlite3.Connection) -> tuple[dict[str, float], dict[str, set[str]]]:
    """When each person first played, and what they were called in their games."""
    query = """SELECT person_id, started, CASE WHEN json_valid(summary)
                      THEN json_extract(summary, '$.players[' || seat || ']') END
               FROM seats JOIN games ON id = game_id WHERE typeof(started) = 'real' ORDER BY started DESC"""
    first, names = {}, defaultdict[str, set[str]](set)
    for person_id, started, name in db.execute(query):
        first[person_id] = abs(started)
        names[person_id] |= {name_key(str(name))} if name else set()
    return first, names
