"""Hands-free keeps what it saw: the positions that stood, and when."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from engine import Board, Clock, Play, Rules, Tile, Withdraw, edits
from tests.page.screens import Screen, cookies
from tests.table.shots import shot_of
from tests.vision.positions import down, drawn, played, seen
from tests.watch.staging import Stage
from tilesight.errors import TableError
from tilesight.table import Seat, Table
from tilesight.table.change import Change
from tilesight.watch.stillness import Lookout

HOUSE, HOUSES, CAT = drawn("F8", "HOUSE"), drawn("F8", "HOUSES"), down("I9", "CAT")
S, REE, HAT = HOUSES.without(HOUSE), drawn("J11", "REE"), down("F9", "AT")
SEEDS, TAPS = 15, ["commit", "commit", "split", "discard", "undo", "redo", "restart"]


def view(*plays, **doubts):
    return seen(Board(item for play in plays for item in play.items()), **doubts)


def splits(table):
    return [[play.tiles for play in split.plays] for split in Seat(table).shown().splits]


@pytest.fixture
def table(store):
    return Table.open(store, store.create_game(played()))


@pytest.mark.parametrize("restarted", [False, True])
def test_a_word_lengthened_after_a_long_pause_is_proposed_as_two_turns_and_never_commits_itself(
    store, table, restarted
):
    stage = Stage(table, auto_confirm=True).show(view(HOUSE), 28).show(view(HOUSES))
    assert splits(table)[0] == [HOUSE, S]
    assert [HOUSES] in splits(table)
    if restarted:
        stage = stage.again(table := Table.open(store, table.id)).show(view(HOUSES))
    stage.show(view(HOUSES, CAT))
    assert stage.plays == []
    assert [HOUSES, CAT] in splits(table)
    Seat(table).commit(Seat(table).shown())
    assert stage.plays == [HOUSE, S, CAT]


def test_with_nobody_to_ask_a_lengthened_word_is_two_turns_to_check(table):
    stage = Stage(table, unattended=True).show(view(HOUSE), 28).show(view(HOUSES), 28).show(view(HOUSES, CAT))
    assert (stage.plays, [outcome.status for outcome in stage.outcomes]) == ([HOUSE, S], ["check"] * 2)


def test_a_word_laid_tile_by_tile_asks_nothing_but_its_split_is_on_offer(table):
    Stage(table).show(view(drawn("F8", "HOU"))).show(view(HOUSE)).show(view(HOUSES))
    shown = Seat(table).shown()
    assert (len(shown.draft.plays), shown.asks_for_split) == (1, False)
    assert [HOUSE, S] in splits(table)


def test_a_word_that_was_thought_over_and_laid_otherwise_is_one_turn(table):
    stage = (
        Stage(table, auto_confirm=True).show(view(drawn("F8", "HOU"))).show(view(drawn("F8", "HOUND")), 60)
    )
    stage.show(view(drawn("F8", "HOU")), 1).show(view(HOUSE), 30).show(view(HOUSE, CAT))
    assert stage.plays == [HOUSE]


def test_a_tile_that_comes_out_from_under_glare_is_no_new_turn(table):
    stage = Stage(table, auto_confirm=True).show(view(HOUSE, hidden=["J8"]), 30).show(view(HOUSE), 30)
    assert stage.show(view(HOUSE, CAT)).plays == [HOUSE]


def test_the_split_is_offered_again_after_an_undo(table):
    stage, seat = Stage(table).show(view(HOUSE), 28).show(view(HOUSES)), Seat(table)
    seat.revise(next(split for split in seat.shown().splits if len(split.plays) == 1))
    seat.commit(seat.shown())
    stage.show(view(HOUSES))
    table.undo()
    assert [HOUSE, S] in splits(table)


def test_turns_that_are_played_while_a_question_waits_are_all_kept(table):
    plays = [HOUSE, CAT, REE, HAT, down("L12", "GG"), drawn("M13", "O")]
    stage, seat = Stage(table), Seat(table)
    for count in range(len(plays)):
        stage.show(view(*plays[: count + 1]), 30)
    while shown := seat.shown():
        seat.commit(shown)
        stage.show(view(*plays))
    assert stage.plays == plays


def test_a_discarded_move_is_not_proposed_or_committed_again(table):
    stage, seat = Stage(table, auto_confirm=True).show(view(HOUSE), 30), Seat(table)
    seat.discard(seat.shown().draft)
    stage.show(view(HOUSE))
    assert seat.shown() is None
    assert stage.show(view(HOUSE, CAT)).plays == []


def test_a_word_that_was_challenged_off_is_not_proposed_while_it_still_lies_there(table):
    stage, seat = Stage(table).show(view(HOUSE), 30), Seat(table)
    seat.commit(seat.shown())
    table.commit(Withdraw(0))
    stage.show(view(HOUSE))
    assert seat.shown() is None
    stage.show(view(drawn("F8", "MOUSE")))
    assert seat.shown().preview.events == (Play(1, drawn("F8", "MOUSE")),)


def test_a_repair_is_shown_while_the_board_asks_for_it_and_never_commits_itself(store):
    table = Table.open(store, store.create_game(played(drawn("F8", "MOUSE"))))
    stage = Stage(table, auto_confirm=True).show(view(HOUSE))
    assert Seat(table).shown().repairs
    stage.show(view(drawn("F8", "MOUSE")))
    assert Seat(table).shown() is None
    stage.show(view(HOUSE, CAT), 30).show(view(HOUSE, CAT, REE))
    assert table.revision == 0


def test_a_slip_in_correcting_the_last_turn_is_asked_about_at_once(table):
    stage, seat = Stage(table).show(view(HOUSE)), Seat(table)
    seat.commit(seat.shown())
    table.apply(Change(edit=lambda game: edits.replace_tile(game, min(HOUSE), Tile("M"))))
    stage.show(view(HOUSE))
    assert seat.shown().base.board == HOUSE


@pytest.mark.parametrize("by_itself", [False, True])
def test_each_player_is_charged_their_own_thinking(by_itself):
    start = 1_000_000
    game = replace(played(rules=replace(played().rules, clock_minutes=25)), clock=Clock(started=start))
    stage = Stage(table := Table(game), time=start + 20, auto_confirm=by_itself).show(view(HOUSE), 300)
    assert table.on_the_clock.seconds_used(start + 120) == (20, 100)
    stage.show(view(HOUSE, CAT), 8)
    assert len(stage.plays) == by_itself
    Seat(table).commit(Seat(table).shown())
    assert table.game.seconds_used(stage.time) == (28, 300)


@pytest.fixture
def film(monkeypatch):
    """Sends a frame to the route, which is read as the given reading."""

    def film(screen, reading):
        monkeypatch.setattr(Lookout, "feed", lambda *_, small: reading)
        url = f"api/games/{screen.address['game']}/frames?camera=one&confirm=1"
        return screen.request("POST", url, shot_of(reading).to_jpeg())

    return film


def test_the_watcher_goes_on_after_the_secret_is_renewed(computer, film):
    game_id = computer.store.create_game(played())
    old = Screen(game=game_id, cookies=cookies(computer))
    film(old, view(HOUSE))
    computer.keys.renew()
    assert film(old, view(HOUSE, CAT)).status >= 400
    film(new := Screen(game=game_id, cookies=cookies(computer)), view(HOUSE, CAT))
    assert new.run().totals == played(HOUSE).totals
    assert "SCAT" in new.text


@pytest.mark.parametrize("hosted_by", ["site", "computer"])
def test_the_watcher_names_squares_as_a_photos_refusal_does(request, hosted_by, film, monkeypatch):
    site, german = request.getfixturevalue(hosted_by), Rules.for_language("de")
    monkeypatch.setattr("tilesight.watch.watcher._LAYING_FOR", 0)
    game_id = site.store.create_game(played(HOUSE, rules=german))
    screen = Screen(game=game_id, cookies=cookies(site) if site.shared else {})
    astray = view(HOUSE, drawn("B3", "WEG"), tiles=german.tiles)
    site.table(game_id, screen.cookies).submit(shot_of(astray), reading=astray)
    message = film(screen, astray).json["message"]
    assert "C2, C3, C4" in message
    assert message in screen.run().text


def test_whatever_people_tap_meanwhile_the_main_button_brings_the_game_to_the_board(store):
    store.database.connection.execute("PRAGMA synchronous = OFF")
    plays = [drawn("F8", "HOU"), drawn("I8", "SE"), CAT, S, REE, HAT]
    for seed in range(SEEDS):
        rng, laid = random.Random(seed), 1
        table = Table.open(store, store.create_game(played()))
        stage = Stage(table, auto_confirm=bool(seed % 2))
        for _ in range(25):
            seat, action = Seat(table), rng.choice(["look"] * 4 + ["lay"] * 3 + TAPS)
            laid = min(laid + (action == "lay"), len(plays) - 1)
            if action in ("look", "lay"):
                stage.show(view(*plays[:laid]), rng.choice([1, 7, 30]))
            elif action == "restart":
                before, table = table, Table.open(store, table.id)
                assert table.desk == before.desk
                stage = stage.again(table)
            elif action in ("undo", "redo"):
                with suppress(TableError):
                    getattr(table, action)()
            elif (shown := seat.shown()) and action == "discard":
                seat.discard(shown.draft)
            elif shown and action == "split" and shown.splits:
                seat.revise(rng.choice(shown.splits))
            elif shown and not shown.problem:
                seat.commit(shown)
        for count in range(laid, len(plays) + 1):
            stage.show(view(*plays[:count]), 30)
            while shown := Seat(table).shown():
                assert not shown.unchanged, seed
                Seat(table).discard(shown.draft) if shown.problem else Seat(table).commit(shown)
                stage.show(view(*plays[:count]))
        assert table.game.board == view(*plays).board, seed
        assert not table.game.misfits
