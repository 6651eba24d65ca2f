"""A club's evening on the organiser's screens, a table's phone and the television."""

import csv
import re
from contextlib import closing

import pytest

from engine.tournament import tsh
from tests.club.evenings import HOST, NAMES, begin, end_game, imported, pair, play_round, table, take
from tests.games import demo_after
from tests.page.devices import SLEEPY_SOCKET
from tests.page.fields import save_while_cut_off
from tests.page.screens import Screen, cookies
from tests.serving import Server, wait_until
from tilesight.club import changes, keeping
from tilesight.club.keeping import Organiser
from tilesight.club.results import Progress
from tilesight.rights import Role
from tilesight.store import Revision, Store, Waiting


def latest(site):
    return Organiser(site.store, HOST, Progress.latest(site.store).entry.id)


def enter(screen, *totals):
    for field, total in zip(screen.app.number_input, totals, strict=True):
        field.set_value(total)
    return screen.tap(screen.main_button)


def at_table(computer, board, role=Role.TABLE, /, **address):
    return Screen(cookies=cookies(computer, role, keeping.place_of(computer.store, board)), **address)


def names(organiser, board):
    return [organiser.now.name(entrant) for entrant in board.players]


def test_the_main_button_alone_runs_a_round_robin_from_slips_on_a_phone(site):
    for name in NAMES[:4]:
        site.store.people.add(name)
    screen = Screen().menu("evening").tap("Begin an evening")
    assert screen.main_button.disabled
    for name in NAMES[:4]:
        screen.tap(name)
    screen.choose("System", "Round robin").reload()
    labels = []
    while screen.main_button:
        labels.append(screen.main_button.label.split(" of ")[0])
        enter(screen, 400, 300) if labels[-1] == "Save" else screen.tap(screen.main_button)
    slips = ["Enter the result", "Save"] * 2
    assert labels == [*(x for n in "123" for x in (f"Pair round {n}", *slips)), "Finish the evening"]
    assert sum(wins for wins, _ in table(latest(site)).values()) == 6
    assert re.search("has won|share first place", screen.text)
    assert list(site.store.places()) == [1]
    assert screen.tap("undo").main_button.label == "Finish the evening"


def test_a_double_tap_pairs_and_undoes_once(site):
    organiser = begin(site.store, NAMES[:4])
    screen = Screen(view="evening")
    button = screen.main_button
    screen.tap(button).tap(button)
    assert len(organiser.now.evening.rounds) == 1
    assert "Last change · round 1 paired" in screen.text
    button = screen.buttons["undo"]
    screen.tap(button).tap(button)
    assert (len(organiser.now.evening.here), organiser.now.evening.rounds) == (4, ())
    assert screen.tap("redo").main_button.name == "next-slip"
    assert Screen().tap("Go on with the club evening").main_button.name == "next-slip"


def test_half_a_slip_is_refused_and_kept(site):
    pair(begin(site.store, NAMES[:2]))
    screen = enter(Screen(view="evening").tap("next-slip"), 400, None)
    assert "Enter both players’ points" in screen.text
    assert screen.app.number_input[0].value == 400
    assert screen.tap("back").main_button.name == "next-slip"


def test_the_rules_and_the_bye_are_chosen_and_kept_for_next_time(site):
    organiser = begin(site.store, NAMES[:3])
    screen = Screen(view="evening").tap("rules").choose("Tile set", "German")
    screen.choose("Rules", "ompetition").fill("A bye", 75).tap("Save")
    evening = organiser.now.evening
    assert (evening.rules.tiles.key, evening.preset, evening.counts.bye) == ("de", "german-competition", 75)
    assert screen.tap("rules").tap("Save") and organiser.now.evening == evening
    screen.tap("pair").tap("finish").tap("evenings").tap("Begin an evening")
    assert (latest(site).now.evening.rules, "bye +75" in screen.text) == (evening.rules, True)


def test_a_late_arrival_can_play_the_bye_and_a_no_show_loses(site):
    organiser = begin(site.store, NAMES[:3])
    (board,) = pair(organiser, tables=False)
    site.store.people.add("Late")
    screen = Screen(view="evening").tap("Who is here?").tap("Late").tap("Done")
    assert "From the next round: Late" in screen.text
    screen.tap("join").tap(f"board-{board.key}").tap(f"no-show-{board.second}")
    assert "Bye" not in screen.text
    assert "1 result is missing" in screen.text
    assert [table(organiser)[name] for name in names(organiser, board)] == [(1, 50), (0, -50)]


