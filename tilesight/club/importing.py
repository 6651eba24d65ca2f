"""An event from TSH's file as an evening that can go on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, count

from engine.tournament import Bye, Round, System, Tournament
from tilesight.club.changes import check_points
from tilesight.club.evening import MAX_PLAYERS, Board, ClubError, Entrant, Evening, EveningRound
from tilesight.people.names import LONGEST_NAME, fitted, name_key


@dataclass(frozen=True)
class Import:
    tournament: Tournament

    def __post_init__(self) -> None:
        if len(self.tournament.players) > MAX_PLAYERS:
            raise ClubError("evening_full", most=MAX_PLAYERS)
        check_points([points for meeting in self.tournament.meetings for points in meeting.totals or ()])
        check_points([bye.spread or 0 for bye in self.tournament.byes])

    @property
    def names(self) -> list[str]:
        """As people can be called: short enough, and no two alike."""
        names: dict[str, str] = {}
        for player in self.tournament.players:
            whole = fitted(player.name)
            endings = ("" if number == 1 else f" ({number})" for number in count(1))
            tried = (whole[: LONGEST_NAME - len(ending)].strip() + ending for ending in endings)
            name = next(name for name in tried if name_key(name) not in names)
            names[name_key(name)] = name
        return list(names.values())

    @property
    def renamed(self) -> list[tuple[str, str]]:
        before = (player.name for player in self.tournament.players)
        return [
            (old[: 2 * LONGEST_NAME], new) for old, new in zip(before, self.names, strict=True) if old != new
        ]

    @cached_property
    def system(self) -> System:
        """A round robin, if the file pairs everyone with everyone."""
        met, everyone = self.tournament.times_met, range(len(self.tournament.players))
        return "round-robin" if len(met) > 2 and all(map(met.get, combinations(everyone, 2))) else "swiss"

    def evening(self, fresh: Evening, tables: Callable[[int], Sequence[str]] = lambda _: ()) -> Evening:
        """It goes on at the first game without a result, but never before the last round that has one,
        nor in a round that is only paired in part.

        `tables` gives the names for so many boards.
        """
        entrants = tuple(
            Entrant(number, player.off is None, player.rating, player.off, player.other_fields)
            for number, player in enumerate(self.tournament.players)
        )
        rounds = [self._round(number, round_) for number, round_ in enumerate(self.tournament.rounds, 1)]
        boards = [board for round_ in rounds[: self.tournament.rounds_paired] for board in round_.boards]
        played = max((board.round for board in boards if board.slips), default=0)
        waiting = min((board.round for board in boards if not board.slips), default=0)
        if (current := max(played, waiting)) == waiting > 0:
            rounds[current - 1] = rounds[current - 1].at(tables(len(rounds[current - 1].boards)))
        past = []
        for round_, given in zip(rounds[:current], self.tournament.rounds, strict=False):
            unpaired = (
                Bye(each.number, absent=True) for each in entrants if each.number not in given.players
            )
            past.append(replace(round_, byes=(*round_.byes, *unpaired)))
        return replace(
            fresh, system=self.system, entrants=entrants, rounds=tuple(past), ahead=tuple(rounds[current:])
        )

    def _round(self, number: int, round_: Round) -> EveningRound:
        boards = (
            Board(number, m.first, m.second, order_known=m.order_known, slips=(m.totals,) if m.totals else ())
            for m in round_.meetings
        )
        return EveningRound(self.system, tuple(boards), round_.byes)
