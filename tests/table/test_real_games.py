"""The real games get the same totals from `score`, from the main button alone, and from the watcher."""

import json
from functools import cache
from itertools import pairwise, zip_longest

import cv2
import numpy as np
import pytest

import vision
from benchmarks.reference import PHOTOS, real_games
from benchmarks.spoiling import SPOILERS
from engine import BLANK, Board, Join, Pass, Square, TileSet
from tests.games import new_game
from tests.page.screens import Screen
from tests.table.shots import shot_of
from tests.watch.staging import Stage
from tilesight.cli import main
from tilesight.table import Seat, Table
from training.render.dice import Dice

pytestmark = pytest.mark.usefixtures("shared", "quick_reading")
GAMES = ["de-01", "de-02", "de-03", "de-04", "de-05", "en-01", "ro-01", "ro-02"]
CASES = PHOTOS.parent / "untidy" / "cases"
SPOILED_SHARE = 0.2
THINKING_S = 30
_read_board = vision.read_board


def read(photo, language, previous=None):
    """With the `previous` reading the grid is found sooner."""
    try:
        return _read_board(photo, TileSet.for_language(language), previous=previous)
    except vision.VisionError as error:
        return error.with_traceback(None)


@cache
def clean(name):
    """Each photo is read once, for all tests."""
    found = []
    for turn in real_games()[name]:
        found.append(read(vision.load_photo(turn.path), turn.language, found[-1] if found else None))
    return found


def spoiled(turn, before, dice, reading):
    """With a lamp, a pen or a blur on one of the play's tiles."""
    pixels = vision.load_photo(turn.path).pixels
    entries = json.loads((turn.path.parent / "game.json").read_text("utf-8"))["turns"]
    corners = next(entry["corners"] for entry in entries if entry["photo"] == turn.path.name)
    grid = np.float32([[0, 0], [15, 0], [15, 15], [0, 15]])
    matrix = cv2.getPerspectiveTransform(grid, np.float32(corners) * np.float32(pixels.shape[1::-1]))
    row, col = dice.choice(sorted(turn.board.without(before)))
    ((centre, beside),) = cv2.perspectiveTransform(
        np.float32([[[col + 0.5, row + 0.5], [col + 1.5, row + 0.5]]]), matrix
    )
    pixels = SPOILERS[dice.choice(sorted(SPOILERS))](
        pixels, centre, float(np.linalg.norm(beside - centre)), dice
    )
    return read(vision.Photo(pixels), turn.language, reading)


def some_spoiled(name):
    dice, before, found = Dice(name), Board(), []
    for turn, reading in zip(real_games()[name], clean(name), strict=True):
        hit = turn.kind == "play" and dice.chance(SPOILED_SHARE)
        found.append(spoiled(turn, before, dice, reading) if hit else reading)
        before = turn.board
    return found


def by_score(seen, language, folder, capsys):
    for number, reading in enumerate(seen):
        (folder / f"{number}.jpg").write_bytes(shot_of(reading).to_jpeg())
    main(["score", *(str(folder / f"{n}.jpg") for n in range(len(seen))), "--lang", language, "--json"])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def by_main_button(seen, screen, boards=()):
    """Between turns the big button takes a photo, and else it is tapped."""
    for reading, board in zip_longest(seen, boards):
        screen.send_photo(shot_of(reading).to_jpeg())
        tap_through(screen, board)
    return screen.totals


def tap_through(screen, board=None):
    """What is taken for a blank is one, unless the true `board` has a letter there or nothing."""
    while True:
        if asked := next((name[8:] for name in screen.buttons if name.startswith("no-tile-")), None):
            tile = board.get(Square.parse(asked)) if board else BLANK
            if tile is None:
                screen.tap("No tile")
            elif tile.blank:
                screen.tap(f"blank-{asked}-A")
            else:
                screen.tap("It is a letter").tap(f"letter-{asked}-{tile.letter}")
        elif (button := screen.main_button) and button.name not in ("finish", "to-racks"):
            screen.tap(button)
        else:
            return


def by_watcher(seen, answers, language):
    """No camera sees a pass or hears a challenge, so the players tap those that `score` counts."""
    stage = Stage(Table(new_game(language=language)), unattended=True)
    for reading, answer in zip(seen, answers, strict=True):
        passed = answer["status"] == "check" and not (answer["moves"] or answer["corrected"])
        if passed or any(move["kind"] == "withdraw" for move in answer["moves"]):
            stage.watcher.finish()
        if passed and stage.table.game.events:
            Seat(stage.table).skip(Pass, revision=None)
        stage.show(reading, THINKING_S)
    stage.watcher.finish()
    return stage.table.game.totals


