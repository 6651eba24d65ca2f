"""An event from TSH's file as an evening that can go on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from engine.tournament import Round, Tournament
from tilesight.club.evening import MAX_PLAYERS, Board, ClubError, Entrant, Evening, EveningRound
from tilesight.store.people import LONGEST_NAME, name_key, tidy_name


@dataclass(frozen=True)
class Import:
    tournament: Tournament

    def __post_init__(self) -> None:
        if len(self.tournament.players) > MAX_PLAYERS:
            raise ClubError("evening_full", most=MAX_PLAYERS)

    @property
    def names(self) -> list[str]:
        """As people can be called: short enough, and no two alike."""
        names: dict[str, str] = {}
        for player in self.tournament.players:
            whole = tidy_name(player.name) or "?"
            endings = ("" if number == 1 else f" ({number})" for number in count(1))
            tried = (whole[: LONGEST_NAME - len(ending)].strip() + ending for ending in endings)
            name = next(name for name in tried if name_key(name) not in names)
            names[name_key(name)] = name
        return list(names.values())

    @property
    def renamed(self) -> list[tuple[str, str]]:
        before = (player.name for player in self.tournament.players)
        return [(old, new) for old, new in zip(before, self.names, strict=True) if old != new]

    def evening(self, fresh: Evening, tables: Callable[[int], Sequence[str]] = lambda _: ()) -> Evening:
        """It goes on at the first game without a result, but never before the last round that has one.

        `tables` gives the names for so many boards.
        """
        entrants = tuple(
            Entrant(number, player.off is None, player.rating, player.off, player.other_fields)
            for number, player in enumerate(self.tournament.players)
        )
        rounds = [_round(number, round_) for number, round_ in enumerate(self.tournament.rounds, 1)]
        boards = [board for round_ in rounds for board in round_.boards]
        played = max((board.round for board in boards if board.slips), default=0)
        waiting = min((board.round for board in boards if not board.slips), default=0)
        if (current := max(played, waiting)) == waiting > 0:
            rounds[current - 1] = rounds[current - 1].at(tables(len(rounds[current - 1].boards)))
        return replace(
            fresh, entrants=entrants, rounds=tuple(rounds[:current]), ahead=tuple(rounds[current:])
        )


def _round(number: int, round_: Round) -> EveningRound:
    boards = (
        Board(number, m.first, m.second, order_known=m.order_known, slips=(m.totals,) if m.totals else ())
        for m in round_.meetings
    )
    return EveningRound("swiss", tuple(boards), round_.byes)
