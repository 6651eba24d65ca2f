"""Each phone plays, or gets the right advice. The phones are simulated: see `conditions.py`."""

import cv2
from playwright.sync_api import expect

from tests.browser import conditions
from tests.browser.conditions import IPHONE, UPDATED_ANDROID
from tests.games import DEMO
from tilesight import __version__
from tilesight.i18n import Translator

BEFORE_THE_DOWNLOAD = {
    # iOS 16, and Firefox 115.
    "RegExp = new Proxy(RegExp, { apply: (real, _, [text, flag]) => real(text, flag?.replace('v', '?')) })": (
        "needs at least iOS 17"
    ),
    "CSS.supports = () => false": "Firefox 121",
    "delete window.WebAssembly": "Lockdown Mode",
    "navigator.standalone = false": "Add to Home Screen",
    "navigator.storage.estimate = async () => ({ quota: 5e7, usage: 1e7 })": "too little room",
    conditions.DUCKDUCKGO: "another app",
}


def finding(phone, trial):
    return phone.page.locator(f'[data-trial="{trial}"]')


def test_what_a_browser_lacks_is_said_before_the_download(phone, host):
    phone = phone(new=True)
    for condition, advice in BEFORE_THE_DOWNLOAD.items():
        phone.page = phone.context.new_page()
        phone.page.add_init_script(condition)
        phone.visit(game="private")
        phone.sees(advice)
    assert not [path for path, _ in host.requests if "/files/" in path]
    assert phone.page.get_by_role("link", name="Open in Chrome").get_attribute("href") == (
        host.url.replace("http", "intent") + "#Intent;scheme=http;package=com.android.chrome;end"
    )
    phone.button("Copy the link").click()
    phone.sees("Copied")

    phone.page = phone.context.new_page()
    phone.page.add_init_script(conditions.SAFARI_ON_A_MAC)
    host.reachable = lambda path: "/files/" not in path
    phone.visit()
    phone.sees("The download was interrupted")


def test_an_iphone_plays_and_comes_back_by_itself_with_its_photo(phone, host):
    phone = phone(flags=[IPHONE], script=conditions.HOME_SCREEN_APP + conditions.LACKS_ITERATOR_HELPERS)
    phone.in_workers(
        python=conditions.CRASHES_ON_WASM_GC,
        vision=conditions.TRAPS_ON_THREADS + conditions.SWAPS_RED_AND_BLUE,
    )
    phone.open()
    assert phone.path() == "fast", "each fault is known, and needs no check to find it"
    phone.tap("Start game")
    # Pictures and taps need no service worker, which iOS can end at any time.
    phone.page.evaluate("navigator.serviceWorker.onmessage = null")
    phone.send_photo(DEMO.photos[0])
    phone.sees_move("TILES", 10)
    phone.tap("Commit")
    phone.sees_totals(10, 0)

    phone.page.evaluate("""document.body.append(Object.assign(document.createElement("p"), {
        className: "ts-countdown", hidden: true }))""")
    phone.go("history")
    phone.sees("Turn off Auto-Lock")
    phone.tap("Back")

    phone.page.evaluate(conditions.PORTS_AND_STORAGE_DIE)
    with phone.page.expect_navigation(wait_until="load"):
        phone.send_photo(DEMO.photos[1])
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.until("!window.doomed")
    phone.settle()
    phone.sees_move("SIGHT", 13)

    phone.go("settings")
    phone.page.locator('a[href="api/backup"]').click()
    phone.sees("The file is ready")
    phone.button("Save").click()
    phone.until("shared[0]?.endsWith('.sqlite')")
    assert not [path for path, _ in host.requests if "/api/" in path or "_stcore" in path]

    # In the back/forward cache it must not keep another tab from the games.
    phone.page.evaluate("dispatchEvent(new Event('pagehide'))")
    phone.until("navigator.locks.query().then(({ held }) => !held.length)")


def test_a_fast_path_that_misreads_after_an_update_is_left_and_the_check_tells_all(phone, host, tmp_path):
    camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    phone = phone(flags=[UPDATED_ANDROID, *camera], script=conditions.INVITES_WHILE_LOADING)
    phone.in_workers(vision=conditions.GARBLES_LATER_PHOTOS)
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.open()
    assert phone.path() == "safe"
    phone.button("Add to home screen").click()
    assert phone.page.evaluate("added")
    phone.tap("Start game")
    phone.send_photo(DEMO.photos[0])
    phone.sees_move("TILES", 10)

    phone.go("check")
    phone.button("Try the camera").click()
    phone.button("Try sharing").click()
    expect(phone.page.locator('[data-trial][data-state="works"]')).to_have_count(6)
    phone.button("Copy the report").click()
    phone.sees("Copied")
    report = phone.page.evaluate("navigator.clipboard.readText()")
    assert all(fact in report for fact in ("path: safe", "threads: 1", "pyodide 314", "Chrome/", " ms"))
    phone.sees(f"tilesight {__version__}")
    assert not any(own in report for own in (phone.game_id, "family", "Player"))

    phone.go("friend")
    phone.page.get_by_alt_text(Translator()("phones.qr_code")).screenshot(path=tmp_path / "code.png")
    assert cv2.QRCodeDetector().detectAndDecode(cv2.imread(str(tmp_path / "code.png")))[0] == host.url


def test_a_restart_is_marked_even_if_the_history_has_no_room_for_its_photo(phone):
    phone = phone(script=conditions.WITHOUT_PYTHON + conditions.HISTORY_TAKES_NO_PHOTO)
    phone.visit()
    phone.sees("Starting…")
    with phone.page.expect_navigation():
        phone.page.evaluate("""async () => {
            indexedDB.open = null;
            await (await import("./assets/camera/outbox.js")).keepPhoto({});
            (await import("./host/tab/stopping.js")).fail("isolation", "");
        }""")
    phone.sees("Tilesight had stopped")
    phone.faults.clear()  # the refusal itself


def test_a_start_that_fails_says_why_and_still_offers_the_check(phone):
    phone = phone()
    phone.in_workers(python=conditions.HAS_NO_MEMORY)
    phone.visit()
    phone.sees("for lack of memory")
    phone.button("Start again").click()
    phone.sees("Close Tilesight or the browser fully")
    phone.button("Check this phone").click()
    expect(finding(phone, "storage")).to_have_attribute("data-state", "works")
    expect(finding(phone, "decoding")).to_contain_text("canvas right, ImageDecoder right")
    expect(finding(phone, "nets")).to_contain_text("Python is not running")
    phone.sees("failure: python: Uncaught RangeError: Out of memory")

    phone.page.evaluate("localStorage['tilesight-unended-readings'] = 2")  # as two kills leave it
    phone.visit()
    phone.sees("Discard the waiting photo")

    # Safari may pick a process without shared memory after a crash. One reload is tried.
    phone.page.close()
    phone.page = phone.context.new_page()
    phone.page.add_init_script(
        "Object.defineProperty(window, 'crossOriginIsolated', { value: false }); name += 'loaded '"
    )
    phone.visit()
    phone.sees("no shared memory")
    assert phone.page.evaluate("name") == "loaded loaded "
