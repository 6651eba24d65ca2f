"""The front door. tests/test_install.py runs the README's example, outside the checkout."""

import doctest
import subprocess
import sys

import pytest

from engine import Rules, gcg
from tests.games import DEMO
from tests.serving import ROOT
from tilesight import Scorer, TilesightError


def test_the_manuals_examples_run():
    page = ROOT / "docs" / "developers" / "python.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_a_game_from_photos_asks_only_at_its_blank_and_has_a_record():
    scorer, moves = Scorer(["Ann", "Ben"], Rules.for_language("en")), []
    for photo in DEMO.photos:
        moves.append(move := scorer.propose(photo.read_bytes()))
        if move.unsure:
            assert scorer.correct(**dict.fromkeys(move.unsure, "a")).word == "SQUaRE"
        scorer.commit()
        assert scorer.totals == move.totals
    assert [move.score for move in moves] == [turn.score for turn in DEMO.turns]
    assert [move.sure for move in moves] == [True, True, True, True, False, True]
    assert gcg.loads(scorer.record.encode()).game.totals == scorer.totals


def test_a_new_photo_replaces_a_corrected_move_and_an_unchanged_board_is_an_unsure_pass():
    scorer = Scorer(["Ann", "Ben"])
    scorer.propose(DEMO.photos[0])
    scorer.correct(F8="M")
    assert scorer.propose(DEMO.photos[0]).word == "TILES"
    scorer.commit()
    again = scorer.propose(DEMO.photos[0])
    assert (again.player, again.word, again.score, again.sure) == ("Ben", "", 0, False)
    assert scorer.totals == (10, 0)


def test_an_illegal_correction_names_its_problem_and_is_not_committed():
    scorer = Scorer(["Ann", "Ben"])
    with pytest.raises(TilesightError):
        scorer.commit()
    assert scorer.correct(H8="A", J8="T").problem.code == "gap"
    with pytest.raises(TilesightError):
        scorer.commit()
    assert scorer.correct(J8=None, I8="T").score == 4
    scorer.commit()
    assert scorer.totals == (4, 0)


def test_a_notebook_gets_the_board_and_names_stay_text():
    scorer = Scorer(["<i>Ann", "Ben"])
    scorer.correct(H8="Q", I8="I")
    scorer.commit()
    shown = scorer._repr_html_()
    assert 'class="board"' in shown and ">Q<" in shown and "<i>Ann" not in shown


def test_it_loads_no_streamlit_and_nothing_until_it_is_used():
    code = """import sys, tilesight
assert "engine" not in sys.modules
tilesight.Scorer(["A", "B"])
assert "streamlit" not in sys.modules"""
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
