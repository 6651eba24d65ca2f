"""Boards other than one standard board, and faces other than letters, rendered."""

import cv2
import numpy as np
import pytest

from engine import BLANK, Board, Square
from tests.vision.positions import MIDGAME, STUDIO, down, drawn, names, played, read
from training.render import board as printing
from vision import Memory, Reading, VisionError, infer_move
from vision.board.grid import CENTRES, OUTLINE, Grid, project
from vision.board.premium_pattern import fitted_to_premiums
from vision.board.square_contents import Survey
from vision.classes import LAYOUT

HOUSE = drawn("F8", "HOUSE")


def mirrored(quarter, size=15):
    """A layout from its top-left quarter, in the middle of 15 by 15 squares."""
    rows = [(row + row[-2::-1]).center(15, ".") for row in quarter + quarter[-2::-1]]
    margin = ["." * 15] * ((15 - size) // 2)
    return (*margin, *rows, *margin)


def refusal(pixels):
    with pytest.raises(VisionError) as caught:
        read(pixels)
    return caught.value


QUARTER = [row[:8] for row in LAYOUT[:8]]
LAYOUTS = {
    "four premiums fewer": [*QUARTER[:5], ".t......", *QUARTER[6:]],
    "four more": [*QUARTER[:4], "....D..t", *QUARTER[5:7], "T..dt..D"],
    "all elsewhere": [
        *("...T..t.", "..d..D..", ".d..d...", "T..t...D"),
        *("..d...d.", ".D...t..", "t...d...", "...D...D"),
    ],
}


@pytest.mark.parametrize("kind", LAYOUTS)
def test_another_layout_of_premiums_is_refused(kind, monkeypatch):
    monkeypatch.setattr(printing, "LAYOUT", mirrored(LAYOUTS[kind]))
    assert refusal(STUDIO.photo(HOUSE)).code == "other_layout"


def test_the_layout_is_settled_by_the_first_photo_of_most_of_the_board(monkeypatch):
    close, whole = (read(STUDIO.photo(HOUSE)[part].copy()) for part in (np.s_[250:650, 250:700], np.s_[:]))
    monkeypatch.setattr(printing, "LAYOUT", mirrored(LAYOUTS["four more"]))
    odd = read(STUDIO.photo({**HOUSE, **down("I9", "CAT")}), position=HOUSE)
    odd, game = Reading.from_bytes(odd.to_bytes()), played(HOUSE)
    for memory in (Memory(), Memory().after(close, HOUSE)):
        with pytest.raises(VisionError, match="standard board"):
            infer_move(game, odd, memory=memory)
    assert infer_move(game, odd, memory=Memory().after(whole, HOUSE)).then[0][0].tiles == down("I9", "CAT")


def test_a_square_that_looked_like_a_blank_while_empty_does_not_lengthen_a_word():
    cat, dark = down("I9", "CAT"), {Square.parse("I12"): BLANK}
    first = read(STUDIO.photo({**HOUSE, **dark}))
    out_of_frame = read(STUDIO.photo(HOUSE)[:520].copy(), position=HOUSE)
    memory = Memory().after(first, HOUSE, confirmed=False).after(out_of_frame, HOUSE, confirmed=False)
    reading = read(STUDIO.photo({**HOUSE, **cat, **dark}))
    assert infer_move(played(HOUSE), reading).then[0][0].tiles == {**cat, **dark}
    assert infer_move(played(HOUSE), reading, memory=memory).then[0][0].tiles == cat


def test_a_smaller_board_is_refused_with_its_size(monkeypatch):
    quarter = ["T..d.T", ".D..t.", "..D...", "d..t..", ".t..d.", "T....D"]
    monkeypatch.setattr(printing, "LAYOUT", mirrored(quarter, 11))
    photo, table = STUDIO.photo(HOUSE), np.ones(STUDIO.size[::-1], np.uint8)
    cv2.fillPoly(table, [project(STUDIO.grid.matrix, (OUTLINE - 7) * 11.1 / 15 + 7).astype(np.int32)], 0)
    photo[table > 0] = (60, 200, 230)
    error = refusal(photo)
    assert (error.code, error.values) == ("other_size", {"count": 11})


def test_of_two_boards_the_larger_is_read_unless_the_other_shows_the_game():
    small = cv2.resize(STUDIO.photo(MIDGAME), None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
    large = STUDIO.photo(HOUSE)
    photo = np.hstack([np.pad(small, ((0, len(large) - len(small)), (0, 0), (0, 0)), "edge"), large])
    assert read(photo).board == read(photo, position=Board()).board == HOUSE
    assert read(photo, position=MIDGAME.without(drawn("N14", "EH"))).board == MIDGAME


def test_a_corner_that_slipped_by_a_row_is_pulled_back_by_the_premiums():
    photo, slip = STUDIO.photo(MIDGAME), np.array([[0, 0], [0, -0.9], [0, 0], [0, 0.4]])
    slipped = Grid(STUDIO.grid.matrix @ Grid.from_corners(OUTLINE + slip).matrix)
    grid = fitted_to_premiums(photo, Survey.of(photo, slipped))
    assert np.abs(project(np.linalg.inv(STUDIO.grid.matrix) @ grid.matrix, CENTRES) - CENTRES).max() < 0.3


@pytest.mark.parametrize("lines", [("CLUB", "2024"), ("WO", "RLD"), ("tile", "co.")])
def test_a_blank_with_a_logo_is_never_a_sure_letter(lines):
    photo, square = STUDIO.photo(MIDGAME), (10, 8)
    x, y = project(STUDIO.grid.raised(photo.shape).matrix, CENTRES[square]).astype(int).tolist()
    for line, text in enumerate(lines):
        cv2.putText(photo, text, (x - 15, y - 3 + 13 * line), 0, 0.4, (30, 30, 30), 1, cv2.LINE_AA)
    reading = read(photo)
    assert reading.board == MIDGAME or square in reading.unsure


@pytest.mark.parametrize("corner, word", [("H8", "?ATS"), ("F8", "CA?S"), ("F8", "CA?")])
def test_a_blank_on_the_star_is_seen(corner, word):
    board = drawn(corner, word)
    assert infer_move(played(), read(STUDIO.photo(board))).then[0][0].tiles == board


def test_premiums_that_all_look_like_blanks_are_none():
    doubles = {
        square: BLANK for square in map(Square._make, np.ndindex(15, 15)) if square.premium.value == "D"
    }
    assert read(STUDIO.photo(doubles | dict(MIDGAME))).board == MIDGAME


def test_tiles_that_lie_apart_from_the_words_are_unsure():
    reading = read(STUDIO.photo(MIDGAME.with_tiles(drawn("A15", "RR"))))
    assert names(reading.unsure) == ["A15", "B15"]


def test_many_tiles_apart_are_unsure_where_a_link_may_be_missing():
    assert names(read(STUDIO.photo(MIDGAME.without(drawn("I7", "G")))).unsure) == ["I6"]


def test_a_first_word_beside_the_star_gets_no_blank_on_it():
    with pytest.raises(VisionError, match="star"):
        infer_move(played(), read(STUDIO.photo(drawn("I8", "CAT"))))