def test_a_table_starts_its_game_with_one_tap_and_then_gets_the_next_round(computer):
    organiser = begin(computer.store, NAMES[:4])
    own, other = pair(organiser)
    phone = at_table(computer, own)
    assert all(name in phone.text for name in names(organiser, own))
    game_id = phone.tap(phone.main_button).address["game"]
    assert list(computer.store.saved_game(game_id).game.players) == names(organiser, own)
    assert "to-pairing" not in phone.buttons
    end_game(computer.store, game_id, (300, 200))
    computer.reload_games()
    assert phone.run().main_button.label == "Back to the evening"
    enter(at_table(computer, other).tap("numbers"), 100, 200)
    Screen(cookies=cookies(computer), view="evening").tap("Pair round 2")
    assert (phone.run().main_button.label, "Round 2" in phone.text) == ("Start the game", True)
    assert phone.tap(phone.main_button).address["game"] != game_id


def test_a_game_under_way_outlasts_the_pairing_and_gives_way_only_after_a_question(computer):
    organiser, store = begin(computer.store, NAMES[:2]), computer.store
    casual = store.create_game(demo_after(2), place=(place := store.add_place("Window")))
    (board,) = pair(organiser)
    phone = at_table(computer, board)
    assert (board.table, phone.totals) == ("Window", (10, 13))
    phone.tap("to-pairing").tap("Start the game")
    assert (phone.main_button.label, store.current_game(place)) == ("Go on with this game", casual)
    phone.tap("displace")
    assert store.current_game(place) == organiser.now.result(board).game.id


def test_a_game_that_gave_way_to_two_numbers_does_not_hide_the_next_round(computer):
    organiser = begin(computer.store, NAMES[:2])
    (board,) = pair(organiser)
    game_id = keeping.start_game(computer.store, HOST, organiser.evening_id, board)
    computer.store.add_revision(game_id, Revision(1, demo_after(2)), Waiting())
    enter(at_table(computer, board).menu("pairing").tap("numbers"), 400, 300)
    pair(organiser)
    phone = at_table(computer, board).tap("Start the game")
    assert phone.tap("Go on with this game").totals == (10, 13)


def test_swapping_players_who_have_begun_is_warned_of(computer):
    organiser = begin(computer.store, NAMES[:4])
    one, other = pair(organiser)
    keeping.start_game(computer.store, HOST, organiser.evening_id, one)
    screen = Screen(cookies=cookies(computer), view="evening").tap("swap")
    screen.choose("One player", names(organiser, one)[0]).choose("The other", names(organiser, other)[0])
    assert ("have begun" in screen.text, screen.main_button) == (True, None)
    screen.tap("swap-now")
    assert set(organiser.now.evening.boards[0].players) == {other.first, one.second}


def test_a_tables_slip_that_crosses_the_organisers_is_a_question(computer):
    organiser = begin(computer.store, NAMES[:2])
    (board,) = pair(organiser)
    desk = Screen(cookies=cookies(computer), view="evening").tap("next-slip")
    phone = enter(at_table(computer, board).tap("numbers"), 400, 300)
    enter(desk.run(), 300, 400)
    assert ("Which is right?" in desk.text, desk.main_button) == (True, None)
    assert "Tell the organiser" in phone.run().text
    assert (
        desk.tap("{} 400 : 300 {}, as handed in".format(*names(organiser, board))).main_button.label
        == "Pair round 2"
    )
    assert table(organiser)[names(organiser, board)[0]] == (1, 100)


@pytest.mark.parametrize("role", [Role.TABLE, Role.VIEW])
def test_a_tables_code_shows_no_other_table_and_gives_no_file(computer, role):
    organiser = begin(computer.store, NAMES[:4])
    own, other = pair(organiser)
    take(organiser, changes.hand_in, board=other, totals=(412, 377))
    elsewhere = keeping.place_of(computer.store, other)
    for view in ("", "evening", "room", "pairing"):
        phone = at_table(computer, own, role, view=view, table=elsewhere, board=other.key, part="correct")
        assert not re.search("Table 2|Standings|After round|377", phone.text), view
        assert not {"save-slip", "hand-in", "pair", "undo"} & phone.buttons.keys()
    for suffix in ("html", "csv", "t"):
        assert phone.request("GET", f"api/evenings/{organiser.evening_id}.{suffix}").status == 403


