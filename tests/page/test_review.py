"""After the game: the review, all racks, the record's destination, and looking words up."""

import re
import time
from types import SimpleNamespace

import pytest

from engine import End, Exchange, Pass, Play, Points, TileSet
from engine.racks import with_racks
from engine.steps import finish
from engine.wordlist import Verdict
from engine.wordlist.sources import HunspellList
from tests.games import edited, new_game, tiles
from tests.page.screens import Screen
from tilesight.page.words import meanings
from tilesight.people.share import Share
from tilesight.review.shares import catching_up
from tilesight.store.shares import lacking_shares, stored_shares
from tilesight.store.word_lists import WordLists
from tilesight.table import under_way

END = End(((), ()))


def finished(**options):
    moves = Play(0, tiles("H8", "READ")), Exchange(1), Play(0, tiles("L8", "Y"))
    return new_game("Ann", "Ben", **options).after(*moves, END)


def type_rack(screen, game_id, index, letters):
    screen.app.text_input(key=f"drawn-{game_id}-{index}").set_value(letters)
    return screen.run()


def links(screen):
    return re.findall(r'href="(https:[^"]*)"', screen.html)


def test_without_racks_there_is_no_share_but_the_laid_tiles_are_still_tried(site):
    game = new_game().after(Play(0, tiles("H8", "JOKER")), END)
    screen = Screen(game=site.store.create_game(game), view="review")
    assert screen.buttons["to-racks"].label == "Add 1 unknown rack"
    assert "%" not in screen.text
    assert "48" not in screen.text
    assert "Better was JOKER D8 (+48): 14 points more." in screen.tap(screen.main_button).text
    assert links(screen) == ["https://en.wiktionary.org/w/index.php?search=joker"]


def test_a_typed_rack_finds_a_missed_whole_rack_and_is_no_step_of_the_game(site):
    game_id = site.store.create_game(finished())
    screen = type_rack(Screen(game=game_id, view="review").tap("to-racks"), game_id, 0, "ing")
    assert "Ann: 1 of 2 racks known" in screen.text
    assert screen.app.text_input(key=f"drawn-{game_id}-2").placeholder == "3 more tiles"
    assert site.store.saved_game(game_id).revision == 0

    screen.reload().tap(screen.main_button)
    assert "13% 10 of 72 possible points. Racks known: 1 of 2." in screen.text
    assert re.match(r".*Key moment 1 of \d 1\. Ann.*The whole rack could have been laid", screen.text)
    assert stored_shares(site.store) == {game_id: (Share(1, 10, 72, 1), Share())}


@pytest.mark.parametrize("letters", ["o s t", "YOST", "ingyost"])
def test_the_missing_tiles_the_drawn_ones_and_the_whole_rack_mean_the_same(site, letters):
    game_id = site.store.create_game(finished())
    screen = type_rack(Screen(game=game_id, view="racks"), game_id, 0, "ING")
    assert "Ann: 2 of 2 racks known" in type_rack(screen, game_id, 2, letters).text
    assert screen.app.text_input(key=f"drawn-{game_id}-2").value == "OST"


def test_an_impossible_rack_is_pointed_out_and_can_be_mended(site):
    game_id = site.store.create_game(finished())
    screen = type_rack(Screen(game=game_id, view="racks"), game_id, 0, "QQ?")
    assert "Impossible: the set had no such tiles left" in screen.text
    assert "1 rack is impossible" in Screen(game=game_id, view="review").text
    assert "Impossible" not in type_rack(screen, game_id, 0, "ADERQU?").text


def test_the_rack_of_an_exchange_counts_too(site):
    game_id = site.store.create_game(with_racks(finished(), {1: tuple("SATIRES")}))
    assert re.search(r"1 of \d 2\. Ben.*The whole rack", Screen(game=game_id, view="review").text)


def test_racks_that_were_laid_whole_give_no_share_and_stay_out_of_the_season(site):
    game_id = site.store.create_game(new_game().after(Play(0, tiles("H8", "READING")), Pass(1), END))
    said = Screen(game=game_id, view="review").text
    assert "%" not in said
    assert "Racks known: 1 of 1" in said
    assert stored_shares(site.store)[game_id] == (Share(), Share())


def test_a_try_is_heard_before_the_answer_is_shown_and_next_leads_on_through_the_game(site):
    game_id = site.store.create_game(with_racks(finished(), {0: tuple("READING")}))
    screen = Screen(game=game_id, view="review").tap("to-trying")
    assert "but leaves a worse rack" in screen.lay(tiles("H8", "GRAND")).text
    assert "72" not in screen.text.partition("Next")[0]
    assert "62 points more, and lays the whole rack" in screen.tap("to-better").text
    assert [len(screen.tap(to).parts["review-board"]["marked"]) for to in ("to-played", "to-better")] == [
        4,
        7,
    ]
    seen = []
    while not screen.buttons["next"].disabled:
        seen += re.findall(r"Review (\d)\. ", screen.tap("next").text)
    assert seen == ["1", "2", "3", "4"]


