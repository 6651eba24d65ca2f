"""Rows of any table, so that what copies them between databases need not list the tables."""

import sqlite3
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from tilesight.store.database import Database

Row = dict[str, Any]


def table_names(db: sqlite3.Connection) -> list[str]:
    """In the order of their making, so each after those that it refers to."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid"
    return [name for (name,) in db.execute(query)]


def references(db: sqlite3.Connection, table: str) -> dict[str, str]:
    """By the name of another table, the column of this one that points at it."""
    return dict(db.execute('SELECT "table", "from" FROM pragma_foreign_key_list(?)', (table,)))


def parts_of(db: sqlite3.Connection, whole: str) -> dict[str, str]:
    """The tables whose rows belong to a row of `whole`, each with its first column, which says to which."""
    first = {table: columns(db, table)[0] for table in table_names(db)}
    return {table: column for table, column in first.items() if references(db, table).get(whole) == column}


def columns(db: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def select(database: "Database", query: str, *values: object) -> list[Row]:
    with database.reading() as db:
        cursor = db.execute(query, values)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]


def insert(
    db: sqlite3.Connection, table: str, rows: Iterable[Row], *, if_there: Literal["keep", "replace"] = "keep"
) -> None:
    """A column that the rows lack, being of an older format, gets its default."""
    if not (rows := list(rows)):
        return
    given = [name for name in columns(db, table) if name in rows[0]]
    names, marks = ", ".join(f'"{name}"' for name in given), ", ".join("?" * len(given))
    into = f"INTO {table} ({names}) VALUES ({marks})"
    statement = f"INSERT {into} ON CONFLICT DO NOTHING" if if_there == "keep" else f"REPLACE {into}"
    db.executemany(statement, [[row[name] for name in given] for row in rows])
