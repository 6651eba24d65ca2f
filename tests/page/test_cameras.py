"""The viewfinder and hands-free scoring, through Chromium's fake camera."""

import base64

import pytest
from playwright.sync_api import expect

from engine import Play
from tests.games import DEMO, new_game
from tests.page.accessibility import faults
from tests.page.devices import launch
from tests.page.footage import (
    REMEMBER_STREAM,
    FakeCamera,
    choose_one_tap,
    empty_table,
    play_at_one_tap_a_turn,
    propped_up,
)
from tests.serving import Server
from tilesight.rights import Role

WITH_TORCH = """MediaStreamTrack.prototype.getCapabilities = () => ({ torch: true });
    MediaStreamTrack.prototype.applyConstraints = async (to) => (window.torch = to.advanced[0].torch);"""

CANVAS_CAMERA = """const picture = Object.assign(new Image(), { src: arguments[0] });
    const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 960 });
    setInterval(() => canvas.getContext("2d").drawImage(picture, 0, 0, 1280, 960), 100);
    const devices = { getUserMedia: async () => canvas.captureStream(), enumerateDevices: async () => [] };
    Object.defineProperty(navigator, "mediaDevices", { value: devices });"""


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    return FakeCamera(tmp_path_factory.mktemp("camera"))


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("secure") / "data", "--phone", "--https") as server:
        yield server


@pytest.fixture(scope="module")
def with_camera(playwright, chromium, camera):
    with launch(playwright, chromium, *camera.flags) as browser:
        yield browser


@pytest.fixture
def phone(device, secure, with_camera):
    """Opens a new game on a phone that has live video."""
    return lambda script=None: device(
        server=secure, browser=with_camera, game=secure.new_game(new_game()), script=script
    )


def tap_in_viewfinder(device, name):
    device.page.wait_for_function("document.querySelector('.ts-viewfinder video')?.currentTime > 0.6")
    device.page.locator(".ts-viewfinder").get_by_role("button", name=name).click()


def test_a_game_takes_one_tap_a_turn_from_a_moving_hand(phone, camera):
    play_at_one_tap_a_turn(phone(), camera)


@pytest.mark.parametrize("window", ["webkit", "firefox"], indirect=True)
def test_the_viewfinder_takes_the_picture_in_other_engines(window, server):
    server.new_game(new_game(), table=(table := server.new_table()))
    window.open(f"http://127.0.0.1:{server.port}/?table={table}&key={server.key(Role.TABLE, table)}")
    picture = base64.b64encode(DEMO.photos[0].read_bytes()).decode()
    window.driver.execute_script(CANVAS_CAMERA, f"data:image/jpeg;base64,{picture}")
    window.tap("Take photo")
    window.sees_move("TILES", 10)
    assert not window.texts(".ts-viewfinder")


def test_the_viewfinder_offers_the_torch_and_the_camera_app_and_closes_its_camera(phone, camera):
    camera.shows(empty_table())
    device = phone(REMEMBER_STREAM + WITH_TORCH)
    device.tap("Take photo")
    device.sees("Point at the board")
    tap_in_viewfinder(device, "Light")
    assert device.page.evaluate("torch")
    assert not faults(device.page)
    with device.page.expect_file_chooser() as camera_app:
        tap_in_viewfinder(device, "Camera app")
    assert not device.page.evaluate("stream.active")
    camera_app.value.set_files(DEMO.photos[0])
    device.sees_move("TILES", 10)


def test_the_shutter_works_while_no_frame_is_answered(device, server, with_camera, camera):
    camera.shows(propped_up(1, 2))
    laptop = device(browser=with_camera, game=server.new_game(new_game()), laptop=True)
    laptop.page.route("**/scans/*", lambda request: request.abort())
    laptop.tap("Take photo")
    laptop.sees("Take the photo with the round button")
    tap_in_viewfinder(laptop, "Take photo now")
    laptop.sees_move("TILES", 10)


def test_a_phone_on_plain_http_is_told_that_live_video_needs_https(device, server):
    phone = device(game=server.new_game(new_game()))
    phone.tap("Hands-free")
    phone.sees("Start Tilesight with --phone --https")
    expect(phone.button("Hands-free")).to_be_enabled()


def test_a_phone_scores_hands_free_over_https_and_goes_on_with_photos(phone, camera, secure):
    camera.shows(propped_up(1, 6), propped_up(1, 1, arm=True), propped_up(2, 6), propped_up(2, 1, arm=True))
    device = phone(REMEMBER_STREAM)
    device.tap("Hands-free")
    device.sees_move("TILES", 10)
    assert secure.stored(device.game_id).revision == 0, "a proposal waits for a tap"
    choose_one_tap(device)
    expect(device.page.locator(".ts-live video")).not_to_be_in_viewport()  # and it goes on watching
    device.sees_totals(10, 0)
    device.sees_move("SIGHT", 13)

    device.page.evaluate("stream.getTracks()[0].stop()")
    device.sees("The camera is gone")
    device.send_photo(DEMO.photos[1])
    expect(device.page.locator(".ts-live")).to_have_count(0)
    device.sees_move("SIGHT", 13)
    device.tap("Commit")
    device.sees_totals(10, 13)


def test_hands_free_resumes_after_a_restart_until_it_is_stopped(phone, camera, secure):
    camera.shows(propped_up(1, 2))
    device = phone()
    device.tap("Hands-free")
    device.sees_move("TILES", 10)
    secure.kill()
    device.sees("No connection. Trying again.")
    secure.stored(device.game_id).commit(Play(0, DEMO.turns[0].tiles))  # only a new session shows this
    secure.start()
    device.sees_totals(10, 0)
    device.settle()
    device.sees("Watching the board.")
    for _ in range(3):
        device.page.wait_for_event("response", lambda answer: "/frames" in answer.url and answer.ok)

    device.tap("Stop")
    expect(device.page.locator(".ts-live")).to_have_count(0)
    device.reload()
    device.page.wait_for_selector(".ts-camera")
    device.settle()
    expect(device.page.locator(".ts-live")).to_have_count(0)
