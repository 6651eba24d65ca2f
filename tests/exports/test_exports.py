import csv
import io
import json
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from engine import End, FailedChallenge, Pass, Points, gcg
from tests.engine.helpers import about_to_go_out, new_game, play, random_game
from tilesight import exports
from tilesight.cli import main
from tilesight.exports.chart import totals_chart
from tilesight.i18n import Translator

ENGLISH, GERMAN = Translator("en"), Translator("de")
GAME = new_game(play(0, "H8", "CaT"), FailedChallenge(1), Pass(1), End([[], ["Q"]], out=0), challenge_cost=5)


def rows(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


def test_the_sheet_has_a_row_for_every_gain_and_loss():
    assert rows(exports.score_sheet_csv(GAME, ENGLISH)) == [
        ["No.", "Player", "Move", "Points", "Ann", "Ben"],
        ["1", "Ann", "CaT H8", "8", "8", "0"],
        ["2", "Ben", "CaT challenged, and it stands", "-5", "8", "-5"],
        ["3", "Ben", "Pass", "0", "8", "-5"],
        ["4", "Ann", "Went out", "10", "18", "-5"],
        ["4", "Ben", "Tiles left: Q", "-10", "18", "-15"],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_points_of_a_sheet_add_up_to_its_totals(seed):
    game = random_game(seed)
    sheet = rows(exports.score_sheet_csv(game, ENGLISH))[1:]
    sums = tuple(sum(int(row[3]) for row in sheet if row[1] == name) for name in game.players)
    assert sums == game.totals == tuple(map(int, sheet[-1][4:]))


def test_a_german_excel_gets_semicolons_and_a_byte_order_mark():
    data = exports.score_sheet_csv(replace(GAME, players=["Jörg", "Žofie"]), GERMAN)
    assert data.startswith("\ufeffNr.;Spieler;Zug;Punkte;Jörg;Žofie\r\n".encode())


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-x", "@SUM(A1)", "\t=1", " =1", "a;=1", "a,=1", 'a;"=1', "a\n=1"]
)
@pytest.mark.parametrize("delimiter", [",", ";"])
def test_no_name_or_reason_becomes_a_formula_in_any_spreadsheet(text, delimiter):
    game = replace(new_game(Points(0, 1, text)), players=[text, "Ben"])
    for t in (ENGLISH, GERMAN):
        for data in (
            exports.score_sheet_csv(game, t),
            exports.results_csv([exports.Result(text, 1e9, game)], t),
        ):
            cells = [cell for row in rows(data, delimiter) for cell in row]
            assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_the_results_have_a_row_for_each_game():
    results = [exports.Result("Window", 1e9, GAME), exports.Result("", 1e9, new_game(players=3))]
    head, finished, begun = rows(exports.results_csv(results, ENGLISH))
    assert len(head) == len(finished) == len(begun)
    assert [finished[0], *finished[2:8]] == ["Window", "Finished", "Ann", "Ann", "18", "Ben", "-15"]
    assert (begun[0], *begun[2:4]) == ("Main table", "Open", "")


def test_a_draw_has_no_winner_in_the_results():
    level = new_game().after(End([[], []]))
    assert rows(exports.results_csv([exports.Result("", 1e9, level)], ENGLISH))[1][3] == "Draw"


def test_the_printable_page_shows_the_result_and_keeps_names_as_text():
    page = exports.printable_page(replace(GAME, players=["<script>", "Ben"]), ENGLISH).decode()
    assert "<script>" not in page
    assert "&lt;script&gt; wins" in page
    assert '<td class="tile blank">a</td>' in page


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Jörg M.", "Žofie"], "tilesight-Jörg_M-Žofie.gcg"),
        (["../../x", 'C:\\a"*?\n'], "tilesight-x-C_a.gcg"),
        (["🙂", "…"], "tilesight.gcg"),
    ],
)
def test_file_names_hold_only_letters_and_digits(names, expected):
    assert exports.file_name(replace(GAME, players=names), "gcg") == expected


@pytest.mark.parametrize("game", [new_game(), GAME, random_game(1)])
def test_the_chart_has_a_line_for_each_player_inside_its_frame(game):
    lines = ElementTree.fromstring(totals_chart(game, marked=0)).findall("{*}polyline")
    assert len(lines) == len(game.players)
    for line in lines:
        points = [tuple(map(float, point.split(","))) for point in line.get("points").split()]
        assert len(points) == len(game.turns) + 1
        assert all(0 < x < 400 and 0 < y < 220 for x, y in points)


@pytest.mark.parametrize("preset", ["box", "tournament"])
def test_an_exported_game_replays_to_its_totals(tmp_path, capsys, preset):
    game, last = about_to_go_out(preset=preset)
    game, path = game.after(last, End()), tmp_path / "Partie č.gcg"
    path.write_bytes(gcg.dumps(game).data)
    assert main(["replay", str(path), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["totals"], answer["disagreements"]) == (list(game.totals), [])
    assert answer["plays"] == [turn.score for turn in game.turns if turn.breakdown]


def test_the_replay_command_answers_for_every_file_even_a_missing_one(tmp_path):
    good = tmp_path / "good.gcg"
    good.write_bytes(gcg.dumps(GAME).data.replace(b"+8 8", b"+1 1"))
    command = [
        sys.executable,
        "-m",
        "tilesight",
        "replay",
        str(tmp_path / "missing.gcg"),
        str(good),
        "--json",
    ]
    done = subprocess.run(command, capture_output=True, check=False)
    missing, found = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, "cannot be opened" in missing["error"]) == (1, True)
    assert (found["plays"], found["totals"], len(found["disagreements"])) == ([8], [18, -15], 1)
