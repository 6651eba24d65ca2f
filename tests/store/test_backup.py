import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from engine import End, Exchange, Pass, Points
from tests.games import demo_after
from tests.store.test_store import FORMAT_1
from tilesight.store import BATCH, HOME_PLACE, SavedPhoto, Store, Waiting
from tilesight.store.backup import BackupError, restore_backup, restoring, write_backup
from tilesight.store.rows import table_names
from tilesight.store.scratch import Scratch, remove_leftovers
from tilesight.table import Table


@pytest.fixture
def table(store):
    table = Table.open(store, store.create_game(demo_after(2), place=store.add_place("Window")))
    table.commit(Pass(0))
    store.set_waiting(
        table.id, Waiting("open"), SavedPhoto(b"picture", corners=((0, 0), (1, 0), (1, 1), (0, 1)))
    )
    return table


@pytest.fixture
def backup(store, table, tmp_path):
    write_backup(store, path := tmp_path / "záloha's.sqlite")
    return path


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Store(tmp_path / "elsewhere.sqlite")) as opened:
        yield opened


def test_a_backup_restores_games_photos_tables_and_undo(store, table, backup, elsewhere):
    assert restore_backup(elsewhere, backup) == 1
    assert elsewhere.games() == store.games()
    assert elsewhere.photo(table.id, "open") == store.photo(table.id, "open")
    assert Table.open(elsewhere, table.id).undo() == demo_after(2)


def test_restoring_never_sets_a_game_back(store, table, backup):
    table.commit(Pass(1))
    assert restore_backup(store, backup) == 0
    assert [saved.game for saved in store.games()] == [table.game]


def test_a_later_backup_brings_a_game_up_to_date(store, table, backup, elsewhere, tmp_path):
    restore_backup(elsewhere, backup)
    table.commit(Pass(1))
    write_backup(store, later := tmp_path / "later")
    assert restore_backup(elsewhere, later) == 1
    assert [saved.game for saved in elsewhere.games()] == [table.game]


def test_a_game_that_went_on_in_two_ways_is_kept_both_ways_once(store, table, backup, elsewhere, tmp_path):
    restore_backup(elsewhere, backup)
    Table.open(elsewhere, table.id).commit(Exchange(1))
    table.commit(Pass(1))
    write_backup(store, later := tmp_path / "later")
    assert [restore_backup(elsewhere, later), restore_backup(elsewhere, later)] == [1, 0]
    assert {type(saved.game.events[-1]) for saved in elsewhere.games()} == {Pass, Exchange}


def test_the_summary_of_a_game_that_was_brought_up_to_date_is_not_stale(
    store, table, backup, elsewhere, tmp_path
):
    restore_backup(elsewhere, backup)
    table.commit(End((("E",), ("Q",))))
    write_backup(store, later := tmp_path / "later")
    restore_backup(elsewhere, later)
    assert [(game.summary.totals, game.summary.winners) for game in elsewhere.summaries()] == [([9, 3], [0])]


def test_a_restore_displaces_no_game_under_way(store, table, backup, elsewhere, tmp_path):
    restore_backup(elsewhere, backup)
    assert elsewhere.current_game(table.place) == table.id
    Table.open(elsewhere, table.id).commit(Exchange(1))
    table.commit(Pass(1))
    store.create_game(demo_after(1), place=table.place)
    at_home = store.create_game(demo_after(1))
    write_backup(store, later := tmp_path / "later")
    assert restore_backup(elsewhere, later) == 3
    assert (elsewhere.current_game(table.place), elsewhere.current_game(HOME_PLACE)) == (table.id, at_home)


@pytest.mark.parametrize(
    "drafts", ['{"taken":0,"drafts":[{"id":"a"}]}', '{"drafts":[],"join":{"totals":[0]}}', None]
)
def test_a_later_backup_replaces_no_draft_or_photo_that_waits_here(
    store, table, backup, elsewhere, tmp_path, drafts
):
    restore_backup(elsewhere, backup)
    elsewhere.set_waiting(
        table.id, Waiting("open" if drafts else "newer", drafts), None if drafts else SavedPhoto(b"x")
    )
    before = elsewhere.saved_game(table.id)
    table.commit(Pass(1))
    write_backup(store, later := tmp_path / "later")
    assert [restore_backup(elsewhere, later), restore_backup(elsewhere, later)] == [1, 0]
    assert (elsewhere.saved_game(table.id), elsewhere.current_game(table.place)) == (before, table.id)
    assert table.game in [saved.game for saved in elsewhere.games()]


def test_a_backup_carries_every_table_also_those_yet_to_come(store, table, elsewhere, tmp_path):
    for each in (store, elsewhere):
        each.database.connection.executescript(
            "CREATE TABLE prizes (id TEXT PRIMARY KEY);"
            "CREATE TABLE notes (game_id TEXT PRIMARY KEY REFERENCES games)"
        )
    table.commit(End((("E",), ("Q",))))
    store.set_setting("language", "cs")
    game, person = table.id, store.people.all()[0].id
    store.database.connection.executescript(
        f"""INSERT INTO prizes VALUES ('cup'); INSERT INTO notes VALUES ('{game}');
            INSERT INTO seasons VALUES ('s', 'Summer', '2026-06-01', NULL);
            INSERT INTO kept_racks VALUES ('{game}', '{{}}'); INSERT INTO shares VALUES ('{game}', 2, '[]');
            INSERT INTO evenings VALUES ('e', 1.0, 0);
            INSERT INTO evening_revisions VALUES ('e', 0, NULL, NULL, '{{}}');
            INSERT INTO entrants VALUES ('e', 0, '{person}');
            INSERT INTO slips VALUES ('e', 1, 0, 1, 300, 200, 0);
            INSERT INTO evening_games VALUES ('e', '{game}', 1, 0, 1)"""
    )
    write_backup(store, backup := tmp_path / "backup")
    for _ in range(2):
        restore_backup(elsewhere, backup)
        for name in table_names(store.database.connection):
            there, here = (
                set(s.database.connection.execute(f"SELECT * FROM {name}")) for s in (store, elsewhere)
            )
            assert there, f"put a row of {name} into this test"
            assert here == there, name


