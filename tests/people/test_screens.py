"""People, seasons and sent games on the page."""

from datetime import date, datetime

import pytest

from engine import Leave, Pass, Play
from tests.games import demo_after, new_game, tiles
from tests.page.screens import Screen, cookies
from tests.people.family import figures, finished, names
from tilesight.people.periods import Period
from tilesight.rights import Role
from tilesight.store import HOME_PLACE
from tilesight.store.sent_game import pack

NEW = "A new name"


def current(site):
    return site.store.saved_game(site.store.current_game(HOME_PLACE)).game


def test_a_game_starts_by_typing_and_then_by_tapping_in_the_order_of_play(site):
    screen = Screen().fill(NEW, " Ann ").fill(NEW, "Ben").fill(NEW, "Cy")
    screen.tap(screen.main_button).tap("pass")
    assert current(site).players == ("Ann", "Ben", "Cy")
    screen.menu("new").tap("Ann").tap("Ben").tap("Ann")
    assert "Cy begins, then Ann" in screen.text
    screen.tap("start").tap("displace")
    assert current(site).players == ("Cy", "Ann")
    assert "Cy begins, then Ann" in Screen(view="new").text


def test_a_name_that_is_nearly_another_is_asked_about_before_the_game_starts(site):
    site.store.people.add("Oma Helga")
    screen = Screen().fill(NEW, "Oma Hegla").tap("start")
    assert "Say first who is meant" in screen.text
    screen.tap("I mean Oma Helga").fill(NEW, "OMA HELGA").tap("start")
    assert (current(site).players, names(site.store.people.listed())) == (
        ("Oma Helga",),
        ["Oma Helga"],
    )


def test_the_hint_also_comes_for_somebody_who_is_ticked_from_last_time(site):
    screen = Screen().fill(NEW, "Anna").fill(NEW, "Anne").tap("start").menu("new").fill(NEW, "Ana")
    assert "Anna begins, then Anne" in screen.tap("I mean Anna").text
    assert names(site.store.people.listed()) == ["Anna", "Anne"]


def test_a_fifth_player_is_refused_and_a_long_list_is_folded(site):
    for name in "ABCDEFGHIJ":
        site.store.people.add(name)
    screen = Screen().tap("A").tap("B").tap("C").tap("D").tap("E")
    assert "At most 4" in screen.text
    assert "J" not in [button.label for button in screen.buttons.values()]
    screen.tap("More…").tap("A").tap("J").tap("start")
    assert current(site).players == ("B", "C", "D", "J")


def test_a_head_start_is_set_once_and_holds_for_new_games_and_rematches(site):
    old = site.store.create_game(finished(Ann=10, Mia=5))
    screen = Screen(view="new").tap("Ann").tap("Mia").fill("Head start of Mia", 9999)
    assert "between 0 and 500" in screen.text
    assert screen.fill("Head start of Mia", 50).tap("start").totals == (0, 50)
    assert "Mia (+50)" in Screen(view="new").text
    site.store.delete_game(screen.address["game"])
    assert Screen(game=old).tap("rematch").totals == (0, 50)


def test_a_rematch_is_without_who_has_left(site):
    old = site.store.create_game(finished(Leave(1), Ann=10, Ben=0, Cy=5))
    screen = Screen(game=old)
    assert "to play" not in screen.text
    screen.tap("rematch")
    assert (current(site).players, current(site).first) == (("Ann", "Cy"), 1)


def test_start_waits_for_the_draw_and_a_czech_blank_is_drawn_again(site):
    screen = Screen().choose("The first turn", "Draw tiles").tap("draw-K")
    assert screen.main_button.disabled
    screen.tap("draw-?").tap("start")
    assert current(site).first == 1
    screen = Screen(view="new").choose("Language of the tiles", "Czech")
    next(group for group in screen.app.pills if any("Czech" in each for each in group.options)).select(
        "czech-competition"
    )
    screen.run().choose("The first turn", "Draw tiles")
    assert ("draw-A" in screen.buttons, "draw-?" in screen.buttons) == (True, False)


