from dataclasses import replace

import numpy as np
import pytest

import vision
from benchmarks.viewfinder import scan
from engine import Board, Pass
from tests.games import DEMO, demo_after
from tests.page.footage import demo_take
from tests.vision.positions import STUDIO, down, drawn, played, seen
from tilesight.table import Seat, Table, one_tap
from tilesight.table.arrival import SetAsideError
from tilesight.watch.viewfinder import Viewfinder
from training.render.scene import Obstacle

HOUSE, CAT = drawn("F8", "HOUSE"), down("I9", "CAT")
BOTH = Board({**HOUSE, **CAT})


def until_taken(table, frames, step=0.2):
    viewfinder, sights = Viewfinder(table), []
    for number, frame in enumerate(frames):
        sights.append(viewfinder.feed(number * step, frame))
        if sights[-1].taken:
            break
    return sights


def proposed(table):
    proposal = table.propose()
    return proposal.status, [event.tiles for event in proposal.then[0]]


def test_a_clear_board_is_outlined_at_once_and_taken_when_a_second_frame_agrees():
    table = Table(played(HOUSE))
    first, second = until_taken(table, [STUDIO.photo(BOTH)] * 5)
    assert (first.hint, np.shape(first.board), second.taken) == ("steady", (4, 2), True)
    assert proposed(table) == ("sure", [CAT])


@pytest.mark.parametrize(
    "hint, frame",
    [
        ("point", lambda: np.full((900, 960, 3), 120, np.uint8)),
        ("dark", lambda: np.full((900, 960, 3), 8, np.uint8)),
        ("back", lambda: STUDIO.photo(BOTH)[:600].copy()),
        ("hand", lambda: STUDIO.photo(BOTH, [Obstacle("hand", 8, 10)])),
        ("glare", lambda: STUDIO.photo(BOTH, [Obstacle("glare", 8.5, 10.5)])),
    ],
)
def test_it_says_what_is_in_the_way_and_waits(hint, frame):
    table = Table(played(HOUSE))
    sights = until_taken(table, [frame()] * 5, step=0.5)
    assert ({sight.hint for sight in sights}, table.open_photo) == ({hint}, None)


def test_a_reflection_that_moves_is_seen_round_though_no_frame_is_clear():
    table, frames = Table(played()), [STUDIO.photo(HOUSE, [Obstacle("glare", x, 7.5)]) for x in (5.5, 9.5)]
    for frame in frames:
        assert not until_taken(table, [frame] * 3)[-1].taken
    assert until_taken(table, frames * 2)[-1].taken
    assert proposed(table) == ("sure", [HOUSE])


def test_glare_that_stays_ends_in_a_question():
    table = Table(played())
    sights = until_taken(table, [STUDIO.photo(HOUSE, [Obstacle("glare", 5.5, 7.5)])] * 20, step=0.5)
    assert sights[0].obscured and sights[-1].taken
    assert table.propose().status == "check"


def test_an_unchanged_board_is_not_taken_before_the_word_is_laid():
    table = Table(played(HOUSE))
    until_taken(table, [STUDIO.photo(HOUSE)] * 8 + [STUDIO.photo(BOTH)] * 3)
    assert proposed(table) == ("sure", [CAT])


def test_a_game_under_way_is_taken_to_be_joined():
    table = Table(played())
    table.kind = "joined"
    assert until_taken(table, [STUDIO.photo(BOTH)] * 3)[-1].taken
    assert table.reading().board == BOTH


def test_a_close_up_of_the_word_is_taken_but_not_to_join_a_game():
    table, joining, frames = (
        Table(played(HOUSE)),
        Table(played()),
        [STUDIO.photo(BOTH)[330:750, 300:740].copy()] * 6,
    )
    assert until_taken(table, frames)[-1].taken
    assert proposed(table) == ("sure", [CAT])
    joining.kind = "joined"
    assert (until_taken(joining, frames, step=0.5)[-1].hint, joining.open_photo) == ("corners", None)


def test_it_waits_for_as_long_as_the_word_is_outside_the_frame():
    table, elsewhere = Table(played(HOUSE)), STUDIO.photo(BOTH)[:, :480].copy()
    assert until_taken(table, [elsewhere] * 9 + [STUDIO.photo(BOTH)] * 3, step=0.5)[-1].taken
    assert proposed(table) == ("sure", [CAT])


@pytest.mark.parametrize("number", [2, 3, 6])
def test_a_play_is_taken_from_a_moving_hand(number):
    table = Table(demo_after(number - 1))
    scan(table, demo_take(number, seed=100), 0.2)
    assert proposed(table) == ("sure", [DEMO.turns[number - 1].tiles])


def showing(game, reading):
    table = Table(game)
    table.submit(vision.Photo(np.zeros((8, 8, 3), np.uint8)), reading=reading)
    return table, one_tap.mark(table.proposed())


def test_the_next_turn_commits_the_move_that_was_shown_once():
    table, shown = showing(played(HOUSE), seen(BOTH))
    table.submit(vision.Photo(np.zeros((8, 8, 3), np.uint8)), reading=seen(BOTH))
    assert [one_tap.commit_shown(table, shown) for _ in range(2)] == [True, False]
    assert (table.game.board, table.open_photo) == (BOTH, None)


def test_the_next_turn_commits_no_other_move_and_none_for_another_player():
    table, shown = showing(played(HOUSE), seen(BOTH))
    table.submit(vision.Photo(np.zeros((8, 8, 3), np.uint8)), reading=seen({**HOUSE, **down("I9", "CUT")}))
    assert not one_tap.commit_shown(table, shown)
    table, shown = showing(played(HOUSE), seen(BOTH))
    table.commit(Pass(1))
    assert not one_tap.commit_shown(table, shown)


@pytest.mark.parametrize(
    "options, doubts", [({}, {"I9": {"C": 0, "G": -1}}), ({"clock_minutes": 25}, {})], ids=["check", "clock"]
)
def test_a_check_and_a_move_on_the_clock_wait_for_commit(options, doubts):
    game = played(HOUSE, rules=replace(played().rules, **options))
    assert showing(game, seen(BOTH, doubts=doubts))[1] is None


def test_a_move_that_another_device_is_correcting_is_not_committed():
    table, shown = showing(played(HOUSE), seen(BOTH))
    other = Seat(table, "other")
    other.revise(other.shown().draft.with_player(0, 0))
    assert not one_tap.commit_shown(table, shown)


def test_a_retake_that_gives_no_move_leaves_the_proposal():
    table, _ = showing(played(HOUSE), seen(BOTH))
    with pytest.raises(SetAsideError):
        until_taken(table, [STUDIO.photo(Board({**HOUSE, **drawn("A1", "FAR")}))] * 9, step=0.5)
    assert proposed(table) == ("sure", [CAT])
