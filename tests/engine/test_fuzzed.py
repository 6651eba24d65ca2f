"""Damaged files that once got past the parsers, or crashed them."""

import pytest

from engine import gcg, tilefile
from tests.engine.fuzz import check_event, check_record, check_tiles

GAME = "#player1 a A\n#player2 b B\n>a: CAT 8H CAT +10 10\n"
OURS = '#description [Tilesight] {{"tiles": "en", {}}}\n' + GAME


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (GAME + ">a: A (challenge) +2551666390 0", "record_too_many_points"),
        (OURS.format('"rules": {"level_is_draw": null}'), "not_a_record"),
        (OURS.format(r'"players": ["A", "\ud800"]'), "record_bad_line"),
        (GAME + r'#note [Tilesight] {"set": {"tiles": {"A1": "\ud800"}}}', "record_bad_line"),
    ],
)
def test_a_record_that_could_not_be_kept_is_refused(text, code):
    with pytest.raises(gcg.RecordError) as raised:
        gcg.loads(text.encode())
    assert raised.value.code == code


@pytest.mark.parametrize("text", [GAME + ">a: A (challenge) +3000 0\n" * 3])
def test_an_odd_record_comes_back_whole(text):
    assert gcg.loads(text.encode()).game.events
    check_record(text.encode())


def test_a_tile_set_whose_name_is_half_a_character_is_refused():
    check_tiles(b'{"name": "whole", "tiles": {"A": [20, 1]}}')
    with pytest.raises(tilefile.TileFileError, match="entry name"):
        tilefile.loads(rb'{"name": "\ud800", "tiles": {"A": [20, 1]}}')


@pytest.mark.parametrize(
    "text", ["A 0 00 2; 00 5; p12 1 1\n#B 0\nB# 1.5+2 0 1; 00 6; p12 00 1; x a\\;b; initrec 1.5", "; 0\n’ 0"]
)
def test_an_odd_event_is_refused_or_comes_back_whole(text):
    check_event(text.encode())
