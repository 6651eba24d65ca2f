"""The data folders that earlier releases wrote open whole. What they hold is read with plain SQL."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from engine import End, TileSet, edits
from engine.wordlist import Verdict
from tests.page.screens import Screen
from tests.people.family import dump
from tilesight.club.results import Progress
from tilesight.i18n import Translator
from tilesight.page.settings.arrival import report
from tilesight.people import season
from tilesight.site import Site
from tilesight.store import HOME_PLACE
from tilesight.store.backup import restore_backup
from tilesight.store.racks import KeptRacks
from tilesight.store.seasons import named_seasons, season_results
from tilesight.store.sent_game import unpack
from tilesight.store.word_lists import WordLists
from tilesight.table import Change


def only(name):
    return pytest.mark.parametrize("original", [name], indirect=True)


@pytest.fixture(params=["format-1", "format-2", "format-3"])
def original(shared, request):
    return shared / "stored" / request.param


@pytest.fixture
def totals(original):
    if (original / "totals.json").exists():
        return json.loads((original / "totals.json").read_bytes())
    expected = json.loads((original / "expected.json").read_bytes())
    return {key: game["totals"] for key, game in expected.get("games", expected).items()}


@pytest.fixture
def rows(original):
    with closing(sqlite3.connect(f"{(original / 'games.sqlite').as_uri()}?immutable=1", uri=True)) as db:

        def select(query):
            found = db.execute(query).fetchall()
            assert found
            return found

        yield select


@pytest.fixture
def data(original, tmp_path):
    """A copy that may be written to."""
    for file in filter(lambda path: path.is_file(), original.rglob("*")):
        (copy := tmp_path / "data" / file.relative_to(original)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    return tmp_path / "data"


@pytest.fixture(params=["opened twice", "restored as a backup"])
def site(request, data, tmp_path):
    site = Site(tmp_path / "new" if "backup" in request.param else data)
    if "twice" in request.param:
        Site(data).store.close()
    if "backup" in request.param:
        restore_backup(site.store, data / ("backup.sqlite" if "its" in request.param else "games.sqlite"))
    with closing(site.store):
        yield site


def holds(new, old):
    """Whether all of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_game_revision_photo_and_person_is_there(site, original, totals, rows):
    store = site.store
    assert {saved.id: list(site.table(saved.id, {}).game.totals) for saved in store.games(limit=-1)} == totals
    assert all(list(game.summary.totals) == totals[game.id] for game in store.summaries())
    assert list(store.places().values()) == [name for (name,) in rows("SELECT name FROM tables")]

    for game_id, *entry in rows(
        "SELECT g.id, name, kind, started, revision, open_photo FROM games g JOIN tables t ON t.id = table_id"
    ):
        saved = store.saved_game(game_id)
        assert [
            store.places()[saved.place],
            saved.kind,
            saved.started,
            saved.revision,
            saved.open_photo,
        ] == entry
        assert tuple(person.name for person in store.people.of_game(game_id).values()) == saved.game.players
    names = [person.name for person in store.people.all()]
    assert set(names) >= {name for saved in store.games(limit=-1) for name in saved.game.players}
    renamed = original.name == "format-3"  # `expected.json` has its names of today

    moment = "taken_up" if renamed else "started"
    latest = f"SELECT table_id, id, max({moment}) FROM games WHERE kind IN ('played', 'joined') GROUP BY 1"
    assert {store.current_game(place) for place in store.places()} >= {
        game_id for _, game_id, _ in rows(latest)
    }

    for game_id, number, undo_to, text in rows("SELECT game_id, number, undo_to, game FROM revisions"):
        revision, then = store.revision(game_id, number), json.loads(text)
        assert revision.undo_to == undo_to
        assert list(revision.game.players) == then.pop("players") or renamed
        assert holds(json.loads(json.dumps(revision.game.to_dict())), then), (game_id, number)

    for game_id, photo_id, evidence, jpeg in rows(
        "SELECT game_id, id, evidence, jpeg FROM photos WHERE jpeg IS NOT NULL"
    ):
        photo = store.photo(game_id, photo_id)
        assert (photo.evidence, photo.jpeg) == (evidence, jpeg)


@pytest.mark.parametrize("site", ["opened"], indirect=True)
def test_every_game_can_be_changed_and_the_change_undone(site, rows):
    for (game_id,) in rows("SELECT id FROM games"):
        table = site.table(game_id, {})
        if (before := table.game).events:
            table.apply(Change(edit=lambda game: edits.remove(game, len(game.events) - 1)))
            assert table.game.events != before.events
            assert table.undo().totals == before.totals


@only("format-2")
def test_drafts_undone_turns_and_a_join_form_are_there(site, original, rows):
    for game_id, expected in json.loads((original / "expected.json").read_bytes()).items():
        table = site.table(game_id, {})
        assert (table.game.finished, table.open_photo) == (expected["finished"], expected.get("open_photo"))
        drafts = [{square.name: str(tile) for square, tile in d.tiles.items()} for d in table.desk.drafts]
        assert drafts == expected.get("drafts", []), game_id
        assert list(table.desk.join.totals) == expected.get("join_totals", [])
        if "totals_after_redo" in expected:
            assert list(table.redo().totals) == expected["totals_after_redo"]
    for game_id, name in rows("SELECT id, removed_table FROM games WHERE removed_table IS NOT NULL"):
        assert site.store.saved_game(game_id).place_name == name


