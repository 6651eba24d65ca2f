"""Undo and redo: what they say, what they bring back, and what they leave to the clock."""

from dataclasses import replace

import pytest

from engine import Clock, End, Pass, Play, Square, Tile, edits
from tests.games import DEMO, demo_after, edited, new_game, tiles
from tests.table.shots import shot
from tilesight.errors import TableError
from tilesight.i18n import Translator
from tilesight.store import Revision, Waiting
from tilesight.table import Seat, Table
from tilesight.table.wording import describe

pytestmark = pytest.mark.usefixtures("quick_reading")
CAT = Play(0, tiles("H8", "CAT"))
START = 1_000_000


@pytest.fixture
def table(store):
    return Table.open(store, store.create_game(new_game()))


@pytest.fixture
def timed(store, monkeypatch):
    """A table with a clock, and a function that lets minutes go by."""
    now = [START]
    monkeypatch.setattr("tilesight.table.table.time", type("Clock", (), {"time": lambda: now[0]}))

    def wait(minutes):
        now[0] += 60 * minutes
        return now[0]

    game = replace(new_game(clock_minutes=25), clock=Clock(started=START))
    return Table.open(store, store.create_game(game)), wait


def play_photos(table, *numbers):
    for number in numbers:
        table.submit(shot(number))
        table.commit(*table.propose().then[0], photo=table.open_photo)


def shown_word(table):
    return Seat(table).shown().preview.turns[-1].word


def test_undone_steps_are_redone_in_order_also_after_a_restart(store, table):
    games = [table.commit(CAT), edited(table, lambda game: edits.give(game, 0, 1)), table.commit(Pass(0))]
    for _ in games:
        table.undo()
    table = Table.open(store, table.id)
    assert [table.redo() for _ in games] == games
    with pytest.raises(TableError, match="nothing to redo"):
        table.redo()
    assert table.undo() == games[1]


def test_a_new_turn_ends_redo(table):
    table.commit(CAT)
    table.undo()
    table.commit(Pass(0))
    assert table.undone_step is None


def test_an_imported_games_lines_are_redone():
    table = Table(demo_after(2))
    table.undo()
    table.undo()
    assert [table.redo(), table.redo()] == [demo_after(1), demo_after(2)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda game: game.after(Pass(0)), "A: Pass"),
        (lambda game: game.after(Pass(0), Play(1, DEMO.turns[2].tiles)), "B: PHOTO, 20 points"),
        (
            lambda game: edits.replace_tile(game, Square.parse("F8"), Tile("M")),
            "turn 1 corrected to A: MILES",
        ),
        (lambda game: edits.remove(game, 1), "turn 2 removed, B: SIGHT, 13 points"),
        (lambda game: edits.insert(game, 1, Pass(1)), "turn 2 added, B: Pass"),
        (lambda game: edits.change_rules(game, replace(game.rules, rack=8)), "tiles or rules changed"),
    ],
)
def test_undo_and_redo_say_what_they_would_do(change, words):
    table = Table(demo_after(2))
    edited(table, change)
    assert describe(table.last_step, Translator()).startswith(words)
    table.undo()
    assert describe(table.undone_step, Translator()).startswith(words)


def test_undone_turns_wait_in_order_before_the_open_photo_with_their_corrections(store, table):
    play_photos(table, 1)
    table.submit(shot(2))
    seat = Seat(table)
    draft = seat.shown().draft
    seat.revise(draft.with_tiles(0, draft.tiles.with_tiles(tiles("J10", "Z"))))
    seat.commit(seat.shown())
    table.submit(shot(3))
    table.undo()
    table.undo()
    table, words = Table.open(store, table.id), []
    while shown := Seat(table).shown():
        assert store.has_photo(table.id, shown.draft.photo)
        words.append(shown.preview.turns[0].word)
        Seat(table).commit(shown)
    assert words == ["TILES", "SIZHT", "PHOTO"]


def test_a_play_entered_by_hand_comes_back_only_under_a_later_turn(table):
    table.commit(Play(0, DEMO.turns[0].tiles))
    table.undo()
    assert Seat(table).shown() is None
    table.redo()
    play_photos(table, 2)
    table.undo()
    table.undo()
    assert shown_word(table) == "TILES"


def test_discarding_an_undone_turn_leaves_its_photo_for_redo(table):
    play_photos(table, 1)
    table.undo()
    assert table.desk.attended(table.game)
    Seat(table).discard(Seat(table).shown().draft)
    assert not table.desk.attended(table.game)
    assert table.jpeg(table.redo().events[0].photo)


def test_undo_takes_the_move_and_leaves_the_pause(timed):
    table, wait = timed
    wait(1)
    table.commit(CAT)
    paused_at = wait(1)
    table.set_clock(lambda game: replace(game, clock=game.clock.pause(paused_at)))
    wait(60)
    game = table.undo(revision=1)
    assert (game.events, game.clock.paused, game.seconds_used(wait(5))) == ((), True, (60, 60))
    table.set_clock(lambda game: replace(game, clock=game.clock.resume(wait(0))))
    assert table.redo().totals == (10, 0)


def test_a_move_undone_and_entered_again_is_not_charged_the_other_players_time(timed):
    table, wait = timed
    wait(1)
    table.commit(CAT)
    wait(5)
    table.undo()
    assert table.commit(CAT).seconds_used(wait(0)) == (60, 300)


def test_reopening_charges_nobody_the_time_since_the_end(timed):
    table, wait = timed
    wait(1)
    table.commit(CAT, End((("E",), ("E",))))
    wait(60)
    assert edited(table, edits.reopen).seconds_used(wait(0)) == (60, 0)
    assert describe(table.last_step, Translator()) == "game reopened"


def test_a_pause_that_format_1_stored_as_a_step_is_passed_over(store, table):
    game = table.commit(CAT)
    store.add_revision(table.id, Revision(2, replace(game, clock=Clock().pause(5)), undo_to=1), Waiting())
    assert not Table.open(store, table.id).undo().events
