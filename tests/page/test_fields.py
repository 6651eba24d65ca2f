"""A tap carries what was typed, whatever became of Streamlit's own copy."""

import re

import pytest

from tests.games import demo_after, new_game
from tests.page.screens import Screen, cookies


def options(site):
    game_id = site.store.create_game(new_game())
    screen = Screen(game=game_id, view="options")
    cost = next(field.label for field in screen.app.number_input if "challenge_cost" in field.key)
    screen.fill(cost := re.sub(r"\\(.)", r"\1", cost), 333)
    return screen, cost, lambda: site.table(game_id, {}).game.rules.challenge_cost


def test_a_number_that_streamlit_never_heard_of_is_saved(site):
    screen, cost, stored = options(site)
    screen.tap("apply-options", typed={cost: "533"})
    assert stored() == 533


@pytest.mark.parametrize("typed", ["350.5", "5333", "-1", "", "NaN", "1e999"])
def test_what_is_no_whole_number_in_range_is_refused_and_nothing_is_saved(site, typed):
    screen, cost, stored = options(site)
    screen.tap("apply-options", typed={cost: typed})
    assert "type a whole number from 0 to 1000" in screen.app.error[0].value
    assert stored() == 0
    assert "view" not in screen.tap("back", typed={cost: typed}).address


def test_a_word_is_looked_up_as_the_tap_carries_it(site):
    assert "CAT" in Screen(view="lookup").tap("ask", typed={"Word": "cat"}).text


def test_looking_up_can_be_allowed_for_the_game_under_way(site):
    game_id = site.store.create_game(new_game())
    screen = Screen(game=game_id).tap("Pass").menu("lookup")
    assert "Words of two letters" not in screen.text
    assert "Words of two letters" in screen.tap(screen.main_button).text
    assert site.table(game_id, {}).game.rules.check_words


def test_the_menu_has_at_most_ten_entries(computer):
    screen = Screen(game=computer.store.create_game(demo_after(2)), cookies=cookies(computer))
    assert len(screen.parts["menu"]["families"]) <= 10
    for view in screen.menu_views:
        assert screen.menu(view).address["view"] == view
