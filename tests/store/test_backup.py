import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from engine import Exchange, Pass, Points
from tests.games import demo_after
from tests.store.test_store import FORMAT_1
from tilesight.store import BATCH, SavedPhoto, Store, Waiting
from tilesight.store.backup import BackupError, restore_backup, restoring, write_backup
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
