"""Plays that had no photo of their own: forgotten, outside the frame, or kept as just their points."""

import numpy as np
import pytest

from benchmarks.invented import _random_play
from engine import Join, Pass, Play, Scored, Square
from tests.vision.positions import down, drawn, names, played, seen
from tests.vision.test_infer import CAT, HOUSE, board_of, refusal
from tests.vision.test_repairs import AT, advice, kinds, same_game, scored, showing
from training.render.dice import Dice
from vision import Memory, infer_move

PAL, ZAP = down("J5", "PAL"), down("F5", "ZAP")


def close_up(columns, *plays):
    """Only these columns are in the frame."""
    outside = [
        square.name for square in map(Square._make, np.ndindex(15, 15)) if square.name[0] not in columns
    ]
    return showing(*plays, outside=outside)


def long_game(turns, seed=0):
    dice, game = Dice(f"catching up {seed}"), played()
    for _ in range(turns):
        game = game.after(Play(game.on_turn, _random_play(dice, game)))
    return game


@pytest.mark.parametrize("forgotten", [4, 5, 9, 14])
def test_however_many_plays_are_new_all_their_tiles_are_in_a_play(forgotten):
    truth = long_game(forgotten + 2, seed=forgotten)
    proposal = infer_move(game := truth.until(1), seen(truth.board))
    assert proposal.applied(game).board == truth.board
    assert (proposal.status, advice(proposal)) == ("check", ["several_plays"])
    assert len(proposal.then[0]) <= forgotten + 1


def test_a_close_up_is_sure_if_both_ends_of_the_play_are_in_it():
    assert scored(seen(HOUSE), showing(HOUSE, AT), close_up("HIJK", HOUSE, AT, CAT))[1].status == "sure"
    proposal = scored(seen(HOUSE), close_up("GHIJK", HOUSE, drawn("K8", "S")))[1]
    assert (proposal.status, advice(proposal)) == ("check", ["step_back"])
    assert "L8" in names(proposal.unsure)


def test_a_close_up_without_a_new_tile_is_no_sure_pass_and_takes_nothing_back():
    proposal = scored(seen(HOUSE), showing(HOUSE, AT), close_up("HIJK", HOUSE, AT))[1]
    assert (proposal.then, proposal.repairs, proposal.status) == (((),), (), "check")
    assert advice(proposal) == ["step_back"]


def test_a_play_where_the_last_close_up_did_not_look_is_simply_the_next():
    game, proposal, _ = scored(seen(HOUSE), close_up("HIJK", HOUSE, CAT), close_up("DEFG", HOUSE, CAT, AT))
    assert (proposal.status, same_game(game, played(HOUSE, CAT, AT))) == ("sure", True)


def test_a_play_that_was_missed_outside_the_frame_is_a_repair_for_the_first_photo_that_shows_it():
    game, _, memory = scored(seen(HOUSE), close_up("HIJK", HOUSE, AT, CAT))
    proposal = infer_move(game, showing(HOUSE, AT, CAT, PAL), memory=memory)
    assert (kinds(proposal), proposal.status) == (["missed"], "check")
    assert same_game(proposal.applied(game), played(HOUSE, AT, CAT, PAL))
    assert [len(events) for events in proposal.laid_on(game)] == [2, 2]


def test_tiles_outside_the_photo_that_was_joined_are_no_plays():
    first = close_up("GHIJKL", HOUSE, AT)
    game, memory = played().after(Join(first.board)), Memory().after(first, first.board, confirmed=False)
    proposal = infer_move(game, showing(HOUSE, AT, CAT), memory=memory)
    assert (kinds(proposal), proposal.then) == (["hidden"], ((Play(0, CAT),),))


@pytest.mark.parametrize("now", [HOUSE, board_of(HOUSE, down("I9", "OXY"))])
def test_a_photo_too_blurred_to_read_takes_no_word_back(now):
    blurred = seen(now)
    blurred.tile_outputs[..., 0] = 5
    assert refusal(played(HOUSE, CAT), blurred) == "unclear_photo"


def as_points(game, *indexes, off=0):
    events = [
        Scored(turn.player, turn.score + off) if index in indexes else turn.event
        for index, turn in enumerate(game.turns)
    ]
    return game.until(0).after(*events)


@pytest.mark.parametrize("plays", [(HOUSE, CAT, ZAP), (HOUSE, ZAP, CAT), (HOUSE, CAT)])
@pytest.mark.parametrize("off", [0, 1])
def test_a_turn_of_just_the_points_gets_the_word_that_scores_most_like_them(plays, off):
    truth = played(*plays)
    proposal = infer_move(game := as_points(truth.until(2), 1, off=off), seen(truth.board))
    assert (kinds(proposal), proposal.applied(game)) == (["worded"], truth)


def test_the_points_tell_where_a_word_ended_that_the_next_play_made_longer():
    truth = played(HOUSE, drawn("K8", "S"))
    assert infer_move(game := as_points(truth.until(1), 0), seen(truth.board)).applied(game) == truth


def test_a_game_of_just_the_points_gets_all_its_words_from_one_photo():
    truth = long_game(10)
    game = as_points(truth, *range(10))
    after = infer_move(game, seen(truth.board)).applied(game)
    assert (after.board, after.totals, after.wordless) == (truth.board, truth.totals, ())


def test_a_close_up_of_the_next_play_leaves_the_points_their_turn_until_a_photo_shows_their_word():
    start = as_points(played(HOUSE, AT), 1)
    game, proposal, _ = scored(close_up("HIJK", HOUSE, AT, CAT), game=start)
    assert (proposal.status, game.wordless, game.events[-1].tiles) == ("check", (1,), CAT)
    game, _, _ = scored(close_up("HIJK", HOUSE, AT, CAT), showing(HOUSE, AT, CAT, PAL), game=start)
    assert same_game(game, played(HOUSE, AT, CAT, PAL))


def test_points_whose_word_never_showed_take_no_later_play():
    game = played(HOUSE).after(Scored(1, 8), Pass(0, photo="0"))
    memory = Memory().after(seen(HOUSE), HOUSE, confirmed=False)
    assert infer_move(game, showing(HOUSE, AT), memory=memory).repairs == ()
