"""Each kind of hard photo, rendered."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest

from engine import Board, Rules, Square, Tile, TileSet, tile_set_keys
from tests.vision.positions import ENGLISH, MIDGAME, STUDIO, down, drawn, played, read
from training.render.camera import Viewpoint
from training.render.canvas import multiply
from training.render.scene import Obstacle
from training.render.tiles import LaidTile
from vision import Memory, Photo, Reading, VisionError, infer_move, nets, straighten
from vision.classes import LAYOUT, LETTERS
from vision.nets import MODELS


@pytest.fixture(scope="module")
def photo():
    return STUDIO.photo(MIDGAME)


def refusal(pixels, **options):
    with pytest.raises(VisionError) as caught:
        read(pixels, **options)
    return caught.value.code


def test_a_clear_photo_is_read_without_doubt(photo):
    reading = read(photo)
    assert (reading.board, reading.unsure, reading.advice) == (MIDGAME, frozenset(), None)


def test_an_empty_board_is_no_error():
    assert read(STUDIO.photo({})).board == Board()


@pytest.mark.parametrize("key", tile_set_keys())
def test_every_letter_of_every_set_is_read(key):
    tiles = TileSet.for_language(key)
    assert set(tiles.letters) <= set(LETTERS)
    board = Board({Square(3 + i // 11 * 2, 2 + i % 11): Tile(x) for i, x in enumerate(tiles.letters)})
    studio = replace(STUDIO, tiles=tiles, size=(1200, 1100), square_pixels=60)
    assert read(studio.photo(board), tiles).board == board


HARD_STUDIOS = {
    "from the far seat": replace(STUDIO, viewpoint=Viewpoint(0.5, seat=np.pi), square_pixels=42),
    "from a corner": replace(STUDIO, viewpoint=Viewpoint(0.5, seat=2.3), size=(1300, 1100)),
    "thick tiles from low down": replace(STUDIO, viewpoint=Viewpoint(0.95), size=(1500, 900)).with_tiles(
        height=0.28
    ),
    "small in the picture": replace(STUDIO, size=(2000, 1500), square_pixels=30, shift=(400, -300)),
    "touching the edge": replace(STUDIO, viewpoint=Viewpoint(0), size=(690, 690)),
    "light letters on dark tiles": STUDIO.with_tiles(colour=(110, 40, 50), ink=(245, 245, 245)),
    "wood grain, engraved": STUDIO.with_tiles(colour=(110, 165, 210), grain=0.08, engraving=0.4, corner=0.03),
    "worn letters": STUDIO.with_tiles(wear=0.5),
    "moulding marks": STUDIO.with_tiles(dimples=((-13, -18), (13, -18), (0, 19))),
    "tiles off centre": STUDIO.with_tiles(slop=0.08, width=0.88, length=0.88),
    "raised grid": replace(
        STUDIO,
        edition=replace(STUDIO.edition, board=replace(STUDIO.edition.board, raised=True, line_width=0.12)),
    ),
    **{f"blank with a {mark}": STUDIO.with_tiles(blank_mark=mark) for mark in ("dot", "sticker", "face")},
}


@pytest.mark.parametrize("kind", HARD_STUDIOS)
def test_hard_editions_and_views(kind):
    assert read(HARD_STUDIOS[kind].photo(MIDGAME)).board == MIDGAME


def distorted(pixels, shift):
    rows, columns = np.indices(pixels.shape[:2], np.float32)
    x, y = columns / pixels.shape[1] * 2 - 1, rows / pixels.shape[0] * 2 - 1
    dx, dy = shift(x, y)
    return cv2.remap(pixels, columns + dx, rows + dy, cv2.INTER_LINEAR)


HARD_CAMERAS = {
    "mirrored": lambda p: p[:, ::-1].copy(),
    "mirrored and turned": lambda p: p.transpose(1, 0, 2).copy(),
    "barrel distortion": lambda p: distorted(
        p, lambda x, y: (35 * x * (x * x + y * y), 35 * y * (x * x + y * y))
    ),
    "folded board": lambda p: distorted(p, lambda x, y: (0 * x, 35 * np.abs(x))),
    "hard shadow": lambda p: multiply(p, np.where(np.tri(60), 0.4, 1)),
    "dim warm lamp": lambda p: (p * (0.2, 0.33, 0.45)).astype(np.uint8),
    "blurred": lambda p: cv2.GaussianBlur(p, (0, 0), 1.8),
    "grey": lambda p: cv2.cvtColor(cv2.cvtColor(p, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
}


@pytest.mark.parametrize("kind", HARD_CAMERAS)
def test_hard_cameras(photo, kind):
    assert read(HARD_CAMERAS[kind](photo)).board == MIDGAME


def test_a_checked_tablecloth_is_not_the_board(photo):
    cloth = np.where((np.indices((1500, 1700)) % 52 < 7).any(0)[..., None], (235, 235, 235), (70, 70, 190))
    cloth = cloth.astype(np.uint8)
    cloth[300:1200, 370:1330] = photo
    assert read(cloth).board == MIDGAME


def test_tiles_turned_the_wrong_way():
    turns = {Square.parse("F4"): 2, Square.parse("E8"): 1, Square.parse("N11"): 2, Square.parse("I3"): 3}
    turned = [STUDIO.lay(square, MIDGAME[square], quarters) for square, quarters in turns.items()]
    assert read(STUDIO.photo(MIDGAME.without(turns), more=turned)).board == MIDGAME


def test_a_row_of_loose_tiles_is_not_a_row_of_the_board():
    board = MIDGAME.with_tiles(drawn("A1", "EDGE")).with_tiles(drawn("O15", "S"))
    loose = [LaidTile(letter, 1, x, -1.1) for x, letter in enumerate("LOOSETILESINROW")]
    assert read(STUDIO.photo(board, more=loose)).board == board


@pytest.mark.parametrize("thing, advice", [("hand", "uncover"), ("rack", "uncover"), ("glare", "move_lamp")])
def test_what_is_covered_is_unsure_and_gets_advice(thing, advice):
    reading = read(STUDIO.photo(MIDGAME, [Obstacle(thing, 7, 10, strength=2.5)]))
    wrong = {
        square for square in {*MIDGAME, *reading.board} if MIDGAME.get(square) != reading.board.get(square)
    }
    assert Square(10, 7) in reading.unsure
    assert wrong <= reading.unsure
    assert reading.advice.code == advice


def test_tiny_letters_get_the_advice_to_go_closer(photo):
    tiny = cv2.resize(cv2.GaussianBlur(photo, (0, 0), 4), None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)
    assert read(tiny).advice.code == "move_closer"


@pytest.mark.parametrize(
    "pixels",
    [
        np.full((600, 800, 3), 128, np.uint8),
        np.random.default_rng(0).integers(0, 256, (600, 800, 3), np.uint8),
        np.zeros((1, 1, 3), np.uint8),
        np.zeros((3, 1500, 3), np.uint8),
        cv2.cvtColor(np.kron(np.indices((8, 8)).sum(0) % 2 * 255, np.ones((80, 80))).astype(np.uint8), 8),
        cv2.cvtColor(np.where((np.indices((700, 700)) % 35 < 3).any(0), 40, 230).astype(np.uint8), 8),
    ],
    ids=["wall", "noise", "one pixel", "strip", "chess board", "squared paper"],
)
def test_a_picture_without_a_board_is_refused(pixels):
    assert refusal(pixels) == "no_board"


def test_four_dragged_corners_in_any_order_find_the_grid(photo):
    corners = (STUDIO.grid.corners + np.array([[14, -9], [-12, 10], [8, 15], [-15, -6]])) / STUDIO.size
    assert read(photo, corners=corners[[2, 0, 3, 1]].tolist()).board == MIDGAME


@pytest.mark.parametrize(
    "corners", [[(0.5, 0.5)] * 4, [(0, 0), (1, 1)], [(0, 0), (1, 0), (1, 1), (np.nan, 1)]]
)
def test_corners_that_outline_nothing_are_refused(photo, corners):
    assert refusal(photo, corners=corners) == "bad_corners"


@pytest.mark.parametrize(
    "studio",
    [
        STUDIO,
        replace(STUDIO, nudge=1),
        replace(STUDIO, shift=(46, 0)),
        replace(STUDIO, viewpoint=Viewpoint(seat=np.pi)),
    ],
    ids=["same view", "tiles nudged", "moved by one square", "board turned"],
)
def test_the_last_reading_changes_nothing(photo, studio):
    board = MIDGAME.with_tiles(drawn("I8", "F")).with_tiles(drawn("H4", "O")).with_tiles(drawn("K4", "S"))
    assert read(studio.photo(board), previous=read(photo)).board == board


@pytest.mark.parametrize("shift, looks", [(0, ["surveyor"]), (46, ["locator", "surveyor"])])
def test_the_board_is_sought_where_it_was_only_if_the_camera_has_been_at_rest(
    photo, shift, looks, monkeypatch
):
    earlier = read(replace(STUDIO, shift=(shift, 0)).photo(MIDGAME))
    previous, run, asked = read(photo, previous=earlier), nets.run, []
    monkeypatch.setattr(nets, "run", lambda net, pictures: asked.append(net) or run(net, pictures))
    read(photo, previous=previous)
    assert [net for net in asked if net not in ("finder", "reader")] == looks


@pytest.mark.parametrize("before, now", ["EĚ", "ÉĚ", "UŮ", "IÍ", "EF", "HN", "OD"])
def test_a_tile_swapped_for_one_like_it_is_read_again(before, now):
    czech = TileSet.for_language("cs")
    first, second = (replace(STUDIO, tiles=czech).photo(drawn("E8", f"KRATOS{x}")) for x in (before, now))
    assert read(second, czech, previous=read(first, czech)).rows[7] == f"....KRATOS{now}...."


def test_a_correction_is_not_needed_twice():
    """This set's G is drawn as a C, which the players put right once."""
    first, second = drawn("F8", "GAMES"), down("G9", "GO")

    def reading_of(board):
        odd = {square: Tile("C") for square, tile in board.items() if tile.letter == "G"}
        return read(STUDIO.photo(board.with_tiles(odd)))

    memory = Memory().after(reading_of(first), first, confirmed=True)
    reading = reading_of(first.with_tiles(second))
    assert infer_move(played(first), reading).then[0][0].tiles != second
    proposal = infer_move(played(first), reading, memory=memory)
    assert (proposal.then[0][0].tiles, proposal.status) == (second, "check")


