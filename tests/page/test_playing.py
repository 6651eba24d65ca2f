"""What a turn needs a browser for: the scripts and the layout. The rest is in `tests/table`."""

import re

from playwright.sync_api import expect

import vision
from engine import Play, Square, Tile, edits
from tests.games import DEMO, demo_after, demo_photo, new_game
from tests.page.accessibility import faults

THUMB_PX = 38
CONTROLS = ":is(button, summary, a, input):not(.ts-part-editor *)"


def correct(phone, square, letter):
    phone.page.locator(f'.ts-strip [data-square="{square}"]').click()
    phone.pick(letter)


def test_the_demonstration_game_with_a_corrected_letter_survives_a_reload(device, server):
    phone = device(table=server.new_table())
    phone.tap("Try the demonstration game")
    expected = demo_after(len(DEMO.turns))
    for number, turn in enumerate(expected.turns, 1):
        phone.tap(f"Use sample photo {number} of {len(DEMO.photos)}")
        for tile in turn.event.tiles.values():
            if tile.blank:
                phone.sees("which letter does it stand for?")
                phone.tap(tile.letter)
        phone.sees_move(str(turn.words[0]), turn.score)
        if turn is expected.turns[-1]:
            correct(phone, "M9", "B")
            correct(phone, "M9", "F")
            phone.sees_move("FROWN", 30)
        phone.tap("Commit")
    phone.reload()
    phone.sees_totals(44, 58)
    phone.sees("FROWN")
    assert server.stored(phone.game_id).game.board == expected.board.with_tiles(
        {Square.parse("M9"): Tile("F")}
    )


def test_a_sure_move_fits_a_phone_with_at_most_seven_controls(device, server):
    names = ("Maximiliane Obermüller", "Bohumír Dvořáček", "Anastázie", "Wolf-Dieter")
    plays = (Play(player, turn.tiles) for player, turn in enumerate(DEMO.turns[:3]))
    phone = device(game=server.new_game(new_game(*names).after(*plays)), locale="de")
    phone.send_photo(DEMO.photos[3])
    phone.sees_move("JOURNAL", DEMO.turns[3].score)
    phone.settle()
    for part in (".ts-move-word", ".ts-move-score", ".ts-photo", ".ts-board", ".ts-strip"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.99)
    controls = phone.page.locator(CONTROLS).locator("visible=true")
    assert 3 < controls.count() <= 7
    for control in controls.all():
        expect(control).to_be_in_viewport(ratio=0.99)
    expect(phone.page.locator(".ts-look-main")).to_contain_text("Eintragen")
    phone.page.wait_for_selector(".ts-photo [data-shows]")
    assert phone.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert phone.page.locator("#ts-camera").get_attribute("capture") == "environment"

    phone.square("H3").tap()
    expect(phone.page.locator(".ts-key").first).to_have_accessible_name("O")
    targets = phone.page.locator(".ts-strip .ts-square, .ts-zoom .ts-square, .ts-key")
    assert min(targets.evaluate_all("all => all.map(one => one.offsetWidth)")) >= THUMB_PX


def test_czech_tiles_are_picked_from_their_own_letters_on_a_german_page(device, server):
    laptop = device(game=server.new_game(new_game(language="cs")), locale="de", laptop=True)
    laptop.tap("Von Hand")
    laptop.lay("H8", "KŮŇ")
    laptop.sees_move("KŮŇ", 22)
    laptop.square("K8").click()
    laptop.page.keyboard.type("mi")
    laptop.page.keyboard.press("Backspace")
    laptop.sees_move("KŮŇM", 26)


def test_corners_can_be_dragged_onto_a_photo_that_gave_no_move(device, server):
    game_id, photo = server.new_game(new_game()), demo_photo(1)
    straight = vision.straighten(photo, vision.read_board(photo, new_game().rules.tiles), size=960)
    # Corners that outline nothing stand in for a grid that was not found.
    server.stored(game_id).submit(straight, corners=((0, 0), (0.001, 0), (0.001, 0.001), (0, 0.001)))
    laptop = device(game=game_id, laptop=True)
    laptop.tap("Mark corners")
    laptop.page.wait_for_function("document.querySelector('.ts-corners img')?.naturalWidth > 0")
    box, near, far = laptop.page.locator(".ts-corners img").bounding_box(), 0.5 / 16, 15.5 / 16
    for number, (x, y) in enumerate([(near, near), (far, near), (far, far), (near, far)], 1):
        laptop.button(f"Corner {number}").hover()
        laptop.page.mouse.down()
        laptop.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=2)
        laptop.page.mouse.up()
    laptop.tap("Read the board")
    laptop.sees_move("TILES", 10)


