import gzip
import sqlite3
from contextlib import closing

import pytest

from engine import End, Pass, Points
from tests.games import demo_after, demo_photo, new_game
from tests.people.family import dump, figures, finished, names
from tilesight.people import PeopleError
from tilesight.store import HOME_PLACE, SavedPhoto, Waiting
from tilesight.store.backup import BackupError, restore_backup, write_backup
from tilesight.store.racks import KeptRacks, Slot
from tilesight.store.sent_game import SentGameError, pack, unpack
from tilesight.table import Table


def send(source, game_id, target, *, photos=False, answers=None):
    sent = unpack(target, pack(source, game_id, photos=photos))
    before = dump(target)
    promised = sent.preview(target, HOME_PLACE, answers or {})
    assert dump(target) == before
    assert sent.keep(target, HOME_PLACE, answers or {}) == promised
    return promised.outcome


def test_the_file_is_small_and_holds_one_game_and_its_people_alone(store):
    store.create_game(finished(Stranger=1, Ben=2))
    store.set_setting("key", "stranger")
    game_id = store.create_game(demo_after(6), place=store.add_place("Stranger's"))
    store.set_waiting(game_id, Waiting("a"), SavedPhoto(b"a stranger's face"))
    content = pack(store, game_id, photos=False)
    assert len(content) < 10_000
    assert b"stranger" not in gzip.decompress(content).lower()


def test_opening_it_twice_changes_nothing(store, other):
    game_id = store.create_game(finished(Ann=1, Ben=2))
    other.people.add("BEN")
    assert send(store, game_id, other) == "new"
    once = dump(other)
    assert (send(store, game_id, other), dump(other)) == ("known", once)
    assert names(other.people.listed()) == ["Ann", "Ben"]


def test_a_game_goes_on_without_its_photos_and_comes_back_to_them(store, other):
    table = Table.open(store, store.create_game(demo_after(0)))
    table.submit(demo_photo(1))
    table.commit(*table.propose().then[0], photo=(photo := table.open_photo))
    send(store, table.id, other)
    there = Table.open(other, table.id)
    assert (there.undo().totals, there.redo().totals, other.photo(table.id, photo)) == ((0, 0), (10, 0), None)
    there.submit(demo_photo(2))
    assert there.commit(*there.propose().then[0], photo=there.open_photo).totals == (10, 13)
    assert send(other, table.id, store) == "newer"
    assert store.saved_game(table.id).game == there.game
    send(store, table.id, other, photos=True)
    assert other.photo(table.id, photo).jpeg == store.photo(table.id, photo).jpeg


def test_a_game_that_both_phones_finished_alike_is_one_game_with_two_endings(store, other):
    table = Table.open(store, store.create_game(new_game("Ann", "Ben").after(Points(0, 5))))
    send(store, table.id, other)
    Table.open(other, table.id).commit(Pass(0), End(((), ())))
    table.commit(End(((), ())))
    assert (send(other, table.id, store), len(store.games())) == ("forked", 1)
    assert figures(store)["Ann"] == "1 1 5 5"


def test_an_answer_about_a_person_holds_for_later_games_in_both_directions(store, other):
    first, second = (store.create_game(finished(Oma=total, Ben=0)) for total in (1, 3))
    helga = other.people.add("Helga")
    send(store, first, other, answers={store.people.named("Oma").id: helga.id})
    send(store, second, other)
    send(other, other.create_game(finished(Helga=5, Ben=0)), store)
    assert figures(store)["Helga"] == figures(other)["Helga"] == "3 3 3 5"


def test_two_players_cannot_be_the_same_person_here(store, other):
    game_id = store.create_game(finished(Oma=1, Ben=0))
    with pytest.raises(PeopleError, match="Ben already plays"):
        send(store, game_id, other, answers={store.people.named("Oma").id: other.people.add("Ben").id})
    assert not other.games()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE revisions SET game = '{'", "Have it sent again"),
        ("DELETE FROM games", "Have it sent again"),
        ("DELETE FROM facts", "Have it sent again"),
        ("UPDATE facts SET value = '1' WHERE field = 'name'", "Have it sent again"),
        ("UPDATE revisions SET people = '[]'", "Have it sent again"),
        ("DROP TABLE revisions", "Have it sent again"),
        ("PRAGMA user_version = 99", "newer Tilesight"),
    ],
)
def test_a_damaged_file_adds_nothing(store, other, tmp_path, change, message):
    (file := tmp_path / "file").write_bytes(
        gzip.decompress(pack(store, store.create_game(demo_after(1)), photos=False))
    )
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("PRAGMA ignore_check_constraints = ON")
        db.execute(change)
    before = dump(other)
    with pytest.raises(SentGameError, match=message):
        unpack(other, gzip.compress(file.read_bytes())).keep(other, HOME_PLACE, {})
    assert dump(other) == before


def test_a_file_that_unpacks_beyond_the_limit_is_refused(store, monkeypatch):
    monkeypatch.setattr("tilesight.store.sent_game.LARGEST_MB", 1)
    with pytest.raises(SentGameError, match="larger than 1 MB"):
        unpack(store, gzip.compress(bytes(2_000_000)))


def test_a_backup_and_a_sent_game_each_say_where_they_belong(store, tmp_path):
    (file := tmp_path / "sent").write_bytes(pack(store, store.create_game(demo_after(1)), photos=False))
    write_backup(store, backup := tmp_path / "backup")
    with pytest.raises(BackupError, match="Past games"):
        restore_backup(store, file)
    with pytest.raises(SentGameError, match="Settings"):
        unpack(store, backup.read_bytes())


def test_a_sent_game_makes_nobody_play_themselves(store, other):
    send(store, store.create_game(finished(Ann=1, Ben=0)), other)
    send(store, store.create_game(finished(Anne=1, Ben=0)), other)
    other.people.merge(other.people.named("Anne").id, into=other.people.named("Ann").id)
    send(store, store.create_game(finished(Anne=5, Ann=3)), other)
    assert figures(other) == figures(store)


def test_racks_go_along_once_the_game_is_finished_and_reopening_it_says_so_on_both(store, other):
    table = Table.open(store, store.create_game(demo_after(0)))
    KeptRacks(store, table.id).keep(Slot.at(table.game, 0, 0), tuple("ABC"))
    send(store, table.id, other)
    assert not other.facts(table.id)
    table.commit(Pass(0), End(((), ())))
    send(store, table.id, other)
    assert KeptRacks(other, table.id).revealed(table.game, unseen=True) == {0: tuple("ABC")}
    assert not KeptRacks(other, table.id).were_shown
    KeptRacks(other, table.id).revealed(table.game)
    send(other, table.id, store)
    assert KeptRacks(store, table.id).were_shown
