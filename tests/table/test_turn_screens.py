"""A turn on the page, and the ordinary slips in it, none of which may lose work or points."""

import gc
import re
import weakref
from dataclasses import replace

import pytest

from engine import End, Exchange, FailedChallenge, Pass, Play, TileSet
from tests.games import DEMO, demo_after, new_game, tiles
from tests.page.screens import Screen, cookies
from tests.table.shots import NO_BOARD, shot
from tests.vision.positions import STUDIO, drawn
from tilesight.i18n import Translator
from tilesight.i18n.turn_words import spoken
from tilesight.rights import Role
from vision import Photo
from vision.tiles.tesseract import installed_languages

HOSTILE = "![x](//a.test) <b>:red[B] $1$"
SIZHT = DEMO.turns[1].tiles | tiles("J10", "Z")


def send(screen, number):
    """Returns what the route says of the photo."""
    return screen.send_photo(shot(number).to_jpeg()).json.get("message", "")


def photographed(host, count):
    table, screen = host.open(new_game())
    for number in range(1, count + 1):
        send(screen, number)
        screen.tap("Commit")
    return table, screen


def kinds(table):
    return [(type(event), event.player) for event in table.game.events]


def test_closed_folds_hold_only_the_camera_and_open_ones_all_else(phone):
    _, screen = photographed(phone, 1)
    assert "points" not in screen.buttons
    assert "points" in screen.unfold("points").buttons
    send(screen, 2)
    assert list(screen.buttons) == ["commit"] and "camera" in screen.parts
    assert {"commit", "discard", "challenge", "undo"} <= screen.unfold("more").buttons.keys()


@pytest.mark.parametrize("seconds", [0, 120])
def test_a_phone_alone_readies_its_sound_only_where_a_countdown_can_come(phone, seconds):
    _, screen = phone.open(new_game(move_seconds=seconds))
    assert screen.parts["shell"]["maySignal"] == bool(seconds)
    assert screen.menu("options").parts["shell"]["maySignal"]


def test_a_tab_lets_go_of_the_photos_of_earlier_turns(phone):
    table, screen = phone.open(new_game())
    proposals = []
    for number in range(1, 5):
        send(screen, number)
        proposals.append(weakref.ref(table.propose()))
        screen.tap("Commit")
    gc.collect()
    assert [proposal() for proposal in proposals[:2]] == [None, None]


def test_a_game_by_hand_with_passes_exchanges_and_undo(phone):
    table, screen = phone.open(new_game("Žofie", HOSTILE, "C"))
    screen.tap("By hand").lay(tiles("I8", "CAT"))
    assert "must cover the centre star" in screen.text
    assert screen.main_button.disabled
    screen.tap("Cancel").tap("By hand").lay(tiles("H8", "QUiZ", down=True)).choose("Played by", "C")
    assert f"after passes by Žofie, {HOSTILE}" in screen.text
    assert screen.tap("Commit").totals == (0, 0, 42)
    assert "C to play" in screen.tap("Pass").tap("Exchange").text
    assert f"{HOSTILE} to play" in screen.tap("Undo").text
    assert kinds(table) == [(Pass, 0), (Pass, 1), (Play, 2), (Pass, 0)]


@pytest.mark.parametrize(
    ("word", "remark"), [("QAT", None), ("QAQ", "only 1 × Q"), ("QAq", None), ("qat", "one blank more")]
)
def test_by_hand_remarks_on_a_tile_that_the_set_does_not_have_again(host, word, remark):
    _, screen = host.open(new_game())
    screen.tap("By hand").lay(tiles("H8", word))
    assert remark in screen.text if remark else "more" not in screen.text
    assert not screen.main_button.disabled


@pytest.mark.parametrize(
    ("answer", "events"), [("B passed", [(Pass, 1)]), ("Exchange", [(Exchange, 1)]), ("Same photo", [])]
)
def test_an_unchanged_board_asks_what_happened_and_is_most_likely_a_pass(phone, answer, events):
    table, screen = phone.open(demo_after(1))
    send(screen, 1)
    assert "The board is unchanged" in screen.text
    assert screen.main_button.label == "B passed"
    screen.tap(answer)
    assert (kinds(table)[1:], table.open_photo) == (events, None)


def test_bad_photos_get_cause_and_remedy_and_change_nothing(phone):
    table, screen = phone.open(demo_after(4))
    assert "This file is no picture" in screen.send_photo(b"shopping list " * 99).json["message"]
    send(screen, NO_BOARD)
    assert "No board found." in screen.text
    send(screen, 1)
    assert "This photo is from earlier in the game" in screen.text
    assert not [name for name in screen.buttons if name.startswith("remedy")]
    assert "Enter the move of A" in screen.tap("By hand").text
    assert table.revision == 0


