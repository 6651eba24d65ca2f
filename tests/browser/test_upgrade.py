"""A phone that has an earlier release takes this one."""

import json

import pytest

from tests.browser.conditions import OUTBOX_HOLDS_A_PHOTO
from tests.games import DEMO

RELEASES = ("82c1bb9", "48f1ead")
PHOTOS_DO_NOT_ARRIVE = "XMLHttpRequest.prototype.send = () => {}"


@pytest.mark.parametrize("release", RELEASES)
def test_the_games_and_a_waiting_photo_outlive_the_update(phone, host, site, released_site, release):
    host.folder = released_site(release)
    phone = phone(new=True)
    phone.open()
    phone.tap("Start game")
    phone.send_photo(DEMO.photos[0])
    phone.sees_move("TILES", 10)
    phone.tap("Commit")
    phone.sees_totals(10, 0)
    game = phone.game_id

    # It looks for a new version once a start, between games.
    host.folder = site
    phone.page.evaluate("localStorage['tilesight-closed-may_be_cleared'] = 'yes'")  # that note would go first
    phone.open()
    phone.page.evaluate(f"() => {{ {PHOTOS_DO_NOT_ARRIVE} }}")
    phone.send_photo(DEMO.photos[1])
    phone.until(OUTBOX_HOLDS_A_PHOTO)
    phone.open_menu()
    phone.page.get_by_role("menuitem", name="New game").click()  # as every release names it
    phone.sees("A new version of Tilesight is ready")
    host.go_offline()
    phone.button("Update").click()
    version = json.loads((site / "release.json").read_bytes())["version"]
    phone.page.wait_for_selector(f'html[data-ready="{version}"]', state="attached")

    phone.tap("Back")
    assert phone.game_id == game
    phone.sees_move("SIGHT", 13)
    phone.tap("Commit")
    phone.sees_totals(10, 13)
    phone.go("words")
    phone.sees("SCOWL")
    assert not phone.page.locator(".ts-status-error").count(), "the word list has come along"
