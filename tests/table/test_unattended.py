"""Scoring with nobody there to verify: earlier turns are put right by later photos."""

from dataclasses import replace

import pytest

from engine import Square, Tile, edits
from tests.games import demo_photo, edited, new_game
from tests.vision.positions import STUDIO, down, drawn, played, read, seen
from tilesight.table import Table
from tilesight.table.unattended import commit_open_photo

HOUSE, CAT = drawn("F8", "HOUSE"), down("I9", "CAT")
BOTH = HOUSE.with_tiles(CAT)


@pytest.fixture(params=["in memory", "stored"])
def table(request, store):
    return (
        Table.open(store, store.create_game(new_game())) if request.param == "stored" else Table(new_game())
    )


def score(table, *readings):
    """The outcome of the last of these photos."""
    for reading in readings:
        table.submit(demo_photo(1), reading=reading)
        outcome = commit_open_photo(table, revision=table.revision)
    return outcome


def test_a_misread_tile_is_corrected_before_the_play_that_uses_it_is_scored(table):
    outcome = score(table, seen(HOUSE, doubts={"I8": {"Z": 0, "S": -1}}), seen(BOTH))
    assert outcome.corrections == {Square.parse("I8"): Tile("S")}
    assert (outcome.status, [turn.word for turn in outcome.turns]) == ("check", ["SCAT"])
    assert (table.game.board, table.game.totals) == (BOTH, played(HOUSE, CAT).totals)


def test_a_photo_that_only_corrects_is_no_pass(table):
    outcome = score(table, seen(HOUSE, doubts={"I8": {"Z": 0, "S": -1}}), seen(HOUSE))
    assert (outcome.status, outcome.turns, table.open_photo) == ("check", (), None)
    assert (table.game.totals, table.game.on_turn) == (played(HOUSE).totals, 1)


def test_a_play_that_a_hand_hid_was_no_pass(table):
    third = down("F9", "AT")
    hand = seen(HOUSE, hidden=["I9", "I10", "I11", "I12"])
    outcome = score(table, seen(HOUSE), hand, seen(BOTH.with_tiles(third)))
    assert (outcome.status, table.game.totals) == ("check", played(HOUSE, CAT, third).totals)


def test_a_word_is_not_scored_twice_when_its_hidden_tile_shows(table):
    hook = down("J9", "AR")
    outcome = score(table, seen(HOUSE, hidden=["J8"]), seen(HOUSE.with_tiles(hook)))
    assert (outcome.status, table.game.totals) == ("check", played(HOUSE, hook).totals)


@pytest.mark.parametrize("allowed", [False, True])
def test_a_swapped_blank_keeps_its_score_and_counts_as_the_options_say(table, allowed):
    edited(table, lambda game: edits.change_rules(game, replace(game.rules, swap_blanks=allowed)))
    with_blank = drawn("F8", "HOU?E")
    outcome = score(table, *[read(STUDIO.photo(with_blank))] * 2, seen(BOTH))
    cat = played(HOUSE if allowed else with_blank, CAT).totals[1]
    assert (outcome.status, table.game.totals) == ("check", (played(with_blank).totals[0] + cat, 0))
