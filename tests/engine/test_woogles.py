import json
import re
from dataclasses import replace

import pytest

from engine import End, Exchange, FailedChallenge, Game, Pass, Rules, Scored, TileSet, gcg
from tests.engine import woogles
from tests.engine.helpers import about_to_go_out, new_game, play, random_game
from tests.engine.other_programs import assert_read_rightly

CAT = play(0, "H8", "CAT")


def uploaded(game, *warnings):
    """Its record opens in Woogles with the game's totals, as finished as the game, and reads back whole."""
    export = gcg.dumps(game, for_woogles=True)
    assert {warning.code for warning in export.warnings} - {"gcg_points"} == set(warnings)
    beginner, other = re.findall(r"(?m)^#player\d (\S+)", export.data.decode())
    totals = {beginner: game.totals[game.first], other: game.totals[1 - game.first]}
    assert woogles.upload(export.data, game.rules.tiles) == (totals, game.finished)
    assert gcg.loads(export.data).game == game
    return export.data.decode()


def without_racks(game):
    """As it is scored from photos."""
    events = [replace(event, rack=()) if getattr(event, "rack", ()) else event for event in game.events]
    return replace(game, events=events)


@pytest.mark.parametrize("preset", ["box", "tournament"])
def test_going_out_gives_the_games_totals_and_an_unfinished_game_a_warning(preset):
    game, last = about_to_go_out(preset=preset)
    uploaded(game.after(last, End()))
    uploaded(
        replace(game, rules=replace(game.rules, challenge_bonus=5)).after(last, FailedChallenge(1), End())
    )
    for unfinished in (game, game.after(last)):
        uploaded(unfinished, "gcg_unfinished")


@pytest.mark.parametrize("passes", [0, 1, 4, 6, 7])
def test_a_game_that_nobody_went_out_of_is_finished_there(passes):
    scoreless = [Exchange((turn + 1) % 2) for turn in range(passes)]
    uploaded(new_game(CAT, *scoreless, End([[], ["Q"]])))
    uploaded(new_game(CAT, *scoreless), "gcg_unfinished")


def test_play_goes_on_after_six_scoreless_turns():
    game = new_game(CAT, *(Exchange((turn + 1) % 2) for turn in range(8)), play(1, "K8", "S"), End([[], []]))
    uploaded(game, "gcg_left_out")


@pytest.mark.parametrize("seed", range(12))
def test_a_game_by_any_rules_comes_out_right(seed):
    game = random_game(seed, players=2)
    if game.rules.tiles.key in ("cs", "de-classic"):
        assert "gcg_tiles" in [warning.code for warning in gcg.dumps(game, for_woogles=True).warnings]
    else:
        uploaded(game)


def test_a_turn_of_points_only_counts_everywhere():
    game = new_game(Scored(0, 12), play(1, "H8", "CAT"), Scored(0, 30), Pass(1), End([["E"], ["Q"]]))
    assert ">Ann: A (challenge) +30 42" in uploaded(game, "gcg_wordless")
    assert gcg.loads(gcg.dumps(game).data).game == game
    assert_read_rightly(game)


def test_a_game_for_one_reads_back_whole():
    game = Game(["Ann"], Rules.for_language("en")).after(CAT, Scored(0, 7), Pass(0), End([["Q"]]))
    for export in (gcg.dumps(game), gcg.dumps(game, for_quackle=True), gcg.dumps(game, for_woogles=True)):
        assert (gcg.loads(export.data).game, export.warnings[0].code) == (game, "gcg_players")


@pytest.mark.parametrize("word", ["QUIL·LAny", "[QU]I[L·L]A[ny]"])
def test_catalan_tiles_are_spelled_as_macondo_spells_them(word):
    game = gcg.loads(f"#player1 a A\n#player2 b B\n>a: 8H {word} +40 40\n".encode()).game
    assert (game.rules.tiles.key, list(map(str, game.board.values()))) == ("ca", ["Q", "I", "L·L", "A", "ny"])
    assert ">A: QUIL·LA? 8H QUIL·LAny +40 40" in uploaded(game, "gcg_unfinished")


def test_an_own_catalan_set_keeps_its_q_and_its_u():
    own = TileSet.for_language("ca").with_values({"A": 2})
    game = new_game(play(0, "H8", "QUE"), lang="ca", tiles=own)
    assert gcg.loads(gcg.dumps(game).data).game == game


@pytest.mark.parametrize(("lang", "known"), [("no", True), ("sl", False), ("nl", False)])
def test_only_tiles_that_woogles_has_go_without_a_warning(lang, known):
    letters = TileSet.for_language(lang).letters
    game = new_game(play(0, "H8", letters[0] + letters[-1]), End([[], []]), lang=lang)
    export = gcg.dumps(game, for_woogles=True)
    assert (gcg.loads(export.data).game, not export.warnings) == (game, known)


def test_every_real_record_comes_out_right_by_both_rules_with_and_without_racks(shared):
    cases = list(map(json.loads, (shared / "records/index.jsonl").read_text(encoding="utf-8").splitlines()))
    assert cases
    for number, case in enumerate(cases):
        game = gcg.loads((shared / "records" / case["file"]).read_bytes()).game
        by_the_box = replace(without_racks(game), rules=replace(game.rules, going_out="transfer"))
        for each in (game, by_the_box) if number % 3 else (game, by_the_box.until(len(game.events) - 1)):
            uploaded(each, *["gcg_unfinished"] * (not each.finished))


@pytest.mark.parametrize(
    ("name", "before", "warnings"),
    [
        ("box-ending", ({"Ann": 548, "Ben": 287}, True), ()),
        ("unfinished", "can only pass", ("gcg_unfinished",)),
        ("six-scoreless", "not active", ("gcg_left_out", "gcg_unfinished")),
        ("passed-out", False, ()),
        ("dutch", "unknown tiles", None),
    ],
)
def test_the_cases_from_the_field_are_right(shared, name, before, warnings):
    """`before` is what the real import code made of the file, and so tests the stand-in."""
    data = (shared / f"field/cases/woogles-{name}.gcg").read_bytes()
    game = gcg.loads(data).game
    if isinstance(before, str):
        with pytest.raises(AssertionError, match=before):
            woogles.upload(data, game.rules.tiles)
    else:
        shown = woogles.upload(data, game.rules.tiles)
        assert before == (shown if before else shown.finished)
    if warnings is None:
        assert "gcg_tiles" in [warning.code for warning in gcg.dumps(game, for_woogles=True).warnings]
    else:
        uploaded(game, *warnings)
