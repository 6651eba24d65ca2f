"""What each device is shown, and what its taps and photos do to that."""

import time

import pytest

from engine import Exchange, IllegalMoveError, Pass, Play, Square
from tests.games import DEMO, new_game, tiles
from tests.table.shots import NO_BOARD, shot
from tilesight.errors import TableError
from tilesight.table import Seat, Shown, Table
from tilesight.table.arrival import Sender, SetAsideError
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft
from tilesight.table.remedies import remedies
from tilesight.table.splits import corrected
from vision import VisionError

pytestmark = pytest.mark.usefixtures("quick_reading")


@pytest.fixture
def table(store):
    """With TILES committed."""
    table = Table.open(store, store.create_game(new_game()))
    commit(table, shot(1))
    return table


def commit(table, picture):
    table.submit(picture)
    table.commit(*table.propose().then[0], photo=table.open_photo)


def shown(table, device="one"):
    return Seat(table, device).shown()


def words(draft, game):
    return [(turn.player, turn.word, turn.score) for turn in draft.preview(game).turns]


def word(table, device="one"):
    return shown(table, device).preview.turns[-1].word


def correct_sight(table):
    table.submit(shot(2), sender=Sender("one"))
    draft = shown(table).draft
    Seat(table, "one").revise(corrected(table.game, draft, draft.tiles.with_tiles(tiles("J10", "Z"))))


def set_aside(table, picture, sender):
    desk = table.desk
    with pytest.raises(SetAsideError) as caught:
        table.submit(picture, sender=sender)
    assert table.desk == desk
    return caught.value


def test_a_correction_outlasts_a_restart_and_a_photo_without_a_board(store, table):
    correct_sight(table)
    table = Table.open(store, table.id)
    assert set_aside(table, shot(NO_BOARD), Sender("one")).reason.code == "no_board"
    assert word(table) == "SIZHT"


def test_only_the_devices_own_usable_photo_replaces_its_correction(store, table):
    correct_sight(table)
    table.submit(shot(2))
    assert (word(table), shown(table).newer_photo) == ("SIZHT", False)
    table.submit(shot(3), sender=Sender("other"))
    assert (word(table), shown(table).newer_photo) == ("SIZHT", True)
    assert store.has_photo(table.id, first_photo := shown(table).draft.photo)
    table.submit(shot(2), sender=Sender("one"))
    assert word(table) == "SIGHT"
    assert not store.has_photo(table.id, first_photo)


def test_another_device_is_told_of_a_correction_and_can_take_it_over(table):
    correct_sight(table)
    seen = shown(table, "other")
    assert word(table, "other") == "SIGHT"
    Seat(table, "other").adopt(seen.draft, seen.corrected_elsewhere)
    Seat(table, "other").commit(shown(table, "other"))
    assert (table.game.turns[-1].word, shown(table)) == ("SIZHT", None)


def test_a_correction_that_another_device_overtook_stays_to_be_seen(table):
    correct_sight(table)
    Seat(table, "other").commit(shown(table, "other"))
    assert (shown(table).recorded_meanwhile.word, table.desk.attended(table.game)) == ("SIGHT", False)


def test_a_commit_that_crosses_a_correction_is_refused(table):
    table.submit(shot(2))
    tapped = shown(table)
    correct_sight(table)
    with pytest.raises(TableError, match="corrected just now"):
        Seat(table, "one").commit(tapped)


def test_a_commit_counts_when_another_photo_of_the_move_has_just_arrived(table):
    table.submit(shot(2))
    tapped = shown(table)
    table.submit(shot(2), photo_id="again")
    Seat(table, "one").commit(tapped)
    assert (table.game.totals, table.game.events[-1].photo, shown(table)) == ((10, 13), "again", None)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_late_photo_leaves_the_open_proposal(table, number):
    taken_at = table.revision
    commit(table, shot(2))
    commit(table, shot(3))
    table.submit(shot(4))
    assert set_aside(table, shot(number), Sender("one", taken_at)).code == "late_photo"


