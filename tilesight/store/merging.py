"""Joining another database's rows to ours. Nothing is overwritten, and no game under way is displaced."""

import hashlib
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from engine import FormatError
from tilesight.store import Store, Summary
from tilesight.store.people import (
    find_by_name,
    follow_merges,
    free_name,
    name_key,
    seat_by_name,
    wipe_removed_names,
)
from tilesight.store.rows import Row, columns, insert, parts_of, references, select

_SETTING_OF_A_PLACE = re.compile(r"(.+[-.])(\d{1,9})")
_PLAYERS = re.compile(r'"players":\[(?:"(?:[^"\\]|\\.)*",?)*\]')

Outcome = Literal["new", "newer", "known", "beside"]
"""A game is missing here, is further on than ours, adds nothing, or went on differently and is kept too."""


class Arriving(NamedTuple):
    """A game's row, and by table the rows that belong to it."""

    game: Row
    summary: Summary
    parts: Mapping[str, list[Row]]


class Merger:
    def __init__(
        self, store: Store, *, answers: Mapping[str, str | None] | None = None, place: int | None = None
    ) -> None:
        """`answers` says who of ours some of their people are, or nobody. New games go to `place`."""
        self.store, self._answers, self._place = store, answers or {}, place
        self._places: dict[int, int] = {}
        self._new: set[str] = set()
        self.ids: dict[str, str] = {}
        """For each of their games, its id here."""

    def add_places_and_people(self, places: list[Row], people: list[Row], settings: list[Row]) -> None:
        with self.store.database.transaction() as db:
            for row in places:
                query = "INSERT INTO tables (name) SELECT :name WHERE :name NOT IN (SELECT name FROM tables)"
                db.execute(query, row)
                (self._places[row["id"]],) = db.execute(
                    "SELECT id FROM tables WHERE name = :name", row
                ).fetchone()
            self._add_people(db, people)
            insert(db, "settings", filter(None, map(self._setting, settings)))

    def add_games(self, games: Iterable[Arriving]) -> int:
        """Return how many were added or brought up to date."""
        with self.store.database.transaction() as db:
            parts = parts_of(db, "games")
            count = sum(self._add_game(db, arriving, parts) for arriving in games)
            wipe_removed_names(db)
        self.store.reserve.keep()
        return count

    def add_the_rest(self, tables: Mapping[str, list[Row]]) -> None:
        """Any other table. What has revisions, like an evening, is joined as a game is; else by its key."""
        with self.store.database.transaction() as db:
            done: set[str] = set()
            for table, rows in tables.items():
                parts = parts_of(db, table)
                if history := next((part for part in parts if "undo_to" in columns(db, part)), None):
                    for row in rows:
                        own = {
                            part: [r for r in tables[part] if r[parts[part]] == row["id"]] for part in parts
                        }
                        self._add_whole(db, table, row, own, history)
                    done |= parts.keys()
                elif table not in done:
                    insert(db, table, self._at_our_places(db, table, rows))

    def _add_whole(
        self, db: sqlite3.Connection, table: str, row: Row, parts: Mapping[str, list[Row]], history: str
    ) -> None:
        owner = parts_of(db, table)
        theirs = _history(parts[history], owner[history])
        for here in _ids_for(row["id"]):
            query = f"SELECT * FROM {history} WHERE {owner[history]} = ?"
            ours = _history(select(self.store.database, query, here), owner[history])
            if _agree(ours, theirs):
                break
        insert(db, table, self._at_our_places(db, table, [row | {"id": here}]))
        for part, rows in parts.items():
            pointing = references(db, part)
            # Links to people and games only ever grow. Any other part is a copy of the latest revision.
            if part != history and not pointing.keys() & {"people", "games"}:
                if len(ours) >= len(theirs):
                    continue
                db.execute(f"DELETE FROM {part} WHERE {owner[part]} = ?", (here,))
            game = None if ours else pointing.get("games")
            moved = [r | {owner[part]: here} | ({game: self.ids[r[game]]} if game else {}) for r in rows]
            insert(db, part, self._at_our_places(db, part, moved))

    def _setting(self, row: Row) -> Row | None:
        """A table's settings end in its id, which differs from one database to the next."""
        if not (found := _SETTING_OF_A_PLACE.fullmatch(str(row["key"]))):
            return row if _is_json(row["value"]) else None
        place = self._places.get(int(found[2]))
        return row | {"key": f"{found[1]}{place}"} if place and _is_json(row["value"]) else None

    def _at_our_places(self, db: sqlite3.Connection, table: str, rows: list[Row]) -> list[Row]:
        column = references(db, table).get("tables")
        return [row | {column: self._places.get(row[column])} for row in rows] if column else rows

    def _add_people(self, db: sqlite3.Connection, rows: list[Row]) -> None:
        """One of theirs who is one of ours is merged into ours, so that both ids hold from now on."""
        by_id, matches = {row["id"]: row for row in rows}, match_people(db, rows, self._answers)
        known = {person_id for (person_id,) in db.execute("SELECT id FROM people")}
        for row in rows:
            if row["id"] in known:
                continue
            person = by_id[row["counts_as"]]
            into = matches.get(person["id"]) or (None if row is person else person["id"])
            name = str(row["name"]) if into else free_name(db, str(row["name"]))
            ours = {"name": name, "name_key": name_key(name), "merged_into": into, "counts_as": row["id"]}
            insert(db, "people", [row | ours])
            if into and person["state"] == "listed":
                db.execute("UPDATE people SET state = 'listed' WHERE id = ? AND state = 'guest'", (into,))
        follow_merges(db)

    def _add_game(self, db: sqlite3.Connection, arriving: Arriving, parts: Mapping[str, str]) -> bool:
        game, summary = arriving.game, arriving.summary
        game_id, outcome = self.home_of(arriving)
        missing = outcome in ("new", "beside")
        self.ids[game["id"]] = game_id
        latest = {
            "revision": game["revision"],
            "open_photo": game["open_photo"],
            "drafts": game.get("drafts"),
        }
        latest |= {"id": game_id, "summary": summary.to_text()}
        if missing:
            place = self._place or self._places[game["table_id"]]
            listed_only = outcome == "beside" or self._has_game_under_way(place)
            taken_up = None if listed_only else _taken_up(game)
            insert(db, "games", [game | latest | {"table_id": place, "taken_up": taken_up}])
            self._new.add(game_id)
        elif outcome == "newer":
            db.execute(
                """UPDATE games SET revision = :revision, open_photo = :open_photo, drafts = :drafts,
                                    summary = :summary WHERE id = :id""",
                latest,
            )
        for table, rows in arriving.parts.items():
            # Who sat where, and what happened so far, stay as they are here.
            newer = outcome == "newer" and table not in ("seats", "revisions")
            here = (row | {parts[table]: game_id} for row in self._at_our_places(db, table, rows))
            insert(db, table, here, if_there="replace" if newer else "keep")
        if missing and "seats" not in arriving.parts:
            seat_by_name(db, game_id, summary.players, game["kind"])
        return outcome != "known"

    def home_of(self, arriving: Arriving) -> tuple[str, Outcome]:
        """The id under which their game continues ours, or is new."""
        theirs = _history(arriving.parts["revisions"], "game_id")
        for game_id in _ids_for(arriving.game["id"]):
            query = "SELECT * FROM revisions WHERE game_id = ?"
            ours = _history(select(self.store.database, query, game_id), "game_id")
            behind = 0 < len(ours) < len(theirs)
            if _agree(ours, theirs) and not (behind and self._has_own_drafts(game_id, arriving)):
                break
        if ours:
            return game_id, "newer" if behind else "known"
        return game_id, "new" if game_id == arriving.game["id"] else "beside"

    def _has_own_drafts(self, game_id: str, arriving: Arriving) -> bool:
        """Whether something waits here that the other side has never seen."""
        saved, seen = self.store.saved_game(game_id), {row["id"] for row in arriving.parts["photos"]}
        own_photo = saved.open_photo is not None and saved.open_photo not in seen
        return own_photo or (saved.drafts != arriving.game.get("drafts") and _holds_entries(saved.drafts))

    def _has_game_under_way(self, place: int) -> bool:
        current = self.store.current_game(place)
        if current is None or current in self._new or self.store.is_empty(current):
            return False
        with suppress(FormatError):
            saved = self.store.saved_game(current)
            return saved.kind != "demo" and not saved.game.finished
        return False


