"""Pairs of devices of release 48f1ead, of which one restores the other's backup."""

import shutil
from contextlib import closing

import pytest

from tests.people.family import dump, figures, names
from tilesight.club.results import Progress
from tilesight.store import Store
from tilesight.store.backup import restore_backup
from tilesight.store.forks import forks
from tilesight.store.racks import KeptRacks
from tilesight.store.seasons import named_seasons


@pytest.fixture(params=[("games", "backup"), ("backup", "games")], ids=["there to here", "here to there"])
def meet(request, shared, tmp_path):
    def meet(case):
        own, other = (shared / "stored" / "meetings" / case / f"{name}.sqlite" for name in request.param)
        request.addfinalizer((store := Store(shutil.copyfile(own, tmp_path / "games.sqlite"))).close)
        backup = shutil.copyfile(other, tmp_path / "backup")
        arrival = restore_backup(store, backup)
        once = dump(store)
        restore_backup(store, backup)
        assert dump(store) == once
        return store, arrival

    return meet


def test_who_took_over_a_seat_wins(meet):
    store, _ = meet("player-changed")
    assert (figures(store), forks(store)) == ({"Cara": "1 1 80 80", "Anna": "1 0 70 70"}, [])


def test_racks_add_up(meet):
    store, _ = meet("racks-on-both")
    (saved,) = store.games()
    racks = KeptRacks(store, saved.id).revealed(saved.game)
    assert {at: "".join(rack) for at, rack in racks.items()} == {0: "DINNVWY", 1: "ADEEGIL", 2: "AEJNOSV"}


def test_a_forked_game_counts_once_and_its_ending_can_be_chosen(meet):
    store, _ = meet("game-forked")
    (fork,) = forks(store)
    endings = fork.endings(lambda: len(store.saved_game(fork.id).game.events))
    assert (fork.asks, list(endings.values())) == (True, [6, 5])
    for key, count in reversed(endings.items()):
        assert {line[0] for line in figures(store).values()} == {"1"}
        fork.choose(key)
        assert [len(saved.game.events) for saved in store.games()] == [count]


def test_a_merge_arrives(meet):
    store, _ = meet("merged-there")
    assert {name: line[0] for name, line in figures(store).items()} == {"Anna": "2", "Ben": "2"}


def test_a_name_typed_on_the_new_phone_costs_nothing(meet):
    store, _ = meet("new-phone")
    kid = store.people.named("Kid")
    assert (kid.head_start, kid.colour, kid.keeps_racks) == (100, 3, True)
    assert (names(store.people.all()), names(named_seasons(store))) == (["Kid", "Mum"], ["Winter"])


def test_the_order_of_ticking_swaps_no_winner(meet):
    store, _ = meet("evening-order")
    standings = [(name, row.spread) for name, row in Progress.latest(store).standings]
    assert (standings, forks(store)) == ([("Ben", 100), ("Anna", -100)], [])


def test_a_forked_evening_counts_each_round_once(meet):
    store, _ = meet("evening-forked")
    assert ([line[0] for line in figures(store).values()], forks(store)[0].asks) == (["4", "4"], True)


def test_one_damaged_game_is_named_and_the_others_arrive(shared, store, tmp_path):
    backup = shutil.copyfile(shared / "stored/meetings/one-damaged/backup.sqlite", tmp_path / "backup")
    arrival = restore_backup(store, backup)
    assert (len(store.games()), [game.names for game in arrival.damaged]) == (4, [("Anna", "Ben")])
    with closing(Store(backup)) as migrated:
        assert [game.players for game in migrated.damaged_games()] == [("Anna", "Ben")]
