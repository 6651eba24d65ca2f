"""Sure means right in a bad photo too, and the next photo heals it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from engine import Play, Rules, Square, TileSet
from tests.vision.positions import ENGLISH, STUDIO, dimmed, down, drawn, names, played, read, seen
from tests.vision.test_infer import CAT, HOUSE, board_of, mends, refusal, unattended
from vision import Memory, Reading, infer_move, pool
from vision.board.grid import project
from vision.reading import Cause


def washed(board, *squares):
    """A reading in which glare has wiped these squares clean."""
    doubts = {name: {".": 0, "?": -5, "E": -6} for name in squares}
    return dimmed(seen(board, doubts=doubts), squares, Cause.GLARE)


def with_lamp(pixels, name, strength, radius=0.55):
    """Light is added as in a camera: in linear units, and then clipped."""
    row, column = Square.parse(name)
    x, y = project(STUDIO.grid.raised(pixels.shape).matrix, np.array([column, row]))
    rows, columns = np.indices(pixels.shape[:2])
    light = strength * np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (radius * STUDIO.square_pixels) ** 2)
    return (255 * ((pixels / 255) ** 2.2 + light[..., None]).clip(0, 1) ** (1 / 2.2)).astype(np.uint8)


@pytest.fixture(scope="module")
def photo():
    return STUDIO.photo(HOUSE)


@pytest.mark.parametrize("name", ["F8", "I8", "J8"])
@pytest.mark.parametrize("strength", [0.3, 0.8, 1.5, 6])
def test_a_lamp_on_a_new_tile_never_gives_a_sure_mistake(photo, name, strength):
    proposal = infer_move(played(), read(with_lamp(photo, name, strength)))
    if proposal.then[0] != (Play(0, HOUSE),) or strength == 6:
        assert (proposal.status, proposal.advice[0].code) == ("check", "move_lamp")
        assert name in names(proposal.unsure)


@pytest.mark.parametrize("name", ["E8", "K8"])
@pytest.mark.parametrize("strength, radius", [(1.5, 0.55), (3, 0.42), (12, 0.33)])
def test_a_white_spot_beside_the_word_is_asked_about_but_is_no_blank(photo, name, strength, radius):
    proposal = infer_move(played(), read(with_lamp(photo, name, strength, radius)))
    assert (proposal.then[0], proposal.status) == ((Play(0, HOUSE),), "check")


@pytest.mark.parametrize("colour", [(200, 40, 220), (30, 20, 20), (170, 240, 190)])
def test_a_pen_across_the_last_tile_is_no_blank_and_no_empty_square(photo, colour):
    ends = project(STUDIO.grid.raised(photo.shape).matrix, np.array([[9, 7], [12, 2]])).astype(int).tolist()
    proposal = infer_move(played(), read(cv2.line(photo.copy(), *ends, colour, 30)))
    assert (proposal.status, proposal.advice[0].code) == ("check", "uncover")
    assert "J8" in names(proposal.unsure)


def test_a_lamp_far_from_the_play_does_not_matter(photo):
    reading = read(with_lamp(photo, "C3", 6))
    assert (reading.obstacle, infer_move(played(), reading).status) == ("glare", "sure")
    assert "C3" in names(Reading.from_bytes(reading.to_bytes()).obscured)


@pytest.mark.parametrize("name, status", [("E8", "check"), ("K8", "check"), ("G9", "sure"), ("L8", "sure")])
def test_glare_counts_where_a_tile_would_lengthen_the_play(name, status):
    assert infer_move(played(), washed(HOUSE, name)).status == status


def test_glare_counts_beyond_the_tiles_that_a_play_runs_into():
    proposal = infer_move(played(HOUSE), washed(board_of(HOUSE, down("I6", "AL")), "I9"))
    assert (proposal.reasons, names(proposal.unsure)) == (("unseen_square",), ["I9"])


def test_a_whole_rack_cannot_be_longer():
    assert infer_move(played(), washed(drawn("F8", "HOUSING"), "E8")).status == "sure"


def test_a_hidden_tile_goes_to_its_turn_though_the_next_play_builds_on_it():
    game, memory = unattended(played(), washed(HOUSE, "J8"))
    reading = seen(board_of(HOUSE, down("J9", "AR")))
    proposal = infer_move(game, reading, memory=memory)
    assert (proposal.status, proposal.repairs) == ("check", mends("hidden", "J8", "E"))
    assert game.after(*proposal.laid_on(game)[0]).board == reading.board
    assert proposal.applied(game).totals == played(HOUSE, down("J9", "AR")).totals


def test_no_turn_is_sure_until_the_square_is_seen_and_its_tile_goes_two_turns_back():
    second, third = down("F9", "AT"), down("H9", "P")
    game, memory = unattended(played(), washed(HOUSE, "J8"))
    proposal = infer_move(game, washed(board_of(HOUSE, second), "J8"), memory=memory)
    assert (proposal.reasons, proposal.advice[1].code) == (("open_question",), "open_question")

    game, memory = unattended(played(), washed(HOUSE, "J8"), washed(board_of(HOUSE, second), "J8"))
    proposal = infer_move(game, seen(board_of(HOUSE, second, third)), memory=memory)
    healed = proposal.applied(game)
    assert healed.totals == played(HOUSE, second, third).totals


def test_a_guessed_letter_that_is_still_hidden_is_an_open_question():
    game = played(drawn("F8", "HOESE"))
    memory = Memory().after(washed(HOUSE, "H8"), game.board, confirmed=False)
    proposal = infer_move(game, washed(board_of(HOUSE, down("F9", "AT")), "H8"), memory=memory)
    assert (proposal.reasons, names(proposal.unsure)) == (("open_question",), ["H8"])


def test_tiles_of_two_turns_come_out_from_under_one_lamp():
    third = down("F9", "AT")
    game, memory = unattended(played(), washed(HOUSE, "J8"), washed(board_of(HOUSE, CAT), "J8", "I11"))
    proposal = infer_move(game, seen(board_of(HOUSE, CAT, third)), memory=memory)
    assert proposal.applied(game).totals == played(HOUSE, CAT, third).totals


def test_a_square_seen_empty_or_a_confirmed_turn_closes_the_question():
    reading = board_of(HOUSE, down("F9", "AT"))
    game, memory = unattended(played(), washed(HOUSE, "K8"))
    assert infer_move(game, seen(reading), memory=memory).status == "sure"
    memory = Memory().after(washed(HOUSE, "K8"), HOUSE, confirmed=True)
    assert infer_move(game, washed(reading, "K8"), memory=memory).status == "sure"


def test_after_a_confirmed_turn_a_tile_on_the_hidden_square_is_new_but_asked_about():
    hook = down("K8", "SO")
    memory = Memory().after(washed(HOUSE, "K8"), HOUSE, confirmed=True)
    proposal = infer_move(played(HOUSE), seen(board_of(HOUSE, hook)), memory=memory)
    assert (proposal.then[0], proposal.repairs, proposal.reasons) == ((Play(1, hook),), (), ("earlier_turn",))


def test_frames_see_round_each_others_glare_whichever_way_they_lie():
    pooled = pool(washed(HOUSE, "J8").in_pose(1), washed(HOUSE, "F8"))
    proposal = infer_move(played(), pooled)
    assert (proposal.then[0], proposal.status, pooled.obscured) == ((Play(0, HOUSE),), "sure", frozenset())


def test_a_frame_of_another_position_is_left_out():
    last = washed(board_of(HOUSE, CAT), "I11")
    assert pool(seen(HOUSE), last) is last


def test_a_blank_that_only_the_rules_want_is_refused_at_the_end_of_a_word_and_asked_inside():
    assert refusal(played(), seen(drawn("I8", "CAT"), doubts={"H8": {".": 0, "?": -6}})) == "star_uncovered"
    proposal = infer_move(played(), seen(HOUSE, doubts={"H8": {".": 0, "?": -6}}))
    assert (proposal.status, names(proposal.unsure)) == ("check", ["H8"])


@pytest.mark.parametrize("corner, way", [("F9", "down"), ("F7", "up"), ("D8", "left"), ("G8", "right")])
def test_tiles_that_were_all_slid_are_told_so(corner, way):
    slid = drawn(corner, "HOUSE\n...C\n...A\n...T")
    assert refusal(played(HOUSE, CAT), seen(slid)) == f"tiles_moved_{way}"


@pytest.mark.parametrize(
    "chosen, true, word",
    [("en", "de", "HUT"), ("de", "de-classic", "ROT"), ("de-classic", "de", "ROT"), ("en", "cs", "ŽENA")],
)
def test_the_first_word_tells_the_tile_set(chosen, true, word):
    rules, tiles = Rules.for_language(chosen), TileSet.for_language(true)
    reading = read(replace(STUDIO, tiles=tiles).photo(drawn("G8", word)), rules.tiles)
    proposal = infer_move(played(rules=rules), reading)
    assert (proposal.status, proposal.tiles) == ("check", tiles)
    assert infer_move(played(rules=rules), reading, memory=Memory(tiles_vouched_for=True)).tiles is None


def test_values_of_no_known_set_are_offered():
    own = replace(STUDIO, tiles=ENGLISH.with_values({"O": 7}))
    assert infer_move(played(), read(own.photo(HOUSE))).tiles == own.tiles
