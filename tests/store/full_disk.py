"""Fills the small disk that it is given to the last byte, and deletes a game of 12 photos there."""

import os
import shutil
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from engine import Pass
from tests.games import new_game
from tilesight.server.computer import Computer
from tilesight.server.launch import _choose_port
from tilesight.store import SavedPhoto, Store, Waiting
from tilesight.store.database import StorageError
from tilesight.table import Table


def fill(disk):
    with suppress(OSError), (disk / "holiday video").open("ab", buffering=0) as filler:
        while filler.write(bytes(4096)):
            pass


def delete_among_new_games(disk):
    with closing(Store(disk / "games.sqlite")) as store:
        doomed, live = store.create_game(new_game()), Table.open(store, store.create_game(new_game()))
        for number in range(12):
            store.set_waiting(doomed, Waiting(str(number)), SavedPhoto(os.urandom(1_000_000)))
        fill(disk)
        with pytest.raises(StorageError, match="disk is full"):
            live.commit(Pass(0))
        store.delete_game(doomed)
        assert [saved.id for saved in store.games()] == [live.id]
        assert live.commit(Pass(0)).events


def start_and_delete_in_a_migrated_folder(disk):
    shutil.copyfile(Path(__file__).parent / "data" / "format-1.sqlite", disk / "games.sqlite")
    Store(disk / "games.sqlite").close()
    site = Computer(disk)
    fill(disk)
    assert _choose_port(site, "127.0.0.1", None)
    doomed, kept = site.store.games()
    site.delete_game(doomed.id)
    assert site.store.games() == [kept]
    site.store.close()


if __name__ == "__main__":
    for case in (delete_among_new_games, start_and_delete_in_a_migrated_folder):
        (folder := Path(sys.argv[1]) / "data").mkdir()
        case(folder)
        shutil.rmtree(folder)
