import json
from dataclasses import replace

import pytest

from engine import (
    Board,
    Clock,
    End,
    Exchange,
    FailedChallenge,
    Game,
    IllegalMoveError,
    Join,
    Pass,
    Points,
    Square,
    Tile,
    Withdraw,
    edits,
    gcg,
)
from tests.engine.helpers import nearly_over, new_game, play, tiles

EVERYONE_PASSES = (Pass(0), Pass(1), Pass(0), Pass(1))


def gone_out(**choices):
    """At 300:290 the first player has gone out with AT, and the second holds Q and E."""
    last = play(0, "O8", "AT", down=True)
    points = nearly_over("ATQE", (0, 0), **choices).after(last).totals[0]
    return nearly_over("ATQE", (300 - points, 290), **choices).after(last)


@pytest.mark.parametrize(("preset", "totals"), [("box", (311, 279)), ("tournament", (322, 290))])
def test_going_out_counts_the_other_rack_and_survives_export(preset, totals):
    game = gone_out(preset=preset)
    assert (game.totals, game.ending, game.went_out, game.finished) == ((300, 290), "out", 0, False)
    game = game.after(End())
    assert (game.totals, game.winners, game.settlement.racks) == (totals, (0,), ((), ("E", "Q")))
    assert gcg.loads(gcg.dumps(game).data).game.totals == totals


def test_correcting_a_rack_changes_the_winner():
    game = new_game(Join(Board(), (100, 98)), *EVERYONE_PASSES)
    assert game.ending == "passes"
    game = game.after(End([["Q"], ["E"]]))
    assert (game.totals, game.winners) == ((90, 97), (1,))
    game = edits.change(game, 5, End([["N"], ["E"]]))
    assert (game.totals, game.winners) == ((99, 97), (0,))


@pytest.mark.parametrize("end", [End(), End([[], ["Q", "E"]], out=0)])
def test_a_last_play_corrected_to_one_tile_fewer_opens_the_game_again(end):
    game = edits.change(gone_out().after(end), 1, play(0, "O8", "A"))
    assert (game.finished, game.ending, game.settlement, game.winners) == (False, None, None, ())
    assert (game.totals[1], game.on_turn, game.misfits) == (290, 1, ())


def test_the_rack_worked_out_follows_a_corrected_letter():
    game = edits.replace_tile(gone_out().after(End()), Square.parse("O9"), Tile("Q"))
    assert game.settlement.racks == ((), ("E", "T"))
    assert game.totals[1] == 288


def test_removing_a_pass_opens_a_game_that_ended_by_passes():
    game = new_game(*EVERYONE_PASSES, End([["Q"], []]))
    assert not edits.remove(game, 3).finished


def test_a_game_that_the_players_ended_stays_ended_through_edits():
    game = new_game(play(0, "H8", "CAT"), End([["Q"], []]))
    assert edits.replace_tile(game, Square.parse("H8"), Tile("R")).totals == (-4, 0)


def test_with_lost_tiles_the_players_say_who_went_out():
    game = new_game(play(0, "H8", "CAT"), End([[], ["Q"]], out=0))
    assert game.totals == (20, -10)
    assert not edits.change(game, 0, play(0, "H8", "CA")).finished


def test_a_miscounted_end_does_not_stop_the_game():
    game = new_game(*EVERYONE_PASSES, play(0, "H8", "CAT"))
    assert (game.ending, game.totals) == (None, (10, 0))


def test_a_withdrawal_undoes_going_out():
    game = gone_out().after(Withdraw(0))
    assert (game.ending, game.rack_sizes, game.on_turn) == (None, (2, 2), 1)


def test_three_players_must_share_the_tiles_out():
    game = nearly_over("ATQEXI", (0, 0, 0), players=3).after(play(0, "O8", "AT", down=True))
    with pytest.raises(IllegalMoveError, match="Enter each player's rack"):
        game.after(End())
    assert game.after(End([[], ["Q", "E"], ["X", "I"]])).turns[-1].points == (20, -11, -9)


