import pytest

from engine import Exchange, IllegalMoveError, Pass, Play, Square, Tile, Withdraw, edits, words_of
from tests.engine.helpers import nearly_over, new_game, play, scores, tiles

CAT = play(0, "H8", "CAT")


def refusal(game, event):
    with pytest.raises(IllegalMoveError) as raised:
        game.after(event)
    return raised.value.code


@pytest.mark.parametrize(
    ("laid", "code"),
    [
        ({}, "no_tiles"),
        (tiles("A1", "AT"), "off_centre"),
        (tiles("H8", "A"), "first_too_short"),
        (tiles("H8", "A.T"), "gap"),
        (tiles("H8", "AT") | tiles("H9", "S"), "not_in_line"),
        (tiles("H8", "READINGS"), "too_many_tiles"),
        (tiles("H8", "ÄT"), "unknown_letter"),
        (tiles("H8", "äT"), "unknown_letter"),
    ],
)
def test_an_illegal_first_play_is_refused_with_its_reason(laid, code):
    assert refusal(new_game(), Play(0, laid)) == code


@pytest.mark.parametrize(
    ("event", "code"),
    [
        (play(1, "H8", "O"), "square_taken"),
        (play(1, "A1", "DOG"), "not_connected"),
        (play(1, "K9", "DOG"), "not_connected"),
        (play(1, "G8", "S....Y"), "gap"),
        (play(0, "K8", "S"), "out_of_turn"),
        (Pass(2), "unknown_player"),
        (Pass(-1), "unknown_player"),
    ],
)
def test_an_illegal_later_move_is_refused_with_its_reason(event, code):
    assert refusal(new_game(CAT), event) == code


def test_after_leaves_the_game_as_it_was():
    game = new_game(CAT)
    game.after(play(1, "K8", "S"))
    assert game == new_game(CAT)
    assert len(game.turns) == 1


def test_after_does_not_replay_earlier_turns():
    game = new_game(CAT)
    assert game.after(Pass(1)).turns[0] is game.turns[0]


def test_a_play_may_lie_on_both_ends_of_a_word():
    turn = new_game(CAT, play(1, "G8", "S...S")).turns[-1]
    assert (turn.word, turn.score) == ("SCATS", 7)


def test_a_premium_counts_for_every_word_through_it_and_only_once():
    game = new_game(CAT, play(1, "I9", "XI"))
    assert [str(word) for word in game.turns[-1].breakdown.words] == [
        "XI: 8×2 + 1 = 17",
        "AX: 1 + 8×2 = 17",
        "TI: 1 + 1 = 2",
    ]
    assert game.after(play(0, "I10", "E")).turns[-1].score == 10


def test_word_premiums_multiply():
    game = new_game(play(0, "H5", "TART", down=True), play(1, "E5", "AAA.AAA"))
    assert game.turns[-1].breakdown.words[0].formula == "(1 + 1 + 1 + 1 + 1 + 1 + 1) × 2 × 2"
    assert game.turns[-1].score == 28


def test_word_premium_counts_under_a_blank():
    assert scores(new_game(play(0, "H8", "cAT"))) == [4]


def test_a_blank_scores_the_same_before_and_after_it_is_named():
    game = new_game(play(0, "H8", "QU?Z"))
    named = edits.replace_tile(game, Square.parse("J8"), Tile("I", blank=True))
    assert (game.turns[0].word, game.totals) == ("QU?Z", (42, 0))
    assert (named.turns[0].word, named.totals) == ("QUIZ", (42, 0))


def test_a_blank_keeps_its_letter_in_later_words():
    game = new_game(play(0, "H8", "CAt"), play(1, "J9", "O", down=True))
    assert (str(game.turns[-1].words[0]), game.turns[-1].score) == ("tO", 1)


def test_a_czech_blank_may_be_a_letter_that_has_no_tile():
    assert new_game(play(0, "H8", "wATT"), lang="cs").turns[0].word == "WATT"
    assert refusal(new_game(lang="cs"), play(0, "H8", "WATT")) == "unknown_letter"


def test_more_of_a_letter_than_the_box_holds_is_accepted():
    assert scores(new_game(play(0, "H8", "ZZZ"))) == [60]


def test_a_withdrawn_play_leaves_no_bonus_and_frees_the_star():
    game = new_game(play(0, "H8", "READING"), Withdraw(0), play(1, "H8", "AT"))
    assert scores(game) == [70, -70, 4]
    assert (game.totals, game.withdrawn, game.bag) == ((0, 4), {0}, 84)


def test_the_strict_sheet_refuses_a_short_later_word_but_not_one_added_tile():
    two_new_tiles, one_tile = play(1, "K8", "SO", down=True), play(1, "H9", "O")
    box, strict = new_game(CAT), new_game(CAT, preset="strict")
    assert box.after(two_new_tiles).turns[-1].word == "SO"
    assert box.after(one_tile).turns[-1].word == "CO"
    assert refusal(strict, two_new_tiles) == "word_too_short"
    assert strict.after(one_tile).turns[-1].word == "CO"
    assert new_game(play(0, "H8", "AT"), preset="strict").totals == (4, 0)


def test_the_classic_edition_gives_the_bonus_only_for_eight_tiles():
    game = new_game(
        play(0, "H8", "SPIELEN"), play(1, "H9", "ANDEREN", down=True), lang="de", preset="classic"
    )
    game = game.after(play(0, "N1", "ANDEREN.D", down=True))
    assert [(len(turn.event.tiles), turn.breakdown.bonus) for turn in game.turns] == [(7, 0), (7, 0), (8, 50)]


def test_the_main_word_of_a_single_tile_is_the_longer_one():
    board = new_game(play(0, "H8", "AT"), play(1, "I9", "OP")).board
    assert [word.text for word in words_of(board, tiles("H9", "T"))] == ["TOP", "AT"]


def test_passes_bring_the_turn_to_another_player():
    game = new_game(CAT, players=4)
    assert game.passes_until(1) == ()
    assert game.passes_until(0) == (Pass(1), Pass(2), Pass(3))


def test_an_exchange_needs_enough_tiles_in_the_bag():
    left = "AAAAAAAEEEEEEEIII"
    assert nearly_over(left, (0, 0)).after(Exchange(0, count=3)).on_turn == 1
    assert refusal(nearly_over(left, (0, 0)), Exchange(0, count=4)) == "bag_too_small"
    assert refusal(nearly_over(left, (0, 0), preset="tournament"), Exchange(0, count=1)) == "bag_too_small"
