"""The real photos, held to the figures of docs/developers/accuracy.md."""

import json
from itertools import pairwise

import numpy as np
import pytest

from benchmarks.reference import HARD, PHOTOS, real_boards, real_games
from benchmarks.terms import spoiled_photo
from engine import Game, Join, Rules, TileSet
from tests.page.footage import close_ups
from tilesight.cli import main
from vision import Photo, VisionError, infer_move, load_photo, read_board
from vision.board.location import locate
from vision.tiles.observations import look

pytestmark = pytest.mark.usefixtures("shared")
CASES = HARD.parent / "cases"
UNTIDY_CASES = PHOTOS.parent / "untidy" / "cases"
FIELD_CASES = PHOTOS.parent / "field" / "cases"
# A hand on the word, and twice an O of which the reader is not sure.
DOUBTFUL = ("de-05/06", "ro-02/06", "ro-02/16")
GAMES = ["de-01", "de-02", "de-03", "de-04", "de-05", "en-01", "en-02", "ro-01", "ro-02"]


def reading_of(case):
    return read_board(load_photo(case.path), TileSet.for_language(case.language))


def scored(capsys, language, *photos):
    main(["score", *map(str, photos), "--lang", language, "--json"])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    "root, most_wrong, most_unsure", [(PHOTOS, 0, 6), (HARD, 0, 9)], ids=["usual", "hard"]
)
def test_real_boards_are_read_and_their_errors_flagged(root, most_wrong, most_unsure):
    errors, unsure = [], []
    for case in real_boards(root):
        if case.board is not None:
            reading = reading_of(case)
            wrong = {s for s in {*case.board, *reading.board} if case.board.get(s) != reading.board.get(s)}
            assert wrong <= reading.unsure, case.name
            assert reading.advice is None or reading.advice.code != "uncover", case.name
            errors += [(case.name, square.name) for square in wrong]
            unsure += [(case.name, square.name) for square in reading.unsure]
    assert len(errors) <= most_wrong, errors
    assert len(unsure) <= most_unsure, unsure


def test_unusable_real_photos_are_held_back_for_their_true_cause():
    causes = {}
    for case in real_boards() + real_boards(HARD):
        if case.board is None:
            try:
                reading = reading_of(case)
                causes[case.name] = reading.advice.code if len(reading.unsure) >= 5 else "read"
            except VisionError as error:
                causes[case.name] = error.code
    assert causes == {
        **dict.fromkeys(["kwwangkw-09", "idofrizler-07", "idofrizler-08"], "uncover"),
        **dict.fromkeys(["jhaaditya-04", "declanfinerty-05"], "step_back"),
        "junior-01": "other_size",
        "erudit-02": "other_layout",
        "fanish-rack-03": "no_board",
    }


@pytest.mark.parametrize("name", GAMES)
def test_real_games_are_right_and_sure_but_for_a_blank_or_no_change(name, capsys):
    turns = (real_games() | real_games(HARD))[name]
    answers = scored(capsys, turns[0].language, turns[0].path.parent)
    assert [sum(move["score"] for move in answer["moves"]) for answer in answers] == [t.score for t in turns]
    assert [answer["rows"] for answer in answers] == [turn.board.rows() for turn in turns]
    asked = [turn.name for turn, answer in zip(turns, answers, strict=True) if answer["status"] != "sure"]
    blanks = [0, *("".join(turn.board.rows()).count("?") for turn in turns)]
    assert asked == [
        turn.name
        for turn, (before, now) in zip(turns, pairwise(blanks), strict=True)
        if (turn.kind == "none" and turn.board) or now > before or turn.name in DOUBTFUL
    ]


@pytest.mark.parametrize("name", ["de-04", "ro-02"])
def test_real_games_are_scored_from_close_ups_alone(name, capsys, tmp_path):
    scores, _, pictures = zip(*close_ups(name), strict=True)
    for number, picture in enumerate(pictures):
        (tmp_path / f"{number:02}.jpg").write_bytes(picture)
    answers = scored(capsys, name[:2], tmp_path)
    assert [[move["score"] for move in answer["moves"]] for answer in answers] == [[each] for each in scores]


def test_a_photo_of_another_real_game_is_refused(capsys):
    ours, other = real_games()["de-01"], real_games()["de-04"]
    photos = [*(turn.path for turn in ours[:6]), other[8].path, ours[2].path, ours[6].path]
    *_, foreign, old, following = scored(capsys, "de", *photos)
    assert "does not show this game" in foreign["error"]
    assert "earlier in the game" in old["error"]
    assert following["rows"] == ours[6].board.rows()


