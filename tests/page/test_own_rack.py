"""Racks from the camera: kept in secret during the game, and as the answer at its end."""

import gzip
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

import vision
from engine import End, Play
from tests.games import DEMO, edited, new_game, tiles
from tests.page.screens import Screen, cookies
from tilesight.page.views import VIEWS
from tilesight.rights import Role
from tilesight.store import HOME_PLACE
from tilesight.store.racks import KeptRacks


@pytest.fixture
def scan(monkeypatch):
    """Sends a photo as the rack's button does. The reader sees these letters, and doubts the small ones."""

    def send(screen, letters):
        def read_rack(_photo, _tiles, *, unseen):
            send.unseen = unseen
            unsure = {place for place, letter in enumerate(letters) if letter.islower()}
            faces = letters.upper()
            return SimpleNamespace(tiles=faces, unsure=unsure, likeliest=lambda at: [faces[at], "E"])

        monkeypatch.setattr(vision, "read_rack", read_rack)
        ((key, part),) = ((key, part) for key, part in screen.parts.items() if part["part"] == "rack")
        return screen.send(key, screen.request("POST", part["url"], DEMO.photos[0].read_bytes()).json)

    return send


def keeping(site, *players, **device):
    game_id = site.store.create_game(new_game("Ann", "Ben"))
    screen = Screen(game=game_id, **device)
    assert not rack_buttons(screen)
    screen.menu("keep_racks")
    for player in players:
        screen.app.toggle(key=f"keeps-racks-{player}").set_value(True)
        screen.run()
    return game_id, screen.tap(screen.main_button)


def rack_buttons(screen):
    return [part["label"] for part in screen.parts.values() if part["part"] == "rack"]


def held(screen):
    return "".join(button.label for name, button in screen.buttons.items() if name.startswith("held-"))


def revealed(site, game_id):
    game = site.store.saved_game(game_id).game.after(End(((), ())))
    racks = KeptRacks(site.store, game_id).revealed(game, unseen=True)
    return {index: "".join(rack) for index, rack in racks.items()}


def test_only_who_chose_so_is_offered_a_scan_and_it_goes_with_a_pass_or_an_exchange(site, scan):
    game_id, screen = keeping(site, 0)
    for letters, turn in (("READING", "pass"), ("READINX", "exchange")):
        assert rack_buttons(screen) == ["Ann: scan my rack"]
        assert held(scan(screen, letters)) == letters
        assert rack_buttons(screen.tap(screen.main_button)) == ["Ann: rack kept ✓ Scan again"]
        assert not held(screen)
        assert not rack_buttons(screen.tap(turn))
        screen.tap("exchange")
    assert revealed(site, game_id) == {0: "READING", 2: "READINX"}
    assert rack_buttons(Screen(game=site.store.create_game(new_game("Ann", "Cy"))))


def test_a_doubted_tile_is_marked_and_corrected_and_a_stray_one_removed(site, scan):
    game_id, screen = keeping(site, 0)
    assert "Check the marked tile: F" in scan(screen, "RfADINGZ").text
    assert screen.buttons["keep-rack"].disabled
    assert [name for name in screen.tap("held-0-1-F").buttons if name.startswith("pick-")][:2] == [
        "pick-F",
        "pick-E",
    ]
    assert "Check the marked" not in screen.tap("pick-E").text
    screen.tap("held-0-7-Z").tap("remove-tile").tap("keep-rack").tap("pass")
    assert revealed(site, game_id) == {0: "READING"}


def test_a_scan_that_was_left_unchecked_is_neither_kept_nor_shown_again(site, scan):
    game_id, screen = keeping(site, 0)
    scan(screen, "READING").tap("back")
    screen.app.query_params["view"] = "own_rack"
    assert not held(screen.run())
    assert not held(scan(screen, "READING").reload())
    screen.tap("pass")
    assert revealed(site, game_id) == {}


def test_a_scoreboard_cannot_have_a_rack_read(computer):
    game_id = computer.store.create_game(new_game())
    screen = Screen(cookies=cookies(computer, Role.VIEW, HOME_PLACE))
    assert screen.request("POST", f"api/games/{game_id}/rack", DEMO.photos[0].read_bytes()).status == 403


def test_nothing_but_a_backup_tells_another_device_of_a_kept_rack(computer, scan, tmp_path):
    game_id, owner = keeping(computer, 0, 1, cookies=cookies(computer))
    scan(owner, "READING").tap("keep-rack")
    edited(computer.table(game_id, owner.cookies), lambda game: game.after(Play(0, tiles("H8", "READ"))))
    scan(owner.run(), "QUIZJAX").tap("keep-rack")
    other = Screen(game=game_id, cookies=cookies(computer))

    def dump(data):
        (path := tmp_path / "fetched").write_bytes(data)
        with closing(sqlite3.connect(path)) as db:
            assert b'"rack": [' not in data  # not in a free page either
            return list(db.iterdump())

    def everything():
        found = {}
        for view in ("", "scoreboard", *VIEWS):
            other.open(game=game_id, view=view)
            fields = [field.value for field in other.app.text_input]
            found[view] = (
                other.html,
                other.text,
                repr(other.parts),
                fields,
                [b.proto.url for b in other.app.get("download_button")],
            )
        other.open(game=game_id, view="export").app.button_group(key="destination").set_value("woogles")
        found["record"] = [button.proto.url for button in other.run().app.get("download_button")]
        found["results"] = other.request("GET", "api/results").body
        for url in ("api/games/{game}/file", "api/games/{game}/file?photos=1"):
            answer = other.request("GET", url.format(game=game_id))
            assert answer.status == 200
            found[url] = dump(gzip.decompress(answer.body))
        return found

    first, unseen = everything(), scan.unseen
    with computer.store.database.transaction() as db:
        db.execute("""UPDATE facts SET value = replace(value, '"I"', '"O"') WHERE field GLOB 'rack:*'""")
    scan(owner.run(), "VOWELSY").tap("keep-rack")
    scan(owner, "PHONICS")  # and this one is being checked
    assert revealed(computer, game_id) == {0: "READONG"}
    assert {name: found for name, found in everything().items() if found != first[name]} == {}
    assert scan.unseen == unseen
    with computer.store.database.reading() as db:
        assert db.execute("SELECT count(*) FROM photos").fetchone() == (0,)


def test_the_tiles_left_are_photographed_corrected_and_survive_a_reload(site, scan):
    game_id = site.store.create_game(new_game("Ann", "Ben").after(Play(0, tiles("H8", "QUIZ"))))
    screen = scan(Screen(game=game_id, view="end"), "JfQ")
    assert "fewer of these left: Q" in screen.text
    assert "Check the marked tile: F" in screen.reload().text
    screen.tap("held-0-1-F").tap("pick-E").tap("held-0-2-Q").tap("remove-tile").tap(screen.main_button)
    screen.tap("pool-X").reload().tap(screen.main_button).reload()
    assert screen.tap("finish").totals == (44 - 9, -8)


@pytest.mark.parametrize(("answer", "totals"), [("main", (0, -10)), ("bag-empty", (10, -10))])
def test_no_tiles_left_beside_a_full_bag_earns_nothing_without_a_yes(site, answer, totals):
    screen = Screen(game=site.store.create_game(new_game("Ann", "Ben")), view="end")
    screen.tap("I have none left").tap("pool-Q").tap(screen.main_button)
    assert "the bag still holds 86 tiles" in screen.text
    screen.tap(screen.main_button if answer == "main" else answer)
    assert ("Ann counts as having gone out" in screen.text) == (answer != "main")
    assert screen.tap("finish").totals == totals
