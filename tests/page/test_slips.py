"""Ordinary slips at the table, none of which may lose work or points."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import vision
from engine import Pass, Play
from tests.games import DEMO, demo_after, demo_photo, new_game
from tests.page.accessibility import faults
from tests.page.devices import SLEEPY_SOCKET
from tests.page.test_playing import correct, picture
from tests.page.test_whole_games import fill, select
from tests.serving import Server, wait_until
from tilesight.store import BATCH, Store
from tilesight.store.backup import write_backup

UPLOADS = "**/api/games/*/photos/*"
NO_BOARD = picture(np.full((600, 800, 3), 140, np.uint8))


def photographed(server, photos, game=None):
    """The id of a game in which these photos have been committed."""
    table = server.stored(server.new_game(game or new_game()))
    for photo in photos:
        table.submit(vision.load_photo(photo))
        table.commit(*table.propose().events, photo=table.open_photo)
    return table.id


def test_undo_says_what_it_undoes_brings_the_photo_back_and_can_be_undone(device, server):
    phone = device(game=photographed(server, DEMO.photos[:2]))
    phone.sees("Last turn · B: SIGHT, 13 points")
    phone.tap("Undo")
    phone.sees("Undone · B: SIGHT, 13 points")
    phone.sees_move("SIGHT", 13)
    phone.page.wait_for_selector(".ts-photo [data-shows]")
    assert not faults(phone.page)
    phone.tap("Undo")  # once too often
    phone.sees_totals(0, 0)
    phone.reload()
    phone.tap("Redo")
    phone.sees("Undone · B: SIGHT, 13 points")
    phone.tap("Redo")
    phone.sees("A to play")
    phone.sees_totals(10, 13)


def test_corrections_outlast_a_reload_bad_photos_and_the_tab(device, server):
    phone = device(game=server.new_game(demo_after(1)))
    phone.send_photo(DEMO.photos[1])
    correct(phone, "J10", "Z")
    phone.sees_move("SIZHT", 37)
    phone.reload()
    phone.sees_move("SIZHT", 37)
    phone.send_photo({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"shopping list " * 99})
    phone.sees("This file is no picture")
    phone.send_photo(NO_BOARD)
    phone.sees("What was entered before stays as it is")
    game_id = phone.game_id
    phone.page.close()
    phone.page = phone.context.new_page()
    phone.open(game=game_id)
    phone.sees_move("SIZHT", 37)

    phone.page.locator('.ts-strip [data-square="J10"]').click()
    phone.page.locator(".ts-picker [aria-pressed]").click()
    phone.tap("Done")
    phone.sees_move("SIzHT", 7)
    phone.send_photo(DEMO.photos[1])
    phone.sees_move("SIGHT", 13)


def test_a_tap_on_commit_counts_when_another_photo_of_the_move_arrives(device, server):
    game_id = server.new_game(new_game())
    phone = device(game=game_id, script=SLEEPY_SOCKET)
    phone.send_photo(DEMO.photos[0])
    phone.sees_move("TILES", 10)
    phone.settle()
    phone.page.evaluate("window.asleep = true")  # so that the page does not learn of the second photo
    server.request(
        "PUT", f"/api/games/{game_id}/photos/{'a' * 32}", DEMO.photos[0].read_bytes(), server.cookie()
    )
    phone.button("Commit").evaluate("button => { window.asleep = false; button.click(); }")
    phone.sees("B to play")
    assert server.stored(game_id).open_photo is None


def test_a_late_or_repeated_photo_takes_no_word_back(device, server):
    game_id = photographed(server, DEMO.photos[:1])
    away, other = device(game=game_id), device(game=game_id)
    away.context.route(UPLOADS, lambda route: route.abort("internetdisconnected"))
    away.send_photo(picture(demo_photo(2).pixels))
    away.sees("No connection. The photo is kept")
    for number, totals in ((2, (10, 13)), (3, (30, 13))):
        other.send_photo(DEMO.photos[number - 1])
        other.tap("Commit")
        other.sees_totals(*totals)
    other.send_photo(DEMO.photos[3])
    other.sees_move("JOURNAL", 15)

    away.context.unroute(UPLOADS)
    away.sees("A photo arrived late")
    other.send_photo(DEMO.photos[1])
    other.sees("This is the photo of an earlier turn")
    for phone in (away, other):
        phone.sees_move("JOURNAL", 15)


def test_a_withdrawal_is_a_question_and_no_leaves_the_word(device, server):
    phone = device(game=server.new_game(demo_after(3)), dark=True)
    phone.send_photo(DEMO.photos[1])
    phone.sees("Was PHOTO taken back?")
    assert not faults(phone.page)
    phone.tap("No, it stays")
    phone.sees("B to play")
    phone.sees_totals(30, 13)


@pytest.mark.parametrize(("forgotten", "reading"), [(4, "B KÖDER 38 A WANK 34"), (5, "A WANK 34 B GUMMIS")])
def test_a_forgotten_photo_of_a_real_game_is_one_tap_to_put_right(device, server, shared, forgotten, reading):
    photos = sorted((shared / "photos/games/de-01").glob("*.jpg"))
    phone = device(game=photographed(server, photos[: forgotten - 1], new_game(language="de")))
    phone.send_photo(photos[forgotten])
    choice = phone.page.get_by_role("button", name=reading)
    choice.tap()
    expect(choice).to_have_attribute("aria-pressed", "true")
    assert not faults(phone.page)
    phone.tap("Commit")
    wait_until(lambda: server.stored(phone.game_id).open_photo is None, "the commit")
    turns = server.stored(phone.game_id).game.turns
    assert [turn.word for turn in turns[3:]] == ["KÖDER", "WANK", "GUMMIS"][: forgotten - 2]


def test_a_pass_while_a_proposal_is_open_is_the_next_players(device, server):
    phone = device(game=server.new_game(new_game()))
    phone.send_photo(DEMO.photos[0])
    phone.sees("Commit this move, and then for B:")
    phone.tap("Pass")
    phone.sees("A to play")
    events = server.stored(phone.game_id).game.events
    assert [(type(event), event.player) for event in events] == [(Play, 0), (Pass, 1)]


def test_the_join_form_keeps_what_was_typed_and_undo_returns_to_it(device, server):
    phone = device(game=server.new_game(new_game(language="de"), kind="joined"))
    phone.send_photo(DEMO.photos[2])
    ours, theirs = (phone.page.get_by_label(f"Points of {name}") for name in "AB")
    ours.click()
    phone.page.keyboard.type("151")
    theirs.fill("12000")
    phone.tap("Go on from here")
    phone.sees("B cannot have 12000 points")
    fill(phone, "Points of B", "98")
    expect(phone.page.get_by_text("B cannot have")).to_have_count(0)
    select(phone, "Tiles", "English")
    wait_until(lambda: server.stored(phone.game_id).game.rules.tiles.language == "en", "the other tiles")
    phone.send_photo(NO_BOARD)
    phone.sees("No board found")
    phone.reload()
    phone.tap("Go on from here")
    phone.sees_totals(151, 98)
    phone.tap("Undo")
    phone.sees(f"{len(demo_after(3).board)} tiles on the board")
    expect(ours).to_have_value("151")
    expect(theirs).to_have_value("98")


def test_a_refusal_offers_only_what_can_help(device, server):
    phone = device(game=server.new_game(demo_after(4)))
    remedies = phone.page.locator(".st-key-trouble button:visible")
    phone.send_photo(DEMO.photos[0])
    expect(remedies).to_have_text([re.compile("Discard")])
    phone.open(game=server.new_game(new_game()))
    phone.send_photo(DEMO.photos[-1])
    expect(remedies).to_have_text([re.compile(text) for text in ("by hand", "from this position", "Discard")])
    phone.tap("New game from this position")
    phone.sees(f"{len(demo_after(len(DEMO.turns)).board)} tiles on the board")


def test_a_touch_near_the_word_opens_its_nearest_tile(device, server):
    phone = device(game=server.new_game(new_game()))
    phone.send_photo(DEMO.photos[0])
    phone.sees_move("TILES", 10)
    for square, meant in (("H6", "H8"), ("H2", "H2")):
        phone.settle()
        phone.square(square).tap()
        expect(phone.page.locator(".ts-picker header strong")).to_have_text(meant)
        phone.tap("Done")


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
