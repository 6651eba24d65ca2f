"""Who has met whom, and how it ended. A player is known by their position in `Tournament.players`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from engine.errors import TilesightError


class TournamentError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "too_few_to_pair": "A round needs at least two players. Add those who are here.",
        "result_missing": "{name} has no result in round {round} but one in a later round, which "
        "TSH's file cannot hold. Enter the missing result first.",
    }


@dataclass(frozen=True)
class Player:
    name: str
    rating: int = 0
    off: int | None = None
    """For a player who is no longer paired, the spread that each missed round counts for."""
    other_fields: tuple[str, ...] = ()
    """What else their line in a file held."""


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
    """The player missed the round, and was not left over in it."""
    turn: int = 0
    """1 or 2 where a file says that they would have begun, or not. It is only kept."""


@dataclass(frozen=True)
class Round:
    meetings: tuple[Meeting, ...] = ()
    byes: tuple[Bye, ...] = ()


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
