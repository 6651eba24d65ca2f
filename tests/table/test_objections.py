"""Whether a move may commit itself, reason by reason."""

from dataclasses import replace

import pytest

from engine import Clock, Join, Rules, TileSet
from tests.table.shots import shot_of
from tests.vision.positions import down, drawn, played, seen
from tests.watch.staging import Stage
from tilesight.table import Seat, Table, one_tap
from tilesight.table.unattended import objections

HOUSE, CAT, REE = drawn("F8", "HOUSE"), down("I9", "CAT"), drawn("J11", "REE")
BOTH = HOUSE.with_tiles(CAT)


def photographed(game, board, **doubts):
    table = Table(game)
    table.submit(shot_of(reading := seen(board, **doubts)), reading=reading)
    return table


def with_rules(game, **options):
    return replace(game, rules=replace(game.rules, **options))


def nearly_over():
    """The bag is empty, and CAT is all that the first player holds."""
    english = TileSet.for_language("en")
    counts = dict.fromkeys("HOUSECAT", 1) | {"E": 3}
    small = replace(english, tiles=tuple((x, counts[x], english.value(x)) for x in counts), blanks=0)
    return played(rules=Rules.for_tiles(small)).after(Join(HOUSE))


def attended():
    table = photographed(played(HOUSE), BOTH)
    seat = Seat(table, "one")
    seat.revise(seat.shown().draft.with_player(0, 0))
    return table


def withheld():
    table = photographed(played(HOUSE), BOTH)
    table.accept(table.proposed())
    table.undo()
    Seat(table).discard(Seat(table).shown().draft)
    table.submit(shot_of(reading := seen(BOTH)), reading=reading)
    return table


def lengthened():
    return Stage(Table(played())).show(seen(drawn("F8", "HOU")), 7).show(seen(HOUSE)).table


CASES = {
    "": lambda: photographed(played(HOUSE), BOTH),
    "doubt": lambda: photographed(played(HOUSE), BOTH, doubts={"I9": {"C": 0, "G": -1}}),
    "doubt repairs": lambda: photographed(played(drawn("F8", "MOUSE")), BOTH),
    "may_be_merged": lengthened,
    "not_one_play": lambda: photographed(played(HOUSE, CAT), HOUSE),
    "last_move": lambda: photographed(nearly_over(), BOTH),
    "clock": lambda: photographed(
        replace(with_rules(played(HOUSE), clock_minutes=25), clock=Clock(started=1)), BOTH
    ),
    "attended": attended,
    "withheld": withheld,
}


@pytest.mark.parametrize("reasons", CASES)
def test_each_objection_has_a_name_and_keeps_one_tap_from_committing(reasons):
    table = CASES[reasons]()
    shown, game = table.proposed(), table.game
    assert objections(shown) == set(reasons.split())
    assert (one_tap.mark(table.proposed()) is None) == bool(reasons)
    assert one_tap.commit_shown(table, f"{shown.revision}-{shown.fingerprint}") != bool(reasons)
    assert (table.game == game) == bool(reasons)
