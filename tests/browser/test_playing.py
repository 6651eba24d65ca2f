"""Whole jobs on the phone alone, with the site's host gone."""

import json
import re
import struct
import zlib

import cv2
from playwright.sync_api import expect

from benchmarks.reference import real_games
from engine import gcg
from tests.games import DEMO, demo_photo
from tests.page.footage import FakeCamera, play_at_one_tap_a_turn, propped_up
from tilesight.i18n import Translator

CACHED_ADDRESSES = """import("./host/install/releases.js").then(async ({ openCache }) =>
    (await (await openCache()).keys()).map(({ url }) => url).join())"""


def choose_tiles(phone, name):
    field = phone.page.locator(".st-key-tiles").get_by_role("combobox")
    field.fill("")
    field.fill(name)
    phone.page.get_by_role("option", name=name).first.click()
    phone.settle()


def enter_in_german(phone, square, letters, word, score, *, down=False):
    phone.tap("Von Hand")
    phone.sees("Zug eingeben")
    phone.settle()
    phone.lay(square, letters, down=down)
    phone.sees_move(word, score)


def test_a_german_game_from_an_interrupted_download_to_its_export(phone, host, site):
    def fetched():
        return [path for path, _ in host.requests if "/files/" in path]

    host.reachable = lambda _path: len(fetched()) <= 12
    phone = phone(new=True, locale="de-DE")
    phone.visit()
    phone.sees("Das Laden wurde unterbrochen")
    progress = phone.page.locator("progress")
    assert 0 < float(progress.get_attribute("value")) < float(progress.get_attribute("max"))
    early = set(fetched()[:8])
    host.requests.clear()
    host.go_online()
    phone.open()
    assert not early & set(fetched())
    phone.sees("geht jetzt auch ohne Internet")
    kept = phone.page.evaluate(CACHED_ADDRESSES)
    files = json.loads((site / "release.json").read_bytes())["files"].values()
    assert {file.get("texts", file.get("list")) for file in files if file["hash"] in kept} == {None, "de"}
    host.go_offline()

    phone.name_players("Jörg", "Änne")
    phone.tap("Partie starten")
    enter_in_german(phone, "H8", "HUAS", "HUAS", 10)
    expect(phone.page.locator("#notes > div")).to_have_count(0)
    phone.tap("Anzweifeln")
    phone.tap("Nachschlagen")
    phone.sees("nicht in dieser Liste")
    phone.tap("Zug zurücknehmen")
    phone.sees("Änne ist am Zug")
    enter_in_german(phone, "H8", "KÄSE", "KÄSE", 24)
    phone.tap("Eintragen")
    phone.sees_totals(0, 24)
    phone.go("end")
    for name, face in (("Jörg", "Q"), ("Änne", "E")):
        expect(phone.page.get_by_role("heading", name="Welche Steine hast du noch?")).to_contain_text(name)
        phone.page.locator(f'[data-tap="pool-{face}"]').click()
        expect(phone.page.locator('[class*="st-key-faces-rack-"] button').last).to_have_text(face)
        phone.tap("Fertig")
    phone.tap("Trotzdem beenden")
    phone.sees("Änne gewinnt")
    expect(phone.page.locator("#notes > div")).to_have_count(0)
    phone.reload()
    phone.sees_totals(-10, 23)

    # Each note is said once, and the warning only when there is something to lose.
    phone.go("new")
    expect(phone.page.locator("#notes")).to_contain_text("Der Browser darf eure Partien löschen")
    phone.button("Sicherung speichern").click()
    assert phone.saved_by(phone.page.locator('a[href="api/backup"]'))[0].endswith(".sqlite")
    phone.go("new")
    expect(phone.page.locator("#notes > div")).to_have_count(0)

    phone.go("export")
    name, file = phone.saved_by(phone.page.locator(".st-key-export-gcg button:visible"))
    game = gcg.loads(file.read_bytes()).game
    assert name.endswith(".gcg")
    assert (game.players, game.totals, game.finished) == (("Jörg", "Änne"), (-10, 23), True)

    phone.page.locator(".st-key-menu button:visible").click()
    entries = phone.page.locator("[role=menuitem]").evaluate_all("all => all.map((one) => one.dataset.view)")
    phone.page.keyboard.press("Escape")
    assert len(entries) == 10
    for entry in entries:
        phone.menu_view(entry)
        phone.settle()
        expect(
            phone.page.locator('[data-testid="stException"], [data-testid="stAlertContentError"]')
        ).to_have_count(0)
        expect(
            phone.page.get_by_text(re.compile("Tesseract|Clubtische|Anzeigetafel")).locator("visible=true")
        ).to_have_count(0)
    phone.go("review")
    phone.sees("Bekannte Bänke: 0 von 1")
    assert {path.rpartition("/")[2] for path, _ in host.requests if "/files/" not in path} <= {
        *("?", "release.json", "sw.js", "manifest.webmanifest", "icon-192.png", "icon-512.png", "style.css"),
        *("install.js", "language.js", "patience.js", "releases.js", "texts.js", "xz.js"),
    }
    assert not [cookies for _, cookies in host.requests if cookies]


