import shutil
import sqlite3
from contextlib import closing

import pytest

from engine import Pass
from tests.club.evenings import begin, play_round
from tests.games import new_game
from tests.people.family import figures, finished, names, restore
from tests.store.test_store import FORMAT_1
from tilesight.people import PeopleError, Person, nearly, seat_colours
from tilesight.store import Store, facts
from tilesight.table import Table


def test_a_name_is_one_person_whatever_its_capitals_spaces_and_unseen_signs(store):
    typed = ["Jiří Groß", " jiří  GROSS", "Jir\u030ci\u0301\u00a0Groß", "\u200bJiří Groß\ufeff"]
    assert len({store.people.add(name) for name in typed}) == 1


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 31])
def test_a_name_needs_1_to_30_characters(store, name):
    with pytest.raises(PeopleError, match="between 1 and 30"):
        store.people.add(name)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Oma Hegla", ["Oma Helga"]), ("Oma", ["Oma Helga"]), ("Jiri", ["Jiří"]), ("Tmo", ["Tom"]), ("Tim", [])],
)
def test_a_slip_a_missing_accent_or_half_a_name_is_nearly_that_name(typed, meant):
    assert names(nearly(typed, [Person(name, name, 0) for name in ("Oma Helga", "Jiří", "Tom")])) == meant


def test_new_people_differ_in_colour_and_the_earlier_seat_keeps_a_shared_one(store):
    a, b, c, d, e = map(store.people.add, "ABCDE")
    assert [person.colour for person in (a, b, c, d, e)] == [0, 1, 2, 3, 0]
    assert seat_colours({0: e, 1: a, 2: b})[:3] == [0, 2, 1]


def test_a_new_name_reaches_every_revision_and_rewrites_none(store):
    table = Table.open(store, store.create_game(new_game("Ana", "Ben")))
    table.commit(Pass(0))
    before = store.saved_game(table.id).text
    store.people.rename(store.people.named("ana").id, "Anna")
    assert [store.revision(table.id, number).game.players for number in (0, 1)] == [("Anna", "Ben")] * 2
    assert (store.summaries()[0].summary.players, store.saved_game(table.id).text) == (
        ["Anna", "Ben"],
        before,
    )


def test_merges_can_be_taken_back_in_any_order(store):
    for total, name in enumerate("ABC", start=1):
        store.create_game(finished(**{name: total, "Z": 0}))
    a, b, c = (store.people.named(name).id for name in "ABC")
    store.people.merge(a, into=b)
    store.people.merge(b, into=c)
    store.people.merge(c, into=a)
    assert figures(store) == {"C": "3 3 2 3", "Z": "3 0 0 0"}
    store.people.take_back(b)
    assert figures(store) == {"B": "2 2 2 2", "C": "1 1 3 3", "Z": "3 0 0 0"}
    store.people.rename(b, "A")
    store.people.take_back(a)
    assert list(figures(store)) == ["C", "A", "A 2", "Z"]


def test_two_who_played_each_other_are_not_one_person(store):
    game_id = store.create_game(finished(Ann=1, Anne=2))
    ann, anne = store.people.all()
    with pytest.raises(PeopleError, match="played each other"):
        store.people.merge(ann.id, into=anne.id)
    with pytest.raises(PeopleError, match="already plays"):
        store.people.seat(game_id, 0, anne.id)


def test_a_stand_in_who_was_merged_does_not_take_later_nameless_games(store):
    store.create_game(finished(Player_1=1, Player_2=2))
    store.people.merge(store.people.named("Player 1").id, into=store.people.add("Ann").id)
    assert store.saved_game(store.create_game(new_game("Player 1", "Player 2"))).game.players[0] == "Player 1"


def test_a_removed_name_is_gone_from_the_file_and_no_backup_brings_it_back(store, other):
    Table.open(store, store.create_game(new_game("Secrit", "Ben"))).commit(Pass(0))
    store.create_game(finished(Secret=1, Ben=2))
    store.set_setting("start.1", {"players": ["Secret", "Ben"]})
    secret = store.people.named("Secret").id
    store.people.merge(store.people.named("Secrit").id, into=secret)
    restore(store, other)
    other.create_game(finished(Secret=3, Ben=4))
    store.people.remove(secret)
    assert list(restore(other, store).games.values()).count("new") == 1
    assert b"secr" not in store.database.path.read_bytes().lower()
    assert figures(store) == {"Ben": "2 2 3 4"}