@only("format-3")
@pytest.mark.parametrize(
    "site", ["opened twice", "restored as a backup", "its backup restored"], indirect=True
)
def test_people_seasons_evenings_and_racks_are_there(site, original):
    store, expected = site.store, json.loads((original / "expected.json").read_bytes())
    for game_id, game in expected["games"].items():
        saved = store.saved_game(game_id)
        assert (list(saved.game.players), saved.game.finished) == (game["players"], game["finished"])
        assert saved.open_photo == game.get("open_photo")
        if saved.game.finished or store.database.found_format == 3:
            racks = KeptRacks(store, game_id).revealed(saved.game.after(End(), strict=False), unseen=True)
            assert list(map("".join, racks.values())) == game.get("racks", [])
    assert expected["people"] == {
        person.name: {key: getattr(person, key) for key in ("state", "colour", "head_start", "keeps_racks")}
        | {"merged": [each.name for each in store.people.merged_into(person.id)]}
        for person in store.people.all()
        if not person.name.startswith("Player ")
    }
    assert [[s.name, str(s.first), s.last] for s in named_seasons(store)] == expected["seasons"]
    lines = season.table(season_results(store), store.people.by_id())
    # That release left out a slip that was handed in after an evening had come from a file.
    handed_in = {"Player Aa": {"games": 1, "wins": 1}, "Player Ac": {"games": 1, "wins": 0}}
    assert {x.person.name: {"games": x.games, "wins": x.wins} for x in lines} == expected[
        "all_time"
    ] | handed_in
    for evening_id, standings in expected["evenings"].items():
        rows = Progress.of(store, evening_id).standings  # that release ranked without the losses
        assert sorted([name, row.wins, row.spread] for name, row in rows) == sorted(standings)

    store.people.take_back(store.people.merged_into(store.people.named("Anna").id)[0].id)
    assert [each.name for each in store.people.merged_into(store.people.named("Anne").id)] == ["Ann"]


@only("format-3")
@pytest.mark.parametrize("site", ["opened"], indirect=True)
def test_its_sent_game_opens_anywhere_and_its_own_files_change_nothing(site, original, data, store):
    content, before = (original / "sent.tilesight").read_bytes(), dump(site.store)
    received = unpack(store, content).keep(store, HOME_PLACE, {})
    assert (received.saved.game.players, received.saved.game.totals) == (("Anna", "Ben"), (114, 156))
    assert len(KeptRacks(store, received.saved.id).revealed(received.saved.game)) == 3

    assert report(restore_backup(site.store, data / "backup.sqlite"), Translator()) == [
        "Everything was here already."
    ]
    assert dump(site.store) == before
    again = unpack(site.store, content).keep(site.store, HOME_PLACE, {})
    assert report(again.arrival, Translator()) == ["Everything was here already."]
    assert [each.name for each in site.store.people.merged_into(again.seated[0].id)] == ["Anne"]


WORD_LISTS = {
    "format-3": [("en", "club", ["EA", "GALE", "QIN", "WINDY", "ZO"])],
    "format-1": [
        ("de", "Verein", ["AH", "HAUS", "JA", "LAUFEN"]),
        ("cs", "Náš seznam", ["AUTO", "DŮM", "KOČKA", "PES", "XX", "ŽLUŤ"]),
    ],
    "format-2": [("de", "de", ["HAUS"]), ("cs", "cs", ["KOČKA"]), ("en", "en", ["QI", "ZA", "TILESIGHT"])],
}


@pytest.mark.parametrize("site", ["opened"], indirect=True)
def test_the_settings_the_own_word_lists_and_a_reserve_are_there(site, original, rows):
    for key, value in rows("SELECT key, value FROM settings"):
        assert holds(site.store.setting(key), json.loads(value))
    assert (site.data / "games.sqlite-reserve").exists()
    for language, name, words in WORD_LISTS[original.name]:
        word_list = WordLists(site.data).in_use(TileSet.for_language(language))
        assert word_list.name == name
        assert [word for word in words if word_list.look_up(word) == Verdict.NOT_LISTED] == []
        assert word_list.look_up("KINO") == Verdict.NOT_LISTED


@pytest.mark.parametrize("original", ["format-1", "format-2"], indirect=True)
@pytest.mark.parametrize("site", ["opened"], indirect=True)
def test_the_page_goes_on_with_its_games_and_its_last_players(site, totals, rows, monkeypatch):
    monkeypatch.setattr("tilesight.site._site", site)
    for (game_id,) in rows("SELECT id FROM games WHERE revision AND id IN (SELECT game_id FROM photos)"):
        assert list(Screen(game=game_id, view="edit").totals) == totals[game_id]
    ((last,),) = rows("SELECT value FROM settings WHERE key = 'start.1'")
    assert "{} begins, then {}".format(*json.loads(last)["players"]) in Screen(view="new").text
