"""A real game from pictures of the new word alone, on both hosts."""

from playwright.sync_api import expect

from tests.games import new_game
from tests.page.footage import FRAMES_A_SECOND, FakeCamera, close_ups


def test_a_real_game_is_played_from_close_ups_by_the_main_button(
    either_host, store, shared, thorough, tmp_path
):
    name, camera, totals = "de-05" if thorough else "en-01", FakeCamera(tmp_path), [0, 0]
    device = either_host(store, game=store.create_game(new_game(language=name[:2])), flags=camera.flags)
    for number, (score, blanks, picture) in enumerate(close_ups(name)):
        camera.shows(picture * FRAMES_A_SECOND)
        device.tap("Take photo")
        expect(device.page.locator(".ts-move-score")).to_have_text(str(score))
        for _ in range(blanks):
            device.tap("E")
        device.tap("Commit")
        totals[number % 2] += score
        device.sees_totals(*totals)
    assert number > 5
