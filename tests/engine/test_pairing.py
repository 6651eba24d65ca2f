import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import ceil

import pytest

from engine.tournament import (
    Bye,
    Meeting,
    Player,
    Round,
    Tournament,
    TournamentError,
    pair,
    rounds_left,
    standings,
    tsh,
)


def field(count, *rounds):
    return Tournament(tuple(Player(f"P{chr(65 + n // 26)}{chr(97 + n % 26)}") for n in range(count)), rounds)


def played(tournament, round_, chance):
    """With random results, some of them draws. Those who are away miss the round."""
    meetings = [replace(m, totals=(chance.randrange(8), chance.randrange(8))) for m in round_.meetings]
    byes = [replace(bye, spread=50) for bye in round_.byes]
    byes += [Bye(n, p.off, absent=True) for n, p in enumerate(tournament.players) if p.off is not None]
    return replace(tournament, rounds=(*tournament.rounds, Round(tuple(meetings), tuple(byes))))


def evening(count, rounds, system, seed, *, away=0.0):
    """Before each round: the tournament so far, and the round paired for it."""
    chance, tournament = random.Random(seed), field(count)
    for _ in range(rounds):
        absent = [n for n in range(count) if chance.random() < away][: count - 2]
        players = (replace(p, off=0 if n in absent else None) for n, p in enumerate(tournament.players))
        tournament = replace(tournament, players=tuple(players))
        yield tournament, (round_ := pair(tournament, system, after=len(tournament.rounds)))
        tournament = played(tournament, round_, chance)


def every_way(players):
    """To pair them all, as (pairs, bye)."""
    if len(players) % 2:
        for bye in players:
            yield from ((pairs, bye) for pairs, _ in every_way([p for p in players if p != bye]))
    elif not players:
        yield [], None
    else:
        for other in players[1:]:
            for pairs, _ in every_way([p for p in players[1:] if p != other]):
                yield [(players[0], other), *pairs], None


def way_of(round_):
    return [(m.first, m.second) for m in round_.meetings], next((bye.player for bye in round_.byes), None)


def leads(tournament):
    lead = Counter(m.first for m in tournament.meetings)
    lead.subtract(m.second for m in tournament.meetings)
    return lead


def faults(tournament):
    """What is wrong with a way to pair, the gravest first: worked out anew from the promises."""
    met = Counter(frozenset((m.first, m.second)) for m in tournament.meetings)
    byes = Counter(bye.player for bye in tournament.byes if not bye.absent)
    missed = Counter(bye.player for bye in tournament.byes if bye.absent)
    wins = {row.player: row.wins for row in standings(tournament) if row.player in tournament.present}
    lead, from_below = leads(tournament), [None, *reversed(wins)]

    def of(way):
        pairs, bye = way
        times = [met[frozenset(two)] for two in pairs]
        return (
            sum(map(bool, times)),
            byes[bye] > 0,
            sum(times) + byes[bye],
            missed[bye],
            from_below.index(bye),
            sum((wins[a] - wins[b]) ** 2 for a, b in pairs),
            sum(max(lead[a] * lead[b], 0) for a, b in pairs),
        )

    return of


def further(tournament, way, most=2):
    """How many rounds can follow this way without a rematch or a second bye."""

    def after(used, pairs, bye):
        new = {*map(frozenset, pairs), *{bye} - {None}}
        return None if new & used else new | used

    def rounds(used, most):
        following = filter(None, (after(used, *way) for way in ways)) if used and most else ()
        return max((1 + rounds(each, most - 1) for each in following), default=0)

    ways = list(every_way(tournament.present))
    used = {*map(frozenset, tournament.times_met), *(bye.player for bye in tournament.byes if not bye.absent)}
    return rounds(after(used, *way), most)


@pytest.mark.parametrize("count", range(4, 9))
def test_a_better_way_to_pair_a_small_field_than_swiss_would_end_sooner(count):
    unavoidable = 0
    for seed in range(6):
        for tournament, round_ in evening(count, count + 1, "swiss", seed, away=seed % 3 / 8):
            fault, chosen = faults(tournament), way_of(round_)
            for way in every_way(tournament.present):
                if fault(way) < fault(chosen):
                    assert further(tournament, way) < further(tournament, chosen)
            unavoidable += fault(chosen)[0]
    assert unavoidable


@pytest.mark.parametrize(("count", "rounds", "evenings"), [(6, 4, 200), (8, 6, 200), (5, 5, 20), (10, 8, 20)])
def test_a_small_swiss_gets_through_without_a_rematch(count, rounds, evenings):
    for seed in range(evenings):
        for tournament, round_ in evening(count, rounds, "swiss", seed):
            assert faults(tournament)(way_of(round_))[:2] == (0, False)


def round_robin(count, away):
    """Until all who are present have met. `away(number)` gives those who miss a round, counted from 0."""
    chance, tournament = random.Random(0), field(count)
    for number in range(3 * count):
        players = (replace(p, off=0 if n in away(number) else None) for n, p in enumerate(tournament.players))
        tournament = replace(tournament, players=tuple(players))
        if not rounds_left(tournament, after=number):
            return tournament
        tournament = played(tournament, pair(tournament, "round-robin"), chance)
    raise AssertionError("it never ends")


def games(round_):
    return {frozenset((meeting.first, meeting.second)) for meeting in round_.meetings}


