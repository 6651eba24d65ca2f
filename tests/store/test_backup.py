import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from engine import Clock, End, Exchange, Pass, Points, TileSet
from tests.club.evenings import begin, play_round
from tests.games import demo_after
from tests.people.family import dump, figures, finished, names, restore
from tests.store.test_store import FORMAT_1
from tilesight.club.results import Progress
from tilesight.store import BATCH, HOME_PLACE, SavedPhoto, Store, Waiting
from tilesight.store.backup import BackupError, photo_parts, restore_backup, restoring, write_backup
from tilesight.store.choices import Choices
from tilesight.store.forks import forks
from tilesight.store.racks import KeptRacks, Slot
from tilesight.store.scratch import Scratch, remove_leftovers
from tilesight.store.word_lists import WordLists
from tilesight.table import Table


def changed(arrival):
    return sum(outcome != "known" for outcome in arrival.games.values())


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
    assert changed(restore_backup(elsewhere, backup)) == 1
    assert elsewhere.games() == store.games()
    assert elsewhere.photo(table.id, "open") == store.photo(table.id, "open")
    assert Table.open(elsewhere, table.id).undo() == demo_after(2)


def test_restoring_never_sets_a_game_back(store, table, backup):
    table.commit(Pass(1))
    assert changed(restore_backup(store, backup)) == 0
    assert [saved.game for saved in store.games()] == [table.game]


def test_a_later_backup_brings_a_game_up_to_date(store, table, backup, elsewhere, tmp_path):
    restore_backup(elsewhere, backup)
    table.commit(Pass(1))
    write_backup(store, later := tmp_path / "later")
    assert changed(restore_backup(elsewhere, later)) == 1
    assert [saved.game for saved in elsewhere.games()] == [table.game]


def test_of_a_fork_the_finished_ending_counts_until_the_players_choose(store, table, backup, elsewhere):
    restore_backup(elsewhere, backup)
    Table.open(elsewhere, table.id).commit(End(((), ())))
    table.commit(Pass(1), Points(0, 50))
    assert [restore(store, elsewhere).games[table.id] for _ in range(2)] == ["forked", "known"]
    (fork,) = forks(elsewhere)
    endings = fork.endings(lambda: elsewhere.saved_game(table.id).game)
    assert [game.finished for game in endings.values()] == [True, False]
    assert (fork.asks, elsewhere.games()[0].game.finished, len(elsewhere.games())) == (True, True, 1)

    fork.choose(list(endings)[1])
    restore(elsewhere, store)
    for each in (store, elsewhere):
        assert (each.saved_game(table.id).game, [fork.asks for fork in forks(each)]) == (table.game, [False])
    assert Table.open(elsewhere, table.id).undo().totals == demo_after(2).totals
    fork.choose(next(iter(endings)))
    assert elsewhere.saved_game(table.id).game.finished


def test_a_pause_or_the_same_move_on_both_devices_asks_nothing(store, table, backup, elsewhere):
    restore_backup(elsewhere, backup)
    there = Table.open(elsewhere, table.id)
    there.set_clock(lambda game: replace(game, clock=Clock(started=5.0)))
    there.commit(Pass(1))
    table.commit(Pass(1))
    table.commit(Pass(0))
    assert (restore(store, elsewhere).games, forks(elsewhere)) == ({table.id: "newer"}, [])
    assert elsewhere.saved_game(table.id).game == table.game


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
    assert changed(restore_backup(elsewhere, later)) == 3
    assert (elsewhere.current_game(table.place), elsewhere.current_game(HOME_PLACE)) == (table.id, at_home)


@pytest.mark.parametrize(
    "drafts", ['{"taken":0,"drafts":[{"id":"a"}]}', '{"drafts":[],"join":{"totals":[0]}}', None]
)
def test_what_waits_here_stays_until_the_game_has_gone_on_there(store, table, backup, elsewhere, drafts):
    restore_backup(elsewhere, backup)
    elsewhere.set_waiting(
        table.id, Waiting("open" if drafts else "newer", drafts), None if drafts else SavedPhoto(b"x")
    )
    before = elsewhere.games()
    assert (restore(store, elsewhere).overtaken, elsewhere.games()) == ([], before)
    table.commit(Pass(1))
    assert [game.names for game in restore(store, elsewhere).overtaken] == [table.game.players]
    assert (elsewhere.games(), forks(elsewhere)) == (store.games(), [])
    assert not elsewhere.has_photo(table.id, "newer")


