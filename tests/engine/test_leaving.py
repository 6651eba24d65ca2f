"""A head start, and a player who has to go."""

from dataclasses import replace

import pytest

from engine import (
    End,
    FailedChallenge,
    Game,
    IllegalMoveError,
    Leave,
    Pass,
    Play,
    Rules,
    RulesError,
    Withdraw,
    gcg,
)
from tests.games import new_game, tiles

CAT, CATS = tiles("H8", "CAT"), tiles("K8", "S")


def three(**options):
    return new_game("A", "B", "C", **options)


def test_a_head_start_counts_for_who_wins_and_is_not_earned():
    game = replace(new_game(), head_starts=[0, 50]).after(Play(0, CAT), End(((), ())))
    assert (game.totals, game.earned, game.winners) == ((10, 50), (10, 0), (1,))


@pytest.mark.parametrize("points", [[5], [-1, 0], [0, 1001]])
def test_an_impossible_head_start_is_refused(points):
    with pytest.raises(RulesError):
        replace(new_game(), head_starts=points)


def test_a_game_without_head_starts_is_stored_as_ever():
    game = replace(new_game(), head_starts=[0, 0])
    assert game == new_game() and "head_starts" not in game.to_dict()


def test_the_tiles_go_back_and_the_turns_are_skipped():
    game = three().after(Play(0, CAT), Leave(1))
    assert (game.on_turn, game.bag, game.rack_sizes, game.playing) == (2, 83, (7, 0, 7), (0, 2))
    game = game.after(Pass(2), Pass(0))
    assert (game.on_turn, game.ending) == (2, None)
    assert game.after(Pass(2), Pass(0)).ending == "passes"


def test_whoever_left_holds_no_rack_and_does_not_win():
    game = three().after(Play(0, CAT), Leave(0), End((("Q",), ("A",), ("D",))))
    assert (game.totals, game.winners) == ((10, -1, -2), (1,))


def test_a_play_taken_back_after_someone_left_keeps_their_tiles_in_the_bag():
    assert three().after(Play(0, CAT), Leave(2), Withdraw(0)).bag == three().after(Leave(2)).bag == 86


def test_a_short_rack_fills_up_from_the_tiles_that_came_back():
    few = replace(Rules.for_language("en").tiles, tiles=(("A", 12, 1), ("C", 2, 3), ("S", 2, 1), ("T", 3, 1)))
    game = three(tiles=few).after(Play(0, CAT), Leave(1), Pass(2))
    assert (game.bag, game.rack_sizes) == (7, (4, 0, 7))
    assert (game.after(Play(0, CATS)).bag, game.after(Play(0, CATS)).rack_sizes) == (3, (7, 0, 7))


def test_a_lost_turn_and_an_empty_seat_are_both_passed_over():
    game = three(challenge_loses_turn=True).after(Play(0, CAT), Leave(1), FailedChallenge(2))
    assert (game.on_turn, game.turns[-1].skipped) == (0, (2,))


@pytest.mark.parametrize(
    ("event", "code"),
    [
        (Leave(1), "has_left"),
        (FailedChallenge(1), "has_left"),
        (Pass(1), "has_left"),
        (Leave(0), "cannot_leave"),
    ],
)
def test_what_cannot_follow(event, code):
    game = new_game().after(Play(0, CAT), Leave(1))
    with pytest.raises(IllegalMoveError) as refusal:
        game.after(event)
    assert refusal.value.code == code
    with pytest.raises(IllegalMoveError):
        game.passes_until(1)


def test_both_survive_storing_and_a_record():
    game = replace(three(), head_starts=(0, 0, 40))
    game = game.after(Play(0, CAT), Leave(1), Play(2, CATS), Pass(0), End((("A",), (), ("E",))))
    export = gcg.dumps(game)
    assert gcg.loads(export.data).game == Game.from_dict(game.to_dict()) == game
    assert {"gcg_head_start", "gcg_left"} <= {warning.code for warning in export.warnings}
