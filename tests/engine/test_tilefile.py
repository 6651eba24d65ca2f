import json
import unicodedata

import pytest

from engine import Game, Play, Rules, Square, Tile, TileSet, gcg, tile_set_keys, tilefile
from tests.engine.helpers import play

TEXT = '{"name": "Ours", "blanks": 1, "tiles": {"A": [20, 1], "Č": [9, 4]}}'


@pytest.mark.parametrize("key", tile_set_keys())
def test_a_built_in_set_reads_back_from_its_file(key):
    tiles = TileSet.for_language(key)
    assert tilefile.loads(tilefile.dumps(tiles)) == tiles


def test_a_game_is_scored_with_a_users_tiles():
    game = Game(["Ann", "Ben"], Rules.for_tiles(tilefile.loads(TEXT.encode()))).after(play(0, "H8", "ČA"))
    assert (game.totals, game.bag) == ((10, 0), 14)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        unicodedata.normalize("NFD", TEXT).encode(),
        json.dumps(json.loads(unicodedata.normalize("NFD", TEXT)), indent=2).encode(),
        TEXT.replace("Č", "č").replace("blanks", "Blanks").encode(),
        TEXT.replace("20, 1", '"20", 1.0').encode(),
        TEXT.replace('"blanks": 1, ', "").replace('"A"', '"?": [1, 0], "A"').encode(),
        f'{{"own": {TEXT}}}'.encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert tilefile.loads(data) == tilefile.loads(TEXT.encode())


@pytest.mark.parametrize(
    ("data", "code"),
    [
        pytest.param(b" " * 100_001, "tiles_too_large", id="large"),
        pytest.param(b"[" * 50_000, "tiles_not_json", id="deep"),
        (TEXT.encode("cp1250"), "tiles_encoding"),
        (b"A,9,1", "tiles_not_json"),
        (b"[]", "tiles_missing"),
        (TEXT.replace("Č", "A").encode(), "tiles_twice"),
        (TEXT.replace("Č", "a").encode(), "tiles_twice"),
        (TEXT.replace("Č", "<b>").encode(), "tiles_bad_entry"),
        (TEXT.replace("Č", "ß").encode(), "tiles_bad_entry"),
        (TEXT.replace("9, 4", "9").encode(), "tiles_bad_entry"),
        (TEXT.replace("9, 4", "9, -4").encode(), "tiles_bad_entry"),
        (TEXT.replace("9, 4", "9, 1.5").encode(), "tiles_bad_entry"),
        (TEXT.replace("blanks", "jokers").encode(), "tiles_bad_entry"),
        (TEXT.replace("20", "2").encode(), "tiles_bad_size"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, code):
    with pytest.raises(tilefile.TileFileError) as raised:
        tilefile.loads(data)
    assert raised.value.code == code


def test_a_sign_may_join_the_letters_of_a_tile():
    letters = {"A": [12, 1], "C": [3, 2], "E": [13, 1], "L": [4, 1], "l·l": [1, 10]}
    catalan = tilefile.loads(json.dumps({"language": "ca", "tiles": letters}).encode())
    laid = {Square(7, 7 + at): Tile(letter) for at, letter in enumerate(["C", "E", "L·L", "A"])}
    game = Game(["A", "B"], Rules.for_tiles(catalan)).after(Play(0, laid))
    assert game.totals == (28, 0)
    assert gcg.loads(gcg.dumps(game).data).game.board == game.board


@pytest.mark.parametrize("letter", ["·", "L·", "·L", "L.L", "L-L"])
def test_a_sign_alone_or_one_that_records_use_is_no_letter(letter):
    with pytest.raises(tilefile.TileFileError, match=r"L|·"):
        tilefile.from_data({"tiles": {"A": [30, 1], letter: [1, 10]}})
