"""A move that waits counts, or the players are asked, whatever they turn to."""

import random
from dataclasses import replace

import cv2
import pytest

import vision
from engine import Clock, End, Exchange, Leave, Pass, Play, TileSet, Withdraw
from tests.games import DEMO, demo_after, demo_photo, new_game, tiles
from tests.table.shots import shot
from tilesight.errors import TableError
from tilesight.table import Seat, Table, answers


def send(screen, number):
    screen.send_photo(shot(number).to_jpeg())
    return screen


def kinds(table):
    return [(type(event), event.player) for event in table.game.events]


def test_a_sure_move_counts_when_the_game_is_ended(phone):
    table, screen = phone.open(demo_after(1))
    assert send(screen, 2).menu("end").totals == (10, 13)
    screen.tap("I have none left").tap("I have none left").tap("finish")
    assert table.game.winners == (1,)


def test_a_move_that_nobody_has_seen_is_asked_about_and_the_way_goes_on(phone):
    table, screen = phone.open(demo_after(1))
    send(screen, 2).open(game=table.id, view="end")
    assert "This move is still waiting" in screen.text
    assert "Which tiles do you have left" in screen.reload().tap("Commit").text
    assert screen.totals == (10, 13)


@pytest.mark.parametrize(("answer", "totals"), [("Commit", (10, 0, 0)), ("Cancel", (0, 0, 0))])
def test_who_leaves_keeps_the_word_that_they_were_entering(phone, answer, totals):
    table, screen = phone.open(new_game("A", "B", "C"))
    screen.tap("By hand").lay(tiles("H8", "CAT")).menu("leave").tap(answer).tap("leave-0")
    assert (screen.totals, table.game.left, table.desk.drafts) == (totals, {0}, ())


@pytest.mark.parametrize(("view", "last_tap"), [("leave", "leave-0"), ("end", "finish")])
def test_a_word_that_is_being_entered_on_another_phone_is_asked_about(laptop, view, last_tap):
    table, one = laptop.open(new_game("A", "B", "C"))
    other = laptop.screen(table, view=view)
    while last_tap not in other.buttons:
        other.tap("I have none left")
    one.tap("By hand").lay(tiles("H8", "CAT"))
    assert "CAT 10" in other.tap(last_tap).text
    assert not table.game.events
    assert (other.tap("Commit").totals, other.address["view"]) == ((10, 0, 0), view)
    assert "B to play" in one.run().text


@pytest.mark.parametrize("event", [End(((), ())), Leave(1), Pass(1), Withdraw(0)])
def test_the_table_lets_no_device_go_past_a_move_that_waits(quick_reading, event):
    seat = Seat(table := Table(demo_after(1)))
    table.submit(shot(2))
    with pytest.raises(TableError, match="still waiting"):
        seat.edit(lambda game: game.after(event), revision=0)
    table.discard()
    assert seat.edit(lambda game: game.after(event), revision=0).added


@pytest.mark.parametrize(("button", "kind"), [("Pass", Pass), ("Exchange", Exchange)])
def test_commit_then_pass_is_one_revision_and_one_undo(phone, wait, button, kind):
    table, screen = phone.open(replace(new_game(clock_minutes=10), clock=Clock(started=wait(0))))
    send(screen, 1)
    now = wait(60)
    screen.tap(button)
    assert (kinds(table), table.revision) == ([(Play, 0), (kind, 1)], 1)
    assert table.game.seconds_used(now) == pytest.approx((60, 0), abs=0.01)
    assert f"A: TILES, 10 points; B: {button}".lower() in screen.text.lower()
    assert "TILES 10" in screen.tap("Undo").text
    assert not table.game.events


def test_the_clock_stands_through_the_ending(phone, wait):
    game = replace(demo_after(2), rules=new_game(clock_minutes=1).rules, clock=Clock(started=wait(0)))
    table, screen = phone.open(game)
    wait(55)
    screen.menu("end").tap("I have none left").tap("I have none left")
    finish = screen.buttons["finish"]
    wait(600)
    assert screen.tap(finish).totals == table.game.totals == (10, 13)


def test_a_count_that_a_restarted_clock_has_changed_is_shown_again(phone, wait):
    game = replace(demo_after(2), rules=new_game(clock_minutes=1).rules, clock=Clock(started=wait(0)))
    table, screen = phone.open(game, view="end")
    finish = screen.tap("I have none left").tap("I have none left").buttons["finish"]
    table.set_clock(lambda game: replace(game, clock=game.clock.resume(wait(0))))
    wait(90)
    assert not screen.tap(finish).address.get("then") and not table.game.finished
    assert screen.tap("finish").totals == (0, 13)


def test_seconds_that_are_refused_do_not_set_the_clock(phone, wait):
    table, screen = phone.open(replace(new_game(clock_minutes=10), clock=Clock(started=wait(0))))
    screen.tap("pause").tap("set-clock", typed={"Seconds for A": "75"})
    assert "The clock is set" not in screen.text
    assert "The clock is set" in screen.tap("set-clock", typed={"Seconds for A": "15"}).text
    assert table.game.seconds_used(wait(0)) == (-15, 0)


