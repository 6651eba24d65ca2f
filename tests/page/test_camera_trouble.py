"""Phones whose camera fails, gives no picture or asks again and again, and whose screen would sleep."""

from playwright.sync_api import expect

from tests.games import new_game
from tests.page.accessibility import faults

# Each request meets the next of `camera.faults`: an error's name, or "blank" for a stream without pictures.
CAMERA = """window.camera = { faults: [], streams: [] };
    async function getUserMedia() {
        const fault = camera.faults.shift(), canvas = document.createElement("canvas");
        if (fault?.endsWith("Error")) throw new DOMException("", fault);
        const context = canvas.getContext("2d");
        if (!fault) setInterval(() => context.fillRect(0, 0, 300, 150), 100);
        camera.streams.push(fault ? canvas.captureStream(0) : canvas.captureStream());
        if (fault) Object.defineProperty(camera.streams.at(-1).getTracks()[0], "muted", { value: true });
        return camera.streams.at(-1);
    }
    Object.defineProperty(navigator, "mediaDevices", {
        value: { getUserMedia, enumerateDevices: async () => [] } });"""
ASKS_EACH_TIME = """const allowed = navigator.mediaDevices.getUserMedia;
    navigator.mediaDevices.getUserMedia = () => new Promise((yes) => setTimeout(yes, 1300)).then(allowed);"""
# WebKit's rule at its strictest: a lock is granted only while a tap is being handled.
WAKE_LOCK = """window.locks = [];
    async function request() {
        if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
        locks.push({ released: false, release() { this.released = true; } });
        return locks.at(-1);
    }
    Object.defineProperty(navigator, "wakeLock", { value: { request } });"""


def tap_in_dialog(phone, name):
    button = phone.page.locator("dialog[open]").get_by_role("button", name=name)
    expect(button).to_be_visible()
    phone.page.wait_for_timeout(550)  # before that, it would count as the second half of a double tap
    button.click()


def test_a_camera_in_trouble_names_the_cause_and_only_a_refusal_is_remembered(device, server):
    phone = device(game=server.new_game(new_game()), script=CAMERA)
    phone.page.evaluate("camera.faults = ['NotReadableError', 'AbortError', 'blank', 'NotAllowedError']")
    phone.tap("Take photo")
    phone.sees("The camera did not start")
    assert not faults(phone.page)
    with phone.page.expect_file_chooser():
        tap_in_dialog(phone, "Camera app")

    phone.tap("Take photo")
    phone.sees("The camera gives no picture")
    tap_in_dialog(phone, "Try again")
    phone.sees("The browser was not allowed")
    with phone.page.expect_file_chooser():
        tap_in_dialog(phone, "Camera app")
    with phone.page.expect_file_chooser() as camera_app:
        phone.tap("Take photo")
    assert camera_app.value.element.get_attribute("capture") == "environment"
    assert phone.page.evaluate("camera.streams.map((stream) => stream.active)") == [False]


def test_a_phone_that_asks_again_gets_a_choice_and_then_opens_its_camera_no_more(device, server):
    phone = device(game=server.new_game(new_game()), script=CAMERA + ASKS_EACH_TIME)
    for turn in range(4):
        phone.tap("Take photo")
        if turn == 2:
            phone.sees("asks for the camera again")
            tap_in_dialog(phone, "Keep the camera on")
        with phone.page.expect_response("**/scans/*"):
            pass
        tap_in_dialog(phone, "Cancel")
    assert phone.page.evaluate("camera.streams.map((stream) => stream.active)") == [False, False, True]

    phone.menu("Settings")
    phone.page.get_by_label("Use the camera app").check()
    assert not phone.page.evaluate("camera.streams[2].active")
    phone.open(game=phone.game_id)
    with phone.page.expect_file_chooser():
        phone.tap("Take photo")


def test_hands_free_keeps_the_screen_on_from_its_tap_and_says_when_it_may_not(device, server):
    phone = device(game=server.new_game(new_game()), script=CAMERA + WAKE_LOCK)
    awake = "locks.some((lock) => !lock.released)"
    phone.tap("Hands-free")
    phone.page.wait_for_selector(".ts-live")
    assert phone.page.evaluate(awake)
    phone.page.evaluate("locks[0].release()")  # as when the tab was hidden
    phone.sees("Tap the screen once")
    phone.page.locator(".ts-brand").click()
    expect(phone.page.get_by_text("Tap the screen once")).to_have_count(0)
    assert phone.page.evaluate(awake)
