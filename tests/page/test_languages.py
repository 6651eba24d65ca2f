"""A game to its winner in each language, with no word of another on the screen."""

import re

import pytest

from engine import TileSet
from tests.games import DEMO
from tests.page.wording import foreign_words, words
from tilesight.i18n import LANGUAGES, Translator

NAMES = ("Ann", "Ben")


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_a_game_is_played_to_its_winner(device, server, language):
    t, found = Translator(language), set()
    phone = device(table=server.new_table(f"No. {language}"), locale=f"{language}-CH")

    def read(*, then_tap=None):
        phone.settle()
        found.update(foreign_words(phone.page, language))
        if then_tap:
            phone.page.locator(f'[data-tap="{then_tap}"]').click()
            phone.page.wait_for_selector("html:not([data-busy])", state="attached")

    phone.name_players(*NAMES)
    read(then_tap="start")
    phone.page.wait_for_selector(".ts-board")
    assert server.stored(phone.game_id).game.rules.tiles == TileSet.for_language(language)
    phone.send_photo({"name": "x.jpg", "mimeType": "image/jpeg", "buffer": b"no picture " * 99})
    phone.sees(re.split("[{.]", t("error.not_a_picture"))[0])
    phone.send_photo(DEMO.photos[0])
    phone.page.wait_for_selector(".ts-strip")
    read()
    if phone.page.locator('[data-tap="keep-tiles"]').count():  # the photo's tiles are English
        read(then_tap="keep-tiles")
    read(then_tap="commit")
    read(then_tap="challenge")
    read(then_tap="stands")
    phone.open_menu()
    read()
    phone.page.mouse.click(2, 2)
    phone.menu_view("end")
    for player, face in enumerate("AE"):
        read(then_tap=f"pool-{face}")
        read(then_tap=f"rack-done-{player}")
    read(then_tap="finish")
    phone.page.wait_for_selector(".ts-result")
    read()
    phone.sees(t("totals.wins", name="Ann"))
    assert found <= words(" ".join(["TILES", *(person.name for person in server.store.people.all())]))


def test_the_check_finds_english(device, server):
    phone = device(table=server.new_table(), locale="cs")
    phone.page.locator(".ts-hero").evaluate("""hero => hero.innerHTML = '<p title="Close">Press Enter</p>'""")
    assert foreign_words(phone.page, "cs") >= {"close", "press"}