def test_too_many_new_tiles_can_begin_a_game_from_that_position(phone):
    _, screen = phone.open(new_game())
    send(screen, len(DEMO.photos))
    screen.tap("New game from this position")
    if "displace" in screen.buttons:
        screen.tap("displace")
    assert f"{len(demo_after(len(DEMO.turns)).board)} tiles on the board" in screen.text


def test_a_missed_photo_gives_two_plays_and_one_commit(phone):
    _, screen = phone.open(demo_after(2))
    send(screen, 4)
    splits = {tuple(play["word"] for play in s["plays"]): s["id"] for s in screen.parts["splits"]["readings"]}
    assert screen.send("splits", {"id": splits["JOURNAL", "PHOTO"]}).tap("Commit").totals == (25, 33)


@pytest.mark.parametrize(("answer", "totals"), [("Yes, take it back", (10, 13)), ("No, it stays", (30, 13))])
def test_a_play_that_left_the_board_is_asked_about(phone, answer, totals):
    _, screen = phone.open(demo_after(3))
    send(screen, 2)
    assert "Was PHOTO taken back? The photo does not show it. A would lose 20 points" in screen.text
    assert screen.tap(answer).totals == totals
    assert "B to play" in screen.text


def test_undo_says_what_it_undoes_brings_the_photo_back_and_can_be_undone(phone):
    table, screen = photographed(phone, 2)
    photo = table.game.events[1].photo
    assert "Last turn · B: SIGHT, 13 points" in screen.text
    assert "Undone · B: SIGHT, 13 points" in screen.tap("Undo").text
    assert photo in screen.parts[f"editor-{photo}"]["photo"]
    assert screen.tap("Undo").totals == (0, 0)
    assert screen.reload().tap("Redo").tap("Redo").totals == (10, 13)
    assert "A to play" in screen.text


def test_corrections_outlast_a_reload_and_bad_photos_but_not_a_retake(host):
    _, screen = host.open(demo_after(1))
    send(screen, 2)
    assert "SIZHT 37" in screen.lay(SIZHT).reload().text
    assert "What was entered before stays as it is" in send(screen, NO_BOARD)
    assert "SIZHT 37" in screen.text
    send(screen, 2)
    assert "SIGHT 13" in screen.text


def test_a_tap_on_commit_counts_when_another_photo_of_the_move_arrives(phone):
    table, screen = phone.open(new_game())
    send(screen, 1)
    commit = screen.main_button
    send(screen, 1)
    assert (screen.tap(commit).totals, table.open_photo) == ((10, 0), None)


def test_a_late_or_repeated_photo_takes_no_word_back(laptop):
    table, other = photographed(laptop, 1)
    away, second = laptop.screen(table), shot(2).to_jpeg()
    other.send_photo(second)
    send(other.tap("Commit"), 3)
    send(other.tap("Commit"), 4)
    assert "A photo arrived late" in send(away, 2)
    assert "This is the photo of an earlier turn" in other.send_photo(second).json["message"]
    assert all("JOURNAL 15" in screen.text for screen in (away, other))


def test_a_late_photo_with_nothing_new_is_set_aside_and_makes_no_pass(laptop):
    table, other = photographed(laptop, 1)
    away = laptop.screen(table)
    send(other, 2)
    other.tap("Commit")
    assert "A photo arrived late" in send(away, 2)
    assert (table.open_photo, away.main_button) == (None, None)


def test_a_pass_while_a_proposal_is_open_is_the_next_players(phone):
    table, screen = phone.open(new_game())
    send(screen, 1)
    assert "Commit this move, and then for B:" in screen.text
    screen.tap("Pass")
    assert kinds(table) == [(Play, 0), (Pass, 1)]


def test_the_join_form_keeps_what_was_entered_and_undo_returns_to_it(phone):
    table = phone.table(new_game(), kind="joined")
    screen = phone.screen(table)
    send(screen, 3)
    screen.fill("Points of A", 151).fill("Points of B", 12000)
    assert "Points of B: type a whole number" in screen.tap(screen.main_button).text
    screen.fill("Points of B", 98).app.radio[0].set_value(1)
    assert "No board found" in send(screen.run(), NO_BOARD)
    assert screen.reload().tap("Go on from here").totals == (151, 98)
    assert "B to play" in screen.text
    assert f"{len(demo_after(3).board)} tiles on the board" in screen.tap("Undo").text
    assert [screen.field(f"Points of {name}").value for name in "AB"] == [151, 98]


def test_a_rematch_takes_every_device_along(laptop):
    table, one = laptop.open(demo_after(2).after(End((("E",), ("E",)))))
    other = laptop.screen(table)
    one.tap("Rematch")
    assert one.address["game"] == other.run().address["game"] != table.id
    assert "B to play" in other.text


