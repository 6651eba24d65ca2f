"""What each game and each board of an evening comes to, under today's names.

The table `results` has a copy for each seat, so that a season's table reads no game. Triggers note what a
transaction makes stale, and it is worked out again before that transaction ends.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from tilesight.people import season
from tilesight.people.person import Person
from tilesight.people.summary import Listed, Summary
from tilesight.store.evening_history import Totals, claims
from tilesight.store.game_history import summary_from
from tilesight.store.roster import EMPTY

Who = Callable[[str], Person]
"""Whom an id stands for today."""

_STALE_AFTER = {
    "UPDATE OF summary, started, table_id ON games": "SELECT new.id",
    "DELETE ON games": "SELECT old.id",
    "INSERT ON seats": "SELECT new.game_id",
    "INSERT ON board_games": "SELECT new.game_id",
    "DELETE ON board_games": "SELECT old.game_id UNION SELECT old.evening_id",
    "INSERT ON boards": "SELECT new.evening_id",
    "DELETE ON boards": "SELECT old.evening_id",
    "UPDATE OF counts_as ON people WHEN new.counts_as != old.counts_as": """
        SELECT game_id FROM seats WHERE person_id = new.id
        UNION SELECT evening_id FROM entrants WHERE person_id = new.id""",
}
_NO_WORDS = ("", ""), (0, 0), (0, 0)


def watch(db: sqlite3.Connection) -> None:
    """For this connection alone, so that no file holds any of it."""
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute("CREATE TEMP TABLE stale (id TEXT NOT NULL)")
    for number, (event, ids) in enumerate(_STALE_AFTER.items()):
        db.execute(f"CREATE TEMP TRIGGER stale_{number} AFTER {event} BEGIN INSERT INTO stale {ids}; END")
    if not db.execute("SELECT 1 FROM results LIMIT 1").fetchall():  # as after a migration
        db.execute("INSERT INTO stale SELECT id FROM games UNION SELECT id FROM evenings")


def refresh(db: sqlite3.Connection, who: Who) -> None:
    """An evening and its games are worked out together."""
    if not db.execute("SELECT 1 FROM stale LIMIT 1").fetchall():
        return
    db.execute("INSERT INTO stale SELECT evening_id FROM board_games WHERE game_id IN stale")
    db.execute("INSERT INTO stale SELECT game_id FROM board_games WHERE evening_id IN stale")
    who = cache(who)
    games = {game.id: game for game in listed(db, who, f"id IN stale AND NOT {EMPTY}")}
    on_paper = list(apply_evenings(db, who, games, "evening_id IN stale"))
    db.execute("DELETE FROM results WHERE source IN stale")
    db.executemany(
        """INSERT INTO results
           VALUES (?1, ?2, ?3, ?4, (SELECT table_id FROM games WHERE id = ?2), ?, ?, ?, ?, ?, ?, ?)""",
        [
            (game.started, source, board, game.kind, *result[1:])
            for source, board, game in (*((key, 0, game) for key, game in games.items()), *on_paper)
            if len(game.people) > 1
            for result in season.results(game)
        ],
    )
    db.execute("DELETE FROM stale")


def listed(db: sqlite3.Connection, who: Who, condition: str, *values: object) -> Iterator[Listed]:
    """The games that meet a condition and have a summary, the oldest first."""
    rows = db.execute(
        f"""SELECT started, id, coalesce(removed_table, (SELECT name FROM tables WHERE id = table_id)), kind,
                   summary, (SELECT group_concat(seat || person_id) FROM seats WHERE game_id = games.id)
            FROM games WHERE {condition}""",
        values,
    )
    for started, game_id, place_name, kind, text, seats in sorted(rows):
        if seats and text:
            people = [who(each[1:]) for each in sorted(seats.split(","))]
            summary = summary_from(text, [person.name for person in people])
            yield Listed(game_id, place_name, started, kind, summary, tuple([person.id for person in people]))


def apply_evenings(
    db: sqlite3.Connection, who: Who, games: dict[str, Listed], condition: str, *values: object
) -> Iterator[tuple[str, int, Listed]]:
    """Give the games the results of the boards that meet a condition. Their words always stay.

    Yields the results that have no game, each after its evening and a number of its own.
    """
    query = f"""SELECT * FROM board_games WHERE {condition}
                AND first IN (SELECT id FROM people) AND second IN (SELECT id FROM people)"""
    begun = defaultdict(list)
    for game_id, evening_id, round_, first, second in db.execute(query, values).fetchall():
        if game_id in games:
            pair = who(first).id, who(second).id
            begun[evening_id, round_, frozenset(pair)].append((games[game_id], pair))
    for rivals in begun.values():  # two devices may each have begun one
        rivals.sort(key=lambda rival: (rival[0].summary.finished, rival[0].started, rival[0].id))
        games.update({game.id: _ended(game, None) for game, _ in rivals[:-1]})

    query = f"""SELECT evening_id, round, first, second, slips, boards.imported, started FROM boards
                CROSS JOIN evenings ON id = evening_id WHERE slips IS NOT NULL AND {condition}
                ORDER BY started, id, round"""
    for number, board in enumerate(db.execute(query, values).fetchall()):
        evening_id, round_, first, second, text, imported, started = board
        one, other = who(first), who(second)
        people, (slips, overruled) = (one.id, other.id), json.loads(text)
        game, ended, step = None, None, 1
        if rivals := begun.get((evening_id, round_, frozenset(people)), []):
            game, pair = rivals[-1]
            in_first_seat = pair[1] if tuple(game.people) == pair[::-1] else pair[0]
            step = 1 if in_first_seat == one.id else -1
            totals = game.summary.totals[:2][::step]
            ended = (totals[0], totals[1]) if game.summary.finished else None
        said = claims(ended, map(tuple, slips), overruled and tuple(overruled))
        result = said[0] if len(said) == 1 else None
        if game and result and result == ended:
            continue
        if game and set(game.people) == set(people):
            games[game.id] = _ended(game, result and (result if step == 1 else (result[1], result[0])))
            continue
        if game:
            games[game.id] = _ended(game, None)
        if result and one.id != other.id:
            summary = Summary((one.name, other.name), result, _winners(result), *_NO_WORDS, (0, 0), ())
            kind = "imported" if imported else "paper"
            yield evening_id, number, Listed("", "", started, kind, summary, people)


def _ended(game: Listed, totals: Totals | None) -> Listed:
    """With these totals, or like a game that is still open."""
    if totals is None:
        return game._replace(summary=game.summary._replace(winners=()))
    return game._replace(summary=game.summary._replace(totals=totals, winners=_winners(totals), left=()))


def _winners(totals: Totals) -> tuple[int, ...]:
    return (0, 1) if totals[0] == totals[1] else (int(totals[1] > totals[0]),)
