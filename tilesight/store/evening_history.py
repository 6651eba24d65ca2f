"""What the store reads in an evening's revisions, by the keys of `tilesight.club.serial`."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from tilesight.store import roster
from tilesight.store.history import Entry, History, Line, Progress

DAMAGE = (ValueError, TypeError, LookupError, RecursionError)

Totals = tuple[int, int]


class _Board(NamedTuple):
    round: int
    first: str
    second: str
    slips: str | None
    """As JSON: what was handed in, and how the game had ended that the organiser overruled."""


def claims(ended: Totals | None, slips: Iterable[Totals], overruled: Totals | None) -> tuple[Totals, ...]:
    """What a board's finished game and its slips say, each once. One is its result, and several a dispute."""
    return tuple(dict.fromkeys([*([ended] if ended and ended != overruled else []), *slips]))


def entrant_count(text: str) -> int:
    """How many numbers had been given out, as far as this revision shows."""
    with suppress(*DAMAGE):
        return 1 + max(int(entrant[0]) for entrant in json.loads(text)["entrants"])
    return 0


class EveningHistory(History):
    kind, table, owner_column, text_column = "evening", "evening_revisions", "evening_id", "evening"

    def progress(self, entry: Entry) -> Progress | None:
        with suppress(*DAMAGE):
            if entrant_count(entry.text) <= len(entry.people or ()):
                length = sum(1 + bool(board.slips) for board in _boards(entry))
                return Progress(bool(json.loads(entry.text)["finished"]), length)
        return None

    def gist(self, entry: Entry, people: tuple[str, ...]) -> object:
        """To finish an evening changes no result. Before the first round, only who is here matters."""
        data = json.loads(entry.text) | {"step": None, "finished": None}
        entrants = [people[entrant[0]] for entrant in data["entrants"]]
        return (data, entrants) if data["rounds"] else (data | {"entrants": None}, set(entrants))

    def derive(self, db: sqlite3.Connection, owner: str, line: Line, before: Entry | None = None) -> None:
        """Only the first and the last of `line` are read."""
        people = line[-1].people or ()
        roster.make_known(db, people)
        for table in ("entrants", "boards"):
            db.execute(f"DELETE FROM {table} WHERE evening_id = ?", (owner,))
        db.executemany(
            "INSERT INTO entrants VALUES (?, ?, ?)", [(owner, *each) for each in enumerate(people)]
        )
        with suppress(*DAMAGE):
            from_file = {board[:3] for board in _boards(line[0]) if board.slips}
            rows = [(owner, *board, board[:3] in from_file) for board in _boards(line[-1])]
            db.executemany("INSERT INTO boards VALUES (?, ?, ?, ?, ?, ?)", rows)


def _boards(entry: Entry) -> Iterator[_Board]:
    people = entry.people or ()
    for number, round_ in enumerate(json.loads(entry.text)["rounds"], 1):
        for first, second, _, _, slips, overruled, no_shows, *_ in round_["boards"]:
            handed_in = [[int(one), int(other)] for one, other in slips if not no_shows]
            text = json.dumps([handed_in, overruled and list(map(int, overruled))]) if handed_in else None
            yield _Board(number, people[first], people[second], text)


EVENINGS = EveningHistory()