def test_restoring_joins_people_by_id_or_name_and_that_can_be_taken_back(store, other):
    store.create_game(finished(Ana=1, Ben=2))
    other.create_game(finished(ANA=3, Cy=4))
    restore(store, other)
    store.people.rename(store.people.named("Ana").id, "Anna")
    store.create_game(finished(Anna=5, Ben=0))
    restore(store, other)
    assert figures(other) == {"Cy": "1 1 4 4", "Anna": "3 1 3 5", "Ben": "2 1 1 2"}
    (joined,) = other.people.merged_into(other.people.named("ana").id)
    other.people.take_back(joined.id)
    assert (figures(other)["Anna"], figures(other)["ANA"]) == ("2 1 3 5", "1 0 3 3")


def test_the_migration_makes_one_person_of_two_spellings_and_survives_a_damaged_game(tmp_path):
    path = shutil.copy(FORMAT_1, tmp_path / "games.sqlite")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            """UPDATE revisions SET game = json_set(game, '$.players', json('["ŽOFIE", "žofie"]'))
               WHERE json_array_length(game, '$.players') = 2"""
        )
        db.execute("INSERT INTO games VALUES ('broken', 1, 'played', 1.0, 0, NULL)")
        db.execute("INSERT INTO revisions VALUES ('broken', 0, NULL, '{')")
    with closing(Store(path)) as store:
        assert names(store.people.listed()) == ["C", "Jürgen", "Žofie"]
        assert [game.summary.players for game in store.summaries()] == [
            ["Žofie", "žofie 2"],
            ["Žofie", "Jürgen", "C"],
        ]


def test_the_names_of_imports_and_the_demonstration_stay_off_the_start_screen(store):
    record = store.create_game(finished(Ann=1, Zed=2), kind="imported")
    store.create_game(new_game("Alice", "Ben"), kind="demo")
    store.create_game(new_game("ann", "Person 2"))
    assert names(store.people.listed()) == ["Ann"]
    store.delete_game(record)
    assert store.people.named("Zed") is None


def test_who_is_listed_stays_so_when_merged_into_a_guest(store):
    store.create_game(finished(Ann_Smith=1, Zed=2), kind="imported")
    store.people.merge(store.people.add("Ann").id, into=store.people.named("Ann Smith").id)
    assert names(store.people.listed()) == ["Ann Smith"]


def test_that_holds_for_a_guest_of_format_3_too(store):
    """That format stored a state for guests as well."""
    guest = store.people.add("Ann Smith", guest=True)
    with store.database.transaction() as db:
        facts.add(db, [facts.fact("person", guest.id, "state", "guest", -1.0)])
    store.people.merge(store.people.add("Ann").id, into=guest.id)
    assert names(store.people.listed()) == ["Ann Smith"]


def test_a_merge_changes_nothing_that_was_chosen_for_the_one_who_stays(store):
    typo, ann = store.people.add("Amn"), store.people.add("Ann")
    store.people.set_head_start(ann.id, 20)
    store.people.set_head_start(typo.id, 90)
    store.people.set_hidden(typo.id, True)
    before = store.people.get(ann.id)
    store.people.merge(typo.id, into=ann.id)
    assert store.people.all() == [before]


def test_a_removed_name_is_gone_from_a_game_whose_seat_went_to_another(store):
    Table.open(store, game_id := store.create_game(new_game("Secret", "Ben"))).commit(Pass(0))
    store.people.seat(game_id, 0, store.people.add("Cy").id)
    store.people.remove(store.people.named("Secret").id)
    assert b"secret" not in store.database.path.read_bytes().lower()


def test_a_slip_forbids_a_merge_and_a_game_with_nothing_in_it_does_not(store):
    play_round(begin(store, ["Ann", "Anne"]))
    store.create_game(new_game("Cy", "Cyril"))
    ann, anne, cy, cyril = store.people.all()
    with pytest.raises(PeopleError, match="played each other"):
        store.people.merge(anne.id, into=ann.id)
    store.people.merge(cy.id, into=cyril.id)
    assert (names(store.people.all()), store.games()) == (["Ann", "Anne", "Cyril"], [])


def test_a_record_gives_nobody_an_endless_name(store):
    game = new_game("x" * 900_000, "x" * 900_001).after(Pass(0))
    game_id = store.create_game(game, kind="imported")
    assert store.saved_game(game_id).game.players == ("x" * 30, "x" * 30 + " 2")
    assert store.database.path.stat().st_size < 500_000
