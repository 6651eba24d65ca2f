"""Racks from the camera, on both hosts: kept in the game, counted at its end, and reviewed."""

from playwright.sync_api import expect

import vision
from tests.games import new_game
from tests.page import accessibility
from training.render.studio import Studio

# The record that is copied, without opening the other site.
NOTE_THE_COPY = """addEventListener("copy", ({ target }) => (window.copied = target.value));
    addEventListener("click", (click) => click.target.closest("a[target]") && click.preventDefault());"""


def photograph(device, letters):
    jpeg = vision.Photo(Studio(new_game().rules.tiles).rack_photo(letters)).to_jpeg()
    with device.page.expect_file_chooser() as chooser:
        device.page.locator(".ts-part-rack .ts-gallery").click()
    chooser.value.set_files({"name": "rack.jpg", "mimeType": "image/jpeg", "buffer": jpeg})
    expect(device.page.locator('[data-tap^="held-"]')).to_have_text(list(letters))


def test_kept_racks_lead_to_a_review_that_finds_a_missed_whole_rack(either_host, store):
    game = store.create_game(new_game("Ann", "Ben"))
    device = either_host(store, game=game, view="keep_racks", script=NOTE_THE_COPY)
    device.page.get_by_text("Ann: keep my racks").click()
    device.tap("To the game")
    photograph(device, "DEARING")
    device.tap("Yes, keep it and hide it")
    device.sees("Ann: rack kept")
    device.tap("By hand")
    device.lay("H8", "READ")
    device.sees_move("READ", 10)
    device.page.locator(".ts-look-main:visible").click()
    device.sees("Ben to play")

    device.go("end")
    for name, letters in (("Ann", "INGHOST"), ("Ben", "BOXCARS")):
        expect(device.page.get_by_role("heading", name="Which tiles do you have left?")).to_contain_text(name)
        photograph(device, letters)
        device.tap("That is all")
    device.tap("Count and finish")
    device.sees_totals(10 - 11, -18)

    device.tap("What you missed")
    device.sees("Missed whole racks")
    device.sees("13%")
    expect(device.page.locator('[data-tap="miss-0"]')).to_contain_text("for 72, not 10")
    expect(device.page.locator(".ts-marked")).to_have_count(7)
    assert accessibility.faults(device.page) == []
    device.tap("For strategy: hand the game to Woogles or Quackle")
    device.page.get_by_text("Woogles", exact=True).click()
    device.page.get_by_role("link", name="Copy and open Woogles").click()
    assert "DEARING 8H READ" in device.page.evaluate("window.copied")
