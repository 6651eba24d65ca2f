"""The questions that only the players can answer: a new blank, the tile set, and a count that differs."""

from dataclasses import replace

import pytest

import vision
from engine import Scored, TileSet
from tests.table.test_repairs import CAT, HAT, HOUSE, send
from tests.vision.positions import drawn, played

WITH_BLANK = drawn("F8", "HOUS?")


@pytest.mark.parametrize(
    "taps, word",
    [(["blank-J8-E"], "HOUSe"), (["It is a letter", "letter-J8-E"], "HOUSE"), (["No tile"], "HOUS")],
)
def test_a_new_blank_waits_until_it_is_named_or_said_to_be_a_letter_or_no_tile(host, taps, word):
    table, screen = host.open(played())
    assert "A blank on J8" in send(screen, WITH_BLANK).text
    assert screen.reload().main_button is None
    assert not screen.buttons.keys() & {"pass", "exchange", "challenge"}
    for name in taps:
        screen.tap(name)
    screen.reload().tap("Commit")
    assert table.game.board == drawn("F8", word)


def test_two_blanks_are_asked_one_after_the_other(phone):
    table, screen = phone.open(played())
    send(screen, drawn("F8", "?OUS?")).tap("It is a letter").tap("letter-F8-H").tap("blank-J8-E").tap(
        "Commit"
    )
    assert table.game.board == drawn("F8", "HOUSe")
    assert send(screen, WITH_BLANK, HAT).main_button is not None


def test_the_main_button_takes_the_tiles_that_the_photo_shows(phone, monkeypatch):
    infer, fitting = vision.infer_move, TileSet.for_language("en").with_values({"H": 2})

    def noticing(game, *args, **options):
        return replace(infer(game, *args, **options), tiles=None if game.rules.tiles == fitting else fitting)

    monkeypatch.setattr(vision, "infer_move", noticing)
    table, screen = phone.open(played())
    send(screen, HOUSE).tap(screen.main_button)
    assert (table.game.rules.tiles, screen.tap(screen.main_button).totals) == (fitting, (12, 0))


@pytest.mark.parametrize(
    "points, keep, totals", [(16, False, (16, 8)), (14, False, (16, 8)), (14, True, (14, 8))]
)
def test_a_later_photo_gives_the_points_their_word_and_says_if_it_counts_otherwise(
    phone, points, keep, totals
):
    table, screen = phone.open(played().after(Scored(0, points)))
    assert "Turn 1 by A was HOUSE (16 points)" in send(screen, HOUSE, HAT).text
    assert ("It was kept as 14 points" in screen.text) == (points == 14)
    if keep:
        screen.tap("Keep 14 points")
    assert screen.tap(screen.main_button).totals == totals
    assert (table.game.wordless, table.game.board) == ((), HOUSE.with_tiles(HAT))
    assert not send(screen, HOUSE, HAT, CAT).buttons.keys() & {"keep-worded-F8", "decline-worded-F8"}
