"""Photos that show only a part of the board, rendered."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from engine import Board, Join, Square
from tests.vision.positions import MIDGAME, STUDIO, down, drawn, played, read
from training.render.camera import Viewpoint
from vision import Memory, Photo, Reading, VisionError, align, infer_move, pool, straighten
from vision.board.grid import placing, project

PLAY = down("E12", "ED")
GAME, AFTER = played().after(Join(MIDGAME)), MIDGAME.with_tiles(PLAY)


def close_up(board, name, reach=4.0, studio=STUDIO):
    """So many squares each way around this one."""
    x, y = project(studio.grid.matrix, np.array(Square.parse(name)[::-1])).astype(int)
    half = int(reach * studio.square_pixels)
    return studio.photo(board)[max(y - half, 0) : y + half, max(x - half, 0) : x + half].copy()


def well_seen(board, reading):
    return board.without(reading.obscured)


@pytest.mark.parametrize("part", [np.s_[:, :560], np.s_[:700], np.s_[250:650, 250:700]])
def test_a_single_photo_is_read_as_far_as_it_goes(part):
    reading = read(STUDIO.photo(MIDGAME)[part].copy())
    assert well_seen(reading.board, reading) == well_seen(MIDGAME, reading) != Board()
    assert MIDGAME.keys() - reading.board.keys() <= reading.unsure
    assert (reading.obstacle, reading.advice.code) == (None, "step_back")


@pytest.mark.parametrize("seat", [0, 0.7, np.pi / 2, np.pi, 4])
def test_a_close_up_from_any_chair_scores_the_turn(seat):
    studio = replace(STUDIO, viewpoint=Viewpoint(0.6, seat, distance=16), size=(1500, 1300), square_pixels=60)
    reading = read(close_up(AFTER, "E11", 5.5, studio), position=MIDGAME)
    proposal = infer_move(GAME, reading)
    assert (proposal.applied(GAME).board, proposal.reasons) == (AFTER, ())


def test_a_low_close_up_along_the_diagonal_is_not_read_along_it():
    studio = replace(STUDIO, viewpoint=Viewpoint(0.9, 2.2, distance=14), size=(1500, 1100), square_pixels=64)
    proposal = infer_move(GAME, read(close_up(AFTER, "E11", 4.5, studio), position=MIDGAME))
    assert proposal.applied(GAME).board == AFTER


def test_a_camera_that_leans_over_the_board_has_some_of_it_behind_itself():
    # Eight squares from E12, tilted by 45 degrees, and above row 6.
    camera = placing(900, 450, 500) @ np.array([[-1, 0, 0], [0, -0.7, 0], [0, 0.7, 8]]) @ placing(1, -4, -12)
    pixels = cv2.warpPerspective(STUDIO.photo(AFTER), camera @ np.linalg.inv(STUDIO.grid.matrix), (900, 1000))
    proposal = infer_move(GAME, read(pixels, position=MIDGAME))
    assert (proposal.applied(GAME).board, proposal.unsure) == (AFTER, {Square.parse("E7")})


@pytest.mark.parametrize("row", [11.9, 12.0, 12.1, 12.2])
def test_a_tile_that_the_frame_cuts_in_half_is_never_surely_absent(row):
    pixels = STUDIO.photo(AFTER)[: int(project(STUDIO.grid.matrix, np.array([4, row]))[1])].copy()
    reading = read(pixels, position=MIDGAME)
    assert (Square.parse("E13") in reading.unsure, infer_move(GAME, reading).status) == (True, "check")


def test_a_play_outside_the_frame_is_put_in_its_place_by_the_first_photo_that_shows_it():
    missed, game = down("K5", "OO"), GAME
    memory = Memory().after(read(STUDIO.photo(MIDGAME)), MIDGAME)
    board = AFTER.with_tiles(missed)
    proposal = infer_move(game, read(close_up(board, "E12"), position=MIDGAME), memory=memory)
    game = proposal.applied(game)
    memory = memory.after(proposal.reading, game.board)
    following = drawn("C13", "AN")
    proposal = infer_move(game, read(STUDIO.photo(board.with_tiles(following))), memory=memory)
    assert [turn.event.tiles for turn in proposal.applied(game).turns[1:]] == [missed, PLAY, following]
    assert proposal.status == "check"


def test_a_close_up_that_cuts_off_the_end_of_the_word_is_not_sure():
    bottom = int(project(STUDIO.grid.matrix, np.array([4, 11.4]))[1])
    reading = read(STUDIO.photo(AFTER)[300:bottom, :600].copy(), position=MIDGAME)
    assert infer_move(GAME, reading).status == "check"


def test_the_tiles_tell_which_of_the_places_that_the_premiums_allow_is_meant():
    true = read(close_up(AFTER, "E12"))
    wrong = replace(true, places=np.array([[0, 0, 1], [0, 4, 0]])).shifted(0, 4).in_pose(1)
    found = align(Reading.from_bytes(wrong.to_bytes()), MIDGAME)
    assert (found.board, found.placed) == (true.board, True)


def test_a_place_that_the_game_has_twice_is_in_doubt():
    word = drawn("C3", "CAT")
    twice = word.with_tiles(drawn("K13", "TAC"))
    reading = read(close_up(word, "D3"))
    assert (align(reading, word).placed, align(reading, twice).placed) == (True, False)
    assert word.keys() <= align(reading, twice).unsure


def test_close_ups_of_two_places_add_up():
    pooled = pool(*(read(close_up(AFTER, name)) for name in ("E7", "F11")))
    assert {Square.parse("F4"), *PLAY} <= pooled.board.keys()


def test_the_straightened_close_up_is_plain_where_the_photo_ends():
    pixels = close_up(AFTER, "E12")
    straight = straighten(Photo(pixels), read(pixels), size=640).pixels
    assert np.ptp(straight[:200], axis=(0, 1)).max() == 0 < np.ptp(straight[400:520, 160:240])


@pytest.mark.parametrize("seed", range(3))
def test_a_score_sheet_is_no_board(seed):
    rng, sheet = np.random.default_rng(seed), np.full((1000, 800, 3), 235, np.uint8)
    sheet[::50], sheet[:, ::50] = 60, 60
    for row, column in np.argwhere(rng.random((19, 15)) < 0.6).tolist():
        at, text = (column * 50 + int(rng.integers(3, 12)), row * 50 + 38), str(rng.integers(3, 99))
        cv2.putText(sheet, text, at, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 0.9, (120, 50, 30), 2, cv2.LINE_AA)
    with pytest.raises(VisionError) as caught:
        read(sheet)
    assert caught.value.code == "no_board"
