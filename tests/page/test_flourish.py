import pytest

from engine import Scored
from tests.engine.helpers import new_game
from tilesight.exports.recap import took_the_lead


@pytest.mark.parametrize(
    ("scores", "cheered"),
    [
        ([(0, 10)], False),
        ([(0, 10), (1, 11)], True),
        ([(0, 10), (1, 10)], False),
        ([(0, 10), (1, 10), (0, 5)], False),
        ([(0, 10), (1, 10), (1, 5)], True),
        ([(0, 10), (1, 5), (0, 5)], False),
    ],
)
def test_the_lead_changes_only_when_it_was_somebody_elses(scores, cheered):
    assert took_the_lead(new_game().after(*(Scored(*score) for score in scores), strict=False)) is cheered
