"""What an evening holds. It knows entrants by number and has no names, which are the store's to change."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import ClassVar, Literal

from engine import Rules, TilesightError
from engine.tournament import Bye, System

MAX_PLAYERS = 64
LARGEST_TOTAL = 2000

Totals = tuple[int, int]
StepKind = Literal[
    "begun",
    "came",
    "left",
    "rules",
    "system",
    "paired",
    "paired_again",
    "swapped",
    "joined",
    "slip",
    "decided",
    "cleared",
    "no_show",
    "kept",
    "finished",
]


class ClubError(TilesightError):
    """The evening is as it was."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "no_such_evening": "This evening does not exist, or it was deleted. Begin a new one.",
        "evening_damaged": "This evening cannot be read. Restore a backup, or begin a new one.",
        "evening_changed": "The evening has changed in the meantime, so nothing was recorded. "
        "Look at it, and try again if need be.",
        "evening_under_way": "An evening is under way. Finish it first.",
        "organiser_only": "Only the organiser may do this. Ask them.",
        "evening_full": "An evening has room for {most} players. Run a larger field in two groups.",
        "slip_incomplete": "Enter both players’ points.",
        "bad_points": "{points} cannot be right. Enter a number from -{largest} to {largest}.",
        "board_has_result": "{first} and {second} have a result already. Remove it first.",
    }


@dataclass(frozen=True)
class Entrant:
    """`rating`, `off` and `other_fields` come from TSH's file, and go back into it."""

    number: int
    here: bool = True
    rating: str = "0"
    off: int | None = None
    other_fields: tuple[str, ...] = ()
    dropped: int = 0
    """The round whose forfeit has taken them out of the pairing, if one has."""


@dataclass(frozen=True)
class Board:
    """Two entrants who meet in a round, and what has been handed in for them. Totals are in their order."""

    round: int
    """From 1."""
    first: int
    second: int
    table: str = ""
    """The name of its place at the club, if it has one."""
    order_known: bool = True
    slips: tuple[Totals, ...] = ()
    """No two are alike."""
    overruled: Totals | None = None
    """How their game had ended when the organiser decided for a slip."""
    no_shows: tuple[int, ...] = ()

    @property
    def players(self) -> tuple[int, int]:
        return self.first, self.second

    @property
    def key(self) -> str:
        """The same for these two in this round, whoever begins."""
        return f"{self.round}-{min(self.players)}-{max(self.players)}"


@dataclass(frozen=True)
class EveningRound:
    """Whoever is in neither part has missed it. A bye without a spread counts as the evening says."""

    system: System
    boards: tuple[Board, ...]
    byes: tuple[Bye, ...] = ()

    @property
    def left_over(self) -> list[int]:
        return [bye.player for bye in self.byes if not bye.absent]

    @property
    def players(self) -> set[int]:
        return {*self.left_over, *(player for board in self.boards for player in board.players)}

    def at(self, tables: Sequence[str]) -> "EveningRound":
        """With the boards that have no table at those of these that are free, as far as they go."""
        taken = {board.table for board in self.boards}
        free = (name for name in tables if name not in taken)
        return replace(self, boards=tuple(replace(b, table=b.table or next(free, "")) for b in self.boards))


@dataclass(frozen=True)
class Counts:
    """The spread of a round without a game."""

    bye: int = 50
    missed: int = 0
    forfeit: int = 50
    """For the player who waited, and against the one who failed to appear."""


@dataclass(frozen=True)
class Step:
    """What was last done, and to whom."""

    kind: StepKind = "begun"
    players: tuple[int, ...] = ()
    round: int = 0


@dataclass(frozen=True)
class Evening:
    rules: Rules
    preset: str = "box"
    system: System = "swiss"
    """For the next round."""
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[EveningRound, ...] = ()
    ahead: tuple[EveningRound, ...] = ()
    """The rounds that a file has paired in advance, as for a round robin."""
    counts: Counts = field(default_factory=Counts)
    finished: bool = False
    step: Step = field(default_factory=Step)

    @property
    def here(self) -> list[int]:
        return [entrant.number for entrant in self.entrants if entrant.here]

    @property
    def boards(self) -> list[Board]:
        return [board for round_ in self.rounds for board in round_.boards]

    @property
    def without_board(self) -> list[int]:
        """Who is here and could still play in this round: the bye, and those who came late."""
        seated = {player for round_ in self.rounds[-1:] for b in round_.boards for player in b.players}
        return [number for number in self.here if number not in seated]

    @property
    def kept_waiting(self) -> dict[int, Board]:
        """Who is here, and whose opponent has failed to appear in this round."""
        boards = (board for round_ in self.rounds[-1:] for board in round_.boards if board.no_shows)
        return {p: b for b in boards for p in b.players if p not in b.no_shows and p in self.here}

    @property
    def is_under_way(self) -> bool:
        return bool(self.rounds) and not self.finished

    @property
    def has_run_its_course(self) -> bool:
        """Whether the king's round is played, or all in a round robin have met."""
        if self.ahead:
            return False
        if self.system == "round-robin":
            met = {frozenset(board.players) for board in self.boards}
            return met.issuperset(map(frozenset, combinations(self.here, 2)))
        return self.system == self.rounds[-1].system == "king"

    def next_time(self) -> "Evening":
        """An evening that begins as this one did, with nobody here yet."""
        system = self.rounds[0].system if self.rounds else self.system
        return Evening(self.rules, self.preset, system, counts=self.counts)

    def board_at(self, table: str) -> Board | None:
        """What is to be played at a table in this round."""
        rounds = () if self.finished or not table else self.rounds[-1:]
        return next((board for round_ in rounds for board in round_.boards if board.table == table), None)

    def board(self, key: str) -> Board:
        for board in self.boards:
            if board.key == key:
                return board
        raise ClubError("evening_changed")
