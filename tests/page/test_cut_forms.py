"""In each form the connection is cut between typing and saving. The evening's are in test_evening.py."""

from functools import partial

import pytest

from engine import End, Scored
from tests.games import DEMO, demo_after, new_game
from tests.page.devices import SLEEPY_SOCKET
from tests.page.fields import fill, save_while_cut_off, unfold
from tests.serving import wait_until
from tilesight.i18n import Translator, game_words
from tilesight.review.kept_racks import game_with_racks
from tilesight.store import seasons

t = Translator()


@pytest.fixture
def phone_at(device):
    return partial(device, script=SLEEPY_SOCKET)


def test_the_options_which_also_refuse_a_fraction(phone_at, server):
    phone = phone_at(game=server.new_game(new_game(clock_minutes=33)), view="options")
    label = phone.page.locator('[class*="-clock_minutes"] input[type=number]').get_attribute("aria-label")
    phone.page.get_by_label(label, exact=True).fill("53.5")
    phone.page.locator('[data-tap="apply-options"]').tap()
    phone.sees("type a whole number")
    fill(phone, label, "35")
    save_while_cut_off(phone, {label: "53"}, "apply-options")
    phone.sees("A to play")
    assert server.stored(phone.game_id).game.rules.clock_minutes == 53


def test_just_the_points(phone_at, server):
    phone = phone_at(game=server.new_game(new_game()))
    unfold(phone, t("points.title"))
    save_while_cut_off(phone, {t("points.of", name="A"): "53"}, "points")
    phone.sees_totals(53, 0)


def test_added_points(phone_at, server):
    phone = phone_at(game=server.new_game(new_game()), view="edit")
    phone.page.locator(".stExpander summary").click()
    fill(phone, t("edit.how_many"), "333")
    save_while_cut_off(phone, {t("edit.how_many"): "533", t("edit.reason"): "a bet"}, "add-points")
    phone.sees_totals(533, 0)
    assert server.stored(phone.game_id).game.events[-1].reason == "a bet"


def test_a_past_turns_points(phone_at, server):
    phone = phone_at(game=server.new_game(new_game().after(Scored(0, 33))), view="edit", turn="1")
    save_while_cut_off(phone, {t("edit.how_many"): "53"}, "save-edit")
    phone.sees_totals(53, 0)


def test_a_rack_that_is_added_after_the_game(phone_at, server):
    game = demo_after(1).after(End([["E"], ["Q"]]))
    phone = phone_at(game=server.new_game(game), view="racks")
    label = t("racks.field", line=game_words.line(game, 0, t))
    save_while_cut_off(phone, {label: "EZ"}, "to-review")
    phone.page.wait_for_url("**view=review**")
    kept = game_with_racks(server.store, phone.game_id, game).events[0].rack
    assert sorted(kept) == sorted("TILES" + "EZ")


def test_the_clock(phone_at, server):
    phone = phone_at(game=server.new_game(new_game(clock_minutes=25)))
    phone.tap(t("turn.pass"))
    phone.page.locator('[data-tap="pause"]').tap()
    unfold(phone, t("clock.set"))
    typed = {t("clock.minutes", name="A"): "7", t("clock.seconds", name="A"): "33"}
    save_while_cut_off(phone, typed, "set-clock")
    phone.sees("7:33")


def test_the_totals_of_a_joined_game(phone_at, server):
    phone = phone_at(game=server.new_game(new_game(), kind="joined"))
    phone.send_photo(DEMO.photos[2])
    phone.page.wait_for_selector(".ts-part-editor")
    save_while_cut_off(phone, {t("join.total", name="A"): "533", t("join.total", name="B"): "41"}, "join")
    phone.sees_totals(533, 41)


def test_a_paper_game(phone_at, server):
    phone = phone_at(view="paper", table=server.new_table())
    for name in ("Quirin", "Xaver"):
        fill(phone, t("people.new"), name)
    typed = {t("paper.total", name="Quirin"): "533", t("paper.total", name="Xaver"): "333"}
    save_while_cut_off(phone, typed, "save-paper")
    phone.page.wait_for_url("**view=stats**")
    assert [tuple(x.summary.totals) for x in server.store.summaries() if "Quirin" in x.summary.players] == [
        (533, 333)
    ]


def test_a_persons_name(phone_at, server):
    person = server.store.people.add("Ottilie")
    phone = phone_at(view="person", person=person.id, edit="1")
    save_while_cut_off(phone, {t("person.name"): "Odilia"}, "rename")
    wait_until(lambda: server.store.people.named("Odilia"), "the new name")
    assert server.store.people.named("Odilia").id == person.id


def test_a_seats_name(phone_at, server):
    phone = phone_at(game=server.new_game(demo_after(1)), view="seating")
    save_while_cut_off(phone, {t("seating.seat", number=2): "Zacharias"}, "save-names")
    phone.sees("Zacharias")


def test_a_seasons_name(phone_at, server):
    phone = phone_at(view="seasons")
    save_while_cut_off(phone, {t("seasons.name"): "Rainy days"}, "save-season")
    phone.page.wait_for_url("**view=stats**")
    (season,) = [each for each in seasons.named_seasons(server.store) if each.name == "Rainy days"]
    seasons.remove_season(server.store, season.id)


def test_a_word_to_look_up(phone_at, server):
    phone = phone_at(view="lookup", table=server.new_table())
    save_while_cut_off(phone, {t("lookup.word"): "zebra"}, "ask")
    phone.sees(t("verdict.listed"))
