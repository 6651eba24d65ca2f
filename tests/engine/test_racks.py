from dataclasses import replace

import pytest

from engine import End, Exchange, Leave, Pass, Withdraw, gcg
from engine.racks import racks_held, with_racks
from tests.engine.helpers import new_game, play

CAT = play(0, "H8", "CAT")


def held_in(*events, **options):
    return [("".join(held.tiles), held.fault) for held in racks_held(new_game(*events, **options))]


def rack(event, letters):
    return replace(event, rack=tuple(letters))


def test_what_stayed_on_a_rack_is_carried_forward():
    later = racks_held(new_game(rack(CAT, "CATQUIZ"), Pass(1), play(0, "K8", "S")))[2]
    assert ("".join(later.kept), "".join(later.follows), later.whole) == ("IQUZ", "IQSUZ", False)


def test_a_pass_and_a_withdrawn_play_leave_the_rack_as_it_was_in_both_directions():
    found = held_in(Pass(0), Pass(1), rack(CAT, "CATQUIZ"), Withdraw(0), Pass(1), Pass(0))
    assert [found[at][0] for at in (0, 2, 4)] == ["ACIQTUZ"] * 3


@pytest.mark.parametrize(
    ("given", "stays"), [({"count": 2, "tiles": ("Q", "Z")}, "ACITU"), ({"count": 2}, ""), ({}, "")]
)
def test_an_exchange_leaves_only_what_is_known_to_have_stayed(given, stays):
    assert held_in(Exchange(0, rack=tuple("CATQUIZ"), **given), Pass(1), Pass(0))[2][0] == stays


@pytest.mark.parametrize(
    ("letters", "fault"),
    [("CATQUIZE", "too_many"), ("DOGQUIZ", "lacks_used"), ("CATQQIZ", "not_left"), ("CAT5", "not_left")],
)
def test_an_impossible_rack_is_named_and_nothing_follows_from_it(letters, fault):
    assert held_in(rack(CAT, letters), Pass(1), Pass(0)) == [("ACT", fault), ("", None), ("", None)]


def test_a_rack_must_hold_what_stayed_and_nothing_that_the_other_player_holds():
    first = rack(CAT, "CATQUIZ")
    assert held_in(first, Pass(1), rack(Pass(0), "EEEEQUI"))[2] == ("IQUZ", "contradicts")
    assert held_in(first, rack(Pass(1), "EEEEEEQ"))[1] == ("", "contradicts")
    assert held_in(first, Pass(1), play(0, "K8", "NAPS"))[0] == ("ACT", "contradicts")


def test_the_last_rack_of_a_player_who_left_is_not_held_against_their_empty_end():
    events = rack(CAT, "CATQUIZ"), Leave(0), End(((), tuple("EEEEEEE"), tuple("AAAAAAA")))
    assert held_in(*events, players=3) == [("ACIQTUZ", None)]


def test_racks_that_follow_from_the_empty_bag_are_those_that_real_records_give(shared):
    filled = 0
    for path in sorted((shared / "records").glob("en-*.gcg"))[40:60]:
        game = gcg.loads(path.read_bytes()).game
        true = {held.index: held for held in racks_held(game)}
        for held in racks_held(with_racks(game, dict.fromkeys(true, ()))):
            if game.finished and not game.turns[held.index].before.bag:
                filled += 1
                assert (held.whole, held.tiles) == (True, true[held.index].tiles), path.name
    assert filled > 30