def test_a_game_with_nothing_in_it_leaves_no_trace(site):
    screen = Screen().tap("start")
    assert "No games yet" in screen.menu("history").text
    screen.menu("new").tap("start")
    assert [saved.id for saved in site.store.games()] == [screen.address["game"]]


def test_everyone_keeps_their_colour_in_any_seat(site):
    site.store.create_game(finished(Ann=1, Ben=2))
    screen = Screen(game=site.store.create_game(new_game("Ben", "Ann")))
    styles = "".join(element.proto.body for element in screen.app.get("html"))
    assert '.ts-seat-0, [class*="st-key-seat-0"] { --ts-sign: var(--ts-colour-1-sign)' in styles


@pytest.mark.parametrize(
    ("typed", "earlier"), [("Anne", "Anne"), ("ANNA", "ANNA"), ("Zoe", "Anna"), ("Annah", "Annah")]
)
def test_in_mid_game_the_main_button_reaches_other_games_only_for_a_slip(site, typed, earlier):
    site.store.people.add("Annah")
    old = site.store.create_game(finished(Anna=1, Ben=2))
    screen = Screen(game=site.store.create_game(new_game("Anna", "Ben"))).tap("pass").tap("pass")
    screen.menu("seating").fill("Name 1", typed).tap(screen.main_button)
    assert f"{typed} to play" in screen.text
    assert site.store.saved_game(old).game.players == (earlier, "Ben")
    assert typed in screen.tap("undo").text


def test_naming_a_stand_in_leaves_the_other_nameless_games_alone(site):
    old = site.store.create_game(finished(Player_1=1, Player_2=2))
    screen = Screen(view="new").tap("start").menu("seating").fill("Name 1", "Ann")
    screen.tap(screen.main_button)
    assert (current(site).players[0], site.store.saved_game(old).game.players[0]) == ("Ann", "Player 1")


def test_a_person_is_merged_parted_renamed_hidden_and_removed(site):
    store = site.store
    store.create_game(finished(Oma_Helga=300, Ben=200))
    store.create_game(finished(Oma_Hegla=100, Ben=200))
    screen = Screen(view="stats").tap("Oma Hegla").tap("change-person")
    screen.choose("Is the same person as", "Oma Helga").tap("Merge into Oma Helga")
    assert figures(store) == {"Oma Helga": "2 1 200 300", "Ben": "2 1 200 200"}
    screen.tap("Take back the merge of Oma Hegla").fill("Name", "ben").tap("rename")
    assert "Somebody else is called Ben" in screen.text
    screen.fill("Name", "Oma").tap("rename").tap("Teal").tap("hide")
    assert (names(store.people.listed()), store.people.named("Oma").colour) == (["Ben", "Oma Hegla"], 3)
    screen.tap("remove").tap("Remove for good")
    assert list(figures(store)) == ["Ben", "Oma Hegla"]
    assert "N.N." in screen.menu("history").text


def test_a_paper_game_of_two_takes_under_ten_taps(site):
    site.store.create_game(finished(Ann=376, Ben=200))
    screen = Screen().menu("history").tap("paper").tap("Ben").tap("Ann")  # the menu takes two
    screen.fill("Points of Ben", 377).tap("save-paper")
    assert "Enter the points of Ann" in screen.text
    screen.fill("Points of Ann", 377).tap(save := screen.main_button).tap(save)
    assert figures(site.store) == {"Ann": "2 1½ 377 377", "Ben": "2 ½ 289 377"}
    assert "Ann 2 1½ 377 377" in screen.text
    assert "On paper" in screen.menu("history").text


def test_the_table_covers_a_month_or_a_named_season_and_imports_only_if_asked(site):
    store = site.store
    store.create_game(finished(Ann=100, Ben=50), started=datetime(2020, 7, 31, 23, 59).timestamp())
    store.create_game(finished(Ann=300, Ben=50))
    store.create_game(finished(Play(0, tiles("H8", "QI")), Ann=500, Zed=50), kind="imported")
    screen = Screen(view="stats")
    assert "Ann 2 2 200 300" in screen.text
    assert "Ann 1 1 300 300" in screen.choose("Games of", "This month").text
    assert "Ann 2 2 400 500" in screen.fill("Count imported games and the demonstration", True).text
    screen.tap("seasons").fill("Name of the season", "<b>Summer</b>")
    screen.send("season--0-last", {"day": "2020-07-31"}).tap("save-season")
    assert "end before it begins" in screen.text
    screen.send("season--0-first", {"day": "2020-07-01"}).tap("save-season")
    assert "Ann 1 1 100 100" in screen.text
    assert screen.parts["season"]["title"] == "<b>Summer</b>"
    assert "Ben 1 0 0" in screen.tap("Ann").text
    screen.menu("stats").tap("change-season").tap("remove-season")
    assert "Ann 3 3 300 500" in screen.text


