"""Poor Wi-Fi, sleeping phones, a restarted server and a failing disk."""

import sys

import cv2
from playwright.sync_api import expect

from tests.games import DEMO, demo_after, demo_photo, new_game
from tests.page.devices import SLEEPY_SOCKET
from tests.serving import STREAMLIT_RUN, Server, wait_until

UPLOADS = "**/api/games/*/photos/*"


def received(server, game_id):
    with server.store.database.reading() as db:
        return db.execute("SELECT count(*) FROM photos WHERE game_id = ?", (game_id,)).fetchall()[0][0]


def test_a_large_photo_is_shrunk_and_kept_through_90_seconds_away_and_a_discarded_tab(device, server):
    game_id, sizes = server.new_game(new_game()), []
    phone = device(game=game_id)
    phone.context.clock.install()
    pixels = demo_photo(1).pixels
    large = cv2.imencode(".jpg", cv2.resize(pixels, (4000, 3000)), [cv2.IMWRITE_JPEG_QUALITY, 98])[
        1
    ].tobytes()

    def no_connection(route):
        sizes.append(len(route.request.post_data_buffer))
        route.abort("internetdisconnected")

    phone.context.route(UPLOADS, no_connection)
    phone.send_photo({"name": "IMG 1.JPG", "mimeType": "image/jpeg", "buffer": large})
    phone.sees("No connection. The photo is kept")
    for _ in range(9):
        phone.context.clock.fast_forward(10_000)
    phone.sees("No connection. The photo is kept")
    phone.page.close()
    assert sizes[0] < len(large) / 2
    assert received(server, game_id) == 0

    phone.context.unroute(UPLOADS)
    phone.page = phone.context.new_page()
    phone.open(game=game_id)
    phone.sees_move("TILES", 10)
    assert received(server, game_id) == 1


def test_a_photo_whose_answer_was_lost_arrives_once(device, server):
    game_id, attempts = server.new_game(new_game()), []
    phone = device(game=game_id)

    def lose_first_answer(route):
        request = route.request
        if request.method != "PUT":
            return route.continue_()
        attempts.append(request.url.partition("?")[0])
        if len(attempts) > 1:
            return route.continue_()
        server.request(
            "PUT", request.url.removeprefix(phone.origin), request.post_data_buffer, server.cookie()
        )
        return route.abort("connectionreset")

    phone.context.route(UPLOADS, lose_first_answer)
    phone.send_photo(DEMO.photos[0])
    phone.sees_move("TILES", 10)
    expect(phone.page.locator(".ts-status > *")).to_have_count(0)
    assert (len(attempts), len(set(attempts)), received(server, game_id)) == (2, 1, 1)


def test_a_tap_into_a_dead_socket_counts_once_it_is_back(device, server):
    phone = device(game=server.new_game(new_game()), script=SLEEPY_SOCKET)
    phone.page.evaluate("window.asleep = true")
    phone.button("Pass").tap()
    phone.page.evaluate("window.asleep = false; window.socket.close()")
    phone.sees("B to play")
    assert len(server.stored(phone.game_id).game.events) == 1


def test_after_a_restart_the_proposal_is_there_and_the_first_tap_works(device, tmp_path):
    with Server(tmp_path / "data", "--phone") as server:
        phone = device(server=server, game=server.new_game(demo_after(1), table=1))
        phone.send_photo(DEMO.photos[1])
        phone.sees_move("SIGHT", 13)
        pings = []
        phone.page.on("request", lambda request: "host-config" in request.url and pings.append(request))
        server.kill()
        phone.sees("Reconnecting to the computer")
        # Streamlit's dialog comes after six failed tries, and must not lock the page.
        wait_until(lambda: phone.page.wait_for_timeout(100) or len(pings) > 7, "Streamlit's attempts")
        expect(phone.page.get_by_test_id("stDialog")).to_have_count(0)
        phone.page.locator("summary", has_text="Change, challenge and more").tap()
        with phone.page.expect_file_chooser():
            phone.button("Retake the photo").tap()
        server.start()
        phone.button("Commit").tap(force=True)  # it may still be disabled
        phone.sees_totals(10, 13)
        phone.open()  # the bookmark, without secret or game
        phone.sees_totals(10, 13)


def test_a_full_disk_is_explained_and_the_photo_waits(device, tmp_path):
    # SQLite's own limit on the file's size makes it report a full disk.
    full = """import runpy, tilesight.store.database as d
prepare = d.Database._prepare
d.Database._prepare = lambda self: (prepare(self), self.connection.execute("PRAGMA max_page_count = 20"))
runpy.run_module("tilesight", run_name="__main__")"""
    with Server(tmp_path / "data", command=[sys.executable, "-c", full, "--port", "{port}"]) as server:
        laptop = device(server=server, game=server.new_game(demo_after(1)), laptop=True)
        laptop.send_photo(DEMO.photos[1])
        laptop.sees("The disk is full")
        expect(laptop.page.locator(".ts-status-waiting")).to_be_visible()
        laptop.sees_totals(10, 0)


def test_a_damaged_database_is_explained_on_the_page(device, tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "games.sqlite").write_text("damaged")
    with Server(data, command=STREAMLIT_RUN) as server:
        device(server=server, laptop=True, locale="de").sees("ist beschädigt")
    assert (data / "games.sqlite").read_text() == "damaged"


def test_a_half_entered_move_outlasts_a_dropped_socket(device, server):
    phone = device(game=server.new_game(new_game()), script=SLEEPY_SOCKET)
    phone.tap("By hand")
    phone.lay("H8", "CA")
    phone.sees_move("CA", 8)
    phone.page.evaluate("window.asleep = true")
    phone.lay("J8", "T")
    phone.page.evaluate("window.asleep = false; window.socket.close()")
    phone.sees_move("CAT", 10)


def test_a_redraw_that_was_asked_for_on_the_screen_before_does_not_bring_that_back(device, server):
    """As when a photo arrives just after a tap in the menu."""
    keep_first = """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (message) {
            const copy = message.slice();
            window.sendFirstAgain ??= () => this.send(copy);
            send.call(this, message);
        };"""
    phone = device(game=server.new_game(demo_after(1)), script=keep_first)
    phone.menu("Correct past turns")
    phone.sees("Tap the turn that you want to correct")
    phone.page.evaluate("sendFirstAgain()")
    phone.settle()
    phone.sees("Tap the turn that you want to correct")
