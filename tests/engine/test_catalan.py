"""Tiles of two and three signs, and a Q that spells QU."""

import pytest

from engine import TileSet
from engine.steps import finish
from engine.wordlist import Verdict
from engine.wordlist.compiled import CompiledList
from engine.wordlist.intake import Intake
from engine.wordlist.spelling import Speller
from engine.wordlist.true_spellings import true_spellings

CATALAN = TileSet.for_language("ca")


def compiled(tiles, *entries):
    intake = Intake(tiles, spellings=True)
    intake.add(list(entries))
    return CompiledList("", finish(intake.compile()).data)


@pytest.mark.parametrize("typed", ["col·legi", "col.legi", "coŀlegi", "col•legi"])
def test_the_middle_dot_may_be_typed_in_any_way(typed):
    assert Speller(CATALAN).spell(typed) == "COL·LEGI"


def test_the_q_tile_makes_a_word_with_and_without_a_u():
    words = compiled(CATALAN, "què", "any")
    assert [words.look_up(word) for word in ("QE", "QUE", "ANY")] == [Verdict.LISTED] * 3
    with words.graph() as graph:
        assert true_spellings("QE", CATALAN, graph) == true_spellings("QUE", CATALAN, graph) == ["què"]
    assert compiled(TileSet.for_language("fr"), "que").look_up("QE") is Verdict.NOT_LISTED