def test_a_paper_game_counts_on_its_day(site):
    screen = (
        Screen(view="paper").fill(NEW, "Ann").fill(NEW, "Ben").send("paper-0-played", {"day": "0021-03-04"})
    )
    screen.fill("Points of Ann", 1).fill("Points of Ben", 2).tap("save-paper")
    assert "Choose one from the calendar" in screen.text
    screen.send("paper-0-played", {"day": "2021-03-04"}).tap("save-paper")
    (saved,) = site.store.games()
    assert date.fromtimestamp(saved.started) == date(2021, 3, 4)
    screen = Screen(view="seating", game=saved.id)
    assert "still to come" in screen.send(f"played-{saved.id}", {"day": "2999-01-01"}).tap("Done").text
    screen.send(f"played-{saved.id}", {"day": "2020-02-29"}).tap("Done")
    assert date.fromtimestamp(site.store.games()[0].started) == date(2020, 2, 29)
    assert [len(figures(site.store, Period("", last=date(year, 3, 1)))) for year in (2019, 2020)] == [0, 2]


def test_the_winners_screen_names_a_personal_best(site):
    first = site.store.create_game(finished(Ann=300, Ben=250))
    second = site.store.create_game(finished(Ann=310, Ben=240, head_starts=(0, 100)))
    assert "personal best" not in Screen(game=first).text
    text = Screen(game=second).text
    assert ("for Ann: 310 points, up from 300" in text, text.count("personal best")) == (True, 1)


def test_a_club_table_cannot_change_everyones_people(computer):
    place = computer.store.add_place("Window")
    person = computer.store.people.add("Ann")
    screen = Screen(view="person", person=person.id, edit=1, cookies=cookies(computer, Role.TABLE, place))
    assert "people" not in screen.menu_views
    assert not {"rename", "remove", "change-person"} & screen.buttons.keys()


def test_a_game_is_sent_by_its_players_and_not_by_a_scoreboard(computer):
    game_id = computer.store.create_game(demo_after(1))
    for role, status in ((Role.TABLE, 200), (Role.VIEW, 403)):
        screen = Screen(game=game_id, cookies=cookies(computer, role, HOME_PLACE))
        assert screen.request("GET", f"api/games/{game_id}/file").status == status


@pytest.fixture
def sent(other):
    return pack(other, other.create_game(new_game("Oma", "ben").after(Pass(0))), photos=False)


def test_a_sent_game_asks_who_is_who_and_before_it_displaces_a_game(site, sent):
    live = site.store.create_game(new_game("Oma Helga", "Ben").after(Pass(0)))
    screen = Screen(view="history").tap("receive").upload("game.tilesight", sent)
    assert "Is Oma perhaps your Oma Helga?" in screen.text
    screen.choose("Who is Oma?", "Oma Helga").tap(screen.main_button)
    assert ("A game is under way" in screen.text, site.store.current_game(HOME_PLACE)) == (True, live)
    screen.tap("displace").tap("pass")
    assert (current(site).players, len(current(site).events)) == (
        ("Oma Helga", "ben"),
        2,
    )  # the older spelling
    screen = Screen(view="receive").upload("game.tilesight", sent)
    assert "here already, and stays" in screen.text
    assert not screen.app.selectbox
    screen.tap(screen.main_button)
    assert (len(site.store.games()), len(current(site).events)) == (2, 2)


def test_a_file_that_is_no_sent_game_is_refused_with_the_remedy(site, sent):
    screen = Screen(view="receive").upload("game.tilesight", sent[:-40])
    assert ("Have it sent again" in screen.text, screen.main_button) == (True, None)
