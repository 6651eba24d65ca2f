"""Racks on both hosts: in a game for one, and kept in a game for two, reviewed and solved."""

from playwright.sync_api import expect

import vision
from tests.games import DEMO, new_game
from tests.page import accessibility
from training.render.studio import Studio


def photograph(device, letters):
    jpeg = vision.Photo(Studio(new_game().rules.tiles).rack_photo(letters)).to_jpeg()
    with device.page.expect_file_chooser() as chooser:
        device.page.locator(".ts-part-rack .ts-gallery").click()
    chooser.value.set_files({"name": "rack.jpg", "mimeType": "image/jpeg", "buffer": jpeg})
    expect(device.page.locator('[data-tap^="held-"]')).to_have_text(list(letters))


def play_alone(device):
    device.name_players("Cy")
    device.tap("Start a game for one")
    photograph(device, "TILESKV")
    device.tap("Yes, keep it")
    device.send_photo(DEMO.photos[0])
    device.sees_move("TILES", 10)
    expect(device.page.get_by_text("KEVILS")).to_have_count(0)
    device.page.locator(".ts-look-main:visible").click()
    device.sees("KEVILS D8 (+36)")
    device.sees("27%")


def test_a_game_for_one_and_then_a_missed_whole_rack_from_a_game_for_two(either_host, store):
    ann = store.people.add("Ann")
    device = either_host(store, view="new")
    play_alone(device)

    device.go("new")
    for name in ("Cy", "Ann"):
        device.page.locator('[data-tap^="start-"]', has_text=name).click()
        device.settle()
    device.name_players("Ben")
    for name in ("start", "displace"):
        device.page.locator(f'[data-tap="{name}"]').click()
    device.sees("Ann to play")
    device.go("keep_racks")
    device.page.get_by_text("Ann: keep my racks").click()
    device.tap("To the game")
    device.tap("Tap in")
    for letter in "DEARING":
        device.page.locator(f'[data-tap="pool-{letter}"]').click()
    expect(device.page.locator('[data-tap^="held-"]')).to_have_count(7)
    device.tap("Yes, keep it")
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

    device.tap("Review")
    device.sees("The whole rack could have been laid")
    device.tap("Show the answer")
    expect(device.page.locator(".ts-marked")).to_have_count(7)
    expect(device.button("Next ›")).to_be_in_viewport(ratio=1)
    assert accessibility.faults(device.page) == []

    device.open(view="person", person=ann.id)
    device.tap("A D E G I N R")
    device.lay("H8", "GRAINED")
    device.sees("Solved!")
    device.tap("Back to the puzzles")
    expect(device.page.get_by_text("to solve")).to_have_count(0)
