"""An open edit of a past turn outlives a reload."""

from dataclasses import replace

import pytest

from engine import Join, Leave, Pass, Points
from tests.games import DEMO, demo_after, new_game, tiles

WAY = "What is to be done?"
EDITS = {
    "tiles": (2, lambda s: s.lay(DEMO.turns[1].tiles | tiles("J10", "Z"))),
    "kind": (3, lambda s: s.choose("Kind of turn", "Exchange")),
    "player": (3, lambda s: s.choose(WAY, "Other player").choose("Whose turn was it?", "B")),
    "split": (1, lambda s: s.choose(WAY, "Split").choose("Which tiles came in the second turn?", "F8")),
    "insert": (3, lambda s: s.choose(WAY, "Insert after").choose("Kind of turn", "Exchange")),
    "remove": (3, lambda s: s.choose(WAY, "Remove")),
    "points": (
        4,
        lambda s: s.choose("Add or take?", "Take").fill("Points", 7).fill("Reason (if you like)", "late"),
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_open_edit_outlives_a_reload(phone, edit):
    (turn, enter), saved = EDITS[edit], []
    for reloaded in (False, True):
        table, screen = phone.open(demo_after(3).after(Points(0, 5)), view="edit", turn=turn)
        enter(screen)
        (screen.reload() if reloaded else screen).tap("Save the change")
        saved.append(table.game)
        assert not table.desk.forms
    assert saved[0] == saved[1] != demo_after(3).after(Points(0, 5))


def test_the_totals_of_a_joined_game_outlive_a_reload(host):
    table, screen = host.open(new_game().after(Join(demo_after(2).board, (1, 2))), view="edit", turn=1)
    screen.fill("Points so far: B", 20).reload().tap("Save the change")
    assert table.game.totals == (1, 20)


def test_an_edit_is_one_devices_and_a_new_visit_begins_afresh(laptop):
    table, screen = laptop.open(demo_after(3), view="edit", turn=3)
    assert "Totals afterwards" in screen.choose(WAY, "Remove").text
    assert "no change to save" in laptop.screen(table, view="edit", turn=3).tap("save-edit").text
    assert "no change to save" in screen.tap("All turns").tap("turn-2").tap("save-edit").text


def test_an_edit_remarks_on_a_second_q(phone):
    _, screen = phone.open(demo_after(1), view="edit", turn=1)
    assert "only 1 × Q" in screen.lay(tiles("F8", "QUAQS")).text


def test_a_players_leaving_can_be_removed(phone):
    game = replace(demo_after(1), players=("A", "B", "C")).after(Pass(1))
    table, screen = phone.open(game.after(Leave(2)), view="edit", turn=3)
    screen.choose(WAY, "Remove").tap("Save the change")
    assert table.game == game
