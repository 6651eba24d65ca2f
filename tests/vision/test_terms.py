"""The benchmark that switches each term off must find them all, and reach their every use."""

from benchmarks.terms import switched, terms
from tests.vision.positions import played, seen
from tests.vision.test_infer import HOUSE
from vision import infer_move


def test_every_stage_has_terms():
    stages = ("board.", "tiles.finder.", "tiles.rack.", "moves.refusal.", "moves.memory.", "reading.")
    assert all(any(term.startswith(stage) for term in terms()) for stage in stages)


def test_a_term_is_off_also_where_it_is_imported_and_on_again_afterwards():
    close = seen(HOUSE, doubts={"J8": {"E": 0, "F": -2}})
    with switched("moves.plays.SURE_PLAY", 1.0):
        assert infer_move(played(), close).status == "sure"
    assert infer_move(played(), close).status == "check"
