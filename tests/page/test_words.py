"""Looking words up, importing a list, and the recap of a game."""

import cv2
import pytest
from playwright.sync_api import expect

from engine import End, Game, Play
from tests.games import new_game, tiles
from tests.page import accessibility
from tests.serving import Server

FAKE_SHARE_SHEET = """navigator.canShare = () => true;
    navigator.share = async ({ files }) => (window.shared ??= []).push(files.map((file) => file.type));"""


def finished(*names):
    plays = Play(0, tiles("H8", "JOKER")), Play(1, tiles("L9", "ABBITS", down=True))
    return new_game(*names).after(*plays, End([[], []]))


def test_the_answer_of_the_list_is_accessible_and_sends_nothing_until_a_link_is_tapped(device, server):
    phone = device(game=server.new_game(finished(), table=server.new_table()), view="lookup")
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.page.get_by_role("textbox", name="Word").fill("café London <b>")
    phone.tap("Look up")
    expect(phone.page.locator(".ts-listed b")).to_have_text(["CAFE"])
    expect(phone.page.locator(".ts-not_listed b")).to_have_text(["LONDON", "<B>"])
    expect(phone.page.locator(".ts-two-letters")).to_contain_text("QI")
    expect(phone.page.locator(".ts-meaning a").first).to_have_attribute("target", "_blank")
    assert not [url for url in asked if "wiktionary" in url]
    assert accessibility.faults(phone.page) == []


def test_an_import_shows_what_it_skipped_and_takes_it_on_request(device, tmp_path):
    with Server(tmp_path / "data") as own:
        phone = device(server=own, view="words")
        file = {"name": "club.txt", "mimeType": "text/plain", "buffer": b"cat\ndog\nemu\nQi\nx-ray\n"}
        phone.page.locator("[data-testid=stFileUploader] input").set_input_files(file)
        phone.tap("Use this list")
        phone.sees("The list has 3 words. These entries were skipped:")
        phone.sees("Words with a hyphen or an apostrophe: 1")
        phone.page.get_by_text("Names or abbreviations, by their capitals: 1").click()
        phone.tap("Take these as words too")
        phone.sees("The list has 4 words. These")


def test_the_recap_counts_the_players_wins_and_is_saved_as_a_picture(device, server):
    table = server.new_table()
    earlier = finished("ZDENĚK <i>", "Ulla")
    server.new_game(Game(earlier.players, earlier.rules).after(earlier.events[0], End([[], []])), table=table)
    phone = device(game=server.new_game(finished("Ulla", "Zdeněk <i>"), table=table))
    phone.sees("Wins in 2 games: Ulla 1 · Zdeněk <i> 1")
    expect(phone.page.locator(".ts-best-words > div > b")).to_have_text(["34", "22"])
    assert accessibility.faults(phone.page) == []
    with phone.page.expect_download() as saved:
        phone.tap("Share picture")
    picture = cv2.imread(str(saved.value.path()))
    assert picture.shape[1] == 1080
    assert (picture == (0xC4, 0xE8, 0xF6)).all(axis=2).sum() == 0  # every tile is in a best word's colour
    assert (picture == (0x2F, 0x3C, 0xC9)).all(axis=2).sum() > 7 * 55**2  # the triple word squares


def test_a_double_tap_opens_the_share_sheet_once(device, server):
    phone = device(game=server.new_game(finished()), script=FAKE_SHARE_SHEET)
    phone.button("Share picture").dblclick()
    assert phone.page.evaluate("window.shared") == [["image/png"]]


@pytest.mark.parametrize("check_words", [True, False])
def test_only_learners_get_the_fitting_letters_of_a_blank_first(device, server, check_words):
    phone = device(game=server.new_game(new_game(check_words=check_words)))
    phone.tap("By hand")
    phone.lay("H8", "QUEZ")
    phone.sees_move("QUEZ", 44)
    phone.square("J8").click()
    phone.page.locator(".ts-picker [aria-pressed]").click()
    expect(phone.page.locator(".ts-letters button b").first).to_have_text("I" if check_words else "A")
