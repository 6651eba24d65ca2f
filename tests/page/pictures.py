"""`python -m tests.page.pictures` makes the pictures of the README and of docs/players/playing.md.

They show the demonstration game, whose photos are our own renders.
"""

import io
import tempfile
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.games import DEMO, demo_after
from tests.page.devices import Device, launch
from tests.programs import find_chromium
from tests.serving import ROOT, Server
from tilesight.store import HOME_PLACE

DOCS = ROOT / "docs"
GROUND, MARGIN_PX, CORNER_PX = "#12694a", 16, 18


def shot(device):
    device.settle()
    device.page.mouse.move(0, 0)
    device.page.evaluate("document.activeElement.blur()")
    device.page.wait_for_load_state("networkidle")
    device.page.wait_for_function("[...document.images].every((image) => image.complete)")
    return Image.open(io.BytesIO(device.page.screenshot(animations="disabled")))


def save_side_by_side(shots, path):
    width = sum(shot.width + MARGIN_PX for shot in shots) + MARGIN_PX
    picture = Image.new("RGB", (width, max(shot.height for shot in shots) + 2 * MARGIN_PX), GROUND)
    left = MARGIN_PX
    for shot in shots:
        rounded = Image.new("L", shot.size)
        ImageDraw.Draw(rounded).rounded_rectangle((0, 0, *shot.size), CORNER_PX, fill=255)
        picture.paste(shot, (left, (picture.height - shot.height) // 2), rounded)
        left += shot.width + MARGIN_PX
    picture.save(path, optimize=True, quality=85)
    print(path.relative_to(ROOT), f"{path.stat().st_size // 1000} kB")


def make_pictures(browser, server):
    def open_game(turns, **choices):
        game = replace(demo_after(turns), players=("Alice", "Ben"))
        return Device(browser, server, game=server.new_game(game, table=HOME_PLACE), **choices)

    def propose_last_play(device):
        device.send_photo(DEMO.photos[-1])
        device.sees_move("CROWN", DEMO.turns[-1].score)
        return shot(device)

    start = Device(browser, server)
    start.name_players("Alice", "Ben")
    starting = shot(start)
    phone = open_game(5)
    phone.page.wait_for_selector(".ts-board")
    turn = shot(phone)
    save_side_by_side([starting, turn, propose_last_play(phone)], DOCS / "players" / "turn.webp")

    phone.page.locator(".ts-strip .ts-square").first.click()
    picker = shot(phone)
    phone = open_game(6)
    phone.page.locator(".ts-bag").click()
    bag = shot(phone)
    phone.page.mouse.click(5, 5)
    phone.menu("End game")
    for face in "AEV":
        phone.settle()
        phone.page.locator(f'[data-tap="pool-{face}"]').click()
        phone.page.wait_for_selector(f'[data-tap^="held-"][data-tap$="-{face}"]')
    save_side_by_side([picker, bag, shot(phone)], DOCS / "players" / "tiles.webp")

    proposal = propose_last_play(open_game(5, dark=True))
    laptop = open_game(6, laptop=True)
    laptop.page.set_viewport_size({"width": 1180, "height": 740})
    save_side_by_side([proposal, shot(laptop)], DOCS / "screenshot.png")


def with_a_browser(make):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", "--phone") as server,
        sync_playwright() as playwright,
        launch(playwright, find_chromium()) as browser,
    ):
        make(browser, server)


if __name__ == "__main__":
    with_a_browser(make_pictures)
