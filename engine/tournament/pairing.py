"""Who meets whom in the next round, who is left over, and who begins."""

from collections import Counter
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from engine.tournament.matching import Pair, cheapest_pairs, cheapest_with_a_way_on
from engine.tournament.rounds import Bye, Meeting, Round, Tournament, TournamentError
from engine.tournament.schedule import schedule
from engine.tournament.standings import standings

System = Literal["swiss", "round-robin", "king"]
SYSTEMS: tuple[System, ...] = get_args(System)


class _Cost(NamedTuple):
    """What speaks against two players meeting, or against one having the bye; the gravest first."""

    repeat: int = 0
    second_bye: int = 0
    times_before: int = 0
    rounds_missed: int = 0
    players_below_bye: int = 0
    gap_in_wins: int = 0
    both_due_the_same_turn: int = 0
    gap_in_rank: int = 0


class _Turns:
    def __init__(self, tournament: Tournament) -> None:
        self.lead: Counter[int] = Counter()
        """How many more games a player has begun than not."""
        self.began_last: dict[int, int] = {}
        """1 if they began their last game, and -1 if the other did."""
        for meeting in tournament.meetings:
            if meeting.order_known:
                turns = {meeting.first: 1, meeting.second: -1}
                self.lead.update(turns)
                self.began_last |= turns

    def in_order(self, one: int, other: int) -> Meeting:
        first, second = sorted((one, other), key=lambda p: (self.lead[p], self.began_last.get(p, 0)))
        return Meeting(first, second)


def pair(tournament: Tournament, system: System, *, after: int | None = None) -> Round:
    """What the next round lacks for those present, the leaders' board first. A bye's spread is left open.

    The next round is the one `after` so many, and by default the first that is not fully paired.
    """
    present = set(tournament.present)
    if len(present) < 2:
        raise TournamentError("too_few_to_pair")
    after = tournament.rounds_paired if after is None else after
    free = present.difference(*(round_.players for round_ in tournament.rounds[after : after + 1]))
    wins = {row.player: row.wins for row in standings(tournament) if row.player in free}
    ranked, turns = list(wins), _Turns(tournament)
    if system == "king" or len(free) < 2:
        pairs = list(zip(ranked[::2], ranked[1::2], strict=False))
    elif system == "swiss":
        pairs = _swiss(tournament, wins, turns.lead)
    else:
        possible = [[two for two in games if free.issuperset(two)] for games in schedule(tournament, after)]
        pairs = possible[0] if free == present else max(possible, key=len)
        pairs.sort(key=lambda two: min(map(ranked.index, two)))
    return Round(
        tuple(turns.in_order(*two) for two in pairs), tuple(map(Bye, sorted(free.difference(*pairs))))
    )


def rounds_left(tournament: Tournament, *, after: int) -> int:
    """How many more it takes until all who are present have met."""
    met = tournament.times_met
    return (
        0
        if all(met[two] for two in combinations(tournament.present, 2))
        else len(schedule(tournament, after))
    )


def who_begins(tournament: Tournament, one: int, other: int) -> Meeting:
    """Whoever has begun less; else whoever did not begin last time; else `one`."""
    return _Turns(tournament).in_order(one, other)


def _swiss(tournament: Tournament, wins: dict[int, float], lead: Counter[int]) -> list[Pair]:
    ranked, count, met = list(wins), len(wins), tournament.times_met
    costs = {}
    for (a, one), (b, other) in combinations(enumerate(ranked), 2):
        # Gaps are squared, so that two small ones are better than one large one.
        costs[a, b] = _Cost(
            repeat=min(met[one, other], 1),
            times_before=met[one, other],
            gap_in_wins=round(2 * (wins[one] - wins[other])) ** 2,
            both_due_the_same_turn=max(lead[one] * lead[other], 0),
            gap_in_rank=(a - b) ** 2,
        )
    byes = Counter((bye.player, bye.absent) for bye in tournament.byes)
    for a, player in enumerate(ranked if count % 2 else ()):
        costs[a, count] = _Cost(
            second_bye=min(byes[player, False], 1),
            times_before=byes[player, False],
            rounds_missed=byes[player, True],
            players_below_bye=count - 1 - a,
        )
    if count == len(tournament.present):
        pairs = cheapest_with_a_way_on(costs, {two for two, cost in costs.items() if cost.times_before})
    else:
        pairs = cheapest_pairs(costs)
    return [(ranked[a], ranked[b]) for a, b in pairs if b < count]