@pytest.mark.parametrize(
    ("end", "code"),
    [
        (End(), "racks_needed"),
        (End(out=0), "racks_needed"),
        (End([["A"]]), "one_for_each_player"),
        (End([["A"], []], out=0), "out_with_tiles"),
        (End([["Ä"], []]), "unknown_letter"),
    ],
)
def test_an_impossible_end_is_refused(end, code):
    with pytest.raises(IllegalMoveError) as raised:
        new_game(end)
    assert raised.value.code == code


def test_a_finished_game_takes_only_points_by_hand():
    game = new_game(End([[], []]))
    assert game.after(Points(1, 3, "agreed")).winners == (1,)
    with pytest.raises(IllegalMoveError, match="finished"):
        game.after(Pass(0))


def test_a_tie_goes_to_the_higher_total_before_the_racks():
    game = new_game(Join(Board(), (100, 109)), End([["E"], ["Q"]]))
    assert (game.totals, game.winners) == ((99, 99), (1,))
    assert new_game(End([["E"], ["A"]])).winners == (0, 1)


def test_an_exchange_interrupts_the_passes_but_not_the_scoreless_turns():
    events = (Pass(0), Pass(1), Exchange(0), Pass(1), play(0, "H8", "CAT"), Withdraw(0))
    assert new_game(*events, Pass(1)).ending is None
    assert new_game(*events, preset="tournament").ending is None
    assert new_game(*events, Pass(1), preset="tournament").ending == "passes"


def test_a_turn_lost_to_a_challenge_is_scoreless():
    game = new_game(play(0, "H8", "CAT"), FailedChallenge(1), challenge_loses_turn=True, scoreless_turns=2)
    assert game.after(Pass(0)).ending == "passes"


def test_a_joined_game_counts_its_bag_and_goes_on_from_its_totals():
    game = replace(new_game(), first=1).after(Join(Board(tiles("H8", "CAT")), (10, 0)), play(1, "K8", "S"))
    assert (game.totals, game.bag) == ((10, 6), 82)
    with pytest.raises(IllegalMoveError, match="only be joined at the start"):
        game.after(Join(Board()))


def timed_game():
    return replace(new_game(clock_minutes=1), clock=Clock(started=1000))


def test_the_clock_charges_whoever_is_on_turn_and_survives_storage():
    game = timed_game().after(play(0, "H8", "CAT"), time=1030).after(Pass(1), time=1040)
    assert Game.from_dict(json.loads(json.dumps(game.to_dict()))).seconds_used(1045) == (35, 10)


def test_a_pause_is_charged_to_nobody():
    game = timed_game()
    paused = replace(game, clock=game.clock.pause(1010))
    assert paused.seconds_used(5000) == (10, 0)
    assert replace(game, clock=paused.clock.resume(5000)).seconds_used(5005) == (15, 0)


@pytest.mark.parametrize(("seconds", "penalty"), [(60, 0), (61, -10), (120, -10), (121, -20)])
def test_every_started_minute_over_costs_points(seconds, penalty):
    game = timed_game().after(Pass(0), time=1000 + seconds).after(End([[], []]), time=1000 + seconds + 5)
    assert game.totals == (penalty, 0)
    assert game.seconds_used(9999) == (seconds, 5)


def test_the_clock_stops_when_the_rules_end_the_game():
    game = timed_game().after(*EVERYONE_PASSES, time=1040)
    assert game.after(End([[], []]), time=9000).totals == (0, 0)
    assert game.seconds_used(9000) == (20, 20)


@pytest.mark.parametrize(("preset", "points"), [("box", (11, -11)), ("tournament", (22, 0))])
@pytest.mark.parametrize("rounds", [1, 3])
def test_who_goes_out_after_rounds_of_passes_gets_the_other_rack(preset, points, rounds):
    passed = nearly_over("ATQE", (0, 0), preset=preset).after(*[Pass(0), Pass(1)] * rounds)
    assert passed.after(play(0, "O8", "A")).ending is None
    game = passed.after(play(0, "O8", "AT", down=True))
    assert (game.ending, game.after(End([[], ["Q", "E"]])).turns[-1].points) == ("out", points)
