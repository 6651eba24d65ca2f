"""What the clocks need a browser for: ticking, and the signal."""

import re
import time
from dataclasses import replace

from playwright.sync_api import expect

from engine import Clock
from tests.engine.helpers import new_game
from tests.page.accessibility import faults
from tests.page.fields import unfold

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


def test_a_clock_ticks_only_while_it_runs(device, server):
    game = replace(new_game(clock_minutes=25), clock=Clock(started=time.time()))
    phone = device(game=server.new_game(game), script=SPY)
    phone.page.wait_for_function("ticks.size === 1")
    phone.tap("Pause")
    phone.sees("The clock is paused")
    phone.page.wait_for_function("ticks.size === 0")
    unfold(phone, "Set the clock")
    assert faults(phone.page) == []
    paused_at = phone.page.locator(".ts-clock").first.inner_text()
    phone.tap("Resume")
    expect(phone.page.locator(".ts-clock").first).not_to_have_text(paused_at)


def test_a_move_is_counted_down_to_one_signal(device, server):
    game = replace(new_game(move_seconds=600), clock=Clock(started=time.time()))
    phone = device(game=server.new_game(game), script=SPY)
    phone.sees("This move")
    phone.page.locator(".ts-countdown").click()
    phone.page.evaluate("{ const { now } = Date; Date.now = () => now() + 600_000; }")
    phone.sees("Time is up")
    phone.page.wait_for_function("tones === 1")
    phone.tap("Pass")
    phone.sees("This move")
    expect(phone.page.locator(".ts-countdown b")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))
    assert phone.page.evaluate("tones") == 1
