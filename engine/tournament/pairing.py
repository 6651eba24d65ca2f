"""Who meets whom in the next round, who is left over, and who begins."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from engine.tournament.matching import Pair, cheapest_pairs
from engine.tournament.rounds import Bye, Meeting, Round, Tournament, TournamentError
from engine.tournament.standings import standings

System = Literal["swiss", "round-robin", "king"]
SYSTEMS: tuple[System, ...] = get_args(System)


class _Cost(NamedTuple):
    """What speaks against two players meeting, or against one having the bye; the gravest first."""

    repeat: int = 0
    second_bye: int = 0
    times_before: int = 0
    off_schedule: int = 0
    rounds_missed: int = 0
    players_below_bye: int = 0
    gap_in_wins: int = 0
    both_due_the_same_turn: int = 0
    gap_in_rank: int = 0


class _History:
    def __init__(self, tournament: Tournament) -> None:
        self.met: Counter[Pair] = Counter()
        self.lead: Counter[int] = Counter()
        """How many more games a player has begun than not."""
        self.began_last: dict[int, int] = {}
        """1 if they began their last game, and -1 if the other did."""
        for meeting in tournament.meetings:
            self.met.update([(meeting.first, meeting.second), (meeting.second, meeting.first)])
            if meeting.order_known:
                turns = {meeting.first: 1, meeting.second: -1}
                self.lead.update(turns)
                self.began_last |= turns
        self.byes = Counter(bye.player for bye in tournament.byes if not bye.absent)
        self.missed = Counter(bye.player for bye in tournament.byes if bye.absent)

    def of_meeting(self, one: int, other: int) -> _Cost:
        times = self.met[one, other]
        return _Cost(repeat=min(times, 1), times_before=times)

    def of_bye(self, player: int) -> _Cost:
        times = self.byes[player]
        return _Cost(second_bye=min(times, 1), times_before=times)

    def in_order(self, one: int, other: int) -> Meeting:
        first, second = sorted((one, other), key=lambda p: (self.lead[p], self.began_last.get(p, 0)))
        return Meeting(first, second)


def pair(tournament: Tournament, system: System) -> Round:
    """The next round for those present, the leaders' board first. The bye's spread is left open."""
    present = set(tournament.present)
    if len(present) < 2:
        raise TournamentError("too_few_to_pair")
    wins = {row.player: row.wins for row in standings(tournament) if row.player in present}
    ranked, history = list(wins), _History(tournament)
    if system == "king":
        pairs = list(zip(ranked[::2], ranked[1::2], strict=False))
    elif system == "swiss":
        pairs = _swiss(wins, history)
    else:
        pairs = _round_robin(ranked, history, len(tournament.rounds))
    left_over = present.difference(*pairs)
    return Round(tuple(history.in_order(*two) for two in pairs), tuple(map(Bye, left_over)))


def who_begins(tournament: Tournament, one: int, other: int) -> Meeting:
    """Whoever has begun less; else whoever did not begin last time; else `one`."""
    return _History(tournament).in_order(one, other)


def _swiss(wins: dict[int, float], history: _History) -> list[Pair]:
    position = {player: number for number, player in enumerate(wins)}

    def of_meeting(one: int, other: int) -> _Cost:
        leads = history.lead[one], history.lead[other]
        # Gaps are squared, so that two small ones are better than one large one.
        return history.of_meeting(one, other)._replace(
            gap_in_wins=round(2 * (wins[one] - wins[other])) ** 2,
            both_due_the_same_turn=max(leads[0] * leads[1], 0),
            gap_in_rank=(position[one] - position[other]) ** 2,
        )

    def of_bye(player: int) -> _Cost:
        below = len(wins) - 1 - position[player]
        return history.of_bye(player)._replace(rounds_missed=history.missed[player], players_below_bye=below)

    return _cheapest(list(wins), of_meeting, of_bye)


def _round_robin(ranked: list[int], history: _History, played: int) -> list[Pair]:
    """By the circle method, from which comings and goings part as little as avoids a repeat."""
    field = sorted({*ranked, *history.byes, *(player for player, _ in history.met)})
    seat = {player: number for number, player in enumerate(field)}
    circle = len(field) - 1 + len(field) % 2  # the last of an even field sits in its middle

    def due(one: int) -> int:
        """The seat that this one faces in this round; its own if that is the middle."""
        return (played - seat[one]) % circle

    def of_meeting(one: int, other: int) -> _Cost:
        one, other = sorted((one, other))
        faced = seat[other] if seat[other] < circle else seat[one]
        return history.of_meeting(one, other)._replace(off_schedule=due(one) != faced)

    def of_bye(player: int) -> _Cost:
        return history.of_bye(player)._replace(off_schedule=due(player) != seat[player])

    def in_turn(two: Pair) -> Pair:
        one, other = sorted(two)
        begins = played % 2 if seat[other] == circle else (seat[other] - seat[one]) % 2
        return (one, other) if begins else (other, one)

    return [in_turn(two) for two in _cheapest(ranked, of_meeting, of_bye)]


def _cheapest(
    ranked: list[int], of_meeting: Callable[[int, int], _Cost], of_bye: Callable[[int], _Cost]
) -> list[Pair]:
    count = len(ranked)
    costs = {(a, b): of_meeting(ranked[a], ranked[b]) for a, b in combinations(range(count), 2)}
    if count % 2:
        costs |= {(a, count): of_bye(player) for a, player in enumerate(ranked)}
    return [(ranked[a], ranked[b]) for a, b in cheapest_pairs(costs) if b < count]
