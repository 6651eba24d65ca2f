"""A club's tables: each keeps its own game, its own code and its name."""

import csv

import pytest
from playwright.sync_api import expect

from engine import End
from tests.engine.helpers import new_game
from tests.games import demo_after
from tests.serving import Server
from tilesight.rights import Role
from tilesight.store import HOME_PLACE

FINISHED = demo_after(2).after(End((("E",), ("E",))))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club") / "data", "--phone") as running:
        yield running


def results(host):
    host.open(view="club")
    with host.page.expect_download() as download:
        host.page.get_by_text("Results of all finished games").click()
    return list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_the_demonstration_leaves_the_television_and_new_phones_with_the_live_game(device, server):
    table = server.new_table()
    live = server.new_game(demo_after(2), table=table)
    television = device(role=Role.VIEW, at=table, laptop=True)
    curious = device(role=Role.TABLE, at=table, view="new", locale="cs")
    curious.tap("Vyzkoušet ukázkovou partii")
    curious.sees("Na tahu je Eliška")

    newcomer = device(role=Role.TABLE, at=table)
    newcomer.sees_totals(10, 13)
    assert newcomer.game_id == live
    newcomer.tap("Pass")
    television.sees("B to play")
    newcomer.menu("End game")
    for player in (0, 1):
        newcomer.page.locator(f'[data-tap="rack-done-{player}"]').click()
    newcomer.tap("Finish all the same")
    television.sees("B wins")


def test_removing_a_table_asks_first_disturbs_no_other_and_keeps_its_name(device, club):
    live = club.new_game(demo_after(3), table=HOME_PLACE)
    table = club.new_table("By the door")
    club.new_game(FINISHED, table=table)
    television = device(server=club, role=Role.VIEW, at=HOME_PLACE, laptop=True)
    host = device(server=club, view="club")
    host.tap("By the door")
    host.tap("Remove this table")
    host.tap("Keep the table")
    host.tap("Remove this table")
    host.sees("Its QR codes stop working")
    assert table in club.store.places()
    host.tap("Remove")
    host.sees("The table was removed")
    expect(host.button("By the door")).to_have_count(0)

    assert "By the door" in [row[0] for row in results(host)]
    host.open()
    assert host.game_id == live
    host.tap("Pass")
    television.sees("A to play")
    television.sees_totals(30, 13)


def test_the_host_at_a_club_table_shows_that_tables_code_and_never_its_own(device, server):
    table = server.new_table()
    host = device(table=table, view="phones", laptop=True)
    for view in ("phones", "new"):
        host.open(table=table, view=view)
        assert server.key() not in host.page.content()
        if host.page.locator(".ts-link").count():  # a computer on no network shows no code
            expect(host.page.locator(".ts-link").first).to_contain_text(server.key(Role.TABLE, table))


def test_twenty_tables_are_on_one_laptop_screen_and_follow_their_games(device, club):
    laptop = device(server=club, view="club", laptop=True)
    laptop.page.get_by_label("Name of a new table").fill("=Stammtisch")
    laptop.tap("Add")
    laptop.sees("=Stammtisch")
    club.new_game(FINISHED, table=max(club.store.places()))
    for _ in range(19):
        club.new_game(new_game(players=4))
    cards = laptop.page.locator(".ts-table")
    expect(cards).to_have_count(len(club.store.places()))
    expect(cards.last).to_contain_text("under way, 0 turns")
    expect(cards.last).to_be_in_viewport(ratio=1)
    assert "'=Stammtisch" in [row[0] for row in results(laptop)]
