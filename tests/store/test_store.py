import multiprocessing
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from engine import End, Pass, Play, gcg
from tests.games import demo_after, demo_photo, new_game, tiles
from tests.serving import ROOT
from tests.store.committer import PICTURE, commit_for_ever
from tilesight.errors import TableError
from tilesight.store import HOME_PLACE, SavedPhoto, Store, Waiting
from tilesight.store.database import StorageError
from tilesight.store.game_history import summary_from
from tilesight.store.games import vouching_key
from tilesight.store.schema import MIGRATIONS
from tilesight.table import Table

FORMAT_1 = Path(__file__).parent / "data" / "format-1.sqlite"


def refusal_to_open(path):
    before = path.read_bytes()
    with pytest.raises(StorageError) as caught:
        Store(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
    return caught.value


def test_games_are_listed_newest_first_by_table_and_page(store):
    window = store.add_place("Window")
    ids = [store.create_game(new_game(), place=table) for table in (HOME_PLACE, window, HOME_PLACE)]
    imported = store.create_game(new_game(), kind="imported")
    assert [saved.id for saved in store.games()] == [imported, *reversed(ids)]
    assert [saved.id for saved in store.games(place=HOME_PLACE, limit=1, offset=2)] == ids[:1]
    assert [saved.place_name for saved in store.games(place=window)] == ["Window"]
    assert store.current_game(HOME_PLACE) == ids[2]


def test_names_stay_text(store):
    name = "'); DROP TABLE games; --"
    game_id = store.create_game(new_game(name, "Žofie 🙂"), place=store.add_place(name))
    saved = store.saved_game(game_id)
    assert (saved.place_name, saved.game.players) == (name, (name, "Žofie 🙂"))


@pytest.mark.parametrize("name", ["", "  ", "Window", "x" * 41])
def test_a_table_needs_a_name_of_its_own(store, name):
    store.add_place("Window")
    with pytest.raises(TableError, match="name of its own"):
        store.add_place(name)


def test_a_removed_tables_games_keep_its_name_and_leave_the_live_game_current(store):
    live, table = store.create_game(new_game()), store.add_place("Window")
    game_id = store.create_game(demo_after(1), place=table)
    store.remove_place(table)
    assert (store.saved_game(game_id).place_name, store.current_game(HOME_PLACE)) == ("Window", live)
    assert [game.place_name for game in store.summaries()] == ["Window"]
    assert store.add_place("Window") != table


def test_the_demonstration_is_current_only_where_no_game_was_played(store):
    demo = store.create_game(new_game(), kind="demo")
    assert store.current_game(HOME_PLACE) == demo
    real = store.create_game(new_game())
    store.create_game(new_game(), kind="demo")
    assert store.current_game(HOME_PLACE) == real


def test_summaries_follow_every_change_and_replay_no_game(store, monkeypatch):
    table = Table.open(store, store.create_game(demo_after(2)))
    table.commit(End((("E",), ("Q",))))
    monkeypatch.setattr("tilesight.store.game_history.decode_game", None)
    (summary,) = (game.summary for game in store.summaries())
    assert (summary.totals, summary.winners, summary.best_words) == ([9, 3], [0], ["TILES", "SIGHT"])
    table.undo()
    assert not store.summaries()[0].summary.finished


def test_a_summary_that_format_3_stored_is_read_by_its_keys():
    stored = (
        '{"players":["Ann","Mia"],"totals":[10,63],"winners":[1],"best_words":["TILES","SIGHT"],'
        '"best_scores":[10,13],"full_racks":[0,1],"head_starts":[0,50],"left":[0],"plays":"abc"}'
    )
    summary = summary_from(stored, ["Ann", "Mia"])
    assert (summary.earned(1), summary.played_to_the_end(0), summary.plays) == (13, False, "abc")


def test_a_game_that_is_imported_again_counts_once(store):
    played = store.create_game(demo_after(2))
    for count in (2, 3, 3):
        store.create_game(gcg.loads(gcg.dumps(demo_after(count)).data).game, kind="imported")
    store.create_game(demo_after(4), kind="demo")
    assert [(game.imported, game.summary.totals) for game in store.summaries()] == [
        (0, [10, 13]),
        (1, [30, 13]),
    ]
    assert (store.same_game(demo_after(2)), store.same_game(demo_after(4))) == (played, None)


def test_damaged_drafts_do_not_keep_a_game_from_opening(store):
    game_id = store.create_game(demo_after(1))
    store.set_waiting(game_id, Waiting(drafts='{"drafts": [7]}'))
    assert Table.open(store, game_id).game == demo_after(1)


def test_a_game_can_be_deleted_on_a_disk_that_is_really_full(tmp_path):
    small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=24m none "$0" && "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*small_disk, "true"], check=False).returncode:
        pytest.skip("no small disk can be mounted here")
    subprocess.run(
        [*small_disk, sys.executable, "-m", "tests.store.full_disk", tmp_path], check=True, cwd=ROOT
    )


def test_deleting_a_game_wipes_its_photos_from_the_file(store):
    doomed, kept = store.create_game(new_game()), store.create_game(new_game())
    store.set_waiting(doomed, Waiting("a"), SavedPhoto(b"the doomed photo" * 2000))
    store.set_waiting(kept, Waiting("a"), SavedPhoto(b"the kept photo"))
    store.set_setting(vouching_key(doomed), "the doomed tiles")
    store.delete_game(doomed)
    content = store.database.path.read_bytes()
    assert b"the doomed tiles" not in content
    assert b"the doomed photo" not in content
    assert b"the kept photo" in content
    assert [saved.id for saved in store.games()] == [kept]


def test_the_list_and_a_commit_cost_the_same_with_2000_games_as_with_20(store):
    connection, game = store.database.connection, demo_after(2)
    connection.execute("PRAGMA synchronous = OFF")

    def sqlite_steps_after_adding(games):
        ids, steps = [store.create_game(game) for _ in range(games)], []
        connection.set_progress_handler(lambda: steps.append(1), 1)
        store.games()
        store.games(place=HOME_PLACE)
        store.current_game(HOME_PLACE)
        store.set_waiting(ids[0], Waiting("a"), SavedPhoto(b"picture"))
        Table.open(store, ids[0]).commit(Pass(0))
        connection.set_progress_handler(None, 1)
        return len(steps)

    few = sqlite_steps_after_adding(20)
    assert sqlite_steps_after_adding(1980) <= 1.1 * few


def test_a_full_disk_loses_nothing_and_the_game_goes_on_once_there_is_room(store):
    table = Table.open(store, store.create_game(new_game()))
    table.commit(Play(0, tiles("H8", "CAT")))
    store.database.connection.execute("PRAGMA max_page_count = 1")  # no page more than it has
    with pytest.raises(StorageError, match="disk is full"):
        table.submit(demo_photo(1))
    with pytest.raises(StorageError, match="disk is full"):
        while True:
            table.commit(Pass(table.game.on_turn))
    assert table.open_photo is None
    assert Table.open(store, table.id).head == table.head
    store.database.connection.execute("PRAGMA max_page_count = 1000000")
    table.commit(Pass(table.game.on_turn))
    assert Table.open(store, table.id).head == table.head


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"This is a letter, not a database.",
        lambda content: content[: len(content) // 2],
        lambda content: content[:8192] + b"\xff" * (len(content) - 8192),
        lambda content: content[:68] + b"Else" + content[72:],
    ],
    ids=["other file", "cut off", "overwritten", "another program's"],
)
def test_a_damaged_database_is_refused_untouched(tmp_path, damage):
    path = tmp_path / "games.sqlite"
    path.write_bytes(damage(FORMAT_1.read_bytes()))
    assert refusal_to_open(path).code == "database_damaged"


