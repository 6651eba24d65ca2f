"""The migration to format 4, and working out anew all that is only a copy."""

import sqlite3

from tilesight.store import facts, older, roster
from tilesight.store.evening_history import EVENINGS
from tilesight.store.game_history import GAMES, note_begun
from tilesight.store.history import lenient_text


def to_format_4(db: sqlite3.Connection) -> None:
    db.text_factory = lenient_text
    try:
        used = older.last_used(db)
        facts.add(db, [*older.person_facts(db, used), *older.season_facts(db, used)])
        db.execute(f"INSERT OR IGNORE INTO board_games {older.BOARD_GAMES}")
        roster.derive(db)
        _games(db, used)
        for (evening_id,) in db.execute("SELECT id FROM evenings").fetchall():
            if line := older.evening_line(db, evening_id):
                EVENINGS.replace(db, evening_id, EVENINGS.counting(db, evening_id), line)
                EVENINGS.derive(db, evening_id, line)
    finally:
        db.text_factory = str
    db.execute("UPDATE people SET merged_into = NULL")
    db.execute(
        "UPDATE games SET summary = CASE WHEN json_valid(summary) THEN json_remove(summary, '$.players') END"
    )


def derive_all(db: sqlite3.Connection) -> None:
    """But for the summaries, which are made when they are first needed."""
    roster.derive(db)
    for (game_id,) in db.execute("SELECT id FROM games").fetchall():
        if line := GAMES.counting(db, game_id):
            roster.seat(db, game_id, line[-1].people or ())
            note_begun(db, game_id, line)
    for (evening_id,) in db.execute("SELECT id FROM evenings").fetchall():
        if line := EVENINGS.counting(db, evening_id):
            EVENINGS.derive(db, evening_id, line)


def _games(db: sqlite3.Connection, used: float) -> None:
    """Before format 3, a person is spelt as in the latest game that was played here."""
    query = "SELECT id, kind FROM games ORDER BY kind IN ('demo', 'imported'), started DESC"
    for game_id, kind in db.execute(query).fetchall():
        facts.add(db, list(older.rack_facts(db, game_id, used)))
        line, names = older.game_line(db, game_id, seated=True)
        if line:
            if not line[-1].people:
                line[-1] = line[-1]._replace(people=roster.people_named(db, names, kind))
                roster.seat(db, game_id, line[-1].people or ())
            GAMES.replace(db, game_id, GAMES.counting(db, game_id), line)
            note_begun(db, game_id, line)
