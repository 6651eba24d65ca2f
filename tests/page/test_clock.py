"""The clock is not a move."""

import re
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from engine import Clock, End, Pass
from tests.engine.helpers import new_game, play
from tests.page.accessibility import faults
from tests.page.test_whole_games import fill, unfold
from tests.serving import wait_until

# Keeps the timers that clock.js has pending, and counts the tones that start.
SPY = """{
    const { setTimeout: set, clearTimeout: clear } = window, { start } = OscillatorNode.prototype;
    window.ticks = new Set();
    window.tones = 0;
    window.setTimeout = (job, ...rest) => {
        const id = set(job, ...rest);
        if (job.name === "tickClocks") ticks.add(id);
        return id;
    };
    window.clearTimeout = (id) => (ticks.delete(id), clear(id));
    OscillatorNode.prototype.start = function () { tones += 1; start.call(this); };
}"""


def begun(seconds_ago, **options):
    return replace(new_game(**options), clock=Clock(started=time.time() - seconds_ago))


def used(server, game_id):
    return server.stored(game_id).game.seconds_used(time.time())


def test_undo_takes_the_move_and_leaves_the_pause_and_a_paused_clock_can_be_set(device, server):
    game = begun(360, clock_minutes=25)
    game_id = server.new_game(game)
    phone = device(game=game_id, script=SPY)
    phone.tap("Pass")
    phone.sees("Ben to play")
    phone.page.wait_for_function("ticks.size === 1")
    phone.tap("Pause")
    phone.sees("The clock is paused")
    phone.page.wait_for_function("ticks.size === 0")
    before = used(server, game_id)

    phone.page.locator('[data-tap="undo"]').click()
    phone.sees("Ann to play")
    phone.sees("The clock is paused")
    assert server.stored(game_id).game.events == ()
    assert used(server, game_id) == pytest.approx(before, abs=0.01)

    unfold(phone, "Set the clock")
    for label, number in (
        ("Minutes for Ann", "12"),
        ("Seconds for Ann", "30"),
        ("Minutes for Ben", "1"),
        ("Seconds for Ben", "5"),
    ):
        phone.page.get_by_label(label, exact=True).fill(number)
    phone.page.get_by_text("Ben is this far over time").click()
    assert faults(phone.page) == []
    phone.tap("Set these times")
    expect(phone.page.locator(".ts-clock")).to_have_text(["12:30", "−1:05"])
    phone.tap("Resume")
    expect(phone.page.locator(".ts-clock").first).not_to_have_text("12:30")


def test_reopening_a_game_does_not_charge_the_hour_since_its_end(device, server):
    game = begun(3720, clock_minutes=25)
    game = game.after(Pass(0), time=game.clock.started + 60).after(
        End([[], []]), time=game.clock.started + 120
    )
    phone = device(game=server.new_game(game), view="end")
    phone.page.locator('[data-tap="reopen"]').click()
    phone.sees("Ben to play")
    ann, ben = used(server, phone.game_id)
    assert (round(ann), 60 <= round(ben) < 1800) == (60, True)


def test_the_clock_stands_during_a_challenge_however_it_ends(device, server):
    game_id = server.new_game(begun(10, clock_minutes=25).after(play(0, "H8", "CAT"), time=time.time()))
    phone = device(game=game_id)
    for leave in ("Back", "The play stands"):
        phone.tap("Challenge")
        phone.sees("The clock is stopped for the challenge")
        before = used(server, game_id)
        phone.reload()
        assert used(server, game_id) == before
        phone.tap(leave)
        phone.sees("Ben to play")
        wait_until(lambda: not server.stored(game_id).game.clock.paused, "the clock's restart")
        expect(phone.page.locator(".ts-clock[data-left]")).to_have_count(1)


def test_a_move_is_counted_down_to_one_signal(device, server):
    phone = device(table=server.new_table(), script=SPY)
    unfold(phone, "Rules and tiles")
    phone.page.get_by_text("A time limit for each move").click()
    fill(phone, "Seconds for a move", "600")
    phone.sees("Standard rules, changed")
    phone.tap("Start game")
    phone.sees("This move")
    phone.page.locator(".ts-countdown").click()
    phone.page.evaluate("{ const { now } = Date; Date.now = () => now() + 600_000; }")
    phone.sees("Time is up")
    phone.page.wait_for_function("tones === 1")
    phone.tap("Pass")
    phone.sees("This move")
    expect(phone.page.locator(".ts-countdown b")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))
    assert phone.page.evaluate("tones") == 1