def test_no_obscenity_is_suggested(site):
    game = new_game().after(Play(0, tiles("H8", "CUE"), rack=tuple("CUEFKRS")), END)
    screen = Screen(game=site.store.create_game(game), view="review")
    assert "Better was" in screen.tap("to-better").text
    assert "FUCK" not in screen.text


def test_a_game_under_way_is_stepped_through_without_a_hint_even_for_learners(site):
    game_id = site.store.create_game(with_racks(finished(check_words=True), {0: tuple("READING")}).until(3))
    screen = Screen(game=game_id, view="review")
    assert "2. Ben" in screen.tap("next").text
    assert not re.search("possible|scored more|rack", screen.text)
    assert "when the game is over" in screen.open(game=game_id, view="racks").text


def test_the_season_catches_up_on_games_that_nobody_reviewed_and_forgets_changed_ones(site):
    racked = site.store.create_game(with_racks(finished(), {0: tuple("READING")}))
    site.store.create_game(finished())
    assert lacking_shares(site.store) == {racked}
    finish(catching_up(site.store, WordLists(site.data), [racked]))
    assert (stored_shares(site.store)[racked][0].percent, lacking_shares(site.store)) == (13, set())
    edited(site.table(racked, {}), lambda game: game.after(Points(0, 1)))
    assert (stored_shares(site.store), lacking_shares(site.store)) == ({}, {racked})


def test_back_from_the_review_and_from_its_racks_returns_to_the_list(site):
    game_id = site.store.create_game(finished())
    screen = Screen(view="history").tap(f"review-{game_id}").tap("to-racks").tap("to-review").tap("back")
    assert screen.address["view"] == "history"
    assert "game" not in screen.address


def test_woogles_gets_a_file_with_the_racks_and_is_said_to_need_a_login(site, monkeypatch):
    files = []
    monkeypatch.setattr("streamlit.download_button", lambda _label, data, *_, **__: files.append(data))
    game_id = site.store.create_game(finished().until(3).after(End((("Q",), ("Z",)))))
    screen = type_rack(Screen(game=game_id, view="racks"), game_id, 0, "ING").open(
        game=game_id, view="export"
    )
    for destination in ("quackle", "woogles"):
        screen.app.button_group(key="destination").set_value(destination)
        assert "Quackle skips" not in screen.run().text
    assert "log in at woogles.io" in screen.text
    assert screen.app.get("link_button")[0].proto.url == "https://woogles.io/editor"
    assert b": ADERING 8H READ" in files[-1]
    assert b"Woogles ends a game" in files[-1]


def test_a_meaning_is_looked_up_under_the_true_spelling(site):
    screen = Screen(language="de", view="lookup")
    screen.app.text_input[0].set_value("strasse ÖLE xqz")
    search = "https://de.wiktionary.org/w/index.php?search="
    assert links(screen.run()) == [search + word for word in ("Stra%C3%9Fe", "%C3%B6le", "%C3%96le", "xqz")]


def test_a_dutch_meaning_is_looked_up_without_the_ligature(tmp_path, monkeypatch):
    (tmp_path / "nl.aff").write_text("SET UTF-8\n")
    (tmp_path / "nl.dic").write_text("1\nvrĳ\n", encoding="utf-8")
    dutch = TileSet.for_language("nl")
    finish((known := HunspellList("nl", tmp_path / "nl", dutch)).prepare())
    monkeypatch.setattr(meanings, "free_list", lambda _: known)
    assert known.look_up("VRIJ") is Verdict.LISTED
    assert '?search=vrij"' in meanings.links_html(SimpleNamespace(t=str), "VRIJ", dutch)


@pytest.mark.parametrize(
    ("kind", "options", "hours", "forbidden"),
    [
        ("played", {}, 0, True),
        ("joined", {}, 1, True),
        ("played", {}, 3, False),
        ("played", {"check_words": True}, 0, False),
        ("demo", {}, 0, False),
        ("imported", {}, 0, False),
    ],
)
def test_only_a_game_that_is_being_played_forbids_searching_and_says_so(
    site, monkeypatch, kind, options, hours, forbidden
):
    game_id = site.store.create_game(finished(**options).until(1), kind=kind)
    monkeypatch.setattr(under_way, "ABANDONED_AFTER_S", under_way.ABANDONED_AFTER_S - hours * 3600)
    screen = Screen(game=game_id, view="lookup")
    assert ("A game is being played here (Ann, Ben)" in screen.text) == forbidden
    assert ("Words of two letters" in screen.text) != forbidden


def test_opening_an_old_game_does_not_end_the_one_being_played(site):
    old = site.store.create_game(finished())
    site.store.create_game(new_game().after(Pass(0), time=time.time()))
    assert "is being played" in Screen(game=old, view="lookup").text