def test_tiles_whose_numbers_contradict_the_tile_set_are_put_right_by_one_tap(phone):
    doubled = TileSet.for_language("en").with_values(dict.fromkeys("TILES", 2))
    _, screen = phone.open(replace(new_game(), rules=replace(new_game().rules, tiles=doubled)))
    send(screen, 1)
    assert "The numbers on the tiles do not fit this tile set" in screen.text
    assert "keep-tiles" in screen.buttons
    assert "TILES 10" in screen.tap("fitting-tiles").text


def test_the_players_can_keep_their_tiles_on_the_very_first_photo(phone):
    doubled = TileSet.for_language("en").with_values(dict.fromkeys("TILES", 2))
    _, screen = phone.open(new_game(tiles=doubled))
    send(screen, 1)
    assert screen.tap("keep-tiles").tap("Commit").totals == (20, 0)
    send(screen, 2)
    assert screen.main_button.name == "commit"


def test_a_turn_lost_to_a_challenge_is_said_and_stays_on_the_sheet(host):
    game = replace(demo_after(1), rules=replace(new_game().rules, challenge_loses_turn=True))
    table, screen = host.open(game)
    screen.tap("Challenge").tap("The play stands")
    assert "B has lost a turn for the failed challenge. A to play" in screen.text
    assert "B has lost a turn" in spoken(table.game, Translator())
    assert "has lost" not in screen.tap("Pass").text
    assert "turn lost" in screen.text


def test_a_turn_that_will_be_lost_is_announced_and_then_said(phone):
    game = new_game("A", "B", "C", challenge_loses_turn=True).after(Play(0, tiles("H8", "CAT")))
    _, screen = phone.open(game.after(FailedChallenge(2)))
    assert "C will lose the next turn" in screen.text
    assert "C has lost a turn for the failed challenge. A to play" in screen.tap("Pass").text


@pytest.mark.parametrize("counted", [False, True])
def test_nobody_is_to_play_in_a_game_that_is_over(host, counted):
    game = demo_after(2)
    while not game.ending:
        game = game.after(Pass(game.on_turn))
    game = game.after(End(((), ()))) if counted else game
    _, screen = host.open(game)
    assert "to play" not in screen.text + spoken(game, Translator())
    assert counted or not screen.parts["camera"]["prominent"]
    assert "to play" not in Screen(view="scoreboard", cookies=host.cookies).text


def test_a_head_start_is_the_first_line_of_the_sheet(phone):
    _, screen = phone.open(replace(demo_after(1), head_starts=(0, 30)))
    assert f"{Translator()('line.head_start')} 30" in screen.text


def test_a_correction_from_a_device_whose_link_was_renewed_is_refused(laptop):
    table, screen = laptop.open(demo_after(1))
    send(screen, 2)
    laptop.site.keys.renew()
    screen.lay(SIZHT)
    assert not table.desk.drafts


def test_the_tile_set_that_fits_is_taken_by_one_tap(site):
    german, game_id = TileSet.for_language("de"), site.store.create_game(new_game())
    screen = Screen(game=game_id)
    screen.send_photo(Photo(replace(STUDIO, tiles=german).photo(drawn("G8", "HUT"))).to_jpeg())
    assert "HUT 12" in screen.text
    assert "HUT 8" in screen.tap("Use these tiles: German").text
    assert site.store.saved_game(game_id).game.rules.tiles == german


def test_tesseract_can_be_chosen_in_the_settings(computer, tesseract):
    screen = Screen(game=computer.store.create_game(new_game()), view="settings", cookies=cookies(computer))
    choose_tesseract(screen).tap("Back").send_photo(DEMO.photos[0])
    assert computer.store.setting("reader") == "tesseract"
    assert [len(part["laid"]) for part in screen.parts.values() if "laid" in part] == [
        len(DEMO.turns[0].tiles)
    ]


def test_choosing_tesseract_without_the_program_says_how_to_install_it(computer, tmp_path, monkeypatch):
    for variable in ("PATH", "PROGRAMFILES"):
        monkeypatch.setenv(variable, str(tmp_path))
    installed_languages.cache_clear()
    assert (
        "brew install tesseract" in choose_tesseract(Screen(view="settings", cookies=cookies(computer))).text
    )
    assert computer.store.setting("reader") is None


def choose_tesseract(screen):
    next(radio for radio in screen.app.radio if "Tesseract" in radio.options).set_value("tesseract")
    return screen.run()


def test_a_phone_at_one_place_sees_no_game_of_another(computer):
    other = computer.store.add_place("Door")
    foreign = computer.store.create_game(new_game("Foreign", "Guest").after(Pass(0)), place=other)
    own = cookies(computer, Role.TABLE, computer.store.add_place("Window"))
    screen = Screen(game=foreign, view="club", cookies=own)
    assert "This game does not exist" in screen.text
    for view in ("history", "stats", "settings", "phones"):
        screen.open(view=view, table=other)
        assert not re.search("Foreign|api/backup|key=host", screen.html + repr(screen.parts))
