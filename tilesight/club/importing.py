"""An event from TSH's file as an evening that can go on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from engine.tournament import Tournament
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

    @property
    def to_be_played(self) -> int:
        return sum(m.totals is None for round_ in self.tournament.rounds[-1:] for m in round_.meetings)

    def evening(self, fresh: Evening, tables: Sequence[str] = ()) -> Evening:
        """`tables` are for the games of its last round that are still to be played."""
        entrants = (
            Entrant(number, player.off is None, player.rating, player.off, player.other_fields)
            for number, player in enumerate(self.tournament.players)
        )
        rounds, free = [], iter(tables)
        for number, round_ in enumerate(self.tournament.rounds, 1):
            boards = []
            for meeting in round_.meetings:
                table = "" if meeting.totals or round_ is not self.tournament.rounds[-1] else next(free, "")
                slips = (meeting.totals,) if meeting.totals else ()
                boards.append(Board(number, meeting.first, meeting.second, table, meeting.order_known, slips))
            rounds.append(EveningRound("swiss", tuple(boards), round_.byes))
        return replace(fresh, entrants=tuple(entrants), rounds=tuple(rounds))
