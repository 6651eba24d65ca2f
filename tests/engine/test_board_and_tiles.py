import json
import pickle
import subprocess
import sys
from collections import Counter

import pytest

from engine import (
    BLANK,
    Board,
    IllegalMoveError,
    Premium,
    Rules,
    RulesError,
    Square,
    Tile,
    TileSet,
    draw_winners,
    tile_set_keys,
)
from tests.engine.helpers import EVERY_SQUARE, new_game, tiles


def test_every_square_parses_from_its_name():
    assert [Square.parse(square.name) for square in EVERY_SQUARE] == EVERY_SQUARE
    assert (Square.parse("o1"), Square(7, 7).name) == (Square(0, 14), "H8")


@pytest.mark.parametrize("name", ["P1", "A16", "A0", "8H", ""])
def test_a_name_off_the_board_is_refused(name):
    with pytest.raises(RulesError, match="not a square"):
        Square.parse(name)


def test_german_boards_letter_the_rows():
    assert Square.parse("C1").label(lettered_rows=True) == "A3"
    assert [Rules.for_language(key).lettered_rows for key in ("de", "de-classic", "en")] == [
        True,
        True,
        False,
    ]


def test_the_board_has_the_usual_premiums():
    assert Counter(square.premium for square in EVERY_SQUARE) == {
        Premium.TRIPLE_WORD: 8,
        Premium.DOUBLE_WORD: 17,
        Premium.TRIPLE_LETTER: 12,
        Premium.DOUBLE_LETTER: 24,
        Premium.NONE: 164,
    }


def test_rows_show_blanks_as_question_marks_and_two_letter_tiles_as_digits():
    board = Board({Square(0, 0): Tile("CH"), Square(0, 1): Tile("Ñ"), Square(0, 2): Tile("A", blank=True)})
    assert board.rows()[0] == "1Ñ?............"
    assert Board.from_rows(board.rows()) == board.with_tiles({Square(0, 2): BLANK})


def test_digits_in_rows_are_the_long_tiles_of_the_given_set():
    board = Board({Square(0, 0): Tile("L·L"), Square(0, 1): Tile("NY")})
    assert board.rows()[0][:3] == "12."
    assert Board.from_rows(board.rows(), TileSet.for_language("ca")) == board


def test_rows_of_the_wrong_size_are_refused():
    with pytest.raises(RulesError, match="15 rows"):
        Board.from_rows(["..."])


def test_a_board_prints_itself_with_blanks_in_small_letters():
    assert " 8 . . . . . . . C a T . . . . ." in str(Board(tiles("H8", "CaT")))


def test_a_board_is_not_changed_through_the_mapping_it_was_made_from():
    laid = tiles("H8", "AT")
    board = Board(laid)
    laid.clear()
    assert len(board) == 2


def test_tile_sets_have_their_known_sizes():
    sizes = {key: TileSet.for_language(key).size for key in ("en", "de", "de-classic", "cs", "pt")}
    assert sizes == {"en": 100, "de": 102, "de-classic": 119, "cs": 100, "pt": 120}


def test_tile_sets_are_those_of_the_reference(shared):
    reference = json.loads((shared / "rules" / "tilesets.json").read_bytes())
    reference |= json.loads((shared / "rules" / "more-tilesets.json").read_bytes())
    assert list(tile_set_keys()) == list(reference)
    for key, expected in reference.items():
        ours = TileSet.for_language(key).to_dict()
        assert all(ours[name] == expected[name] for name in ("tiles", "blanks", "rack", "blank_only"))


def test_an_unknown_tile_set_is_refused_with_the_known_ones():
    with pytest.raises(RulesError, match="Choose one of: en, de"):
        Rules.for_language("xx")


@pytest.mark.parametrize(
    ("drawn", "winners"),
    [
        (["M", "B", "Z"], (1,)),
        (["A", "?"], (1,)),
        (["B", "Ä"], (1,)),
        (["Á", "A"], (1,)),
        (["M", "Ł"], (1,)),
        (["D", "CH", "C"], (2,)),
        (["E", "X", "E"], (0, 2)),
    ],
)
def test_the_draw_goes_to_the_tile_nearest_the_start_of_the_alphabet(drawn, winners):
    assert draw_winners(drawn) == winners


@pytest.mark.parametrize("options", [{"players": 0}, {"rack": 1}, {"going_out": "triple"}, {"preset": "x"}])
def test_impossible_games_are_refused(options):
    with pytest.raises(RulesError):
        new_game(**options)


def test_an_error_keeps_its_code_and_values_across_processes():
    error = pickle.loads(pickle.dumps(IllegalMoveError("gap", square="I8")))
    assert (error.code, error.values, "I8" in str(error)) == ("gap", {"square": "I8"}, True)


def test_importing_the_engine_loads_nothing_heavy():
    code = "import sys, engine; print(sorted({'numpy', 'spylls', 'sqlite3', 'zipfile'} & sys.modules.keys()))"
    before = subprocess.check_output([sys.executable, "-c", code.replace(", engine", "")], text=True)
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == before
