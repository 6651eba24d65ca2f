"""Tiles that lie untidily go to the square that the rules leave them, or are asked about."""

import pytest

from engine import Play
from tests.vision.positions import dimmed, down, drawn, lying, names, played, seen, with_thing_on
from tests.vision.test_infer import CAT, HOUSE
from tests.vision.test_repairs import AT, advice, kinds, same_game, scored, showing
from vision import Memory, infer_move
from vision.reading import Cause


@pytest.mark.parametrize(
    "word, name, how",
    [
        ("HOUSE", "J8", {"down": 0.45}),
        ("HOUS.\n....E", "J9", {"down": -0.49}),
        ("HOUS.E", "K8", {"right": -0.48}),
        ("HO.SE\n..U", "H9", {"down": -0.4}),
        ("HOUSE", "J8", {"turned": 40}),
        ("HOUSE", "J8", {"turned": 180}),
    ],
)
def test_a_tile_that_is_pushed_or_turned_is_part_of_the_only_play_that_it_fits(word, name, how):
    proposal = infer_move(played(), lying(seen(drawn("F8", word)), name, **how))
    assert (proposal.then[0], proposal.reading.board) == ((Play(0, HOUSE),), HOUSE)
    assert names(proposal.unsure) in ([], ["J8", "J9"])


def test_a_tile_between_two_squares_that_both_fit_is_asked_about_and_settled_by_the_next_photo():
    between = lying(showing(HOUSE, drawn("G9", "X")), "G9", right=0.45)
    _, proposal, _ = scored(seen(HOUSE), between)
    assert (names(proposal.unsure), advice(proposal)) == (["G9", "H9"], ["loose_tile"])
    game, proposal, _ = scored(seen(HOUSE), between, showing(HOUSE, drawn("H9", "X"), down("J5", "PAL")))
    assert kinds(proposal) == ["moved"]
    assert same_game(game, played(HOUSE, drawn("H9", "X"), down("J5", "PAL")))


def test_a_word_that_lies_half_a_square_along_its_line_is_asked_about():
    reading = seen(HOUSE)
    for name in names(HOUSE):
        reading = lying(reading, name, right=0.45)
    assert infer_move(played(), reading).status == "check"


@pytest.mark.parametrize("name", ["G7", "B2", "I13"])
def test_a_tile_that_fell_askew_is_no_turn(name):
    reading = lying(showing(HOUSE, CAT, drawn(name, "X")), name, down=0.2, turned=120)
    proposal = infer_move(played(HOUSE), reading)
    assert (proposal.then[0], names(proposal.unsure)) == ((Play(1, CAT),), [name])
    assert advice(proposal) == ["stray_tile"]


def test_a_tile_that_fell_at_the_end_of_the_play_is_asked_about_and_is_not_the_next_player_s():
    fallen = lying(showing(HOUSE, drawn("K8", "X")), "K8", down=0.25, turned=30)
    _, proposal, _ = scored(fallen)
    assert (names(proposal.unsure), advice(proposal)) == (["K8"], ["loose_tile"])
    for play in (AT, down("K8", "SO")):
        assert same_game(scored(fallen, showing(HOUSE, play))[0], played(HOUSE, play))


def test_a_turned_tile_that_ends_the_play_in_a_gap_too_narrow_for_it_is_asked_about():
    earlier = (HOUSE, down("F9", "AT"), down("H9", "MP"))
    proposal = infer_move(played(*earlier), lying(showing(*earlier, drawn("G9", "X")), "G9", turned=25))
    assert (names(proposal.unsure), advice(proposal)) == (["G9"], ["loose_tile"])


def test_an_old_tile_that_has_slipped_half_off_its_square_changes_nothing():
    slipped = lying(showing(drawn("F8", "HOUS.\n....E"), AT), "J9", down=-0.4)
    game, proposal, memory = scored(seen(HOUSE), slipped)
    assert (proposal.status, game.totals) == ("sure", played(HOUSE, AT).totals)
    assert (Memory().after(slipped, game.board).committed == memory.committed).all()


def test_an_old_tile_that_was_knocked_to_the_next_square_is_no_new_one():
    game, proposal, _ = scored(seen(HOUSE), showing(drawn("F8", "HOUS.\n.....E"), AT))
    assert (names(proposal.unsure), advice(proposal)) == (["J8"], ["knocked_tile"])
    assert same_game(game, played(HOUSE, AT))


@pytest.mark.parametrize("name, unsure", [("K8", ["K8"]), ("H10", ["H10"]), ("B2", [])])
def test_anything_else_on_the_board_makes_a_play_near_it_check(name, unsure):
    proposal = infer_move(played(), with_thing_on(seen(HOUSE), name))
    assert (names(proposal.unsure), advice(proposal)) == (unsure, ["uncover"] * len(unsure))


def test_a_hand_far_from_the_play_is_named_but_marks_no_square():
    proposal = infer_move(played(), seen(HOUSE, hidden=["A1", "A2", "B1"]))
    assert (proposal.status, names(proposal.unsure), advice(proposal)) == ("check", [], ["uncover"])


def test_a_lamp_elsewhere_is_not_blamed_for_a_close_letter():
    reading = dimmed(seen(HOUSE, doubts={"J8": {"E": 0, "F": -1}}), ["A1", "A2"], Cause.GLARE)
    assert advice(infer_move(played(), reading)) == []
