"""The clock is not a move, and charges nobody for what is not their thinking."""

from dataclasses import replace

import pytest

from engine import Clock, End, Pass, Play, edits
from engine.timekeeping import seconds_on_move
from tests.games import edited, new_game, tiles
from tests.page.screens import Screen
from tests.vision.positions import seen
from tests.watch.staging import Stage

CAT = Play(0, tiles("H8", "CAT"))


@pytest.fixture
def begun(wait):
    """A game in which A has taken a minute over CAT."""

    def begun(**options):
        return replace(new_game(**options), clock=Clock(started=wait(0))).after(CAT, time=wait(60))

    return begun


def test_undo_takes_the_move_and_leaves_the_pause_and_a_paused_clock_can_be_set(phone, begun, wait):
    table, screen = phone.open(begun(clock_minutes=25))
    wait(30)
    screen.tap("Pass").tap("Pause")
    wait(600)
    assert "The clock is paused" in screen.tap("Undo").text
    assert (table.game.on_turn, table.game.seconds_used(wait(0))) == (1, (60, 30))
    screen.fill("Minutes for A", 12).fill("Seconds for A", 30).fill("Minutes for B", 1).fill(
        "Seconds for B", 5
    )
    screen.fill("B is this far over time", True).tap("Set these times").tap("Resume")
    assert table.game.seconds_used(wait(10)) == (750, 25 * 60 + 75)


@pytest.mark.parametrize("finished", [False, True])
def test_a_clock_that_is_switched_on_in_mid_game_starts_then(host, begun, wait, finished):
    game = begun().after(Pass(1), time=wait(1800))
    table, screen = host.open(game.after(End(((), ())), time=wait(9)) if finished else game)
    wait(600)
    edited(
        table, lambda game: edits.change_rules(game, replace(game.rules, clock_minutes=25, move_seconds=60))
    )
    assert table.game.seconds_used(wait(5)) == ((0, 0) if finished else (5, 0))
    assert seconds_on_move(table.game, wait(0)) == (None if finished else 5)
    assert screen.run().totals == (10, 0)


def test_undoing_a_clock_that_was_switched_off_brings_its_times_back(phone, begun, wait):
    table = phone.table(begun(clock_minutes=25))
    wait(30)
    edited(table, lambda game: edits.change_rules(game, replace(game.rules, clock_minutes=0)))
    assert table.undo().seconds_used(wait(0)) == (60, 30)


def test_the_clock_stands_while_a_past_turn_is_corrected(host, begun, wait):
    table, screen = host.open(begun(clock_minutes=25))
    wait(10)
    assert "The clock is stopped meanwhile" in screen.tap("Correct").text
    wait(100)
    screen.tap("turn-0").lay(tiles("H8", "COT")).reload()
    wait(100)
    screen.tap("Save the change").tap("Back")
    assert table.game.seconds_used(wait(5)) == (60, 15)


LEAVING = {
    "back": lambda screen: screen.tap("Back"),
    "verdict": lambda screen: screen.tap("The play stands"),
    "menu": lambda screen: screen.menu("history"),
    "reload, then back": lambda screen: screen.reload().tap("Back"),
    "closed tab": lambda screen: screen.open(),
}


@pytest.mark.parametrize("way", LEAVING)
def test_the_clock_stands_during_a_challenge_and_runs_however_that_is_left(host, begun, wait, way):
    table, screen = host.open(begun(clock_minutes=25))
    assert "The clock is stopped for the challenge" in screen.tap("Challenge").text
    wait(100)
    LEAVING[way](screen)
    assert table.game.seconds_used(wait(5)) == (60, 5)


def test_another_phone_or_a_scoreboard_leaves_the_clock_stopped_and_a_pause_outlasts_a_challenge(
    laptop, begun
):
    table, screen = laptop.open(begun(clock_minutes=25))
    screen.tap("Challenge")
    other = laptop.screen(table)
    Screen(view="scoreboard", cookies=screen.cookies)
    assert table.game.clock.challenged
    screen.tap("Back")
    other.run().tap("Pause")
    screen.run().tap("Challenge").tap("Back")
    assert table.game.clock.paused


def test_a_preview_of_an_edit_in_a_finished_clock_game_is_what_is_saved(host, wait):
    game = replace(new_game(clock_minutes=1), clock=Clock(started=wait(0)))
    game = game.after(CAT, time=wait(30)).after(Pass(1), time=wait(10)).after(Pass(0), time=wait(100))
    table, screen = host.open(game.after(End((("E",), ("Q",))), time=wait(5)), view="edit", turn=3)
    promised = screen.choose("What is to be done?", "Remove").text
    screen.tap("Save the change")
    assert "Totals afterwards: A {} · B {}".format(*table.game.totals) in promised
    assert table.game.totals == (10 - 1 - 20, -10)


def test_reopening_a_game_does_not_charge_the_hour_since_its_end(phone, begun, wait):
    table, screen = phone.open(begun(clock_minutes=25).after(End(((), ())), time=wait(60)), view="end")
    wait(3600)
    screen.tap("reopen")
    assert table.game.seconds_used(wait(0)) == (60, 60)


def test_the_clock_shown_changes_sides_when_hands_free_sees_the_move(phone, wait):
    table, screen = phone.open(replace(new_game(clock_minutes=25), clock=Clock(started=wait(0))))
    Stage(table, time=wait(20)).show(seen(CAT.tiles))
    wait(300)
    assert "A 0 24:40 B 0 20:00" in screen.run().text
