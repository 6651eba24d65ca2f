"""Tiles that lie off their squares or turned, and other things on the board."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.reference import UNTIDY, real_boards
from engine import Square, TileSet
from tests.vision.positions import MIDGAME, STUDIO, drawn, names, read, seen
from training.render.canvas import multiply
from training.render.tiles import LaidTile
from vision import Reading, VisionError, load_photo, read_board
from vision.board.grid import project
from vision.tiles.placement import assign


def moved(name, right=0.0, down=0.0, degrees=0.0):
    """A photo of the middle game in which this tile lies otherwise."""
    square = Square.parse(name)
    tile = STUDIO.lay(square, MIDGAME[square])
    tile = replace(tile, x=square.col + right, y=square.row + down, angle=np.radians(degrees))
    return STUDIO.photo(MIDGAME.without([square]), more=[tile])


def at(name):
    return project(STUDIO.grid.matrix, np.array(Square.parse(name)[::-1], float))


def with_a_pushed_tile():
    offsets = np.zeros((15, 15, 2), np.float32)
    offsets[3, 2] = 0.1, 0.45
    return replace(seen(drawn("C4", "A")), offsets=offsets)


@pytest.mark.parametrize("pose", range(8))
def test_an_offset_turns_with_the_board(pose):
    turned, neighbour = with_a_pushed_tile().in_pose(pose), seen(drawn("D4", "A")).in_pose(pose)
    (square,), (towards,) = turned.board, neighbour.board
    assert np.round(turned.offsets[square] * 2).tolist() == np.subtract(towards, square).tolist()


def test_a_tile_between_two_squares_is_unsure_also_when_stored():
    assert names(Reading.from_bytes(with_a_pushed_tile().to_bytes()).unsure) == ["C4", "D4"]


@pytest.mark.parametrize("degrees", [20, -44, 45, 130])
def test_a_crooked_tile_is_read_upright(degrees):
    reading = read(moved("K4", right=0.12, degrees=degrees))
    assert (reading.board, reading.unsure) == (MIDGAME, frozenset())
    assert reading.angles[Square.parse("K4")] == pytest.approx(degrees, abs=8)


@pytest.mark.parametrize("quarters", [0, 1])
def test_a_tile_pushed_half_a_square_is_counted_once_and_doubted(quarters):
    reading = read(np.rot90(moved("K4", right=0.5), quarters).copy())
    (square,) = reading.unsure & reading.board.keys()
    assert names(reading.unsure) == ["K4", "L4"]
    assert reading.board.without([square]) == MIDGAME.without([Square.parse("K4")])
    assert reading.board[square].letter == "Z"
    assert square + reading.offsets[square] == pytest.approx(np.array([3, 10.5]), abs=0.12)
    assert (reading.obstacle, reading.advice.code) == (None, "straighten")


def test_a_tile_that_is_plainly_on_its_square_is_not_doubted():
    reading = read(moved("K4", down=0.26))
    assert (reading.board, reading.unsure) == (MIDGAME, frozenset())


def test_a_tile_between_two_squares_goes_where_it_joins_its_word():
    word = drawn("F8", "HOUSE")
    for down in (0.65, -0.65):
        reading = read(STUDIO.photo(word.without([Square.parse("G8")]), more=[LaidTile("O", 1, 6, 7 + down)]))
        assert reading.board == word
        assert "G8" in names(reading.unsure)


def test_leftover_tiles_on_the_rim_are_not_on_the_board():
    leftovers = [LaidTile(letter, 1, 14.5, 12 + i, seed=i) for i, letter in enumerate("ST")]
    reading = read(STUDIO.photo(drawn("F8", "HOUSE"), more=leftovers))
    assert (reading.board, reading.unsure) == (drawn("F8", "HOUSE"), frozenset())


def test_the_end_of_a_word_may_hang_over_the_edge():
    reading = read(STUDIO.photo(drawn("H8", "HOUSING"), more=[LaidTile("S", 1, 14.5, 7)]))
    assert reading.board == drawn("H8", "HOUSINGS")


def test_a_word_that_was_pushed_together_keeps_a_square_for_each_tile():
    centres = np.array([[3.7 + 0.86 * i, 5] for i in range(6)])
    assert np.diff(assign(centres, np.ones(6, bool))).tolist() == [1] * 5


def test_a_tile_on_top_of_others_gets_no_square_and_is_doubted():
    reading = read(STUDIO.photo(MIDGAME, more=[LaidTile("S", 1, 6.5, 7, 0.6)]))
    assert reading.board.keys() == MIDGAME.keys()
    assert {"G8", "H8"} & set(names(reading.unsure))


def test_a_pen_on_an_empty_square_is_something_on_the_board():
    photo = STUDIO.photo(MIDGAME)
    cv2.line(
        photo, at("L4").astype(int).tolist(), at("O2").astype(int).tolist(), (150, 60, 20), 20, cv2.LINE_AA
    )
    reading = read(photo)
    assert (reading.board, reading.advice.code) == (MIDGAME, "uncover")
    assert Square.parse("L4") in reading.unsure


def test_a_letter_that_a_sheen_has_wiped_out_is_no_sure_blank():
    bare, inked = (
        STUDIO.with_tiles(ink=STUDIO.edition.tiles.colour, engraving=0),
        STUDIO.with_tiles(engraving=0),
    )
    rows, columns = np.indices(STUDIO.size[::-1])
    sheen = np.clip(1.3 - np.hypot(columns - at("G8")[0], rows - at("G8")[1]) / 70, 0, 1)[..., None]
    reading = read((inked.photo(MIDGAME) * (1 - sheen) + bare.photo(MIDGAME) * sheen).astype(np.uint8))
    assert (Square.parse("G8") in reading.unsure, reading.advice.code) == (True, "move_lamp")
    assert Square.parse("I11") not in reading.unsure, "the true blank has full ink around it"


def test_a_shadow_is_no_sheen():
    assert read(multiply(STUDIO.photo(MIDGAME), np.where(np.tri(60), 0.5, 1))).unsure == frozenset()


@pytest.mark.usefixtures("shared")
def test_real_untidy_boards_have_no_unflagged_error_and_get_the_true_advice():
    errors, advice = {}, {}
    for case in real_boards(UNTIDY):
        try:
            reading = read_board(load_photo(case.path), TileSet.for_language(case.language))
        except VisionError as error:
            advice[case.name] = error.code
            continue
        wrong = {s for s in {*case.board, *reading.board} if case.board.get(s) != reading.board.get(s)}
        assert wrong <= reading.unsure, case.name
        errors[case.name], advice[case.name] = wrong, reading.advice and reading.advice.code
    assert {name for name, wrong in errors.items() if wrong} <= {"kristopalka2-01", "jheidel2-01"}
    assert {name: code for name, code in advice.items() if code} == {
        "kristopalka2-01": "move_lamp",
        "jheidel2-01": "hold_still",
        "ekta-01": "step_back",
        "erudit2-01": "other_layout",
    }


@pytest.mark.usefixtures("shared")
def test_real_words_that_were_pushed_together_are_whole():
    photo = load_photo(UNTIDY.parent / "cases" / "pushed-together.jpg")
    rows = read_board(photo, TileSet.for_language("pl")).rows
    lines = " ".join([*rows, *map("".join, zip(*rows, strict=True))])
    assert all(word in lines for word in ("POMADKA", "MROK", "SALON"))


def test_two_blanks_side_by_side_are_doubted():
    reading = read(STUDIO.photo(drawn("F8", "HO??E")))
    assert (reading.rows[7][5:10], names(reading.unsure)) == ("HO??E", ["H8", "I8"])