def test_the_language_comes_from_the_browser_and_a_choice_is_kept(device, server):
    phone = device(game=server.new_game(new_game()), locale="cs-CZ", dark=True)
    phone.sees("Na tahu je A")
    expect(phone.page.locator(".ts-bag")).to_have_css("background-color", "rgb(39, 50, 45)")
    phone.menu("Nastavení")
    phone.page.get_by_text("Deutsch").click()
    phone.tap("Zurück")
    phone.sees("A ist am Zug")
    phone.reload()
    phone.sees("A ist am Zug")
    phone.send_photo({"name": "x.jpg", "mimeType": "image/jpeg", "buffer": b"no picture " * 99})
    phone.sees("kein Bild")


def test_every_question_about_a_photo_leaves_the_main_button_on_a_phones_screen(device, server):
    misread = edits.replace_tile(demo_after(2), Square.parse("F8"), Tile("M"))
    phone = device(game=server.new_game(misread), dark=True)

    def asks(photo, *parts):
        phone.send_photo(DEMO.photos[photo - 1])
        fits(*parts)

    def fits(*parts):
        phone.page.wait_for_selector(parts[0])
        phone.settle()
        for part in (*parts, ".ts-look-main"):
            expect(phone.page.locator(part).last).to_be_in_viewport(ratio=0.99)
        assert not faults(phone.page)

    asks(3, ".ts-repair", ".ts-move-score", ".ts-afterwards")
    phone.tap("Correct and commit")
    phone.sees_totals(30, 13)
    asks(2, ".ts-question")
    expect(phone.page.locator(".ts-board .ts-gone")).to_have_count(4)
    phone.tap("Yes, take it back")
    phone.sees_totals(10, 13)
    asks(4, ".ts-question")
    phone.tap("It was laid again")
    fits(".ts-readings")
    choice = phone.page.get_by_role("button", name=re.compile("B JOURNAL .* A PHOTO"))
    choice.tap()
    expect(choice).to_have_attribute("aria-pressed", "true")


def test_tiles_are_picked_near_the_word_removed_added_and_made_blanks(device, server):
    phone = device(game=server.new_game(new_game()))
    phone.send_photo(DEMO.photos[0])
    phone.sees_move("TILES", 10)
    for square, meant in (("H6", "H8"), ("H2", "H2")):
        phone.settle()
        phone.square(square).tap()
        expect(phone.page.locator(".ts-picker header strong")).to_have_text(meant)
        phone.tap("Done")
    phone.page.locator('.ts-strip [data-square="J8"]').click()
    phone.tap("Remove")
    phone.sees_move("TILE", 8)
    phone.square("F8").click()
    phone.page.locator('.ts-zoom [data-square="E8"]').click()
    phone.pick("U")
    phone.sees_move("UTILE", 10)
    phone.page.locator('.ts-strip [data-square="E8"]').click()
    phone.page.locator(".ts-picker [aria-pressed]").click()
    phone.tap("Done")
    phone.sees_move("uTILE", 8)


def test_a_tap_takes_along_what_was_typed_just_before(device, server):
    phone = device(game=server.new_game(new_game(), kind="joined"))
    phone.send_photo(DEMO.photos[2])
    for name, total in (("A", "151"), ("B", "98")):
        phone.page.get_by_label(f"Points of {name}").click()
        phone.page.keyboard.type(total)
    phone.tap("Go on from here")
    phone.sees_totals(151, 98)


def test_a_turn_leaves_no_listener_that_would_keep_its_screen_in_memory(device, server):
    count = """window.listening = new Set();
        const { addEventListener: add, removeEventListener: remove } = document;
        const own = (type, listener) => type === "keydown" && listener.name === "onkeydown";
        document.addEventListener = (...args) => {
            if (own(...args)) listening.add(args[1]);
            add.apply(document, args);
        };
        document.removeEventListener = (...args) => {
            listening.delete(args[1]);
            remove.apply(document, args);
        };"""
    phone = device(game=server.new_game(demo_after(1)), script=count)
    phone.send_photo(DEMO.photos[1])
    phone.page.wait_for_function("listening.size === 1")
    phone.tap("Commit")
    phone.page.wait_for_function("listening.size === 0")
