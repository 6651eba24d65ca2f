"""Backups, forks and the room that photos take, on the page."""

import re

import pytest

from engine import End, Pass, Points
from tests.club.evenings import HOST, begin, play_round
from tests.games import demo_after, new_game
from tests.page.screens import Screen, cookies
from tests.people.family import figures, finished, restore
from tilesight import __version__
from tilesight.club import changes
from tilesight.club.keeping import Organiser
from tilesight.rights import Role
from tilesight.store import HOME_PLACE, SavedPhoto, Waiting
from tilesight.store.backup import restore_backup, write_backup
from tilesight.store.racks import KeptRacks, Slot
from tilesight.store.sent_game import pack
from tilesight.table import Table

END = End(((), ()))


def restored(source):
    """The settings, after the backup of `source` was chosen there."""
    write_backup(source, file := source.database.path.with_name("backup"))
    screen = Screen(view="settings")
    answer = screen.request("PUT", "api/backup", file.read_bytes())
    file.unlink()
    return screen.send("restore", {"lines": answer.json["lines"]})


def with_photo(store, *events):
    game_id = store.create_game(new_game("Ann", "Ben").after(Pass(0, photo="a"), *events))
    store.set_waiting(game_id, Waiting("a"), SavedPhoto(bytes(1_000_000)))
    store.set_waiting(game_id, Waiting())
    return game_id


def test_the_settings_show_the_version(site):
    assert f"Tilesight {__version__}" in Screen(view="settings").text


def test_a_restore_says_what_arrived_also_if_that_is_no_game(site, store):
    store.create_game(finished(Amna=3, Ben=1))
    store.create_game(finished(Anna=3, Cy=1))
    play_round(begin(store, ["Ben", "Cy"]))
    text = restored(store).text
    assert "2 games were restored. 1 evening was restored. New people: Amna, Anna, Ben, Cy" in text
    assert "Everything was here already" in restored(store).text
    store.people.merge(store.people.named("Amna").id, into=store.people.named("Anna").id)
    text = restored(store).text
    assert ("Renamed or merged: Amna → Anna" in text, "restored" in text) == (True, False)


def test_a_damaged_game_is_named_when_saving_and_when_restoring(site, store):
    bad, _ = store.create_game(finished(Ann=1, Ben=2)), store.create_game(finished(Cy=1, Dora=2))
    damage = "UPDATE revisions SET game = '{' WHERE game_id = ?"
    store.database.connection.execute(damage, (bad,))
    assert re.search("1 game was restored.* Damaged, .*: Ann – Ben", restored(store).text)
    site.store.database.connection.execute(damage, (site.store.games()[0].id,))
    assert re.search("Damaged, .*: Cy – Dora", Screen(view="settings").text)


def test_many_photos_are_saved_in_files_of_bounded_size(site, store, monkeypatch, tmp_path):
    monkeypatch.setattr("tilesight.store.backup.PART_BYTES", 2_500_000)
    ids = [with_photo(site.store, END) for _ in range(5)]
    screen = Screen(view="settings")
    files = [screen.request("GET", url).body for url in re.findall('href="(api/backup[^"]*)', screen.html)]
    assert [len(file) // 1_000_000 for file in files] == [0, 2, 2, 1]
    for file in reversed(files):
        (path := tmp_path / "part").write_bytes(file)
        restore_backup(store, path)
    assert all(store.has_photo(game_id, "a") for game_id in ids)


def test_the_photos_of_finished_games_go_on_request_and_their_room_with_them(site):
    over, under_way = with_photo(site.store, END), with_photo(site.store)
    screen, size = Screen(view="settings"), site.store.database.path.stat().st_size
    assert "Photos take 2 MB" in screen.text
    screen.tap("Delete those of finished games (1 MB)").tap("Keep")
    assert site.store.has_photo(over, "a")
    screen.tap("drop-photos").tap("Delete the photos")
    assert ("Photos take 1 MB" in screen.text, "drop-photos" in screen.buttons) == (True, False)
    assert [site.store.has_photo(game_id, "a") for game_id in (over, under_way)] == [False, True]
    assert site.store.database.path.stat().st_size < size - 900_000
    assert "Ann" in Screen(game=over, view="review").text


@pytest.fixture
def forked(store):
    """Ends a game here with Ann ahead, and plays on elsewhere until Ben is."""

    def fork(here):
        table = Table.open(here, here.create_game(new_game("Ann", "Ben").after(Points(0, 30))))
        restore(here, store)
        table.commit(END)
        Table.open(store, table.id).commit(Points(1, 70), END)
        return table.id

    return fork


def test_a_fork_is_asked_about_until_an_ending_is_chosen_and_the_other_is_kept(site, store, forked):
    game_id = forked(site.store)
    assert "needs your answer: 1" in restored(store).text
    assert all("to-forks" in Screen(**at).buttons for at in ({"game": game_id}, {"view": "stats"}, {}))
    screen = Screen(view="history").tap("to-forks")
    assert re.search("Ben wins.* Keep counting this one.* Ann wins.* Count this one instead", screen.text)
    screen.tap(second := screen.buttons["ending-1"]).tap(second)
    assert ("Ann wins" in screen.text, "to-forks" in screen.buttons) == (True, False)
    assert figures(site.store) == {"Ann": "1 1 30 30", "Ben": "1 0 0 0"}
    screen.menu("settings").tap("Two endings").tap("Count this one instead")
    assert figures(site.store)["Ben"] == "1 1 70 70"


def test_a_sent_game_that_forks_leads_to_the_question(site, store, forked):
    screen = Screen(view="receive").upload("a.tilesight", pack(store, forked(site.store), photos=False))
    assert "You choose next" in screen.text
    screen.tap(screen.main_button).tap(screen.main_button)
    assert ("Ben wins" in screen.text, "to-forks" in screen.buttons) == (True, False)


def test_only_the_host_chooses_an_ending(computer, store, forked):
    game_id = forked(computer.store)
    restore(store, computer.store)
    device = cookies(computer, Role.TABLE, HOME_PLACE)
    assert not {"ending-1", "to-forks"} & Screen(game=game_id, view="forks", cookies=device).buttons.keys()


def test_both_endings_of_an_evening_show_their_standings(site, store):
    play_round(here := begin(site.store, ["Ann", "Ben"]), (400, 300))
    restore(site.store, store)
    here.take(changes.finish)
    play_round(Organiser(store, HOST, here.evening_id), (350, 350))
    screen = restored(store).tap("Two endings: which counts?")
    assert re.search(r"1\.5 \+100.* Still open, at round 2.* 1 \+100.* Finished after round 1", screen.text)
    assert {line[0] for line in figures(site.store).values()} == {"2"}
    screen.tap("Count this one instead")
    assert (here.now.evening.finished, screen.address["view"]) == (True, "evening")
    assert {line[0] for line in figures(site.store).values()} == {"1"}


@pytest.mark.parametrize(("view", "said"), [("racks", True), ("review", True), ("history", False)])
def test_a_game_that_is_reopened_after_its_racks_were_shown_says_so_on_every_device(site, store, view, said):
    table = site.table(site.store.create_game(demo_after(0)), {})
    KeptRacks(site.store, table.id).keep(Slot.at(table.game, 0, 0), tuple("TILESAB"))
    table.commit(*demo_after(1).events)
    table.commit(END)
    Screen(game=table.id, view=view)
    table.undo()
    assert ("racks were shown" in Screen(game=table.id).text) == said
    restore(site.store, store)
    assert KeptRacks(store, table.id).were_shown == said
