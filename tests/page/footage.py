"""What Chromium's fake camera shows, and a game played through it. Both hosts' tests use this."""

import json

import cv2
import numpy as np
from playwright.sync_api import expect

from benchmarks.reference import PHOTOS
from benchmarks.viewfinder import take_of
from engine import Board
from tests.games import DEMO, demo_after, demo_photo
from vision.board.grid import Grid, project

FRAMES_A_SECOND = 30  # as Chromium plays an .mjpeg file
REMEMBER_STREAM = """const ask = navigator.mediaDevices?.getUserMedia;
    if (ask) navigator.mediaDevices.getUserMedia = async function (what) {
        return (window.stream = await ask.call(this, what));
    };"""
COUNT_TAPS = "window.taps = 0; document.addEventListener('pointerup', () => window.taps++, true)"


class FakeCamera:
    """Start Chromium with `flags`. Each time a page opens the camera, it plays what was last put on."""

    def __init__(self, folder):
        self._video = folder / "camera.mjpeg"
        self.flags = (
            "--use-fake-ui-for-media-stream",
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-video-capture={self._video}",
        )
        self.shows(empty_table())

    def shows(self, *scenes):
        # A new file, since Chromium may still have the old one mapped.
        (new := self._video.with_suffix(".new")).write_bytes(b"".join(scenes))
        new.replace(self._video)


def empty_table():
    return _jpeg(np.full((1280, 720, 3), 120, np.uint8)) * FRAMES_A_SECOND


def propped_up(number, seconds, *, arm=False):
    """The board after a play, with sensor noise, and perhaps an arm that sweeps over it."""
    board, frames = cv2.resize(demo_photo(number).pixels, (1280, 960), interpolation=cv2.INTER_AREA), []
    random = np.random.default_rng(number)
    for step in range(FRAMES_A_SECOND if arm else 5):
        frame = np.clip(board + random.normal(0, 2, (960, 1280, 1)), 0, 255).astype(np.uint8)
        if arm:
            cv2.line(frame, (640, 1100), (200 + 30 * step, 350), (120, 150, 205), 170)
        frames.append(_jpeg(frame))
    return b"".join(frames[step % len(frames)] for step in range(seconds * FRAMES_A_SECOND))


def demo_take(number, seed=0):
    game = demo_after(number)
    board = Board.from_rows(game.board.rows())
    return take_of(
        DEMO.photos[number - 1],
        game.rules.tiles,
        board,
        game.turns[-1].before.board,
        number + seed,
        (720, 1280),
    )


def hand_held(number):
    """A phone comes up over the board after this play, and then sways to and fro."""
    take, rate = demo_take(number), 6
    frames = [take.jpeg(step / rate) for step in range(5 * rate)]
    swaying = frames[: 2 * rate : -1] + frames[2 * rate :]
    return b"".join(frame * (FRAMES_A_SECOND // rate) for frame in frames + 2 * swaying)


def close_ups(game):
    """Each play of a real game: its score, its number of blanks, and a picture of ten squares a side."""
    folder, before = PHOTOS / "games" / game, Board()
    for turn in json.loads((folder / "game.json").read_bytes())["turns"]:
        board = Board.from_rows(turn["rows"])
        laid, before = board.without(before), board
        if turn["kind"] == "play":
            photo = cv2.imread(str(folder / turn["photo"]))
            grid = Grid.from_corners(np.array(turn["corners"]) * photo.shape[1::-1])
            middle = project(grid.matrix, np.mean([min(laid), max(laid)], 0)[::-1])
            (left, top), (right, bottom) = (middle + 5 * grid.square_pixels * np.array([[-1], [1]])).clip(0)
            part = photo[int(top) // 2 * 2 : int(bottom) // 2 * 2, int(left) // 2 * 2 : int(right) // 2 * 2]
            yield turn["score"], sum(tile.blank for tile in laid.values()), _jpeg(part)


def choose_one_tap(phone):
    phone.settle()
    switch = phone.page.get_by_text("The next turn commits a sure move")
    fold = phone.page.locator(".st-key-fold-more details:not([open]) > summary")
    switch.or_(fold).first.wait_for()
    if fold.count():
        fold.click()
    switch.click()
    phone.page.wait_for_selector(".st-key-one-tap-True", state="attached")


def play_at_one_tap_a_turn(phone, camera, turns=4):
    """`phone` is a `Device` that shows a new English game of two. Returns the totals at the end."""
    page, totals = phone.page, [0, 0]
    page.evaluate(f"() => {{ {REMEMBER_STREAM} }}")
    for number in range(1, turns + 1):
        camera.shows(hand_held(number))
        if number == 2:
            choose_one_tap(phone)
            page.evaluate(COUNT_TAPS)
        phone.tap("Take photo" if number == 1 else "Commit, scan next turn")
        turn = demo_after(number).turns[-1]
        phone.sees_move(turn.word, turn.score)
        expect(page.locator(".ts-viewfinder")).to_have_count(0)
        assert not page.evaluate("stream.active"), "the camera closes after the shot"
        phone.sees_totals(*totals)  # the new proposal is shown, and does not count yet
        totals[turn.player] += turn.score
    assert page.evaluate("taps") == turns - 1
    phone.tap("Commit")
    phone.sees_totals(*totals)
    return totals


def _jpeg(frame):
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