def test_the_television_shows_the_seats_then_the_totals_then_the_standings(computer):
    organiser, store = begin(computer.store, NAMES[:3]), computer.store
    television = Screen(cookies=cookies(computer, Role.ROOM), view="evening")
    assert ("3 are here" in television.text, television.buttons) == (True, {})
    (board,) = pair(organiser)
    first, second = names(organiser, board)
    assert re.search(f"Round 1 .* Bye: \\w+ Table 1 {first} {second}$", television.run().text)
    game_id = keeping.start_game(store, HOST, organiser.evening_id, board)
    store.add_revision(game_id, Revision(1, demo_after(2)), Waiting())
    assert f"playing {first} 10 {second} 13" in television.run().text
    end_game(store, game_id, (300, 300))
    assert re.search(r"After round 1 .* 1 \w+ 1 \+50 2 \w+ ½ 0 2 \w+ ½ 0$", television.run().text)
    assert television.request("GET", f"api/games/{game_id}/photos/{'0' * 32}").status == 404


def test_a_large_field_turns_pages_on_the_television_and_no_winner_is_named_too_early(site):
    organiser = imported(site.store, "".join(f"Annemarie Schulze-{n}x 0\n" for n in range(64)).encode())
    pair(organiser, tables=False)
    html = Screen(view="room").html
    size, pages = re.search(r"--type: ([\d.]+); --pages: (\d+)", html).groups()
    assert (float(size) >= 4, int(pages) > 1, html.count("Annemarie")) == (True, True, 64)
    take(organiser, changes.finish)
    for view in ("room", "evening"):
        text = Screen(view=view).text
        assert ("32 results are missing" in text, "first place" in text) == (True, False)


def test_the_files_hold_the_evening_and_names_stay_text(site):
    organiser = begin(site.store, ["<b>Ann</b>", "=1+1; 2", "Cy"])
    (board,) = pair(organiser, tables=False)
    game_id = keeping.start_game(site.store, HOST, organiser.evening_id, board)
    site.store.add_revision(game_id, Revision(1, demo_after(2)), Waiting())
    take(organiser, changes.hand_in, board=board, totals=(350, 350))
    screen = Screen(view="evening")
    assert "<b>Ann" not in screen.html + Screen(view="room").html
    assert "cannot hold the name “=1+1; 2”, and has “=1+1, (2)” instead" in screen.text
    page, sheet, event = (
        screen.request("GET", url).body for url in re.findall(r'href="(api/ev.*?)"', screen.html)
    )

    assert b"<b>Ann" not in page
    for part in ("&lt;b&gt;Ann", "Standings", "350 : 350", "Bye: ", 'class="sheet"', 'class="tile"'):
        assert part in page.decode()
    _, *rows = csv.reader(sheet.decode("utf-8-sig").splitlines())
    assert {row[1] for row in rows} == {"<b>Ann</b>", "'=1+1; 2", "Cy"}
    assert [row[2:4] + row[5:] for row in rows] == [["1", "50", "50", ""], *[["0.5", "0", "350", "350"]] * 2]
    assert {player.name for player in tsh.loads(event).tournament.players} == {
        "<b>Ann</b>",
        "=1+1, (2)",
        "Cy",
    }


def test_a_file_from_tsh_goes_on_at_the_tables_and_a_wrong_one_is_refused_with_its_line(computer):
    event = b"Ann 0 2 2; 400; p12 1 2\nBen 0 1 1; 300; p12 2 1\nCy 0 0; -50; off -50\n"
    screen = Screen(cookies=cookies(computer), view="evening").upload("a.t", event.replace(b"300", b"3oo"))
    assert "Line 2 has “3oo”" in screen.text
    screen.upload("a.t", event).tap(screen.main_button)
    board = latest(computer).now.evening.boards[-1]
    assert "Ben begins" in at_table(computer, board).text
    screen.tap("Who is here?").tap("Cy is here")
    assert "3 are here" in screen.text


def test_a_finished_evening_is_found_again_and_deleted_only_after_a_question(site):
    organiser = begin(site.store, NAMES[:2])
    play_round(organiser)
    take(organiser, changes.finish)
    begin(site.store, NAMES[2:4])
    screen = Screen(view="evening").tap("All evenings").tap(f"evening-{organiser.evening_id}")
    screen.tap("Delete this evening").tap("Keep it").tap("Delete this evening")
    assert "has won" in screen.text
    screen.tap("Delete this evening")
    assert "does not exist" in screen.open(view="evening", evening=organiser.evening_id).text


