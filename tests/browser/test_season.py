"""A family's games, from typing their names to the season's table, on both hosts."""

from contextlib import closing

import cv2
from playwright.sync_api import expect

from tests.page.screens import Screen
from tilesight.site import Site


def press(device, name):
    device.settle()
    device.page.locator(f'[data-tap="{name}"]').click()
    device.settle()


def enter(device, label, text):
    device.settle()
    field = device.page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")
    device.settle()


def lay(device, word, score):
    press(device, "by-hand")
    device.lay("H8", word)
    device.sees_move(word, score)
    device.tap("Commit")


ENDING = ("end-game", "pool-E", "rack-done-0", "pool-E", "rack-done-1", "finish")
"""Each of two players is left with an E."""


def test_three_games_a_paper_game_and_a_second_device_make_the_seasons_table(
    either_host, tmp_path, monkeypatch
):
    phone = either_host()
    phone.name_players("Ann", "Oma Helga")
    press(phone, "start")
    lay(phone, "QI", 22)
    for name in ENDING:
        press(phone, name)
    phone.sees("Ann wins")  # 21 : -1

    phone.go("new")
    phone.tap("Oma Helga")
    enter(phone, "A new name", "Oma Hegla")
    phone.tap("Oma Hegla is somebody new")
    phone.name_players("Cy")
    press(phone, "start")
    press(phone, "pass")
    lay(phone, "CAT", 10)
    phone.go("leave")
    for name in ("leave-2", *ENDING):
        press(phone, name)
    phone.sees("Oma Hegla wins")  # -1 : 9

    press(phone, "rematch")
    phone.go("seating")
    enter(phone, "Name 2", "Oma Helga")
    phone.tap("Oma Hegla is Oma Helga: merge all their games")
    phone.sees("Oma Helga to play")
    phone.go("send")
    name, sent = phone.saved_by(phone.page.get_by_role("link", name="Send this game"))
    assert name == "tilesight-Ann-Oma_Helga.tilesight"

    monkeypatch.setattr("tilesight.site._site", second := Site(tmp_path / "second phone"))
    with closing(second.store):
        screen = Screen(view="receive").upload(name, sent.read_bytes()).tap("Go on playing here")
        for name in ENDING:
            screen.tap(name)  # -1 : -1
        (back := tmp_path / "back.tilesight").write_bytes(
            screen.request("GET", f"api/games/{screen.address['game']}/file").body
        )
    phone.go("history")
    press(phone, "receive")
    phone.page.locator('[data-testid="stFileUploader"] input').set_input_files(back)
    phone.tap("Keep this game")
    phone.sees("A draw")

    phone.go("history")
    press(phone, "paper")
    phone.tap("Ann")
    phone.tap("Oma Helga")
    enter(phone, "Points of Ann", "375")
    phone.page.get_by_label("Points of Oma Helga").fill("300")
    press(phone, "save-paper")

    expect(phone.page.locator(".ts-season tbody :is(th, td)")).to_have_text(
        [
            *("Ann", "4", "2½", "99", "375", "Best word: QI (22) · Whole racks: 0"),  # 394 / 4 = 98.5
            *("Oma Helga", "4", "1½", "77", "300", "Best word: CAT (10) · Whole racks: 0"),  # 307 / 4
        ]
    )
    _, csv = phone.saved_by(phone.button("Table (CSV)"))
    assert "Ann,4,2.5,99,375,QI,22,0" in csv.read_text("utf-8-sig")
    _, picture = phone.saved_by(phone.button("Share picture"))
    assert cv2.imread(str(picture)).shape[1] == 1080