def test_a_backup_has_the_racks_of_an_open_game_and_the_word_lists(store, table, tmp_path):
    english, german = map(TileSet.for_language, ("en", "de"))
    KeptRacks(store, table.id).keep(Slot.at(table.game, 1, 3), tuple("ABC"))
    theirs, ours = WordLists(store.database.path.parent), WordLists(tmp_path / "new")
    theirs.install(english, {"club.txt": b"QI\nZA\n"})
    theirs.install(german, {"Verein.txt": b"HAUS\n"})
    ours.install(german, {"Familie.txt": b"MAUS\n"})
    with closing(Store(tmp_path / "new" / "games.sqlite")) as new:
        arrival = restore(store, new)
        assert KeptRacks(new, table.id).has_next(table.game, 1)
        assert restore(store, new).word_lists == []
    assert (arrival.word_lists, arrival.lists_left_out) == (["club"], ["Verein"])
    assert (ours.own(english).name, ours.own(german).name) == ("club", "Familie")


def test_a_corrected_tile_set_arrives_although_a_game_was_played_with_the_usual_one(store, elsewhere):
    german, czech = map(TileSet.for_language, ("de", "cs"))
    there, here = Choices(store, HOME_PLACE), Choices(elsewhere, HOME_PLACE)
    there.remember_tiles("de", german.with_values({"T": 3}))
    there.remember_tiles("cs", czech.with_values({"T": 4}))
    here.remember_tiles("de", german)
    here.remember_tiles("cs", czech.with_values({"T": 5}))
    restore(store, elsewhere)
    assert [Choices(elsewhere, HOME_PLACE).tiles(key).value("T") for key in ("de", "cs")] == [3, 5]


def test_a_backup_holds_nothing_that_is_worked_out_and_can_take_the_databases_place(store, tmp_path):
    store.create_game(finished(Ann=3, Ben=1))
    play_round(begin(store, ["Ann", "Cy"]))
    write_backup(store, backup := tmp_path / "backup")
    with closing(sqlite3.connect(backup)) as db:
        for rows in (
            "people",
            "seats",
            "entrants",
            "boards",
            "shares",
            "results",
            "games WHERE summary NOT NULL",
        ):
            assert not db.execute(f"SELECT * FROM {rows}").fetchall(), rows
    with closing(Store(backup)) as in_its_place:
        assert figures(in_its_place) == figures(store)


def test_a_restore_displaces_no_evening_under_way(store, elsewhere):
    play_round(ours := begin(elsewhere, ["Ann", "Ben"]))
    play_round(begin(store, ["Cy", "Dora"]))
    assert list(restore(store, elsewhere).evenings.values()) == ["new"]
    assert Progress.latest(elsewhere).entry.id == ours.evening_id


def test_many_photos_go_in_parts_which_can_be_restored_in_any_order(store, elsewhere, monkeypatch):
    monkeypatch.setattr("tilesight.store.backup.PART_BYTES", 250_000)
    ids = [store.create_game(demo_after(0).after(Pass(0, photo="a"), End(((), ())))) for _ in range(5)]
    for game_id in ids:
        store.set_waiting(game_id, Waiting("a"), SavedPhoto(bytes(100_000)))
        store.set_waiting(game_id, Waiting())
    assert photo_parts(store) == [ids[:2], ids[2:4], ids[4:]]

    def with_photo():
        return [game_id for game_id in ids if elsewhere.has_photo(game_id, "a")]

    restore(store, elsewhere, part=3)
    restore(store, elsewhere, part=0)
    assert (len(elsewhere.games()), with_photo()) == (5, ids[4:])
    assert list(restore(store, elsewhere, part=1).games.values()) == ["richer"] * 2
    elsewhere.drop_photos(ids[0])
    assert with_photo() == [ids[1], ids[4]]
    restore(store, elsewhere)
    assert with_photo() == ids


def test_very_many_games_are_compressed(store, elsewhere, tmp_path, monkeypatch):
    monkeypatch.setattr("tilesight.store.backup.PART_BYTES", 100_000)
    for _ in range(100):
        store.create_game(demo_after(4))
    suffix, content = write_backup(store, backup := tmp_path / "backup"), backup.read_bytes()
    assert (suffix, len(content) < 30_000) == (".sqlite.gz", True)
    backup.write_bytes(content[:-100])
    with pytest.raises(BackupError, match="no Tilesight backup"):
        restore_backup(elsewhere, backup)
    backup.write_bytes(content)
    restore_backup(elsewhere, backup)
    assert (elsewhere.games(limit=200), list(tmp_path.glob(".backup-*"))) == (store.games(limit=200), [])


