"""A retake adds to the evidence of the photo before it, and the players' answers to a photo."""

from dataclasses import replace

import pytest

from engine import Play, Rules, Square, SwapBlank, TileSet
from tests.games import new_game
from tests.vision.positions import STUDIO, down, drawn, played
from tests.vision.test_healing import with_lamp
from tilesight.table import Table, answers
from tilesight.table.unattended import commit_open_photo
from training.render.scene import Obstacle
from vision import Photo, VisionError

HOUSE = drawn("F8", "HOUSE")


def glared(board, name):
    return Photo(with_lamp(STUDIO.photo(board), name, 6))


@pytest.mark.parametrize("restarted", [False, True])
def test_two_photos_with_glare_on_different_tiles_are_sure_together(store, restarted):
    table = Table.open(store, store.create_game(new_game()))
    table.submit(glared(HOUSE, "F8"))
    assert table.propose().status == "check"
    table = Table.open(store, table.id) if restarted else table
    table.submit(glared(HOUSE, "J8"))
    for proposal in (table.propose(), Table.open(store, table.id).propose()):
        assert (proposal.then[0], proposal.status) == ((Play(0, HOUSE),), "sure")


def test_a_retake_of_a_sure_photo_stands_alone():
    table = Table(new_game())
    table.submit(Photo(STUDIO.photo(HOUSE)))
    table.submit(glared(drawn("F8", "HOUSES"), "K8"))
    assert table.propose().status == "check"


@pytest.mark.parametrize("order", [1, -1])
def test_a_refused_photo_tells_which_of_two_plays_came_first(order):
    first, second = [down("F9", "A"), down("J9", "H")][::order]
    table = Table(played(HOUSE, down("H2", "LIGHTS")))
    word = table.game.board
    row, column = min(first)
    hand = Obstacle("hand", column, row)
    table.submit(Photo(STUDIO.photo(word.with_tiles(first), [hand])))
    with pytest.raises(VisionError):
        commit_open_photo(table)
    table.submit(Photo(STUDIO.photo(word.with_tiles(first).with_tiles(second))))
    assert table.propose().then[0] == (Play(0, first), Play(1, second))


def test_the_wrong_tile_set_is_doubted_until_the_players_vouch_for_it(store):
    table, german = Table.open(store, store.create_game(new_game())), TileSet.for_language("de")
    studio = replace(STUDIO, tiles=german)
    table.submit(Photo(studio.photo(HOUSE)))
    table.commit(*table.propose().then[0], photo=table.open_photo)
    table.submit(Photo(studio.photo(HOUSE.with_tiles(down("F9", "AT")))))
    assert (table.propose().status, table.propose().tiles) == ("check", german)
    table.vouch_for_tiles()
    assert table.propose().status == Table.open(store, table.id).propose().status == "sure"


def test_the_rack_follows_the_tile_set_unless_the_players_chose_it():
    classic, rules = TileSet.for_language("de-classic"), Rules.for_language("de")
    assert answers.with_tiles(played(rules=rules), classic).rules.rack == 8
    assert answers.with_tiles(played(rules=replace(rules, rack=9)), classic).rules.rack == 9


def test_saying_that_a_blank_was_swapped_takes_on_the_house_rule():
    game = played(drawn("F8", "HOU?E"))
    swapped = answers.with_swap(game, SwapBlank(1, Square.parse("I8"), "S"))
    assert (swapped.board, swapped.totals, swapped.rules.swap_blanks) == (HOUSE, game.totals, True)
