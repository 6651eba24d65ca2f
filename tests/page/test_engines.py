"""The served page in the engines of Chrome, Safari and Firefox, and with the habits of older iPhones."""

import base64
import io

import pytest
from PIL import ExifTags, Image, ImageChops, ImageOps, ImageStat

from tests.engines import score_a_turn_and_reload
from tests.games import DEMO, demo_after, new_game
from tests.serving import wait_until
from tilesight.rights import Role

# Every click is a single one of a mouse, and comes 100 ms after the last, however slow this machine is.
OLD_IPHONE = """let time = 0;
    addEventListener("click", (click) => Object.defineProperties(click, {
        pointerType: { value: "mouse" }, detail: { value: 1 }, timeStamp: { value: (time += 100) },
    }), true);"""


def link(server, table):
    return f"http://127.0.0.1:{server.port}/?table={table}&key={server.key(Role.TABLE, table)}"


def test_a_turn_is_scored_and_outlasts_a_reload(window, server):
    score_a_turn_and_reload(window, link(server, server.new_table()))


@pytest.mark.parametrize("window", ["webkit"], indirect=True)
def test_a_running_game_opens_with_its_board_in_webkit(window, server):
    """Several parts import the loader at once here, which WebKit fails on if it has a top-level await."""
    server.new_game(demo_after(1), table=(table := server.new_table()))
    for _ in range(2):
        window.open(link(server, table))
        window.sees_tiles("TILES")
        assert "BidiComponent Error" not in window.texts("body")[0]


SHRINK = """const file = new Blob([Uint8Array.from(atob(arguments[0]), (byte) => byte.charCodeAt(0))],
        { type: "image/jpeg" });
    return import(new URL("assets/camera/shrinking.js", location.href)).then(async ({ shrink }) =>
        Array.from(new Uint8Array(await (await shrink(file)).arrayBuffer())))"""


def test_a_large_photo_is_shrunk_upright_however_the_phone_was_held(window, server):
    window.open(link(server, server.new_table()))
    picture = Image.open(DEMO.photos[5]).resize((4032, 3024))
    for orientation in (1, 3, 6):
        exif, file = Image.Exif(), io.BytesIO()
        exif[ExifTags.Base.Orientation] = orientation
        picture.save(file, "JPEG", quality=85, exif=exif)
        sent = base64.b64encode(file.getvalue()).decode()
        shrunk = Image.open(io.BytesIO(bytes(window.driver.execute_script(SHRINK, sent))))
        assert shrunk.size == ((1500, 2000) if orientation == 6 else (2000, 1500))
        wanted = ImageOps.exif_transpose(Image.open(file)).resize(shrunk.size)
        assert max(ImageStat.Stat(ImageChops.difference(shrunk, wanted)).mean) < 3


def test_a_double_tap_counts_once_on_an_older_iphone(device, server):
    phone = device(game=server.new_game(new_game()), script=OLD_IPHONE)
    phone.button("Pass").tap()
    phone.sees("B to play")
    phone.settle()
    phone.button("Pass").tap()
    phone.button("Exchange").tap()

    def kinds():
        return [type(event).__name__ for event in server.stored(phone.game_id).game.events]

    wait_until(lambda: len(kinds()) > 1, "the second turn")
    assert kinds() == ["Pass", "Exchange"]