@pytest.mark.parametrize("seed", range(3))
def test_every_screen_of_the_menu_with_a_move_waiting_and_a_clock_running(phone, wait, seed):
    rng = random.Random(seed)
    for view in phone.open(demo_after(1))[1].menu_views:
        count = rng.randint(1, 3)
        game = replace(demo_after(count), rules=new_game(clock_minutes=1).rules, clock=Clock(started=wait(0)))
        table, screen = phone.open(game)
        play = DEMO.turns[count].tiles
        send(screen, count + 1) if seed else screen.tap("By hand").lay(play)
        wait(rng.randint(1, 200))
        screen.open(game=table.id, view=view) if seed == 2 else screen.send("menu", {"view": view})
        for _ in range(5):
            names = ("commit", "finish", "rack-done-0", "rack-done-1", f"leave-{game.on_turn}")
            if not (button := next((screen.buttons[n] for n in names if n in screen.buttons), None)):
                break
            wait(rng.randint(1, 200))
            screen.tap(button)
            assert button.name != "finish" or button.about == str(table.game.totals)

        stored = phone.site.store.saved_game(table.id).game
        assert screen.totals in ((), stored.totals), view
        made = [event.player for event in stored.events if isinstance(event, Play) and event.tiles == play]
        if made or view in ("end", "leave", "export", "send", "review"):
            assert made == [game.on_turn], view
        else:
            assert (table.shown("").draft.tiles, stored.events) == (play, game.events), view
        assert stored.finished == (view == "end")


def test_every_button_on_those_screens_leaves_the_move_its_players_and_the_totals_as_shown(phone, wait):
    rng, play, tapped = random.Random(0), DEMO.turns[2].tiles, 0

    def arrive(view):
        game = replace(demo_after(2), rules=new_game(clock_minutes=1).rules, clock=Clock(started=wait(0)))
        table, screen = phone.open(game)
        send(screen, 3) if rng.random() < 0.5 else screen.tap("By hand").lay(play)
        wait(rng.randint(1, 200))
        return table, screen.send("menu", {"view": view})

    for view in phone.open(demo_after(1))[1].menu_views:
        table, screen = arrive(view)
        done = {"back", "pause", "resume", "discard", "undo"}
        while left := [b for name, b in screen.buttons.items() if not (b.disabled or _is_among(name, done))]:
            done.add(_kind((button := rng.choice(left)).name))
            revision, address = table.revision, screen.address
            wait(rng.randint(1, 200))
            screen.tap(button)
            tapped += 1
            stored, shown = phone.site.store.saved_game(table.id).game, table.shown("")
            made = [e.player for e in stored.events if isinstance(e, Play) and e.tiles == play]
            waits = [shown.draft.player(shown.base, 0)] if shown and shown.draft.tiles == play else []
            assert made + waits == [0], (view, button.name)
            assert screen.address.get("game") != table.id or screen.totals in ((), stored.totals)
            if (table.revision, screen.address) != (revision, address) or "displace" in screen.buttons:
                table, screen = arrive(view)
    assert tapped > 30


def _kind(name):
    """One of a row of like buttons stands for all."""
    return name.split("-")[0] if name.startswith(("pool", "open", "review", "delete", "turn")) else name


def _is_among(name, done):
    return name.startswith("menu-") or _kind(name) in done


def challenged_off(phone):
    return phone.open(demo_after(3).after(Withdraw(0)))


def test_tiles_that_were_challenged_off_and_still_lie_there_are_no_move(phone):
    table, screen = challenged_off(phone)
    assert "PHOTO still lies there" in send(screen, 3).text
    assert not screen.buttons.keys() & {"pass", "exchange", "challenge"}
    assert "B to play" in screen.tap(screen.main_button).text
    assert (screen.totals, table.revision) == ((10, 13), 0)
    assert send(screen, 3).tap("It was laid again").tap("Commit").totals == (10, 33)


def test_the_photo_without_them_is_no_pass(phone):
    table, screen = challenged_off(phone)
    assert send(screen, 2).main_button.label == "B to play"
    screen.tap(screen.main_button)
    assert (table.revision, table.open_photo) == (0, None)
    send(screen, 2).tap("Pass")
    assert kinds(table)[-1] == (Pass, 1)


@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize("sigma", [5, 7, 10, 14])
def test_a_blurred_photo_takes_no_good_word_back(count, sigma):
    table = Table(demo_after(count))
    table.submit(vision.Photo(cv2.GaussianBlur(demo_photo(count).pixels, (0, 0), sigma)))
    shown = Seat(table).shown()
    assert not (shown and (shown.draft.withdraws or shown.repairs))


def test_a_corrected_move_is_read_again_for_another_alphabet(quick_reading):
    seat = Seat(table := Table(new_game()))
    table.submit(shot(1))
    photo = table.open_photo
    seat.revise(seat.shown().draft.with_tiles(0, tiles("H8", "AB")))
    doubled = table.game.rules.tiles.with_values({"A": 2})
    seat.edit(lambda game: answers.with_tiles(game, doubled), revision=None)
    assert table.desk.drafts
    seat.edit(lambda game: answers.with_tiles(game, TileSet.for_language("de")), revision=None)
    assert (table.desk.drafts, table.open_photo) == ((), photo)
