"""The stretches of time that a season's table can cover."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import inf
from typing import ClassVar

from engine import TilesightError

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


def periods(named: Iterable[Period], today: date) -> list[Period]:
    """This month, this year, all time, and the named seasons."""
    month = today.replace(day=1)
    next_month = (month + timedelta(days=31)).replace(day=1)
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


def checked_day(text: str) -> date:
    if (day := day_of(text)) is None:
        raise SeasonError("bad_day")
    return day


def day_of(text: object) -> date | None:
    """From `2026-12-24`; `None` for anything else."""
    try:
        found = date.fromisoformat(str(text))
    except ValueError:
        return None
    return found if EARLIEST_DAY <= found <= LATEST_DAY else None


def _midnight(of: date) -> float:
    return datetime.combine(of, time()).timestamp()
