"""The real photos, held to the figures of docs/accuracy.md."""

import json

import pytest

from benchmarks.reference import real_boards, real_games
from engine import TileSet
from tilesight.cli import main
from vision import VisionError, load_photo, read_board

pytestmark = pytest.mark.usefixtures("shared")


def reading_of(case):
    return read_board(load_photo(case.path), TileSet.for_language(case.language))


def test_real_boards_are_read_and_their_errors_flagged():
    tiles = errors = with_unflagged_error = 0
    for case in real_boards():
        if case.board is not None:
            reading = reading_of(case)
            wrong = {s for s in {*case.board, *reading.board} if case.board.get(s) != reading.board.get(s)}
            assert len(wrong) <= 6, case.name
            tiles, errors = tiles + len(case.board), errors + len(wrong)
            with_unflagged_error += bool(wrong - reading.unsure)
    assert errors <= 0.005 * tiles
    assert with_unflagged_error <= 2


def test_unusable_real_photos_are_held_back():
    unusable = [case for case in real_boards() if case.board is None]
    assert unusable
    for case in unusable:
        try:
            assert len(reading_of(case).unsure) >= 5, case.name
        except VisionError as error:
            assert error.code == "board_cut_off"


@pytest.mark.parametrize("name", ["de-01", "de-02", "de-03", "de-04", "de-05", "en-01", "ro-01", "ro-02"])
def test_real_games_are_scored_without_a_mistake(name, capsys):
    turns = real_games()[name]
    main(["score", str(turns[0].path.parent), "--lang", turns[0].language, "--json"])
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [sum(move["score"] for move in answer["moves"]) for answer in answers] == [t.score for t in turns]
    assert answers[-1]["rows"] == turns[-1].board.rows()


def test_a_photo_of_another_real_game_is_refused(capsys):
    ours, other = real_games()["de-01"], real_games()["de-04"]
    photos = [*(turn.path for turn in ours[:6]), other[8].path, ours[2].path, ours[6].path]
    main(["score", *map(str, photos), "--lang", "de", "--json"])
    *_, foreign, old, following = (json.loads(line) for line in capsys.readouterr().out.splitlines())
    assert "does not show this game" in foreign["error"]
    assert "earlier in the game" in old["error"]
    assert following["rows"] == ours[6].board.rows()
