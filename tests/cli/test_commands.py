import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from engine import gcg
from samples import FOLDER, demo_game
from tilesight.cli import main
from tilesight.cli.folders import photos_in

DEMO = demo_game()
PHOTOS = [str(photo) for photo in DEMO.photos]
SCORES = [turn.score for turn in DEMO.turns]


@pytest.fixture
def run(capsys):
    def run(*args, lang="en"):
        status = main([*map(str, args), "--lang", lang, "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def scores(answers):
    return [move["score"] for answer in answers for move in answer["moves"]]


def test_score_follows_the_demonstration_game(run):
    status, answers = run("score", *PHOTOS, "--players", "Anna,Jiří")
    assert (status, scores(answers)) == (0, SCORES)
    asked = [(answer["status"], answer["unsure"]) for answer in answers if answer["status"] != "sure"]
    assert asked == [("check", ["I4"])], "only the blank"
    tiles = {"F4": "S", "G4": "Q", "I4": "?", "J4": "R", "K4": "E"}
    assert answers[4]["moves"] == [
        {"kind": "play", "player": "Anna", "word": "SQU?RE", "tiles": tiles, "score": 14}
    ]
    assert answers[4]["rows"][3] == ".....SQU?RE...."


def test_a_refused_photo_gets_its_line_and_the_game_goes_on(run, tmp_path):
    (tmp_path / "note.jpg").write_text("no picture")
    status, answers = run("score", PHOTOS[0], tmp_path / "note.jpg", tmp_path / "absent.jpg", PHOTOS[1])
    assert (status, [answer["status"] for answer in answers]) == (1, ["sure", "refused", "refused", "sure"])
    assert "JPEG" in answers[1]["error"]
    assert answers[1]["rows"] == answers[0]["rows"]


def test_the_same_photo_twice_is_a_pass_to_check(run):
    _, answers = run("score", PHOTOS[0], PHOTOS[0], PHOTOS[1])
    assert (answers[1]["status"], answers[1]["moves"], answers[2]["moves"][0]["player"]) == ("check", [], "A")


def test_a_withdrawal_takes_back_the_score_and_the_tiles(run):
    _, answers = run("score", *PHOTOS[:2], PHOTOS[0])
    assert answers[2]["moves"] == [answers[1]["moves"][0] | {"kind": "withdraw", "score": -SCORES[1]}]


def test_a_missed_photo_gives_both_plays(run):
    _, answers = run("score", *PHOTOS[:3], *PHOTOS[4:])
    assert scores(answers) == SCORES


def test_join_starts_from_the_first_photo(run):
    _, answers = run("score", *PHOTOS[2:], "--join")
    assert (answers[0]["moves"], scores(answers)) == ([], SCORES[3:])


def test_the_record_replays_to_the_same_scores(run, tmp_path):
    run("score", FOLDER / "demo", "--gcg", tmp_path / "game.gcg")
    assert list(gcg.loads((tmp_path / "game.gcg").read_bytes()).game.players) == ["A", "B"]
    status, (answer,) = run("replay", tmp_path / "game.gcg")
    assert (status, answer["plays"], answer["disagreements"]) == (0, SCORES, [])


@pytest.mark.parametrize("lang, row", [("de", ".....BRÜCKE...."), ("cs", "....KŘÍŽOVKA...")])
def test_read_gives_accents_precomposed(run, lang, row):
    status, (answer,) = run("read", FOLDER / "boards" / f"{lang}.jpg", lang=lang)
    assert (status, answer["rows"][7]) == (0, row)


def test_a_folder_without_photos_is_refused(run, tmp_path):
    status, (answer,) = run("read", tmp_path)
    assert (status, answer["rows"]) == (1, None)
    assert "no photos" in answer["error"]


def test_a_folder_gives_its_photos_by_number(tmp_path):
    for name in ("10.jpg", "2.JPG", "1 tah.dat", "._2.JPG"):
        shutil.copy(PHOTOS[0], tmp_path / name)
    (tmp_path / "notes.txt").write_text("who won?")
    (tmp_path / "3.jpg").mkdir()
    assert [path.name for path in photos_in(tmp_path)] == ["1 tah.dat", "2.JPG", "10.jpg"]


def test_photos_of_two_phones_come_in_the_order_taken(tmp_path):
    for name, minute in (("IMG_1.jpg", 10), ("IMG_2.jpg", 30), ("PXL_1.jpg", 20)):
        exif = Image.Exif()
        exif.get_ifd(0x8769)[0x9003] = f"2026:01:01 20:{minute}:00"
        Image.new("RGB", (8, 8)).save(tmp_path / name, exif=exif)
    assert [path.name for path in photos_in(tmp_path)] == ["IMG_1.jpg", "PXL_1.jpg", "IMG_2.jpg"]


@pytest.mark.parametrize(
    "args",
    [
        ["read", "a.jpg"],
        ["read", "a.jpg", "--lang", "tlh"],
        ["score", "a.jpg", "--lang", "en", "--players", "A,B,C,D,E"],
        ["score", "a.jpg", "--lang", "en", "--gcg", "no/such/folder.gcg"],
        ["--https"],
        ["--port", "70000"],
    ],
)
def test_a_wrong_call_exits_with_2(args):
    with pytest.raises(SystemExit) as caught:
        main(args)
    assert caught.value.code == 2


def test_people_get_a_board_and_a_score_sheet(capsys):
    assert main(["score", *PHOTOS[:2], "--lang", "en", "--players", "[bold]Eva,B"]) == 0
    out = capsys.readouterr().out
    assert f"[bold]Eva plays TILES +{SCORES[0]}" in out
    assert "T  I  L  E  S" in out
    assert "Total" in out


def command(*args, **environment):
    call = [sys.executable, "-m", "tilesight", *map(str, args), "--json"]
    return subprocess.run(
        call, capture_output=True, env=os.environ | environment, cwd=Path(__file__).parents[2]
    )


def test_json_is_utf_8_whatever_the_console_is():
    done = command("read", FOLDER / "boards" / "cs.jpg", "--lang", "cs", PYTHONIOENCODING="cp1252")
    assert "KŘÍŽOVKA" in done.stdout.decode("utf-8")


def test_without_the_tesseract_program_it_says_how_to_get_it(tmp_path):
    nowhere = {"PATH": str(tmp_path), "PROGRAMFILES": str(tmp_path)}
    done = command("read", PHOTOS[0], "--lang", "en", "--reader", "tesseract", **nowhere)
    assert done.returncode == 1
    assert "apt install tesseract-ocr" in json.loads(done.stdout)["error"]


def test_tesseract_scores_a_whole_game(run, tesseract):
    status, answers = run("score", *PHOTOS, "--reader", "tesseract")
    assert (status, scores(answers)) == (0, SCORES)