def test_a_photo_that_was_long_on_its_way_does_not_replace_a_later_one(table):
    table.submit(shot(3), sender=Sender("other", table.revision))
    assert set_aside(table, shot(2), Sender("one", table.revision, time.time() - 60)).code == "late_photo"


def test_a_new_play_counts_though_the_senders_screen_was_behind(table):
    commit(table, shot(2))
    table.submit(shot(3), sender=Sender("one", revision=0))
    assert word(table) == "PHOTO"


def test_an_earlier_turns_own_photo_takes_no_word_back(table):
    commit(table, earlier := shot(2))
    commit(table, last := shot(3))
    assert set_aside(table, earlier, Sender("one", table.revision)).code == "repeated_photo"
    table.submit(shot(4))
    assert set_aside(table, last, Sender("one", table.revision)).code == "repeated_photo"


def test_a_withdrawal_waits_behind_an_open_play(table):
    commit(table, shot(2))
    table.submit(shot(3))
    table.submit(shot(1), sender=Sender("one", table.revision))
    assert (word(table, "other"), shown(table).newer_photo) == ("PHOTO", True)
    Seat(table, "one").discard(shown(table).draft)
    assert shown(table).draft.withdraws


def test_a_pass_beside_a_proposal_is_the_next_players_and_is_undone_with_it(table):
    table.submit(shot(2))
    Seat(table, "one").commit(shown(table), then=Pass)
    assert [(type(event), event.player) for event in table.game.events[1:]] == [(Play, 1), (Pass, 0)]
    assert (table.undo().totals, word(table, "one")) == ((10, 0), "SIGHT")


def test_an_exchange_beside_an_unchanged_board_is_the_players_on_turn(table):
    table.submit(shot(1))
    assert shown(table).unchanged
    Seat(table, "one").commit(shown(table), then=Exchange)
    assert (type(table.game.events[-1]), table.game.events[-1].player, table.open_photo) == (
        Exchange,
        1,
        None,
    )


def test_a_pass_or_a_move_by_hand_does_away_with_a_photo_without_a_board(table):
    for way_on in (lambda v: v.skip(Pass, revision=None), Seat.begin_by_hand):
        table.submit(shot(NO_BOARD), sender=Sender("one"))
        assert table.open_photo
        way_on(Seat(table, "one"))
        assert table.open_photo is None
    assert (shown(table).draft.empty, shown(table, "other")) == (True, None)


def test_a_forgotten_photo_offers_each_order_and_keeps_corrected_letters(table):
    commit(table, shot(2))
    table.submit(shot(4))
    draft = shown(table).draft
    square = next(square for square, tile in DEMO.turns[2].tiles.items() if tile.letter == "P")
    Seat(table, "one").revise(corrected(table.game, draft, draft.tiles.with_tiles(tiles(square.name, "Z"))))
    offered = {tuple((player, word) for player, word, _ in words(r, table.game)) for r in shown(table).splits}
    assert {((0, "ZHOTO"), (1, "JOURNAL")), ((0, "JOURNAL"), (1, "ZHOTO"))} <= offered


def test_a_tile_where_two_plays_cross_may_belong_to_either():
    game = new_game().after(Play(0, tiles("H8", "CAT")))
    draft = Draft.of([Play(1, tiles("H9", "ARS", down=True)), Play(0, tiles("F11", "TE"))], "photo")
    assert [
        words(reading, game) for reading in Shown(game=game, revision=0, desk=Desk(), draft=draft).splits
    ] == [
        [(1, "CARS", 6), (0, "TES", 3)],
        [(1, "CAR", 5), (0, "TES", 9)],
    ]
    longer = corrected(game, draft, draft.tiles.with_tiles(tiles("I11", "T")))
    assert Square.parse("I11") in longer.plays[1].tiles


@pytest.mark.parametrize(
    ("error", "helpful"),
    [
        (VisionError("no_board"), ("corners",)),
        (VisionError("old_photo"), ()),
        (VisionError("other_game"), ("history", "join")),
        (IllegalMoveError("no_tiles"), ("options",)),
    ],
)
def test_only_remedies_that_can_help_are_offered(error, helpful):
    assert remedies(error) == helpful