def test_damage_met_later_stops_all_writing(store):
    store.create_game(new_game())
    path = store.database.path
    sound = path.read_bytes()
    path.write_bytes(sound[:24] + b"\x7f" * 4 + sound[28:8192] + b"\xff" * (len(sound) - 8192))
    with pytest.raises(StorageError, match="damaged"):
        store.games()
    path.write_bytes(sound)
    with pytest.raises(StorageError, match="damaged"):
        store.set_setting("port", 1)
    assert path.read_bytes() == sound


def test_a_newer_format_is_refused_untouched(tmp_path):
    path = Path(shutil.copy(FORMAT_1, tmp_path))
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "newer Tilesight (format 99)" in str(refusal_to_open(path))


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="--data"):
        Store(tmp_path / "file" / "games.sqlite")


def test_a_database_of_format_1_opens(tmp_path):
    """The file was written by the first release and must never be regenerated."""
    with closing(Store(Path(shutil.copy(FORMAT_1, tmp_path)))) as store:
        finished, playing = store.games()
        assert (finished.place_name, finished.game.players) == ("U okna", ("Žofie", "Jürgen", "C"))
        assert (finished.game.totals, finished.game.winners) == ((107, 85, 78), (0,))
        table = Table.open(store, playing.id)
        assert table.game.totals == (10, 0)
        assert table.commit(*table.propose().then[0], photo=table.open_photo).totals == (10, 13)
        assert [table.undo().totals, table.undo().totals, table.redo().totals] == [(10, 0), (0, 0), (10, 0)]
        assert [game.summary.totals for game in store.summaries()] == [[10, 0], [107, 85, 78]]


