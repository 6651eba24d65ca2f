"""The clock through undo, redo, reopening and corrections."""

import json
from dataclasses import replace

import pytest

from engine import Clock, End, FailedChallenge, Game, Pass, Withdraw, edits, gcg
from engine.timekeeping import after_hold, keep_clock, seconds_on_move, set_clock
from tests.engine.helpers import new_game, play

START = 1000


def timed(**options):
    return replace(new_game(clock_minutes=25, **options), clock=Clock(started=START))


def at(minutes):
    return START + 60 * minutes


def test_an_undo_keeps_the_pause_and_does_not_charge_the_break():
    start = timed()
    played = start.after(Pass(0), time=at(1))
    paused = replace(played, clock=played.clock.pause(at(2)))
    undone = keep_clock(paused, start, at(60))
    assert (undone.events, undone.clock.paused, undone.seconds_used(at(90))) == ((), True, (60, 60))
    assert replace(undone, clock=undone.clock.resume(at(90))).seconds_used(at(91)) == (120, 60)


def test_a_move_undone_and_entered_again_costs_what_it_did():
    start = timed(move_seconds=120)
    undone = keep_clock(start.after(Pass(0), time=at(1)), start, at(6))
    assert seconds_on_move(undone, at(6) + 10) == 70
    assert undone.after(Pass(0), time=at(6) + 10).seconds_used(at(7)) == (70, 350)


def test_a_redo_leaves_both_times_as_they_were():
    start = timed()
    played = start.after(Pass(0), time=at(1))
    undone = keep_clock(played, start, at(6))
    assert keep_clock(undone, played, at(7)).seconds_used(at(8)) == (120, 360)


@pytest.mark.parametrize("passes", [1, 4])
def test_reopening_does_not_charge_the_time_since_the_end(passes):
    game = timed()
    for turn in range(passes):
        game = game.after(Pass(turn % 2), time=at(turn + 1))
    ended = game.after(End((("A",), ("B",))), time=at(5))
    reopened = keep_clock(ended, edits.reopen(ended).until(1), at(65))
    assert reopened.seconds_used(at(65)) == ended.seconds_used(at(65))
    assert seconds_on_move(reopened, at(65)) == (240 if passes == 1 else 60)
    assert reopened.after(End((("A",), ("B",))), time=at(66)).totals == ended.totals


def test_an_end_that_comes_back_counts_what_it_counted():
    ended = timed().after(End((("A",), ("B",))), time=at(25))
    reopened = keep_clock(ended, edits.reopen(ended), at(30))
    assert keep_clock(reopened, ended, at(40)) == ended


def test_a_game_without_a_clock_comes_back_exactly():
    start = replace(new_game(), clock=Clock(started=START))
    assert keep_clock(start.after(Pass(0), time=at(1)), start, at(6)) == start


def test_a_clock_that_was_set_counts_at_the_end_and_survives_storage_and_records():
    game = set_clock(timed().after(Pass(0), time=at(1)), (26.5 * 60, 30), at(3))
    assert game.seconds_used(at(4)) == (26.5 * 60, 90)
    game = game.after(End(((), ())), time=at(4))
    assert game.settlement.time_points == (-20, 0)
    assert Game.from_dict(json.loads(json.dumps(game.to_dict()))) == game
    assert gcg.loads(gcg.dumps(game).data).game == game


def test_a_pause_for_a_challenge_does_not_take_over_the_players_own():
    assert Clock().pause(5, challenged=True).challenged
    assert not Clock().pause(5).pause(6, challenged=True).challenged
    assert Clock().pause(5, challenged=True).resume(9) == Clock(pauses=((5, 9),))


def test_play_that_goes_on_ends_a_challenges_pause_but_not_the_players_own():
    game = timed()
    challenged, paused = (replace(game, clock=game.clock.pause(at(1), challenged=c)) for c in (True, False))
    assert after_hold(challenged, at(5)).seconds_used(at(6)) == (120, 0)
    assert after_hold(paused, at(5)) == paused


@pytest.mark.parametrize(
    ("event", "loses_turn", "seconds"),
    [(Withdraw(0), False, 10), (FailedChallenge(1), True, 10), (FailedChallenge(1), False, 70)],
)
def test_a_move_is_timed_anew_only_when_a_challenge_changes_it(event, loses_turn, seconds):
    game = timed(move_seconds=120, challenge_loses_turn=loses_turn).after(play(0, "H8", "CAT"), time=at(1))
    assert seconds_on_move(game.after(event, time=at(2)), at(2) + 10) == seconds