def match_people(
    db: sqlite3.Connection, rows: Sequence[Row], answers: Mapping[str, str | None]
) -> dict[str, str]:
    """For their people who are ours too, our id: by any id that both know, by an answer, or by name."""
    ours = dict(db.execute("SELECT id, counts_as FROM people"))
    persons_last = sorted(rows, key=lambda row: row["id"] == row["counts_as"])
    matches = {row["counts_as"]: ours[row["id"]] for row in persons_last if row["id"] in ours}
    others = [row for row in rows if row["id"] == row["counts_as"] and row["id"] not in matches]
    for row in sorted(others, key=lambda row: row["id"] not in answers):
        by_name = None if row["state"] == "removed" else find_by_name(db, str(row["name"]))
        match = ours.get(answers.get(row["id"], by_name))
        if match and match not in matches.values():
            matches[row["id"]] = match
    return matches


def _ids_for(their_id: str) -> Iterator[str]:
    """Its own, then others to keep it beside ours. Not random, so that restoring twice adds one copy."""
    while True:
        yield their_id
        their_id = hashlib.sha256(str(their_id).encode()).hexdigest()[:16]


def _history(revisions: Iterable[Row], owner: str) -> list[Row]:
    """Without the names, which are wiped when a person is removed, and the redo that format 1 lacks."""
    return [
        {
            column: _PLAYERS.sub("", str(cell), count=1)
            for column, cell in row.items()
            if column not in (owner, "redo_to")
        }
        for row in sorted(revisions, key=lambda row: row["number"])
    ]


def _agree(ours: list[Row], theirs: list[Row]) -> bool:
    """Whether one history is the other's beginning."""
    return ours[: len(theirs)] == theirs[: len(ours)]


def _taken_up(game: Row) -> float | None:
    before_format_3 = None if game["kind"] == "imported" or game.get("removed_table") else game["started"]
    taken_up: float | None = game.get("taken_up", before_format_3)
    return taken_up


def _holds_entries(drafts: str | None) -> bool:
    """Whether anything was entered. A desk is also stored for no more than the time of its photo."""

    def holds(value: object) -> bool:
        if isinstance(value, dict):
            return any(holds(inner) for key, inner in value.items() if key != "taken")
        return any(map(holds, value)) if isinstance(value, list) else value is not None

    return drafts is not None and _is_json(drafts) and holds(json.loads(drafts))


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, TypeError):
        return False
    return True