def test_a_migration_that_fails_leaves_format_1_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setitem(MIGRATIONS, 2, (*MIGRATIONS[2], "SELECT a_mistake"))
    refusal_to_open(Path(shutil.copy(FORMAT_1, tmp_path)))


def test_a_commit_writes_as_few_pages_with_50_games_of_photos_as_with_one(store):
    store.database.connection.execute("PRAGMA synchronous = OFF")
    path = store.database.path

    def pages_after_adding(games):
        for _ in range(games):
            store.set_waiting(game_id := store.create_game(demo_after(2)), Waiting("a"), SavedPhoto(PICTURE))
        before = path.read_bytes()
        Table.open(store, game_id).commit(Pass(0))
        after = path.read_bytes()
        return sum(before[at : at + 4096] != after[at : at + 4096] for at in range(0, len(after), 4096))

    assert pages_after_adding(1) + 4 >= pages_after_adding(49)


def test_200_kills_lose_no_confirmed_turn_and_leave_no_half_one(tmp_path):
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        processes.set_forkserver_preload(["pytest", "tilesight.table"])
    path, moments, interrupted = tmp_path / "games.sqlite", random.Random(5), 0
    for _ in range(200):
        with closing(Store(path)) as store:
            game_id = store.create_game(new_game())
        receiver, sender = processes.Pipe(duplex=False)
        child = processes.Process(target=commit_for_ever, args=(path, game_id, sender))
        child.start()
        sender.close()
        confirmed = receiver.recv()
        time.sleep(moments.uniform(0, 0.02))
        child.kill()
        child.join()
        with suppress(EOFError, OSError), receiver:
            while True:
                confirmed = receiver.recv()
        interrupted += Path(f"{path}-journal").exists()

        with closing(Store(path)) as store:
            table = Table.open(store, game_id)
            assert table.revision in (confirmed, confirmed + 1)
            assert table.game.totals == (table.revision, table.revision)
            assert table.open_photo in (None, f"photo {table.revision}")
            assert all(table.jpeg(event.photo) == PICTURE for event in table.game.events)
            store.delete_game(game_id)
    assert interrupted, "no kill fell inside a transaction, so the test showed nothing"