@pytest.mark.parametrize("key, warned", [("de", True), ("de-classic", False)])
def test_digits_that_contradict_the_tile_set_are_pointed_out(key, warned):
    rules = Rules.for_language(key)
    photo = replace(STUDIO, tiles=TileSet.for_language("de-classic")).photo(drawn("D8", "KRAFTW"))
    proposal = infer_move(played(rules=rules), read(photo, rules.tiles))
    assert any(advice.code == "other_values" for advice in proposal.advice) == warned


def test_a_reading_survives_being_stored(photo):
    reading = read(photo)
    again = Reading.from_bytes(reading.to_bytes())
    assert again.board == MIDGAME
    assert again.likeliest(Square.parse("F4")) == reading.likeliest(Square.parse("F4"))
    assert sorted(again.likeliest(Square(0, 0))) == sorted(["?", *ENGLISH.letters])
    with pytest.raises(VisionError, match="again"):
        Reading.from_bytes(reading.to_bytes()[:-40])


def test_the_straightened_photo_is_upright(photo):
    sideways = np.rot90(photo).copy()
    straight = straighten(Photo(sideways), read(sideways), size=640).pixels
    assert np.abs(read(straight).grid.corners - [[20, 20], [620, 20], [620, 620], [20, 620]]).max() < 12


def test_threads_do_not_mix_up_their_boards(photo):
    other = drawn("F8", "HOUSE")
    with ThreadPoolExecutor(4) as pool:
        boards = [reading.board for reading in pool.map(read, [photo, STUDIO.photo(other)] * 4)]
    assert boards == [MIDGAME, other] * 4


def test_the_nets_know_the_engines_board_and_fit_their_budget():
    assert all(Square(r, c).premium.value == LAYOUT[r][c] for r in range(15) for c in range(15))
    assert LAYOUT[:2] == ("T..d...T...d..T", ".D...t...t...D.")
    assert 0 < sum(model.stat().st_size for model in MODELS.iterdir()) <= 10_000_000