def test_a_removal_reaches_a_namesake_but_not_whom_the_removed_was_merged_into(store, elsewhere):
    store.create_game(finished(Amna=1, Kid=2))
    store.create_game(finished(Anna=1, Kid=2))
    elsewhere.people.add("Kid")
    restore(store, elsewhere)
    elsewhere.people.merge(elsewhere.people.named("Amna").id, into=elsewhere.people.named("Anna").id)
    for name in ("Amna", "Kid"):
        store.people.remove(store.people.named(name).id)
    assert restore(store, elsewhere).removed == ["Kid"]
    assert (names(elsewhere.people.listed()), figures(elsewhere)) == (["Anna"], {"Anna": "2 0 1 1"})


def test_a_guest_whose_seat_was_given_away_there_goes_here_too(store, elsewhere):
    game_id = store.create_game(finished(Player_1=1, Ben=2))
    restore(store, elsewhere)
    store.people.seat(game_id, 0, store.people.add("Ann").id)
    restore(store, elsewhere)
    assert names(elsewhere.people.all()) == ["Ann", "Ben"]


def test_a_chain_of_merges_that_arrives_is_taken_back_link_by_link(store, elsewhere):
    for name in "ABC":
        store.create_game(finished(**{name: 1, "Z": 0}))
    a, b, c = (store.people.named(name).id for name in "ABC")
    store.people.merge(a, into=b)
    store.people.merge(b, into=c)
    elsewhere.people.add("C")
    restore(store, elsewhere)
    assert names(elsewhere.people.merged_into(c)) == ["B"]
    elsewhere.people.take_back(b)
    assert (names(elsewhere.people.merged_into(b)), restore(elsewhere, store).parted) == (["A"], [("B", "C")])


@pytest.mark.parametrize(
    "damage", ["'{'", "replace(game, 'events', 'evens')", "CAST(x'ff00' AS TEXT)", "substr(game, 1, 90)"]
)
def test_one_damaged_game_is_named_costs_no_other_and_is_mended_by_a_backup(store, elsewhere, damage):
    bad, good = store.create_game(finished(Ann=1, Ben=2)), store.create_game(finished(Cy=1, Dora=2))
    write_backup(store, sound := store.database.path.with_name("sound"))
    store.database.connection.execute(f"UPDATE revisions SET game = {damage} WHERE game_id = ?", (bad,))
    assert [game.players for game in store.damaged_games()] == [("Ann", "Ben")]
    arrival = restore(store, elsewhere)
    assert (arrival.games, [game.names for game in arrival.damaged]) == ({good: "new"}, [("Ann", "Ben")])
    restore_backup(store, sound)
    assert (store.damaged_games(), store.saved_game(bad).game.totals) == ([], (1, 2))


def test_a_damaged_page_of_a_backup_costs_only_its_game(store, elsewhere, tmp_path):
    store.create_game(finished(Points(0, 1, "lost" * 5000), Ann=2, Ben=1))
    good = store.create_game(finished(Cy=1, Dora=2))
    write_backup(store, backup := tmp_path / "backup")
    content = backup.read_bytes()
    page = next(at for at in range(0, len(content), 4096) if content[at : at + 4096].count(b"lost") > 1000)
    backup.write_bytes(content[:page] + b"\xff" * 4096 + content[page + 4096 :])
    arrival = restore_backup(elsewhere, backup)
    assert (arrival.games, len(arrival.damaged)) == ({good: "new"}, 1)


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
    assert changed(restore_backup(elsewhere, backup)) == 2
    assert [game.summary.totals for game in elsewhere.summaries()] == [[10, 0], [107, 85, 78]]
    assert backup.read_bytes() == FORMAT_1.read_bytes()
    elsewhere.people.rename(elsewhere.people.named("Žofie").id, "Sophie")
    before = dump(elsewhere)
    assert (changed(restore_backup(elsewhere, backup)), dump(elsewhere)) == (0, before)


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
        for arrival in restoring(elsewhere, backup):
            other_thread.submit(live.commit, Points(0, 1)).result(timeout=60)
            added.append(len(arrival.games))
    assert added[:2] == [BATCH, BATCH + 1]


def test_a_second_server_removes_only_the_scratch_folders_that_nobody_uses(tmp_path):
    (left := tmp_path / ".backup-left").mkdir()
    with closing(Scratch(tmp_path)) as in_use:
        remove_leftovers(tmp_path)
        assert (in_use.folder.exists(), left.exists()) == (True, False)
    assert not in_use.folder.exists()
