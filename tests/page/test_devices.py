"""Several devices at once: players, the scoreboard, a club, and who may do what."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.games import DEMO, demo_after, new_game
from tests.serving import STREAMLIT_RUN, Server, wait_until
from tilesight.rights import Role
from tilesight.server import network
from tilesight.store import BATCH, Store
from tilesight.store.backup import write_backup


def test_a_commit_shows_elsewhere_without_disturbing_a_half_made_correction(device, server):
    game_id = server.new_game(demo_after(1))
    one, other = device(game=game_id), device(game=game_id)
    one.send_photo(DEMO.photos[1])
    other.sees_move("SIGHT", 13)
    other.square("J10").click()
    other.pick("Z")
    other.sees_move("SIZHT", 37)
    other.square("J11").click()

    one.tap("Commit")
    other.sees_totals(10, 13)
    other.sees("Recorded meanwhile on another device")
    expect(other.page.locator(".ts-picker header strong")).to_have_text("J11")
    expect(other.square("J10")).to_contain_text("Z")
    expect(other.button("Commit")).to_be_disabled()


def test_two_commits_at_once_and_a_double_tap_score_once(device, server):
    game_id = server.new_game(new_game())
    one, other = device(game=game_id), device(game=game_id)
    one.send_photo(DEMO.photos[0])
    for phone in (one, other):
        expect(phone.button("Commit")).to_be_enabled()
        phone.settle()
    # Both buttons are held first, so that the second is tapped even if its page is already being redrawn.
    for button in [phone.button("Commit").element_handle() for phone in (one, other)]:
        button.evaluate("button => button.click()")
    for phone in (one, other):
        phone.sees("B to play")

    one.settle()
    one.button("Pass").dblclick(delay=150)
    other.sees("A to play")
    one.tap("Exchange")
    other.sees("B to play")
    kinds = [type(event).__name__ for event in server.stored(game_id).game.events]
    assert kinds == ["Play", "Pass", "Exchange"]


def test_the_scoreboard_follows_speaks_and_offers_no_way_to_change_the_game(device, server):
    table = server.new_table()
    game_id = server.new_game(demo_after(1), table=table)
    listen = "window.said = []; speechSynthesis.speak = (what) => said.push(what.text);"
    television = device(
        role=Role.VIEW,
        at=table,
        game=game_id,
        view="edit",
        laptop=True,
        script=listen,
    )
    television.sees_move("TILES", 10)
    assert not television.page.get_by_role("button").count()
    television.page.get_by_text("Speak the scores").click()
    television.page.wait_for_function("document.cookie.includes('speech=1')")

    phone = device(role=Role.TABLE, at=table)
    phone.send_photo(DEMO.photos[1])
    phone.tap("Commit")
    television.sees_totals(10, 13)
    television.page.wait_for_function("said.includes('B: sight. 13 points. Total 13. A to play')")
    expect(television.page.locator(".ts-bag b")).to_have_text("77")


def test_the_qr_code_lets_in_and_renewing_locks_the_other_phones_out(device, tmp_path):
    with Server(tmp_path / "data", "--phone") as server:
        game_id = server.new_game(new_game(), table=1)
        laptop, phone = device(server=server, view="phones", laptop=True), device(server=server, game=game_id)
        old = server.key()
        if addresses := network.addresses():
            shown = np.frombuffer(laptop.page.locator(".ts-qr").first.screenshot(), np.uint8)
            link = cv2.QRCodeDetectorAruco().detectAndDecode(cv2.imdecode(shown, cv2.IMREAD_COLOR))[0]
            assert link == f"http://{addresses[0]}:{server.port}/?key={old}"
        laptop.page.get_by_text("Phone won’t connect?").click()
        laptop.sees("Guest Wi-Fi")

        laptop.page.get_by_text("Renew the secret").click()
        with laptop.page.expect_navigation():
            laptop.tap("Renew now")
        phone.sees("its link was renewed")
        phone.page.locator("#ts-camera").set_input_files(DEMO.photos[0])
        phone.sees("The photo is kept: scan the computer’s QR code again")
        assert server.key() != old
        laptop.tap("Back")
        laptop.sees("A to play")
        phone.open(game=game_id, key=server.key())
        laptop.sees_move("TILES", 10)


def test_a_backup_saved_on_one_computer_is_restored_on_another(device, server, tmp_path):
    game_id = server.new_game(demo_after(2))
    phone = device(view="settings")
    with phone.page.expect_download() as download:
        phone.page.get_by_text("Save all games").click()
    with Server(tmp_path / "data", command=STREAMLIT_RUN) as other:
        laptop = device(server=other, view="settings", laptop=True)
        laptop.page.locator("#ts-backup").set_input_files(download.value.path())
        laptop.sees("restored.")
        laptop.open(game=game_id)
        laptop.sees_totals(10, 13)


def test_a_game_goes_on_through_a_restore_and_a_second_servers_start(device, tmp_path):
    source = Store(tmp_path / "source")
    source.database.connection.execute("PRAGMA synchronous = OFF")
    window = source.add_place("Window")
    for _ in range(BATCH + 1):
        source.create_game(demo_after(1), place=window)
    write_backup(source, backup := tmp_path / "backup")
    source.close()
    with Server(tmp_path / "data") as server:
        phone = device(server=server, game=server.new_game(new_game(), table=1))
        content = backup.read_bytes()

        def slowly():
            yield content[:5000]
            wait_until(lambda: list(server.data.glob(".backup-*/backup")), "the upload's beginning")
            with Server(server.data):
                phone.tap("Pass")
                phone.sees("B to play")
            yield content[5000:]

        answer = server.request("PUT", "/api/backup", slowly(), {"Content-Length": str(len(content))})
        assert answer.message.startswith(f"{BATCH + 1} games")
        phone.tap("Exchange")
        phone.sees("A to play")


class OtherSite(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()

    def log_message(self, *_):
        pass


def test_another_site_in_the_same_browser_reaches_nothing(device, server):
    game_id = server.new_game(new_game())
    phone = device(game=game_id)
    phone.send_photo(DEMO.photos[0])
    phone.sees_move("TILES", 10)
    photo = f"{phone.origin}/api/games/{game_id}/photos/{server.stored(game_id).open_photo}"
    attempts = """([photo, socket]) => {
        const works = (thing, event) => new Promise((say) => {
            thing.addEventListener(event, () => say(true));
            thing.addEventListener("error", () => say(false));
        });
        return Promise.all([
            fetch(photo, { credentials: "include" }).then(() => true, () => false),
            works(Object.assign(new Image(), { src: photo }), "load"),
            works(new WebSocket(socket, "streamlit"), "open"),
        ]);
    }"""
    addresses = [photo, phone.origin.replace("http", "ws") + "/_stcore/stream"]
    assert phone.page.evaluate(attempts, addresses) == [True] * 3
    # Another port of the same host: the browser sends our cookie along.
    with ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        elsewhere = phone.origin.replace(str(server.port), str(other.server_port))
        phone.origins.append(elsewhere)
        phone.page.goto(elsewhere)
        reached = phone.page.evaluate(attempts, addresses)
        phone.page.close()
        other.shutdown()
    assert reached == [False] * 3
