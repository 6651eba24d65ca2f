"""How the page looks: legible and in reach for everyone, with what matters in view."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from engine import Rules
from tests.engine.helpers import new_game, play, random_game
from tests.games import demo_after
from tests.page.accessibility import faults, faults_at_double_type, illegible
from tests.page.tour import LONG_NAMES, tour
from tilesight import exports
from tilesight.i18n import LANGUAGES, Translator, catalogue

LONG_GAME = random_game(1, Rules.for_language("en"), players=2, plain=True).until(14)
# The words that lie on more than one line.
BROKEN_WORDS = """(selector) => [...document.querySelectorAll(selector)].flatMap((box) => {
    const nodes = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), broken = [];
    while (nodes.nextNode())
        for (const word of nodes.currentNode.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(nodes.currentNode, word.index);
            range.setEnd(nodes.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    return broken;
})"""


def letters(language):
    return sum(len(text if isinstance(text, str) else text["other"]) for text in catalogue(language).values())


def long_words(language):
    return len(re.findall(r"\b[^\W\d_]{14,}", str(list(catalogue(language).values()))))


@pytest.mark.parametrize(("most", "laptop"), [(letters, False), (long_words, True)])
def test_every_screen_passes_axe_has_room_for_a_thumb_and_holds_double_type(device, server, most, laptop):
    language = max(LANGUAGES, key=most)
    window, found = device(table=server.new_table(), locale=language, laptop=laptop, dark=laptop), {}
    window.page.emulate_media(reduced_motion="reduce")
    for name in tour(window, server, Translator(language)):
        window.settle()
        found[name] = faults(window.page) + faults_at_double_type(window.page, zoomed=laptop)
    assert not (report := "\n".join(f"{name}: {lines}" for name, lines in found.items() if lines)), report


def test_the_checks_find_pale_nameless_and_small_controls_and_spoiled_words(device, server):
    phone = device(table=server.new_table())
    phone.page.locator(".ts-hero").evaluate(
        """hero => hero.innerHTML = '<button></button><b style="color: #ccc">pale</b>'"""
    )
    found = " ".join(faults(phone.page))
    assert all(fault in found for fault in ("button-name", "color-contrast", " px: <button>"))

    phone.page.locator(".ts-hero").evaluate(
        """hero => hero.innerHTML = `<div style="width: 60px; overflow-wrap: anywhere">snapped</div>
            <div style="width: 60px; overflow: hidden; overflow-wrap: normal">clipped</div>
            <div style="width: 60px; overflow-x: auto; overflow-wrap: normal">scrolled</div>
            <div style="height: 20px; width: 70px; line-height: 1">a b c d</div>
            <div style="width: 200px; text-align: left">below</div>`"""
    )
    assert not illegible(phone.page)
    found = " ".join(faults_at_double_type(phone.page))
    assert all(
        fault in found
        for fault in ("broken: snapped", "cut off: clipped", "cut off: scrolled", "overlapping: below")
    )


@pytest.mark.parametrize("laptop", [False, True])
def test_the_last_turns_show_in_their_columns_without_scrolling(device, server, laptop):
    window = device(game=server.new_game(LONG_GAME), laptop=laptop)
    cells = window.page.locator(".ts-sheet:visible").first.locator("tbody tr").last.locator("td")
    for player, turn in enumerate(LONG_GAME.turns[-2:]):
        expect(cells.nth(player + 1)).to_contain_text(str(turn.words[0]))
        expect(cells.nth(player + 1)).to_be_in_viewport(ratio=0.9)


def test_long_names_stay_whole_the_bag_opens_and_a_notice_leaves_the_totals_clear(device, server):
    phone = device(game=server.new_game(replace(new_game(play(0, "H8", "QUiZ")), players=LONG_NAMES)))
    expect(phone.page.locator(".ts-seats > * > span")).to_have_text(list(LONG_NAMES))
    assert phone.page.evaluate(BROKEN_WORDS, ".ts-seats") == []

    phone.page.locator(".ts-bag").tap()
    phone.sees("68 in the bag, 28 with the players")
    unseen = phone.page.locator(".ts-unseen li").all_inner_texts()
    counts = {lines[0]: int(lines[-1]) for lines in map(str.split, unseen)}
    assert [counts[face] for face in "QUI?"] == [0, 3, 9, 1]
    phone.page.touchscreen.tap(180, 720)
    expect(phone.page.get_by_text("68 in the bag")).to_be_hidden()

    phone.send_photo({"name": "x.jpg", "mimeType": "image/jpeg", "buffer": b"no picture " * 99})
    # In one step, as each stage of the upload replaces the notice.
    totals, notice = phone.page.wait_for_function("""() => {
        const parts = [".ts-totals", ".ts-status > *"].map((name) => document.querySelector(name));
        return parts.every(Boolean) && parts.map((part) => part.getBoundingClientRect().toJSON());
    }""").json_value()
    assert notice["y"] > totals["y"] + totals["height"]


def test_a_whole_rack_and_a_new_leader_are_cheered_unless_less_motion_is_asked_for(device, server):
    game_id = server.new_game(new_game(play(0, "H8", "AT"), rack=3))
    # Each flourish as it begins, since it is gone in a moment.
    watch = """window.cheers = [];
        addEventListener("animationstart", ({ target }) => target.matches(".ts-flourish") &&
            cheers.push([...target.querySelectorAll("[data-text]")].map((line) => line.dataset.text)));"""
    lively, calm = device(game=game_id, script=watch), device(game=game_id, script=watch)
    calm.page.emulate_media(reduced_motion="reduce")
    calm.tap("By hand")
    calm.lay("J8", "ONE")
    calm.sees_move("ATONE", 56)
    calm.tap("Commit")
    lively.page.wait_for_function("cheers.length")
    assert lively.page.evaluate("cheers[0]") == ["+56", "Whole rack!", "Ben takes the lead"]
    calm.sees_totals(4, 56)
    lively.reload()
    lively.sees_totals(4, 56)
    assert [window.page.evaluate("cheers") for window in (lively, calm)] == [[], []]


def test_the_waiting_television_names_its_table_in_large_letters(device, server):
    television = device(view="scoreboard", table=server.new_table("Am Kamin"), laptop=True)
    assert television.page.get_by_role("heading", name="Am Kamin").bounding_box()["height"] > 100


def test_the_printed_sheet_breaks_no_words_on_a_phone(browser):
    game = replace(random_game(3, Rules.for_language("cs"), players=4), players=LONG_NAMES)
    with browser.new_page(viewport={"width": 360, "height": 740}) as page:
        page.set_content(exports.printable_page(game, Translator("cs")).decode())
        assert page.evaluate(BROKEN_WORDS, "body") == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_fold_has_its_whole_height_at_once_so_that_no_tap_in_it_is_lost(device, server):
    phone = device(game=server.new_game(demo_after(2)), view="edit")
    heights = phone.page.locator(".stExpander details").evaluate(
        """async (fold) => {
            const heights = [fold.offsetHeight];
            fold.querySelector("summary").click();
            for (let frame = 0; frame < 40; frame++) {
                await new Promise(requestAnimationFrame);
                heights.push(fold.offsetHeight);
            }
            return heights;
        }"""
    )
    assert heights[-1] > heights[0]
    assert set(heights) == {heights[0], heights[-1]}
