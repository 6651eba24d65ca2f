"""The stretches of time that a season's table can cover."""

import secrets
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import inf
from typing import ClassVar

from engine import TilesightError
from tilesight.store import Store
from tilesight.store.people import LONGEST_NAME, name_key, tidy_name

EARLIEST_DAY, LATEST_DAY = date(1971, 1, 1), date(2999, 12, 31)  # Windows knows no time before 1970


class SeasonError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "bad_season_name": "A season needs a name of its own, of at most {longest} characters. Type another.",
        "bad_day": "This day cannot be used. Choose one from the calendar.",
        "season_backwards": "The season would end before it begins. Choose a later last day, or none.",
    }


@dataclass(frozen=True)
class Period:
    """Both days belong to it, by this device's clock. Only a season that the players named has a `name`."""

    id: str
    first: date | None = None
    last: date | None = None
    name: str = ""

    @property
    def seconds(self) -> tuple[float, float]:
        """From when, and until before when, in seconds since 1970."""
        begins = _midnight(self.first) if self.first else -inf
        return begins, _midnight(self.last + timedelta(days=1)) if self.last else inf


ALL_TIME = Period("all")


def periods(store: Store, today: date) -> list[Period]:
    """This month, this year, all time, and the named seasons, the latest first."""
    month = today.replace(day=1)
    next_month = (month + timedelta(days=31)).replace(day=1)
    with store.database.reading() as db:
        rows = db.execute("SELECT id, first_day, last_day, name FROM seasons ORDER BY first_day DESC, name")
        named = [Period(key, _day(first), _day(last), name) for key, first, last, name in rows]
    return [
        Period("month", month, next_month - timedelta(days=1)),
        Period("year", date(today.year, 1, 1), date(today.year, 12, 31)),
        ALL_TIME,
        *named,
    ]


def usual(offered: list[Period], today: date) -> Period:
    """The named season that is under way, or else all time."""
    running = (p for p in offered if p.name and (p.first or today) <= today <= (p.last or today))
    return next(running, ALL_TIME)


def save_season(store: Store, name: str, first: date, last: date | None, *, season_id: str = "") -> str:
    """Name a season, or change the one with this id. Returns the id."""
    name, season_id = tidy_name(name), season_id or secrets.token_hex(8)
    if last and last < first:
        raise SeasonError("season_backwards")
    with store.database.transaction() as db:
        taken = [
            name_key(other) for (other,) in db.execute("SELECT name FROM seasons WHERE id != ?", (season_id,))
        ]
        if not 0 < len(name) <= LONGEST_NAME or name_key(name) in taken:
            raise SeasonError("bad_season_name", longest=LONGEST_NAME)
        values = (season_id, name, first.isoformat(), last and last.isoformat())
        db.execute("REPLACE INTO seasons VALUES (?, ?, ?, ?)", values)
    return season_id


def remove_season(store: Store, season_id: str) -> None:
    """Its games stay."""
    with store.database.transaction() as db:
        db.execute("DELETE FROM seasons WHERE id = ?", (season_id,))


def checked_day(text: str) -> date:
    if (day := _day(text)) is None:
        raise SeasonError("bad_day")
    return day


def _day(text: object) -> date | None:
    """From `2026-12-24`; `None` for anything else."""
    try:
        found = date.fromisoformat(str(text))
    except ValueError:
        return None
    return found if EARLIEST_DAY <= found <= LATEST_DAY else None


def _midnight(of: date) -> float:
    return datetime.combine(of, time()).timestamp()
