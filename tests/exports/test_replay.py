"""The page to print, as a replay."""

import re

from playwright.sync_api import expect

from engine import End, Play
from engine.steps import finish
from engine.wordlist import free_list
from tests.games import new_game, tiles
from tests.page.devices import PHONE
from tilesight.exports import printable_page
from tilesight.i18n import Translator
from tilesight.review import remarks
from tilesight.review.lesson import learning

T = Translator()
MOVES = Play(0, tiles("H8", "READ"), rack=tuple("READING")), Play(1, tiles("L8", "Y")), End(((), ()))
GAME = new_game("<img src=x>", 'Ben"><b').after(*MOVES)


def test_it_steps_through_the_game_without_a_script_and_prints_only_the_sheet(browser):
    html = printable_page(
        GAME, T, remarks=remarks.for_replay(finish(learning(GAME, free_list(GAME.rules.tiles))), T)
    )
    assert not re.search(rb'<script|<img|<link|url\(|"><b&', html)
    with browser.new_context(**PHONE, java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(html.decode())
        step = page.locator("section:visible")
        expect(step).to_contain_text("1. <img src=x>: READ H8 (+10)")
        expect(step).to_contain_text("62 points more, and lays the whole rack")
        for label, new, lying in (("Show the answer", 7, 7), ("Next ›", 1, 5), ("‹ Previous", 4, 4)):
            step.get_by_text(label).click()
            assert (step.locator(".new").count(), step.locator(".tile").count()) == (new, lying)
        page.emulate_media(media="print")
        assert (step.count(), page.locator(".board:visible").count()) == (0, 1)
        expect(page.locator(".sheet")).to_be_visible()
