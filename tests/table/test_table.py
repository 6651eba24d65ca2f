from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

import vision
from engine import IllegalMoveError, Pass, Play, Rules, Square, Tile, edits
from tests.games import DEMO, demo_after, demo_photo, edited, new_game, tiles
from tilesight.errors import TableError
from tilesight.table import Seat, Table

CAT = Play(0, tiles("H8", "CAT"))


@pytest.fixture
def stored(store):
    return Table.open(store, store.create_game(new_game()))


@pytest.fixture(params=["in memory", "stored"])
def table(request, stored):
    return stored if request.param == "stored" else Table(new_game())


def spy(monkeypatch, name):
    monkeypatch.setattr(vision, name, watched := Mock(wraps=getattr(vision, name)))
    return watched


def refusal(change):
    with pytest.raises(TableError) as caught:
        change()
    return caught.value.code


def play_photo(table, number):
    table.submit(demo_photo(number))
    return table.commit(*table.propose().then[0], photo=table.open_photo)


def test_photos_become_turns(table):
    for number in (1, 2, 3):
        play_photo(table, number)
    assert [turn.score for turn in table.game.turns] == [turn.score for turn in DEMO.turns[:3]]
    assert len({event.photo for event in table.game.events}) == 3
    assert table.open_photo is None


def test_a_photo_alone_changes_nothing(table):
    table.submit(demo_photo(1))
    assert (table.revision, table.game.events) == (0, ())
    table.discard()
    assert refusal(table.propose) == "no_open_photo"


def test_an_illegal_event_leaves_the_game_as_it_was(table):
    with pytest.raises(IllegalMoveError):
        table.commit(CAT, Play(1, tiles("A1", "DOG")))
    assert (table.revision, table.game.events) == (0, ())


def test_undo_takes_back_commits_and_edits_one_by_one(table):
    table.commit(CAT)
    edited(table, lambda game: edits.replace_tile(game, Square.parse("H8"), Tile("Q")))
    table.commit(Pass(1))
    assert [(game.totals, len(game.events)) for game in (table.undo(), table.undo(), table.undo())] == [
        ((24, 0), 1),
        ((10, 0), 1),
        ((0, 0), 0),
    ]
    assert refusal(table.undo) == "nothing_to_undo"


def test_an_imported_game_is_undone_line_by_line():
    assert Table(demo_after(2)).undo() == demo_after(1)


def test_a_stale_revision_is_refused(table):
    table.commit(Pass(0), revision=0)
    assert refusal(lambda: table.commit(Pass(1), revision=0)) == "stale_revision"
    assert refusal(lambda: table.undo(revision=0)) == "stale_revision"
    assert len(table.game.events) == 1


def test_of_many_commits_at_once_one_counts(table):
    with ThreadPoolExecutor(8) as pool:
        attempts = [pool.submit(table.commit, CAT, revision=0) for _ in range(8)]
    assert sum(attempt.exception() is None for attempt in attempts) == 1
    assert table.game.totals == (10, 0)


def test_a_second_process_cannot_score_the_same_turn_and_catches_up(store, stored):
    other = Table.open(store, stored.id)
    stored.commit(CAT)
    assert refusal(lambda: other.commit(CAT)) == "stale_revision"
    assert other.game == stored.game


def test_a_seats_right_to_change_is_asked_at_every_change(table):
    allowed = [True]
    seat = Seat(table, may_change=lambda: allowed[0])
    seat.to_change().commit(CAT)
    seat.begin_by_hand()
    shown, allowed[0] = seat.shown(), False
    changes = [
        seat.to_change,
        seat.begin_by_hand,
        lambda: seat.skip(Pass, revision=None),
        lambda: seat.commit(shown, then=Pass),
        lambda: seat.revise(shown.draft),
        lambda: seat.discard(shown.draft),
        lambda: seat.keep_form("racks", []),
        lambda: seat.hold_clock(challenged=True),
    ]
    assert {refusal(change) for change in changes} == {"not_allowed"}
    assert table.revision == 1


def test_a_proposal_is_inferred_again_when_the_game_moves_on(table):
    table.submit(demo_photo(1))
    assert table.propose().then[0][0].player == 0
    table.commit(Pass(0))
    assert table.propose().then[0][0].player == 1


def test_a_picture_without_a_board_stays_open_with_its_reason(table):
    table.submit(vision.Photo(np.full((600, 800, 3), 128, np.uint8)))
    with pytest.raises(vision.VisionError) as caught:
        table.propose()
    assert caught.value.code == "no_board"


def test_a_restart_returns_to_the_game_its_proposal_and_its_undo(store, stored, monkeypatch):
    play_photo(stored, 1)
    stored.submit(demo_photo(2))
    reads = spy(monkeypatch, "read_board")
    again = Table.open(store, stored.id)
    assert again.game == stored.game
    assert again.propose().then[0] == stored.propose().then[0]
    assert not reads.called
    assert not again.undo().events


def test_a_photo_sent_again_is_ignored_even_after_its_commit(stored):
    stored.submit(demo_photo(1), photo_id="one")
    stored.commit(*stored.propose().then[0], photo="one")
    stored.submit(demo_photo(1), photo_id="one")
    stored.submit(demo_photo(2), photo_id="two")
    stored.discard()
    stored.submit(demo_photo(2), photo_id="two")
    assert stored.open_photo is None


def test_a_retaken_photo_is_deleted(store, stored):
    stored.submit(demo_photo(2), photo_id="first try")
    stored.submit(demo_photo(1), photo_id="second try")
    assert store.photo(stored.id, "first try") is None
    assert not store.has_photo(stored.id, "first try")
    stored.discard("first try")
    assert stored.open_photo == "second try"


def test_what_was_learnt_is_rebuilt_after_an_undo_and_only_then(table, monkeypatch):
    aligned = spy(monkeypatch, "align")
    for number in (1, 2, 3):
        play_photo(table, number)
    table.commit(Pass(table.game.on_turn))
    table.submit(demo_photo(4))
    table.propose()
    assert not aligned.called
    table.undo()
    table.undo()
    table.propose()
    assert aligned.call_count == 2


def test_a_reading_by_another_model_is_made_again(store, stored):
    stored.submit(demo_photo(1), photo_id="one")
    store.replace_reading(stored.id, "one", b"of another version", store.photo(stored.id, "one").read_for)
    assert Table.open(store, stored.id).propose().then[0] == stored.propose().then[0]


def test_photos_are_read_again_for_another_tile_set(stored, monkeypatch):
    stored.submit(demo_photo(1))
    reads, german = spy(monkeypatch, "read_board"), Rules.for_language("de").tiles
    edited(stored, lambda game: edits.change_rules(game, replace(game.rules, tiles=german)))
    assert stored.propose().then[0][0].tiles == DEMO.turns[0].tiles
    assert [call.args[1] for call in reads.call_args_list] == [german]