def test_an_evening_is_brought_up_to_date_or_kept_both_ways(store, elsewhere, tmp_path):
    def go_on(where, number, total):
        where.database.connection.executescript(
            f"""INSERT OR IGNORE INTO evenings VALUES ('e', 1.0, 0);
                INSERT INTO evening_revisions VALUES ('e', {number}, NULL, NULL, '{total}');
                REPLACE INTO slips VALUES ('e', 1, 0, 1, {total}, 0, 0)"""
        )

    def restored():
        write_backup(store, backup := tmp_path / "backup")
        restore_backup(elsewhere, backup)
        backup.unlink()
        return sorted(
            total for (total,) in elsewhere.database.connection.execute("SELECT first_total FROM slips")
        )

    go_on(store, 0, 100)
    assert restored() == [100]
    go_on(store, 1, 200)
    assert restored() == [200]
    go_on(elsewhere, 2, 300)
    assert restored() == [300]
    go_on(store, 2, 400)
    assert restored() == restored() == [300, 400]


def test_a_tables_settings_follow_it_to_its_id_here_and_overwrite_none(store, table, elsewhere, tmp_path):
    other = elsewhere.add_place("Door")
    for key in (f"one-tap-{table.place}", "port"):
        store.set_setting(key, "theirs")
    elsewhere.set_setting("port", "ours")
    write_backup(store, backup := tmp_path / "backup")
    restore_backup(elsewhere, backup)
    keys = (f"one-tap-{other}", f"one-tap-{elsewhere.saved_game(table.id).place}", "port")
    assert list(map(elsewhere.setting, keys)) == [None, "theirs", "ours"]


@pytest.mark.parametrize("length", [0, 10, 5000, -4096])
def test_a_cut_off_backup_restores_nothing(backup, elsewhere, length):
    backup.write_bytes(backup.read_bytes()[:length])
    with pytest.raises(BackupError, match="no Tilesight backup"):
        restore_backup(elsewhere, backup)
    assert not elsewhere.games()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE revisions SET game = '{' WHERE number = 1", "no Tilesight backup"),
        ("UPDATE games SET started = 'yesterday'", "no Tilesight backup"),
        ("DROP TABLE photos", "no Tilesight backup"),
        ("PRAGMA user_version = 99", "newer Tilesight"),
    ],
)
def test_a_backup_that_cannot_be_used_whole_restores_nothing(
    store, table, elsewhere, tmp_path, change, message
):
    store.create_game(demo_after(1))
    write_backup(store, backup := tmp_path / "backup")
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute(change)
    with pytest.raises(BackupError, match=message):
        restore_backup(elsewhere, backup)
    assert not elsewhere.games()


def test_a_backup_of_format_1_is_restored_and_left_as_it_was(elsewhere, tmp_path):
    backup = Path(shutil.copy(FORMAT_1, tmp_path))
    assert restore_backup(elsewhere, backup) == 2
    assert [game.summary.totals for game in elsewhere.summaries()] == [[10, 0], [107, 85, 78]]
    assert backup.read_bytes() == FORMAT_1.read_bytes()


def test_redo_and_a_removed_tables_name_travel_with_a_backup(store, table, elsewhere, tmp_path):
    table.undo()
    store.remove_place(table.place)
    write_backup(store, backup := tmp_path / "backup")
    restore_backup(elsewhere, backup)
    assert Table.open(elsewhere, table.id).redo() == table.redo()
    assert (elsewhere.games()[0].place_name, elsewhere.places()) == ("Window", {1: ""})


def test_a_live_game_goes_on_between_the_steps_of_a_restore(store, elsewhere, tmp_path):
    for each in (store, elsewhere):
        each.database.connection.execute("PRAGMA synchronous = OFF")
    for _ in range(BATCH + 1):
        store.create_game(demo_after(1))
    write_backup(store, backup := tmp_path / "backup")
    live, added = Table.open(elsewhere, elsewhere.create_game(demo_after(1))), []
    with ThreadPoolExecutor(1) as other_thread:
        for count in restoring(elsewhere, backup):
            other_thread.submit(live.commit, Points(0, 1)).result(timeout=60)
            added += [count] * bool(count)
    assert added == [BATCH, 1]


def test_a_second_server_removes_only_the_scratch_folders_that_nobody_uses(tmp_path):
    (left := tmp_path / ".backup-left").mkdir()
    with closing(Scratch(tmp_path)) as in_use:
        remove_leftovers(tmp_path)
        assert (in_use.folder.exists(), left.exists()) == (True, False)
    assert not in_use.folder.exists()
