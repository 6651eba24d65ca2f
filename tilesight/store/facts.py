"""Facts of which the later change wins: the fields of people and seasons, and what is noted beside a history.

A default has a time below zero, so that it never beats a choice. Of two defaults the older stays.
"""

import json
import sqlite3
import time
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal, NamedTuple

Kind = Literal["person", "season", "game", "evening"]

FOR_GOOD = 1e15
"""The time of a removal, which no change comes after."""
LAST_RESORT = -1e15
TICK = 0.001

STARTED = "started"
RACK = "rack:"


class Fact(NamedTuple):
    kind: Kind
    owner: str
    field: str
    value: str
    """As JSON."""
    changed: float


def fact(kind: Kind, owner: str, field: str, value: object, changed: float) -> Fact:
    return Fact(kind, owner, field, json.dumps(value), changed)


def rack_field(player: int, behind: object, number: int, later: int) -> str:
    return RACK + json.dumps([player, behind, number, later])


def add(db: sqlite3.Connection, facts: Iterable[Fact]) -> int:
    """The union with those that are here. Returns how many were news."""
    return db.executemany(
        """INSERT INTO facts VALUES (?, ?, ?, ?, ?) ON CONFLICT (kind, owner, field)
           DO UPDATE SET value = excluded.value, changed = excluded.changed
           WHERE (excluded.changed, excluded.value) > (changed, value)""",
        facts,
    ).rowcount


def change(
    db: sqlite3.Connection, kind: Kind, owner: str, fields: Mapping[str, object], among: Collection[str] = ()
) -> None:
    """After all that is known of the owner, or of those `among` whom it is, even if a clock was wrong."""
    known = (each.changed for other in {owner, *among} for each in read(db, kind, other))
    now = max([time.time(), *(changed + TICK for changed in known if changed < FOR_GOOD)])
    add(db, [fact(kind, owner, field, value, now) for field, value in fields.items()])


def read(db: sqlite3.Connection, kind: Kind, owner: str | None = None) -> list[Fact]:
    if owner is None:
        return list(map(Fact._make, db.execute("SELECT * FROM facts WHERE kind = ?", (kind,))))
    return list(
        map(Fact._make, db.execute("SELECT * FROM facts WHERE kind = ? AND owner = ?", (kind, owner)))
    )


def values(db: sqlite3.Connection, kind: Kind, owner: str, prefix: str) -> dict[str, Any]:
    """By what follows the prefix in their fields; the latest change last."""
    found = sorted(read(db, kind, owner), key=lambda each: each.changed)
    return {f.field.removeprefix(prefix): json.loads(f.value) for f in found if f.field.startswith(prefix)}
