from dataclasses import replace

import pytest

from tests.games import demo_after, new_game
from tests.table.shots import NO_BOARD, shot
from tilesight.errors import TableError
from tilesight.table import Table
from tilesight.table.arrival import Sender, SetAsideError
from tilesight.table.joining import JoinForm

pytestmark = pytest.mark.usefixtures("quick_reading")
BOARD = demo_after(2).board


@pytest.fixture
def table(store):
    table = Table.open(store, store.create_game(new_game(), kind="joined"))
    table.submit(shot(2), photo_id="position", sender=Sender())
    return table


def test_joining_is_one_revision_and_a_second_tap_is_stale(table):
    game = table.join(BOARD, (151, 98), first=1, photo="position", revision=0)
    assert (table.revision, game.totals, game.on_turn) == (1, (151, 98), 1)
    with pytest.raises(TableError, match="changed in the meantime"):
        table.join(BOARD, (151, 98), first=0, revision=0)


def test_undo_returns_to_the_filled_form(store, table):
    joined = table.join(BOARD, (151, 98), first=1, photo="position")
    table.undo()
    table = Table.open(store, table.id)
    assert table.joining
    assert table.desk.join == JoinForm(totals=(151, 98), first=1, photo="position", board=BOARD)
    assert table.reading("position").board == BOARD
    assert (table.redo(), table.desk.join) == (joined, JoinForm())


def test_a_bad_retake_changes_nothing_and_a_good_one_keeps_the_totals(table):
    form = JoinForm(totals=(151, None), photo="position", board=BOARD)
    table.rearrange(lambda desk: replace(desk, join=form))
    with pytest.raises(SetAsideError):
        table.submit(shot(NO_BOARD), sender=Sender())
    assert table.desk.join == form
    table.submit(shot(3), sender=Sender())
    assert table.desk.join == JoinForm(totals=(151, None))


def test_a_missing_total_is_refused():
    with pytest.raises(TableError, match="points of B"):
        JoinForm(totals=(151,)).checked_totals(new_game())
