"""More photos than one file holds go in and out in parts, on both hosts."""

import os
from contextlib import closing

import pytest
from playwright.sync_api import expect

from engine import End, Pass
from tests.games import new_game
from tests.serving import Server
from tilesight.store import SavedPhoto, Store, Waiting
from tilesight.store.backup import PART_BYTES, restore_backup, write_backup

PHOTOS = [f"photo-{number}" for number in range(26)]


def test_parts_are_restored_together_saved_again_and_their_photos_dropped(either_host, store, tmp_path):
    jpeg = os.urandom(PART_BYTES // 50)
    for _ in range(2):
        game = new_game("Ann", "Ben").after(
            *(Pass(0, photo=key) for key in PHOTOS), End(((), ())), strict=False
        )
        game_id = store.create_game(game)
        for key in PHOTOS:
            store.set_waiting(game_id, Waiting(), SavedPhoto(jpeg), photo_id=key)
    for part in range(3):
        write_backup(store, tmp_path / f"part-{part}", part=part)

    device = either_host(view="settings")
    device.page.locator("#ts-backup").set_input_files([tmp_path / f"part-{part}" for part in range(3)])
    device.sees("2 games were restored")
    device.sees("Photos take 52 MB")
    expect(links := device.page.locator('a[href^="api/backup"]')).to_have_count(3)
    with closing(Store(tmp_path / "next phone" / "games.sqlite")) as next_phone:
        for link in links.all():
            _, file = device.saved_by(link)
            assert file.stat().st_size < PART_BYTES
            restore_backup(next_phone, file)
        assert next_phone.photo_bytes() == store.photo_bytes()

    device.tap("Delete those of finished games (52 MB)")
    device.tap("Delete the photos")
    expect(device.page.get_by_text("Photos take")).to_have_count(0)
    expect(links).to_have_count(1)


@pytest.mark.parametrize("window", ["webkit"], indirect=True)
def test_a_backup_is_restored_in_webkit(window, store, tmp_path):
    store.create_game(new_game("Ann", "Ben").after(Pass(0)))
    write_backup(store, backup := tmp_path / "backup")
    with Server(tmp_path / "data") as server:
        window.open(f"http://localhost:{server.port}/?view=settings")
        window.sees("Restore from a backup")
        window.driver.execute_script("document.getElementById('ts-backup').hidden = false")
        window.driver.find_element("id", "ts-backup").send_keys(str(backup))
        window.sees("1 game was restored")
