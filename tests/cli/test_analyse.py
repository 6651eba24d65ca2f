import gzip
import json
from dataclasses import replace

import pytest

from engine import TileSet, tilefile
from tilesight.cli import main

ENGLISH = TileSet.for_language("en")
RECORD = "#player1 a Ann\n#player2 b Ben\n>a: ACTQUIZ 8H CAT +10 10\n>b: 8H ...S +6 6\n"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g.gcg").write_text(RECORD)

    def run(*args):
        status = main(["analyse", *args, "--lang", "en", "--json"])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_each_play_gets_the_best_of_its_rack_or_of_its_own_tiles(run, tmp_path):
    (tmp_path / "club.txt.gz").write_bytes(gzip.compress(b"cat\ncats\nquiz\nLondon\n"))
    status, (missing, answer), err = run("absent.gcg", "g.gcg", "--words", "club.txt.gz")
    assert (status, missing["best"], "cannot be opened" in missing["error"]) == (1, None, True)
    assert (answer["plays"], answer["best"], answer["list"]) == ([10, 6], [44, 6], "club")
    assert answer["best_plays"][1] == {"word": "CATS", "tiles": {"K8": "S"}}
    assert answer["advised"][1] == {"word": "CATS", "tiles": {"K8": "S"}, "score": 6}
    assert "skipped 1 (names or abbreviations, by their capitals): London" in err


def test_a_dictionary_is_named_by_one_of_its_two_files(run, tmp_path):
    (tmp_path / "en.dic").write_text("1\ncat/S\n")
    assert "en.aff cannot be opened" in run("g.gcg", "--words", "en.dic")[1][0]["error"]
    (tmp_path / "en.aff").write_text("SFX S Y 1\nSFX S 0 s .\n")
    assert run("g.gcg", "--words", "en.dic")[1][0]["best"] == [10, 6]


def test_people_get_the_better_plays_and_the_name_of_the_free_list(run, capsys):
    assert main(["analyse", "g.gcg", "--lang", "en"]) == 0
    out = capsys.readouterr().out
    assert "QUIZ" in out
    assert "possible points. Racks known: 1 of 1" in out
    assert "Ben: no share" in out
    assert "counts the tiles kept too. The words are those of SCOWL" in out


def test_where_an_exchange_is_best_no_play_is_advised(run, tmp_path):
    (tmp_path / "g.gcg").write_text(RECORD.splitlines()[0] + "\n#player2 b Ben\n>a: IIIUUVW 8H VI +10 10\n")
    (tmp_path / "few.txt").write_text("vi\n")
    [answer] = run("g.gcg", "--words", "few.txt")[1]
    assert (answer["best"], answer["advised"]) == ([10], [None])
    assert {"U", "V"} <= set(answer["exchange"][0])


def test_own_tiles_score_by_their_values_and_are_advised_by_points(run, tmp_path, capsys):
    (tmp_path / "mine.json").write_bytes(tilefile.dumps(replace(ENGLISH.with_values({"Z": 1}), key="mine")))
    (tmp_path / "few.txt").write_text("cat\ncats\nquiz\n")
    assert main(["analyse", "g.gcg", "--tiles", "mine.json", "--words", "few.txt"]) == 0
    out = capsys.readouterr().out
    assert "QUIZ 26" in out
    assert "goes by points" in out
