"""The revisions of a game or an evening. Where two devices went on differently, one line of them counts."""

import hashlib
import json
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from tilesight.store import facts, roster

_ASIDE = "aside:"


class Entry(NamedTuple):
    number: int
    text: str
    undo_to: int | None = None
    redo_to: int | None = None
    people: tuple[str, ...] | None = None
    """By seat or by entrant. An earlier format knew them only for the latest revisions."""


Line = list[Entry]


class Progress(NamedTuple):
    finished: bool
    length: int


def lenient_text(data: bytes) -> str:
    """So that damage to one text costs no more than that text."""
    return data.decode(errors="replace")


def key_of(line: Line) -> str:
    """The same on every device, until the line goes on."""
    return hashlib.sha256(json.dumps([[e.text for e in line], line[-1].people]).encode()).hexdigest()[:16]


def entry_from(number: int, text: str, undo_to: int | None, redo_to: int | None, people: Any) -> Entry:
    """`people` is a list, or one as JSON."""
    ids = json.loads(people) if isinstance(people, str) else people
    return Entry(number, text, undo_to, redo_to, None if ids is None else tuple(ids))


class History(ABC):
    """The line that counts is in `table`, and the others in `branches`."""

    kind: facts.Kind
    table: str
    owner_column: str
    text_column: str

    @abstractmethod
    def progress(self, entry: Entry) -> Progress | None:
        """`None` for a damaged one."""

    @abstractmethod
    def gist(self, entry: Entry, people: tuple[str, ...]) -> object:
        """All of it that the players would be asked about."""

    @abstractmethod
    def derive(self, db: sqlite3.Connection, owner: str, line: Line, before: Entry | None) -> None:
        """Work out what follows from the line that counts. `before` was the latest revision until now."""

    def head(self, db: sqlite3.Connection, owner: str) -> Entry | None:
        return next(iter(self._select(db, owner, "ORDER BY number DESC LIMIT 1")), None)

    def counting(self, db: sqlite3.Connection, owner: str) -> Line:
        return self._select(db, owner, "ORDER BY number")

    def lines(self, db: sqlite3.Connection, owner: str) -> list[Line]:
        """The one that counts comes first."""
        query = "SELECT line FROM branches WHERE kind = ? AND owner = ? ORDER BY rowid"
        texts = db.execute(query, (self.kind, owner)).fetchall()
        others = ([entry_from(*entry) for entry in json.loads(text)] for (text,) in texts)
        return [line for line in (self.counting(db, owner), *others) if line]

    def append(self, db: sqlite3.Connection, owner: str, entries: Iterable[Entry]) -> None:
        db.executemany(
            f"""INSERT INTO {self.table}
                ({self.owner_column}, number, {self.text_column}, undo_to, redo_to, people)
                VALUES (?, ?, ?, ?, ?, ?)""",
            [(owner, *e[:4], None if e.people is None else json.dumps(e.people)) for e in entries],
        )

    def replace(self, db: sqlite3.Connection, owner: str, old: Line, new: Line) -> None:
        """Write only from where they differ."""
        same = _common(old, new, Entry.__eq__)
        if same < len(old):
            query = f"DELETE FROM {self.table} WHERE {self.owner_column} = ? AND number >= ?"
            db.execute(query, (owner, old[same].number))
        self.append(db, owner, new[same:])

    def keep_branches(self, db: sqlite3.Connection, owner: str, others: Iterable[tuple[Line, bool]]) -> None:
        """Each with whether the players are still to be asked about it."""
        rows = [(asks, json.dumps(line[-1].people), json.dumps(line)) for line, asks in others]
        where, whose = "FROM branches WHERE kind = ? AND owner = ?", (self.kind, owner)
        if rows != db.execute(f"SELECT asks, people, line {where} ORDER BY rowid", whose).fetchall():
            db.execute(f"DELETE {where}", whose)
            db.executemany("INSERT INTO branches VALUES (?, ?, ?, ?, ?)", [(*whose, *row) for row in rows])

    def unite(
        self,
        db: sqlite3.Connection,
        owner: str,
        theirs: Sequence[Line] = (),
        people: Callable[[], tuple[str, ...]] = tuple,
    ) -> None:
        """Add lines, and see which counts. `people` are asked for if a line does not say who is in it."""
        ours = self.lines(db, owner)
        lines: list[Line] = []
        sound = filter(None, map(self._without_damaged_end, (*ours, *theirs)))
        for line in sorted(sound, key=lambda line: (len(line), line[-1].people or ()), reverse=True):
            if not any(self._shared(db, line, longer) == len(line) for longer in lines):
                lines.append(line)
        lines = [
            [*line[:-1], line[-1]._replace(people=people())] if line[-1].people is None else line
            for line in lines
        ]
        (counted, _), *others = self._ranked(db, owner, lines)
        self.keep_branches(db, owner, others)
        if counted != (before := ours[0] if ours else []):
            self.replace(db, owner, before, counted)
            self.derive(db, owner, counted, before[-1] if before else None)

    def choose(self, db: sqlite3.Connection, owner: str, key: str) -> None:
        """The other lines are set aside, until one of them goes on."""
        if key in (keys := list(map(key_of, self.lines(db, owner)))):
            facts.change(db, self.kind, owner, {_ASIDE + each: each != key for each in keys})
            self.unite(db, owner)

    def _ranked(self, db: sqlite3.Connection, owner: str, lines: list[Line]) -> list[tuple[Line, bool]]:
        """The finished first, then the longer; each with whether it is an ending to ask about."""
        if len(lines) == 1:
            return [(lines[0], False)]
        aside = facts.values(db, self.kind, owner, _ASIDE)
        rivals = [line for line in lines if not aside.get(key_of(line))] or lines

        def progress(line: Line) -> Progress:
            return self.progress(line[-1]) or Progress(False, 0)

        def rank(line: Line) -> tuple[object, ...]:
            passed = (self._passed(db, line, by) and not self._passed(db, by, line) for by in rivals)
            return line in rivals, not any(passed), progress(line), len(line), key_of(line)

        ranked: list[tuple[Line, bool]] = []
        for line in sorted(lines, key=rank, reverse=True):
            covered = (
                self._passed(db, line, by) and progress(by).finished >= progress(line).finished
                for by, asks in ranked
                if asks
            )
            ranked.append((line, line in rivals and not any(covered)))
        return ranked

    def _passed(self, db: sqlite3.Connection, line: Line, by: Line) -> bool:
        """Whether the other line stood where this one ends, at their fork or after it."""

        def gist(entry: Entry, of: Line) -> object:
            try:
                return self.gist(entry, roster.counts_as(db, entry.people or of[-1].people or ()))
            except (ValueError, TypeError, LookupError):
                return entry

        end = gist(line[-1], line)
        return any(gist(entry, by) == end for entry in by[max(self._shared(db, line, by) - 1, 0) :])

    def _shared(self, db: sqlite3.Connection, one: Line, other: Line) -> int:
        def same(a: Entry, b: Entry) -> bool:
            return (a.text, a.undo_to) == (b.text, b.undo_to) and (
                a.people is None
                or b.people is None
                or a.people == b.people
                or roster.counts_as(db, a.people) == roster.counts_as(db, b.people)
            )

        return _common(one, other, same)

    def _without_damaged_end(self, line: Line) -> Line:
        """So that a backup mends a game that was damaged here."""
        end = len(line)
        while end and self.progress(line[end - 1]) is None:
            end -= 1
        return line[:end]

    def _select(self, db: sqlite3.Connection, owner: str, order: str) -> Line:
        query = f"""SELECT number, CAST({self.text_column} AS BLOB), undo_to, redo_to, people
                    FROM {self.table} WHERE {self.owner_column} = ? {order}"""
        return [entry_from(n, lenient_text(text), *rest) for n, text, *rest in db.execute(query, (owner,))]


def _common(one: Line, other: Line, same: Callable[[Entry, Entry], bool]) -> int:
    return sum(takewhile(bool, map(same, one, other)))
