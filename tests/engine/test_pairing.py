import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from engine.tournament import (
    Bye,
    Meeting,
    Player,
    Round,
    Tournament,
    TournamentError,
    pair,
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
        yield tournament, (round_ := pair(tournament, system))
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


@pytest.mark.parametrize("count", range(4, 11))
def test_no_way_to_pair_a_small_field_is_better_than_swiss(count):
    unavoidable = 0
    for seed in range(6 if count < 9 else 2):
        for tournament, round_ in evening(count, count + 1, "swiss", seed, away=seed % 3 / 8):
            fault = faults(tournament)
            assert fault(way_of(round_)) == min(map(fault, every_way(tournament.present)))
            unavoidable += fault(way_of(round_))[0]
    assert unavoidable


@pytest.mark.parametrize("count", range(4, 10))
def test_a_round_robin_with_comings_and_goings_repeats_no_more_than_it_must(count):
    for seed in range(4):
        for tournament, round_ in evening(count, count, "round-robin", seed, away=0.2):
            fault = faults(tournament)
            assert fault(way_of(round_))[:2] == min(map(fault, every_way(tournament.present)))[:2]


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
        again = tsh.loads(tsh.dumps(tournament).text.encode())
        assert again.players == tournament.players
        assert [(set(r.meetings), set(r.byes)) for r in again.rounds] == [
            (set(r.meetings), set(r.byes)) for r in tournament.rounds
        ]
