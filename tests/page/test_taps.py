"""A tap counts once, for the screen that it was made on, and displaces no game without a question."""

import pytest

from engine import End, Pass
from tests.games import DEMO, demo_after, new_game
from tests.page.screens import Screen, cookies
from tilesight.page.kit import components
from tilesight.store import HOME_PLACE


def finished():
    return demo_after(2).after(End(((), ())))


def test_a_photo_and_the_main_button_make_a_turn(site):
    screen = Screen(game=site.store.create_game(new_game()))
    assert screen.send_photo(DEMO.photos[0]).status == 200
    assert screen.tap(screen.main_button).totals == demo_after(1).totals


def test_a_tap_that_is_posted_twice_counts_once(site):
    game_id = site.store.create_game(demo_after(3))
    screen = Screen(game=game_id)
    tap = {"id": "the same", **vars(screen.buttons["pass"])}
    screen.send("taps", [tap]).send("taps", [tap])
    assert [type(event) for event in site.store.saved_game(game_id).game.events[3:]] == [Pass]
    assert "changed just before" not in screen.text


def test_a_tap_on_a_screen_that_another_phone_has_overtaken_does_nothing_and_says_so(computer):
    game_id = computer.store.create_game(demo_after(3))
    first, second = (Screen(game=game_id, cookies=cookies(computer)) for _ in range(2))
    late = second.buttons["pass"]
    first.tap("pass")
    assert "changed just before" in second.tap(late).text
    assert len(computer.store.saved_game(game_id).game.events) == 4


@pytest.mark.parametrize("agreed", [False, True])
@pytest.mark.parametrize("way", ["start", "rematch"])
def test_a_game_under_way_gives_way_only_after_a_question(site, way, agreed):
    old = site.store.create_game(finished())
    live = site.store.create_game(demo_after(2))
    screen = (Screen(view="new") if way == "start" else Screen(game=old)).tap(way)
    assert site.store.current_game(HOME_PLACE) == live
    assert screen.main_button.name == "keep-playing"
    screen.tap("displace" if agreed else screen.main_button)
    assert (site.store.current_game(HOME_PLACE) != live) == agreed
    assert screen.address["game"] == site.store.current_game(HOME_PLACE)
    assert site.store.saved_game(live).game == demo_after(2)


def test_the_menu_leads_away_from_the_question(site):
    site.store.create_game(demo_after(2))
    assert "displace" not in Screen(view="new").tap("start").menu("history").menu("new").buttons


def test_a_new_game_after_a_look_at_another_place_begins_at_ones_own(computer):
    place = computer.store.add_place("Window")
    theirs = computer.store.create_game(demo_after(2), place=place)
    screen = Screen(game=theirs, view="review", cookies=cookies(computer)).menu("new").tap("start")
    assert computer.store.current_game(place) == theirs
    assert computer.store.current_game(HOME_PLACE) == screen.address["game"]


def test_the_last_word_of_a_part_that_is_no_longer_drawn_does_no_harm(monkeypatch):
    """As that of hands-free, when the secret has just been renewed."""
    listeners, heard = [], []
    monkeypatch.setattr(
        components, "_component", lambda **part: listeners.append(part["on_message_change"]) or {}
    )
    components.begin()
    components.part("camera/live", key="gone", on_message=heard.append)
    listeners[0]()
    assert not heard
