import json
from dataclasses import replace

import pytest

from engine import Rules, TileSet, gcg, tilefile
from samples import demo_game
from tilesight import __version__
from tilesight.cli import main

RECORD = "#player1 a Ann\n#player2 b Ben\n>a: 8H {} +10 10\n"
PHOTO = demo_game().photos[0]


@pytest.fixture
def run(capsys):
    def run(*args):
        assert main([*map(str, args), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def file(tmp_path):
    def file(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return file


@pytest.fixture
def doubled(file):
    """The English tiles at twice their values."""
    english = TileSet.for_language("en")
    own = english.with_values({letter: 2 * english.value(letter) for letter in english.letters})
    return file("doubled.json", tilefile.dumps(own))


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"tilesight {__version__}\n"


def test_replay_and_analyse_score_with_own_tiles(run, file, doubled):
    record = file("a.gcg", RECORD.format("CAT"))
    assert run("replay", record, "--tiles", doubled)["plays"] == [20]
    assert run("analyse", record, "--tiles", doubled, "--words", file("a.txt", "cat"))["best"] == [20]


def test_score_takes_own_tiles_and_a_preset(run, doubled, tmp_path):
    answer = run("score", PHOTO, "--tiles", doubled, "--rules", "tournament", "--gcg", tmp_path / "a.gcg")
    assert answer["totals"] == [2 * demo_game().turns[0].score, 0]
    rules = gcg.loads((tmp_path / "a.gcg").read_bytes()).game.rules
    assert rules == Rules.for_tiles(rules.tiles, preset="tournament") != Rules.for_tiles(rules.tiles)


def test_own_tiles_tell_the_language_of_an_events_names(run, file):
    tiles = file("own.json", tilefile.dumps(replace(TileSet.for_language("cs"), name="Ours")))
    answer = run("standings", file("a.t", "Jiří 0\n".encode("cp1250")), "--tiles", tiles)
    assert (answer["standings"][0]["name"], "warnings" in answer) == ("Jiří", False)


@pytest.mark.parametrize(("lang", "word", "score"), [("ca", "ANY", 22), ("no", "ØL", 12), ("sl", "ČAJ", 14)])
def test_lang_takes_catalan_norwegian_and_slovene(run, file, lang, word, score):
    answer = run("replay", file("a.gcg", RECORD.format(word)), "--lang", lang)
    assert (answer["lang"], answer["plays"]) == (lang, [score])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--lang", "en", "--tiles", "{good}"], "not allowed with"),
        (["--tiles", "{bad}"], "JSON"),
        (["--tiles", "absent.json"], "cannot open"),
        (["--lang", "en", "--rules", "mine"], "invalid choice"),
        (["--lang", "en", "--rules", "classic"], "German tiles"),
    ],
)
def test_a_wrong_flag_is_a_wrong_call_with_its_cause(capsys, file, doubled, flags, cause):
    with pytest.raises(SystemExit, match="2"):
        main(["score", "a.jpg", *(flag.format(good=doubled, bad=file("b.json", "{")) for flag in flags)])
    assert cause in capsys.readouterr().err
