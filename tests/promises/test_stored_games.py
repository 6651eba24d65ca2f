"""A data folder that release 0.1.0 wrote opens whole. What it holds is read from it with plain SQL."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from engine import Game, TileSet, edits
from engine.wordlist import Verdict
from tests.serving import Server
from tilesight.site import Site
from tilesight.store.backup import restore_backup
from tilesight.store.word_lists import WordLists


@pytest.fixture
def original(shared):
    return shared / "stored" / "format-1"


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


@pytest.fixture(params=["opened", "opened again", "restored as a backup"])
def site(request, data, tmp_path):
    site = Site(tmp_path / "new" if "backup" in request.param else data)
    if "again" in request.param:
        Site(data).store.close()
    if "backup" in request.param:
        restore_backup(site.store, data / "games.sqlite")
    with closing(site.store):
        yield site


def holds(new, old):
    """Whether all of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_game_revision_and_photo_is_there(site, original, rows):
    store = site.store
    totals = {saved.id: list(site.table(saved.id, {}).game.totals) for saved in store.all_games()}
    assert totals == json.loads((original / "totals.json").read_bytes())

    for game_id, *entry in rows("SELECT id, table_id, kind, started, revision FROM games"):
        saved = store.saved_game(game_id)
        assert [saved.place, saved.kind, saved.started, saved.revision] == entry

    for game_id, number, undo_to, text in rows("SELECT game_id, number, undo_to, game FROM revisions"):
        revision, then = store.revision(game_id, number), json.loads(text)
        assert revision.undo_to == undo_to
        assert revision.game == Game.from_dict(then)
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
            table.edit(lambda game: edits.remove(game, len(game.events) - 1))
            assert table.game.events != before.events
            assert table.undo().totals == before.totals


@pytest.mark.parametrize("site", ["opened"], indirect=True)
def test_the_settings_and_the_own_word_lists_are_there(site, rows):
    for key, value in rows("SELECT key, value FROM settings"):
        assert holds(site.store.setting(key), json.loads(value))
    for language, name, words in [
        ("de", "Verein", ["AH", "HAUS", "JA", "LAUFEN"]),
        ("cs", "Náš seznam", ["AUTO", "DŮM", "KOČKA", "PES", "XX", "ŽLUŤ"]),
    ]:
        word_list = WordLists(site.data).in_use(TileSet.for_language(language))
        assert word_list.name == name
        assert [word for word in words if word_list.look_up(word) == Verdict.NOT_LISTED] == []
        assert word_list.look_up("KINO") == Verdict.NOT_LISTED


def test_the_page_goes_on_with_its_games(data, original, rows, device):
    totals = json.loads((original / "totals.json").read_bytes())
    with Server(data) as server:
        laptop = device(server=server, laptop=True, view="history")
        for (game_id,) in rows("SELECT DISTINCT game_id FROM photos"):
            laptop.open(game=game_id)
            for total in totals[game_id]:
                laptop.sees(str(total))