def test_a_german_game_begun_as_english_is_told_at_its_first_word():
    rules = Rules.for_language("en")
    reading = read_board(load_photo(real_games()["de-04"][0].path), rules.tiles)
    proposal = infer_move(Game(["A", "B"], rules), reading)
    assert (proposal.status, proposal.tiles.key) == ("check", "de")


def test_a_strip_of_gloss_is_no_other_layout(capsys):
    assert [answer["totals"] for answer in joined(capsys, "en", FIELD_CASES / "glossy")] == [[5, 0], [5, 9]]
    assert read_board(load_photo(FIELD_CASES / "glossy" / "14.jpg"), TileSet.for_language("en")).board


def test_a_tile_between_two_squares_is_unsure_on_both():
    photo = load_photo(FIELD_CASES.parent / "photos" / "boards" / "porreres-12.jpg")
    assert {"G5", "H5"} <= {square.name for square in read_board(photo, TileSet.for_language("ca")).unsure}


@pytest.mark.parametrize("part", [np.s_[:], np.s_[::3, ::3], np.s_[350:, 350:]])
def test_a_larger_board_is_refused_as_one(part):
    photo = Photo(load_photo(FIELD_CASES / "super-scrabble.jpg").pixels[part].copy())
    with pytest.raises(VisionError, match="Super Scrabble"):
        read_board(photo, TileSet.for_language("en"))


def test_a_word_beside_the_star_is_refused(capsys):
    assert "must cover the centre star" in scored(capsys, "en", CASES / "beside-star-cat.jpg")[0]["error"]


def test_slid_tiles_are_told_with_their_direction(capsys):
    _, *slid = scored(capsys, "de", CASES / "slid")
    assert ["moved down" in answer["error"] for answer in slid] == [True] * 3


def test_a_swapped_blank_leaves_its_score(capsys):
    answers = scored(capsys, "en", CASES / "blank-swap")
    assert [answer["totals"][0] for answer in answers] == [42, 42, 54, 54]
    assert answers[2]["status"] == "check"


def test_of_two_boards_the_larger_is_read_or_the_game_s():
    photo, tiles = load_photo(CASES / "two-boards.jpg"), TileSet.for_language("de")
    assert "SPRUNG" not in read_board(photo, tiles).rows[2]
    assert "SPRUNG" in read_board(photo, tiles, position=real_games()["de-01"][10].board).rows[2]


@pytest.mark.parametrize(
    "game, number", [("de-04", 12), ("de-01", 21)], ids=["on a premium square", "leaving the digit"]
)
def test_a_pen_over_a_new_tile_is_asked_about(game, number):
    turns = {turn.name: turn for turn in real_games()[game]}
    before, turn = (turns[f"{game}/{each:02}"] for each in (number - 1, number))
    rules, pixels = Rules.for_language(turn.language), load_photo(turn.path).pixels
    photo = Photo(spoiled_photo(before, turn, look(pixels, locate(pixels)[0], rules.tiles), "pen"))
    joined = Game(["A", "B"], rules).after(Join(before.board))
    assert infer_move(joined, read_board(photo, rules.tiles)).status == "check"


def joined(capsys, language, *photos):
    return scored(capsys, language, *photos, "--join")[1:]


def between_its_neighbours(capsys, name):
    game, number = name[:5], int(name[6:8])
    before, after = (PHOTOS / "games" / game / f"{each:02}.jpg" for each in (number - 1, number + 1))
    return joined(capsys, "de", before, UNTIDY_CASES / name, after)


def test_a_letter_that_a_sheen_made_a_blank_is_asked_about_and_then_scored(capsys):
    sheen, clear = joined(capsys, "pl", UNTIDY_CASES / "sheen")
    assert (sheen["status"], "Glare" in " ".join(sheen["advice"])) == ("check", True)
    assert (clear["corrected"], clear["totals"]) == ({"E3": "R"}, [76, 0])


@pytest.mark.parametrize(
    "name, totals", [("de-03-29-spare.jpg", [14, 18]), ("de-04-13-pen.jpg", [28, 65])], ids=["spare", "pen"]
)
def test_a_thing_on_the_board_is_asked_about_and_gone_from_the_game_with_the_next_photo(capsys, name, totals):
    spoiled, clear = between_its_neighbours(capsys, name)
    assert (spoiled["status"], clear["totals"]) == ("check", totals)
