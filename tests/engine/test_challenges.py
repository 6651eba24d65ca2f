import pytest

from engine import Exchange, FailedChallenge, IllegalMoveError, Pass, Withdraw
from engine.wordlist import Verdict, free_list, judge
from tests.engine.helpers import new_game, play

CAT = play(0, "H8", "CAT")


def test_a_challenge_after_the_next_play_is_refused_and_the_word_scores():
    game = new_game(play(0, "H8", "CAZ"), play(1, "K8", "S"))
    with pytest.raises(IllegalMoveError, match="a word stands and scores"):
        game.after(Withdraw(0))
    assert game.open_play.word == "CAZS"
    assert game.totals == (28, 15)


def test_a_play_can_be_withdrawn_behind_passes_and_exchanges():
    game = new_game(CAT, Pass(1), Exchange(2), Withdraw(0), players=4)
    assert (game.totals, game.on_turn, len(game.board)) == ((0, 0, 0, 0), 3, 0)


def test_a_withdrawal_does_not_open_the_play_before_it():
    game = new_game(CAT, play(1, "K8", "S"), Withdraw(1))
    assert game.open_play is None
    with pytest.raises(IllegalMoveError):
        game.after(Withdraw(0))


@pytest.mark.parametrize(("events", "code"), [((), "nothing_to_challenge"), ((CAT,), "own_challenge")])
def test_a_challenge_needs_a_play_by_someone_else(events, code):
    with pytest.raises(IllegalMoveError) as raised:
        new_game(*events, FailedChallenge(0))
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("options", "totals", "on_turn"),
    [
        ({}, (10, 0), 1),
        ({"preset": "tournament"}, (10, -10), 1),
        ({"challenge_bonus": 5}, (15, 0), 1),
        ({"challenge_loses_turn": True}, (10, 0), 0),
    ],
)
def test_a_failed_challenge_costs_what_the_rules_say(options, totals, on_turn):
    game = new_game(CAT, FailedChallenge(1), **options)
    assert (game.totals, game.on_turn) == (totals, on_turn)


def test_a_challenger_who_is_not_next_loses_their_next_turn_once():
    game = new_game(CAT, FailedChallenge(2), players=3, challenge_loses_turn=True)
    assert game.on_turn == 1
    game = game.after(Pass(1))
    assert (game.on_turn, game.turns[-1].skipped) == (0, (2,))
    assert game.after(Pass(0), Pass(1)).on_turn == 2


def test_only_the_challenged_word_is_looked_up():
    game = new_game(CAT, play(1, "K8", "ZOO", down=True))
    main, cross = game.open_play.words
    english, asked = free_list(game.rules.tiles), []

    class Watched:
        name = english.name

        def look_up(self, word):
            asked.append(word)
            return english.look_up(word)

    assert judge([main], Watched()) == {"ZOO": Verdict.LISTED}
    assert asked == ["ZOO"]
    assert game.after(FailedChallenge(0, words=("ZOO",))).totals == game.totals
    assert judge([cross], english) == {"CATZ": Verdict.NOT_LISTED}


def test_a_word_with_an_unnamed_blank_gets_no_verdict():
    game = new_game(play(0, "H8", "C?T"))
    assert judge(game.open_play.words, free_list(game.rules.tiles)) == {"C?T": Verdict.UNNAMED_BLANK}