@pytest.mark.parametrize("count", range(4, 13))
def test_who_stays_in_a_round_robin_plays_as_planned_whoever_leaves_and_whenever(count):
    plan = list(map(games, round_robin(count, lambda _: ()).rounds))
    for leaver in range(count):
        for after in range(1, len(plan)):
            tournament = round_robin(count, lambda number: [leaver] * (number >= after))  # noqa: B023 (at once)
            later = [{two for two in round_ if leaver not in two} for round_ in plan[after:]]
            assert list(map(games, tournament.rounds)) == [*plan[:after], *filter(None, later)]


@pytest.mark.parametrize("count", [*range(4, 13), 21])
def test_a_latecomer_to_a_round_robin_meets_everyone_in_as_few_rounds_as_can_be(count):
    for after in range(1, min(count - 2, 5)):
        tournament = round_robin(count, lambda number: [count - 1] * (number < after))  # noqa: B023 (at once)
        assert list(tournament.times_met.values()) == [1] * (count * (count - 1))
        later = [len(round_.meetings) for round_ in tournament.rounds[after:]]
        assert len(later) == max(count - 1, ceil(sum(later) / (count // 2)))


@pytest.mark.parametrize("count", range(4, 10))
def test_a_round_robin_with_comings_and_goings_repeats_nothing_until_all_have_met(count):
    for seed in range(4):
        for tournament, round_ in evening(count, count, "round-robin", seed, away=0.2):
            assert round_.players == set(tournament.present)
            left = rounds_left(tournament, after=len(tournament.rounds))
            assert bool(faults(tournament)(way_of(round_))[0]) == (not left)


@pytest.mark.parametrize("system", ["swiss", "round-robin", "king"])
def test_a_round_that_is_paired_in_part_is_filled_in(system):
    first = Round((Meeting(0, 1, (2, 1)), Meeting(2, 3, (2, 1)), Meeting(4, 5, (2, 1))), (Bye(6, 50),))
    for fixed in (Round((Meeting(0, 2),), (Bye(6),)), Round((Meeting(0, 2, (5, 4)),), (Bye(6, 0, True),))):
        tournament = field(7, first, fixed, Round((Meeting(1, 3),)))
        round_ = pair(tournament, system)
        assert (tournament.rounds_paired, round_.players, bool(round_.meetings)) == (1, {1, 3, 4, 5}, True)
        assert system == "king" or not faults(tournament)(way_of(round_))[0]


@pytest.mark.parametrize("count", [*range(11, 21), *range(23, 63, 5), 63, 64])
def test_swiss_keeps_its_promises_in_a_large_field(count):
    # While each has met fewer than half of those present, a way without a repeat exists (Dirac).
    for tournament, round_ in evening(count, min(count // 4, 7), "swiss", count, away=0.1):
        pairs, bye = way = way_of(round_)
        assert sorted([*sum(pairs, ()), *{bye} - {None}]) == tournament.present
        fault, lead = faults(tournament), leads(tournament)
        assert (least := fault(way))[:2] == (0, False)
        assert all(lead[first] <= lead[second] for first, second in pairs)
        assert max(map(abs, lead.values()), default=0) <= 3
        if len(tournament.rounds) == 2:
            for (a, b), (c, d) in combinations(pairs, 2):
                rest = [two for two in pairs if two not in ((a, b), (c, d))]
                assert fault(([*rest, (a, c), (b, d)], bye)) >= least


@pytest.mark.parametrize("count", [*range(4, 14), 25])
def test_in_a_round_robin_all_meet_once_and_begin_half_their_games(count):
    *_, (tournament, _) = evening(count, count + count % 2, "round-robin", 1)
    met = sorted(tuple(sorted((m.first, m.second))) for m in tournament.meetings)
    assert met == list(combinations(range(count), 2))
    assert sorted(bye.player for bye in tournament.byes) == list(range(count)) * (count % 2)
    assert max(map(abs, leads(tournament).values())) <= 1


def test_the_king_of_the_hill_meets_the_second_even_again():
    tournament = field(5, Round((Meeting(3, 1, (400, 399)), Meeting(0, 2, (100, 100))), (Bye(4, -50),)))
    assert [row.player for row in standings(tournament)] == [3, 0, 2, 1, 4]
    assert way_of(pair(tournament, "king")) == ([(3, 0), (2, 1)], 4)
    assert way_of(pair(field(2, Round((Meeting(0, 1, (2, 1)),))), "king")) == ([(1, 0)], None)


def test_a_draw_is_half_a_win_and_level_players_share_a_rank():
    byes = (Bye(4, 0), Bye(5, -50), Bye(6, 7), Bye(7))
    table = standings(field(8, Round((Meeting(0, 1, (5, 5)), Meeting(2, 3)), byes)))
    assert [(row.player, row.rank, row.wins, row.losses, row.spread) for row in table] == [
        *[(6, 1, 1, 0, 7), (0, 2, 0.5, 0.5, 0), (1, 2, 0.5, 0.5, 0)],
        *[(2, 4, 0, 0, 0), (3, 4, 0, 0, 0), (4, 4, 0, 0, 0), (7, 4, 0, 0, 0), (5, 8, 0, 1, -50)],
    ]


def test_one_player_alone_is_not_paired():
    with pytest.raises(TournamentError, match="at least two"):
        pair(field(1), "swiss")


def test_any_evening_survives_tshs_file():
    for seed in range(5):
        *_, (tournament, round_) = evening(9, 5, "swiss", seed, away=0.2)
        tournament = replace(tournament, rounds=(*tournament.rounds, round_))
        again = tsh.loads(tsh.dumps(tournament).data).tournament
        assert again.players == tournament.players
        assert [(set(r.meetings), set(r.byes)) for r in again.rounds] == [
            (set(r.meetings), set(r.byes)) for r in tournament.rounds
        ]