@pytest.mark.parametrize("language", ["de", "cs"])
def test_every_part_is_drawn_in_each_language(site, language):
    organiser = begin(site.store, NAMES[:3])
    (board,) = play_round(organiser)
    for part in ("", "new", "here", "rules", "swap", "correct"):
        assert Screen(language=language, view="evening", part=part, board=board.key).buttons


def test_renewing_the_secret_at_a_club_table_leads_to_that_tables_new_code(computer, monkeypatch):
    monkeypatch.setattr(computer, "addresses", lambda: ["192.0.2.1"])
    place = computer.store.add_place("Window")
    screen = Screen(cookies=cookies(computer), view="phones", table=place).tap("renew")
    address = dict(re.findall(r"(\w+)=([^&]+)", screen.app.session_state["redirect"]))
    screen = Screen(cookies={Role.HOST.cookie: address.pop("key")}, **address)
    assert computer.keys.key(Role.TABLE, place) in screen.html
    assert computer.keys.key(Role.HOST) not in screen.html


def test_who_waits_in_vain_is_offered_the_bye_and_the_absent_are_named_before_pairing(site):
    organiser = begin(site.store, NAMES[:3])
    (board,) = pair(organiser, tables=False)
    absent, waiting = names(organiser, board)
    screen = Screen(view="evening").tap(f"board-{board.key}").tap(f"no-show-{board.first}")
    assert f"Not in round 2: {absent}" in screen.text
    rows = csv.reader(
        screen.request("GET", f"api/evenings/{organiser.evening_id}.csv").body.decode().split("\n")
    )
    opponents = {row[1]: row[4] for row in rows if row}
    assert (opponents[waiting], opponents[absent]) == (f"{absent} (forfeit)", f"{waiting} (forfeit)")
    screen.tap(f"stand-in-{board.second}")
    enter(screen.tap("next-slip"), 300, 300)
    assert sorted(table(organiser).values()) == [(0, -50), (0.5, 0), (0.5, 0)]
    assert table(organiser)[absent] == (0, -50)


def test_a_seated_player_who_has_left_is_pointed_out_and_the_others_are_paired_again(site):
    organiser = imported(site.store, b"Aa 0 2 3 4; 9\nBb 0 1 4 3; 8\nCc 0 4 1 2; 7\nDd 0 3 2 1; 6\n")
    screen = Screen(view="evening").tap("Who is here?").tap("Dd").tap("Done")
    assert "No longer here, but seated in this round: Dd" in screen.text
    assert "No longer here" not in screen.tap("pair-again").text
    enter(screen.tap("next-slip"), 400, 300)
    assert "Not in round 3: Dd" in screen.text and "Rounds to come: 1" in screen.text
    screen.tap("Pair round 3")
    assert [board.players for board in organiser.now.evening.boards[2:]] == [(0, 2), (1, 2)]


def test_a_rematch_is_marked_before_the_round_is_paired_and_on_its_board(site):
    play_round(begin(site.store, NAMES[:2]))
    screen = Screen(view="evening")
    assert "These meet again in round 2" in screen.text
    assert "· rematch" in screen.tap("Pair round 2").text


def test_the_evenings_forms_are_saved_while_the_connection_is_cut(device, tmp_path):
    with closing(Store(tmp_path / "club" / "games.sqlite")) as store:
        organiser = begin(store, NAMES[:2])
        (board,) = pair(organiser, tables=False)
        with Server(tmp_path / "club", "--phone") as server:
            phone = device(server=server, script=SLEEPY_SOCKET, view="evening", part="slip", board=board.key)
            labels = [f"Points of {name}" for name in names(organiser, board)]
            save_while_cut_off(phone, dict(zip(labels, ("412", "377"), strict=True)), "save-slip")
            wait_until(lambda: organiser.now.evening.boards[0].slips == ((412, 377),), "saved")
            phone.open(view="evening", part="rules")
            save_while_cut_off(phone, {"A bye": "75"}, "save-rules")
            wait_until(lambda: organiser.now.evening.counts.bye == 75, "saved")
            phone.open(view="club")
            save_while_cut_off(phone, {"Name of a new table": "Window"}, "add-place")
            wait_until(lambda: "Window" in store.places().values(), "saved")
