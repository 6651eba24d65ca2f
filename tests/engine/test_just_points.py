"""A turn that is just its points, and a game for one."""

from dataclasses import replace

import pytest

from engine import Clock, End, Game, IllegalMoveError, Pass, Scored, Withdraw, edits
from tests.engine.helpers import new_game, play


def test_points_take_a_turn_and_its_time():
    game = replace(new_game(clock_minutes=10), clock=Clock(started=0))
    game = game.after(play(0, "H8", "CAT", time=10), Scored(1, 23, time=40))
    assert (game.totals, game.on_turn, game.wordless) == ((10, 23), 0, (1,))
    assert game.seconds_used(45) == (15, 30)
    with pytest.raises(IllegalMoveError, match="turn of Ann"):
        game.after(Scored(1, 5))


def test_points_close_the_play_before_and_break_a_run_of_passes():
    game = new_game(play(0, "H8", "CAT"), Pass(1), Pass(0), Pass(1), Scored(0, 8), Pass(1))
    assert game.ending is None
    with pytest.raises(IllegalMoveError, match="Only the last play"):
        game.after(Withdraw(0))


def test_the_turn_gets_its_word_later():
    game = edits.change(new_game(Scored(0, 11, time=5)), 0, play(0, "H8", "CAT"))
    assert (game.totals, game.wordless, game.events[0].time) == ((10, 0), (), 5)


def test_a_whole_game_of_points_ends_with_the_racks():
    game = new_game(Scored(0, 30), Scored(1, 35), End([[], ["Q"]], out=0))
    assert (game.totals, game.winners) == ((40, 25), (0,))


def test_one_player_moves_again_and_again_and_loses_the_last_rack():
    game = new_game(play(0, "H8", "CAT"), play(0, "K8", "S"), players=1)
    assert (game.on_turn, game.bag, game.may_leave) == (0, 89, False)
    assert game.after(Pass(0), Pass(0)).ending == "passes"
    assert game.after(End([["Q"]])).totals == (6,)


@pytest.mark.parametrize("game", [new_game(Scored(0, 30)), new_game(players=1)])
def test_both_are_stored_in_a_format_that_older_releases_know_to_be_newer(game):
    assert game.to_dict()["format"] == 2
    assert Game.from_dict(game.to_dict()) == game