def test_the_list_of_the_chosen_tiles_comes_by_itself_and_an_own_one_stays(phone, host, tmp_path):
    phone = phone()
    phone.open()
    host.go_offline()  # of which the browser knows nothing, as on a train
    choose_tiles(phone, Translator()("tile_set.cs"))
    phone.sees("The word list for these tiles is not on this device yet")
    host.go_online()
    expect(phone.page.locator(".ts-status > *")).to_have_count(0)
    host.go_offline()
    phone.tap("Start game")
    phone.go("words")
    phone.sees("cs_CZ")

    (own := tmp_path / "naše.txt").write_text("kočka\npes\nxyz\n", "utf-8")
    phone.page.locator('[data-testid="stFileUploader"] input').set_input_files(own)
    phone.tap("Use this list")
    phone.sees("3 words")
    phone.go("settings")
    phone.page.get_by_text("Čeština").click()
    phone.sees("Tento jazyk ještě v zařízení není")
    phone.sees("Settings")
    host.go_online()
    phone.sees("Nastavení")
    host.go_offline()
    expect(phone.page.locator("html")).to_have_attribute("lang", "cs")  # the last that a drawing does
    phone.open(view="words", game=phone.game_id)
    phone.sees("naše")
    phone.sees("3 slova")


def png_of(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes(side * side // 8 + side)))
        + chunk(b"IEND", b"")
    )


def test_bad_photos_are_refused_and_good_ones_of_any_kind_are_read(phone, host, tmp_path):
    phone = phone()
    host.go_offline()
    phone.open()
    phone.tap("Try the demonstration game")
    jpeg = DEMO.photos[0].read_bytes()
    for content, refusal in (
        (png_of(20_000), "megapixels"),
        (jpeg[: len(jpeg) // 2], "damaged"),
        (b"text", "picture"),
    ):
        (file := tmp_path / "photo.jpg").write_bytes(content)
        phone.send_photo(file)
        expect(phone.page.locator(".ts-status-error")).to_contain_text(refusal)
        phone.page.locator(".ts-status-error").click()

    for number, ending in ((1, "png"), (2, "webp")):
        cv2.imwrite(str(file := tmp_path / f"photo.{ending}"), demo_photo(number).pixels)
        phone.send_photo(file)
        expect(phone.page.locator(".ts-move-score")).to_have_text(str(DEMO.turns[number - 1].score))
        phone.tap("Commit")
        phone.sees("to play")
    phone.tap("Use sample photo 3 of 6")
    expect(phone.page.locator(".ts-move-score")).to_have_text(str(DEMO.turns[2].score))


def test_a_game_through_the_viewfinder_and_then_hands_free(phone, host, tmp_path):
    camera = FakeCamera(tmp_path)
    phone = phone(flags=camera.flags)
    host.go_offline()
    phone.open()
    phone.tap("Start game")
    phone.sees("to play")
    totals = play_at_one_tap_a_turn(phone, camera, turns=3)

    camera.shows(propped_up(3, 4), propped_up(3, 1, arm=True), propped_up(4, 30))
    phone.tap("Hands-free")
    phone.sees_move("JOURNAL", DEMO.turns[3].score)
    phone.tap("Commit")
    phone.sees_totals(totals[0], totals[1] + DEMO.turns[3].score)


def test_real_games_score_as_they_do_natively(phone, shared, thorough, tmp_path):
    games = real_games()
    phone = phone()
    phone.open()
    for turns in games.values() if thorough else [games["de-03"][:15]]:
        phone.open(view="new")
        choose_tiles(phone, Translator()(f"tile_set.{turns[0].language}"))
        phone.tap("Start game")
        sent, named = set(), 0
        for turn in turns:
            # One game's source lacks a photo and repeats a file, which the page would take for a slip.
            if (content := (path := turn.path).read_bytes()) in sent:
                cv2.imwrite(str(path := tmp_path / "again.jpg"), cv2.imread(str(turn.path))[1:])
            sent.add(content)
            phone.send_photo(path)
            if turn.kind == "play":
                expect(phone.page.locator(".ts-move-score"), turn.name).to_have_text(str(turn.score))
                blanks = sum(tile.blank for tile in turn.board.values())
                for _ in range(blanks - named):
                    phone.tap("E")
                named = blanks
            phone.tap({"play": "Commit", "withdraw": "Yes, take it back", "none": "Same photo"}[turn.kind])
            phone.sees("to play")
            letters = "".join(tile.letter for _, tile in sorted(turn.board.items()) if not tile.blank)
            shown = phone.page.locator(".ts-board .ts-tile:not(.ts-blank) b")
            expect(shown, turn.name).to_have_text(list(letters))
