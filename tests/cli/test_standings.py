import json
import subprocess
import sys

import pytest

from tests.serving import ROOT
from tilesight.cli import main

EVENT = "Ann 0 2; 400; p12 1\n[b]Ben\x1b 0 1; 350; p12 2\nCy 0 0; 10\nDi 0 0; -50; off -50\n"


@pytest.fixture
def event(tmp_path):
    (path := tmp_path / "a.t").write_text(EVENT)
    return path


def test_standings_come_with_the_next_round_and_leave_the_file_alone(event, capsys):
    (broken := event.with_name("b.t")).write_text(EVENT.replace("Ann 0 2", "Ann 0 3"))
    assert main(["standings", str(broken), "absent.t", str(event), "--pair", "swiss", "--json"]) == 1
    refused, absent, answer = map(json.loads, capsys.readouterr().out.splitlines())
    assert (refused["standings"], refused["error"][:7]) == (None, "Line 1 ")
    assert "cannot be opened" in absent["error"]
    assert answer["standings"][:2] == [
        {"name": "Ann", "rank": 1, "wins": 1.0, "spread": 50},
        {"name": "Cy", "rank": 2, "wins": 1.0, "spread": 10},
    ]
    assert (answer["pairs"], answer["bye"]) == ([["Cy", "Ann"]], "[b]Ben\x1b")
    assert event.read_text() == EVENT


def test_people_get_a_table_in_which_names_are_text(event, capsys):
    assert main(["standings", str(event), "--pair", "king"]) == 0
    out = capsys.readouterr().out
    assert "   1     1     +50  Ann" in out
    assert "Cy – Ann" in out
    assert "Bye  [b]Ben?" in out


def test_pairing_before_all_results_are_in_is_warned_of(event, capsys):
    event.write_text("A 0 2;\nB 0 1;\n")
    assert main(["standings", str(event), "--pair", "round-robin", "--json"]) == 0
    assert "without a result: 1" in json.loads(capsys.readouterr().out)["warnings"][0]


def test_a_rematch_and_the_rounds_of_a_round_robin_are_told(event, capsys):
    event.write_text("Aa 0 2; 2\nBb 0 1; 1\n")
    assert main(["standings", str(event), "--pair", "swiss", "--json"]) == 0
    assert "rematch: Aa and Bb" in json.loads(capsys.readouterr().out)["warnings"][0]
    event.write_bytes("Jiří 0\nBb 0\nCc 0\n".encode("cp1250"))
    assert main(["standings", str(event), "--pair", "round-robin", "--lang", "cs", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["byes"], answer["rounds_left"], "warnings" in answer) == (["Jiří"], 2, False)


def test_standings_load_neither_opencv_nor_a_matching(event):
    code = "import sys; from tilesight.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    call = [sys.executable, "-c", code, "standings", event, "--json"]
    loaded = subprocess.check_output(call, cwd=ROOT, text=True).split()
    assert "engine.tournament.tsh" in loaded
    assert not {"cv2", "numpy", "charset_normalizer", "networkx"} & set(loaded)


def test_a_seated_player_who_is_off_is_pointed_out(event, capsys):
    event.write_text("Aa 0 2 2; 4\nBb 0 1 1; 3; off 0\n")
    assert main(["standings", str(event), "--json"]) == 0
    assert "seated for a game without a result: Bb" in json.loads(capsys.readouterr().out)["warnings"][0]
