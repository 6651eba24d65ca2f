"""What the review says of a move, and when it gives a share."""

from dataclasses import replace

import pytest

from engine import Board, End, Exchange, Pass, Play, TilesightError, Withdraw, gcg
from engine.racks import with_racks
from engine.steps import finish
from engine.wordlist import free_list
from tests.engine.test_moves import listed
from tests.games import new_game, tiles
from tilesight.i18n import Translator
from tilesight.people.share import Share
from tilesight.review import remarks
from tilesight.review.lesson import learning

T = Translator()
ENGLISH = free_list(new_game().rules.tiles)


def learn(*moves, words=None, players=("A", "B")):
    return finish(learning(new_game(*players).after(*moves), listed(words.split()) if words else ENGLISH))


def opening(word, rack, square="H8"):
    return Play(0, tiles(square, word), rack=tuple(rack))


@pytest.mark.parametrize(
    ("move", "words", "said"),
    [
        (
            opening("CUBSy", "CUBS?EN", "D8"),
            "cub cubsy",
            "Better was CUB H8 (+14): 8 points fewer, but keeps the S and the blank.",
        ),
        (
            opening("CUB", "CUBS?EN"),
            "cub cubsy",
            "The best move. Beside CUBSy D8 (+22): 8 points fewer, but keeps the S and the blank.",
        ),
        (
            opening("READ", "READING"),
            "read reading",
            "Better was READING F8 (+72): 62 points more, and lays the whole rack.",
        ),
        (
            opening("TWO", "TWOVAIN"),
            "two vow",
            "Better was VOW H8 (+18): 6 points more, and gets rid of the V.",
        ),
        (opening("JOKER", ""), "joker", "Better was JOKER D8 (+48): 14 points more."),
        (
            opening("JOKER", "", "D8"),
            "joker",
            "The best place for these tiles. The rest of the rack is unknown.",
        ),
    ],
)
def test_the_verdict_gives_the_reason_in_a_few_words(move, words, said):
    assert remarks.verdict(learn(move, words=words).moments[0], T) == said


def test_keeping_the_makings_of_a_whole_rack_is_not_condemned_for_a_higher_score():
    board = Play(0, tiles("F8", "BOX"))
    moment = learn(
        board, Play(1, tiles("F6", "CU", down=True), rack=tuple("ACENRTU")), words="box cub exact"
    ).moments[1]
    assert moment.finding.possible > moment.played.score
    assert not moment.better


def test_an_exchange_is_advised_and_one_of_unknown_tiles_has_the_benefit_of_the_doubt():
    rack = tuple("IIIUUVW")
    assert "Better was to exchange" in remarks.verdict(learn(opening("VI", rack), words="vi").moments[0], T)
    assert not learn(Exchange(0, rack=rack), words="vi").moments[0].better
    assert learn(Exchange(0, tiles=("I",), rack=rack), words="vi").moments[0].better
    assert learn(Exchange(0, rack=tuple("READING"))).moments[0].missed_whole_rack


def test_a_whole_rack_that_was_taken_back_is_still_a_missed_one():
    assert learn(opening("RAEDING", "READING"), Withdraw(0)).moments[0].missed_whole_rack


def test_a_game_for_one_goes_by_points():
    moment = learn(opening("CUB", "CUBS?EN"), words="cub cubsy", players=("A",)).moments[0]
    assert moment.better.score == moment.finding.possible == 22


@pytest.mark.parametrize(
    ("square", "word", "said"),
    [
        ("F8", "READING", "you found it"),
        ("H8", "GRAND", "beats what was played"),
        ("H8", "RED", "no better than"),
        ("H8", "RAZED", "The rack lacks these tiles: Z."),
        ("H8", "DARG", "Not in the word list: DARG."),
        ("A1", "READ", "centre"),
    ],
)
def test_an_answer_hears_how_good_it_is(square, word, said):
    lesson = learn(opening("AI", "READING"), words="ai read reading grand red razed")
    moment = lesson.moments[0]
    if word == "RED":
        moment = replace(moment, played=moment.answer(Board(tiles("H8", "GRAND")), lesson.word_list))
    try:
        heard = remarks.on_answer(moment, moment.answer(Board(tiles(square, word)), lesson.word_list), T)
    except TilesightError as error:
        heard = T.error(error)
    assert said in heard


def test_a_share_needs_half_of_the_racks_and_one_that_was_not_laid_whole():
    known, rest = opening("READ", "READING"), (Exchange(1), Exchange(0))
    assert learn(known, *rest).share_of(0) == Share(1, 10, 72, 1)
    assert learn(known, *rest, *rest).share_of(0) == Share()
    assert learn(opening("READING", "READING"), Pass(1), End(((), ()))).share_of(0) == Share()
    assert learn(opening("READING", "READING", "F8"), players=("A",)).share_of(0).percent == 100


def test_a_real_game_opens_on_its_three_greatest_losses_and_a_best_play(shared):
    game = gcg.loads((shared / "records/en-001.gcg").read_bytes()).game
    lesson = finish(learning(game, ENGLISH))
    *misses, finest = (lesson.moments[index] for index in lesson.highlights)
    assert [m.loss for m in misses] == sorted((m.loss for m in lesson.moments.values()), reverse=True)[:3]
    assert remarks.verdict(finest, T).startswith("The best move")
    assert lesson.share_of(0).turns == lesson.moves_of(0)
    bare = finish(learning(with_racks(game, dict.fromkeys(lesson.held, ())), ENGLISH))
    assert bare.known_of(0)
    assert bare.share_of(0) == Share()
