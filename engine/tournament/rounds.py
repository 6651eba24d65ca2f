"""Who has met whom, and how it ended. A player is known by their position in `Tournament.players`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from engine.errors import TilesightError


class TournamentError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "too_few_to_pair": "A round needs at least two players. Add those who are here.",
    }


@dataclass(frozen=True)
class Player:
    name: str
    rating: str = "0"
    """As TSH writes it: `1500`, `1500.5` or `1500+80`."""
    off: int | None = None
    """For a player who is no longer paired, the spread that each missed round counts for."""
    other_fields: tuple[str, ...] = ()
    """What else their line in a file held."""

    @property
    def strength(self) -> float:
        return next(_figures(self.rating), 0)

    @property
    def carried(self) -> tuple[float, float, int]:
        """The wins, losses and spread that come from no round: a record carried over, and penalties."""
        fields = {field.partition(" ")[0].lower(): list(_figures(field)) for field in self.other_fields}
        wins, losses, spread, *_ = *fields.get("initrec", []), 0, 0, 0
        return wins, losses, round(spread + sum(fields.get("penalty", ())))


def _figures(text: str) -> Iterator[float]:
    return map(float, re.findall(r"-?[0-9]{1,9}(?:\.[0-9]+)?", text))


@dataclass(frozen=True)
class Meeting:
    """Two players at one board. `first` begins, unless nobody knows who did."""

    first: int
    second: int
    totals: tuple[int, int] | None = None
    order_known: bool = True


@dataclass(frozen=True)
class Bye:
    """A round without a game. It is a win if its spread is positive, and a loss if it is negative."""

    player: int
    spread: int | None = None
    absent: bool = False
    """The player missed the round, and was not left over in it. Without a spread, they were not paired."""
    turn: int = 0
    """1 or 2 where a file says that they would have begun, or not. It is only kept."""


@dataclass(frozen=True)
class Round:
    meetings: tuple[Meeting, ...] = ()
    byes: tuple[Bye, ...] = ()

    @property
    def players(self) -> set[int]:
        """Who has a game or a bye."""
        seated = {player for meeting in self.meetings for player in (meeting.first, meeting.second)}
        return seated | {bye.player for bye in self.byes}


@dataclass(frozen=True)
class Tournament:
    players: tuple[Player, ...]
    rounds: tuple[Round, ...] = ()

    @property
    def meetings(self) -> Iterator[Meeting]:
        return (meeting for round_ in self.rounds for meeting in round_.meetings)

    @property
    def byes(self) -> Iterator[Bye]:
        return (bye for round_ in self.rounds for bye in round_.byes)

    @property
    def present(self) -> list[int]:
        """Who is to be paired."""
        return [number for number, player in enumerate(self.players) if player.off is None]

    @property
    def times_met(self) -> Counter[tuple[int, int]]:
        """For two players in either order, with the games that are only paired."""
        return Counter(two for m in self.meetings for two in ((m.first, m.second), (m.second, m.first)))

    @property
    def rounds_paired(self) -> int:
        """Those before the next one to pair. A bye or a game that was fixed in advance closes no round."""
        present = set(self.present)
        missing = [len(present - round_.players) for round_ in self.rounds]
        played = (
            number
            for number, round_ in enumerate(self.rounds, 1)
            if any(meeting.totals for meeting in round_.meetings) and 2 * missing[number - 1] < len(present)
        )
        later = range(max(played, default=0), len(missing))
        return next((number for number in later if missing[number]), len(missing))
