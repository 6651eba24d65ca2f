"""The formats of the database. A new file is made in the first, and brought up to date like an old one."""

import sqlite3
from collections.abc import Callable

from tilesight.store import upgrade

APPLICATION_ID = int.from_bytes(b"TiSi")

FIRST_FORMAT = f"""
PRAGMA auto_vacuum = FULL;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE tables (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);
INSERT INTO tables VALUES (1, '');
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    kind TEXT NOT NULL,
    started REAL NOT NULL,
    revision INTEGER NOT NULL,
    open_photo TEXT
);
CREATE INDEX games_by_start ON games (started);
CREATE INDEX games_by_table ON games (table_id, started);
CREATE TABLE revisions (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    undo_to INTEGER,
    game TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
);
-- A discarded photo keeps its row, without the picture, so that sending it again changes nothing.
CREATE TABLE photos (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    id TEXT NOT NULL,
    evidence TEXT,
    corners TEXT,
    read_for TEXT,
    reading BLOB,
    jpeg BLOB,
    PRIMARY KEY (game_id, id)
);
"""

MIGRATIONS: dict[int, tuple[str | Callable[[sqlite3.Connection], None], ...]] = {
    2: (
        "ALTER TABLE revisions ADD COLUMN redo_to INTEGER",
        "ALTER TABLE games ADD COLUMN drafts TEXT",
        "ALTER TABLE games ADD COLUMN summary TEXT",
        "ALTER TABLE games ADD COLUMN removed_table TEXT",
    ),
    3: (
        # When the game became its table's current one; NULL for a game that is only listed there.
        "ALTER TABLE games ADD COLUMN taken_up REAL",
        """UPDATE games SET summary = NULL,
           taken_up = CASE WHEN kind != 'imported' AND removed_table IS NULL THEN started END""",
        "CREATE INDEX games_taken_up ON games (table_id, taken_up)",
        # `counts_as` is the end of the chain of `merged_into`, and a person's own id if there is none.
        """CREATE TABLE people (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            colour INTEGER NOT NULL CHECK (colour IN (0, 1, 2, 3)),
            state TEXT NOT NULL CHECK (state IN ('listed', 'hidden', 'guest', 'removed')),
            head_start INTEGER NOT NULL DEFAULT 0 CHECK (head_start BETWEEN 0 AND 1000),
            keeps_racks INTEGER NOT NULL DEFAULT 0,
            merged_into TEXT,
            counts_as TEXT NOT NULL
        )""",
        "CREATE INDEX people_by_name ON people (name_key)",
        """CREATE TABLE seats (
            game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            person_id TEXT NOT NULL REFERENCES people,
            PRIMARY KEY (game_id, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX seats_by_person ON seats (person_id)",
        """CREATE VIEW sitting AS SELECT game_id, seat, person.* FROM seats
           CROSS JOIN people AS sat ON sat.id = person_id
           CROSS JOIN people AS person ON person.id = sat.counts_as""",
        """CREATE TABLE seasons (
            id TEXT PRIMARY KEY, name TEXT NOT NULL, first_day TEXT NOT NULL, last_day TEXT
        )""",
        """CREATE TABLE kept_racks (
            game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, racks TEXT NOT NULL
        )""",
        """CREATE TABLE shares (
            game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            shares TEXT NOT NULL
        )""",
        "CREATE TABLE evenings (id TEXT PRIMARY KEY, started REAL NOT NULL, imported INTEGER NOT NULL)",
        """CREATE TABLE evening_revisions (
            evening_id TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
            number INTEGER NOT NULL,
            undo_to INTEGER,
            redo_to INTEGER,
            evening TEXT NOT NULL,
            PRIMARY KEY (evening_id, number)
        )""",
        """CREATE TABLE entrants (
            evening_id TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
            number INTEGER NOT NULL,
            person_id TEXT NOT NULL REFERENCES people,
            PRIMARY KEY (evening_id, number)
        )""",
        """CREATE TABLE evening_games (
            evening_id TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
            game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            round INTEGER NOT NULL,
            first INTEGER NOT NULL,
            second INTEGER NOT NULL,
            PRIMARY KEY (evening_id, game_id)
        )""",
        "CREATE INDEX evening_games_by_game ON evening_games (game_id)",
        """CREATE TABLE slips (
            evening_id TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
            round INTEGER NOT NULL,
            first INTEGER NOT NULL,
            second INTEGER NOT NULL,
            first_total INTEGER NOT NULL,
            second_total INTEGER NOT NULL,
            overrules INTEGER NOT NULL,
            PRIMARY KEY (evening_id, round, first)
        )""",
    ),
    4: (
        """CREATE TABLE facts (
            kind TEXT NOT NULL,
            owner TEXT NOT NULL,
            field TEXT NOT NULL,
            value TEXT NOT NULL,
            changed REAL NOT NULL,
            PRIMARY KEY (kind, owner, field)
        ) WITHOUT ROWID""",
        """CREATE TABLE branches (
            kind TEXT NOT NULL,
            owner TEXT NOT NULL,
            asks INTEGER NOT NULL,
            people TEXT NOT NULL,
            line TEXT NOT NULL
        )""",
        "CREATE INDEX branches_by_owner ON branches (kind, owner)",
        "ALTER TABLE revisions ADD COLUMN people TEXT",
        "ALTER TABLE evening_revisions ADD COLUMN people TEXT",
        "ALTER TABLE games ADD COLUMN begun INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN checksum INTEGER",
        "ALTER TABLE evenings ADD COLUMN taken_up REAL",
        "UPDATE evenings SET taken_up = started",
        """CREATE TABLE board_games (
            game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            evening_id TEXT NOT NULL,
            round INTEGER NOT NULL,
            first TEXT NOT NULL,
            second TEXT NOT NULL
        )""",
        "CREATE INDEX board_games_by_evening ON board_games (evening_id)",
        """CREATE TABLE boards (
            evening_id TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
            round INTEGER NOT NULL,
            first TEXT NOT NULL,
            second TEXT NOT NULL,
            slips TEXT,
            imported INTEGER NOT NULL
        )""",
        "CREATE INDEX boards_by_evening ON boards (evening_id)",
        """CREATE TRIGGER game_goes AFTER DELETE ON games BEGIN
            DELETE FROM facts WHERE kind = 'game' AND owner = old.id;
            DELETE FROM branches WHERE kind = 'game' AND owner = old.id;
        END""",
        """CREATE TRIGGER evening_goes AFTER DELETE ON evenings BEGIN
            DELETE FROM facts WHERE kind = 'evening' AND owner = old.id;
            DELETE FROM branches WHERE kind = 'evening' AND owner = old.id;
            DELETE FROM board_games WHERE evening_id = old.id;
        END""",
        """CREATE INDEX revisions_with_racks ON revisions (game_id) WHERE instr(game, '"rack":[')""",
        # The source is a game, or for a result without one its evening.
        """CREATE TABLE results (
            started REAL NOT NULL,
            source TEXT NOT NULL,
            board INTEGER NOT NULL,
            kind TEXT NOT NULL,
            table_id INTEGER,
            seat INTEGER NOT NULL,
            person_id TEXT NOT NULL,
            total INTEGER,
            wins REAL NOT NULL,
            best_word TEXT NOT NULL,
            best_score INTEGER NOT NULL,
            full_racks INTEGER NOT NULL,
            PRIMARY KEY (started, source, board, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX results_by_source ON results (source)",
        "CREATE INDEX games_unsummarised ON games (id) WHERE summary IS NULL",
        "CREATE INDEX people_by_whom ON people (counts_as)",
        "CREATE INDEX entrants_by_person ON entrants (person_id)",
        upgrade.to_format_4,
        "DELETE FROM shares",
        *(f"DROP TABLE {table}" for table in ("seasons", "kept_racks", "evening_games", "slips")),
    ),
}
"""For each later format, the steps that lead to it from the one before."""

FORMAT = max(MIGRATIONS)