@pytest.mark.parametrize("spoil", [False, True], ids=["clean", "spoiled"])
@pytest.mark.parametrize("name", GAMES)
def test_the_main_button_and_the_watcher_get_the_totals_of_score(name, spoil, site, tmp_path, capsys):
    site.store.database.connection.execute("PRAGMA synchronous = OFF")
    turns, seen = real_games()[name], some_spoiled(name) if spoil else clean(name)
    language = turns[0].language
    screen = Screen(game=site.store.create_game(new_game(language=language)))
    answers = by_score(seen, language, tmp_path, capsys)
    totals = tuple(answers[-1]["totals"])
    tapped = by_main_button(seen, screen, [turn.board for turn in turns])
    assert {"button": tapped, "watcher": by_watcher(seen, answers, language)} == {
        "button": totals,
        "watcher": totals,
    }


@pytest.mark.parametrize(
    ("number", "joined", "first", "last", "totals"),
    [(12, (151, 102), 1, 14, (163, 142)), (17, (163, 152), 0, 18, (187, 227))],
)
def test_the_main_button_gives_a_tile_under_glare_to_its_turn(site, number, joined, first, last, totals):
    table = site.table(site.store.create_game(new_game(language="de"), kind="joined"), {})
    table.submit(shot_of(clean("de-01")[number - 2]))
    table.join(table.reading().board, joined, first=first, photo=table.open_photo)
    seen = [read(vision.load_photo(CASES / f"de-01-{number}-glare.jpg"), "de"), *clean("de-01")[number:last]]
    assert by_main_button(seen, Screen(game=table.id)) == totals


@pytest.mark.parametrize("restarted", [False, True])
def test_a_word_that_the_next_player_lengthened_is_two_turns_and_waits_for_a_person(site, restarted):
    turns = real_games()["de-04"]
    game_id = site.store.create_game(new_game(language="de").after(Join(turns[2].board)))
    stage = Stage(site.table(game_id, {}), auto_confirm=True)
    for at, seconds in ((3, 28), (4, 3), (5, 3), (6, 3)):
        stage.show(clean("de-04")[at], seconds)
        if restarted:
            stage = stage.again(Table.open(site.store, game_id))
        if at == 5:
            site.reload_games()
            offered = Screen(game=game_id).parts["splits"]["readings"]
    assert len(stage.table.game.turns) == 1
    scores = [([play["score"] for play in split["plays"]], split["chosen"]) for split in offered]
    assert scores[0] == ([23, 21, turns[5].score], True)
    assert ([37, turns[5].score], False) in scores
    site.reload_games()
    screen = Screen(game=game_id)
    assert screen.tap(screen.main_button).totals == (23 + turns[5].score, 21 + turns[6].score)


@pytest.mark.parametrize(("forgotten", "words"), [(4, ["KÖDER", "WANK"]), (5, ["WANK", "GUMMIS"])])
def test_a_forgotten_photo_is_one_tap_to_put_right(site, forgotten, words):
    seen, game_id = clean("de-01"), site.store.create_game(new_game(language="de"))
    by_main_button(seen[: forgotten - 1], screen := Screen(game=game_id))
    screen.send_photo(shot_of(seen[forgotten]).to_jpeg())
    splits = screen.parts["splits"]["readings"]
    screen.send(
        "splits", next(split for split in splits if [play["word"] for play in split["plays"]] == words)
    )
    screen.tap(screen.main_button)
    assert [turn.word for turn in site.store.saved_game(game_id).game.turns[-2:]] == words


@pytest.mark.parametrize("name", ["de-01", "de-02"])
def test_the_main_button_scores_german_tiles_in_an_english_game_as_german(site, monkeypatch, name):
    monkeypatch.setattr(vision, "read_board", _read_board)
    turns, screen = real_games()[name][:4], Screen(game=site.store.create_game(new_game()))
    for turn in turns:
        screen.send_photo(turn.path)
        tap_through(screen)
    game = site.store.saved_game(screen.address["game"]).game
    assert game.rules.tiles.language == "de"
    assert [turn.score for turn in game.turns] == [turn.score for turn in turns if turn.kind == "play"]


def test_a_whole_game_is_caught_up_from_its_last_photo(site):
    turns, screen = real_games()["de-01"], Screen(game=site.store.create_game(new_game(language="de")))
    screen.send_photo(shot_of(read(vision.load_photo(turns[-1].path), "de")).to_jpeg())
    boards = [Board(), *(turn.board for turn in turns if turn.kind == "play")]
    for before, after in pairwise(boards[:-1]):
        laid = after.without(before)
        screen.tap(f"next-{min(laid)}-{max(laid)}")
    tap_through(screen)
    scores = [turn.score for turn in site.store.saved_game(screen.address["game"]).game.turns]
    assert scores == [turn.score for turn in turns if turn.kind == "play"]
