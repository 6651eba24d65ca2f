"""`python -m benchmarks.club` measures a full store, and twenty tables on one real server.

The tables play the real games for three turns, a photo every 30 seconds, over the loopback address.
"""

import argparse
import http.client
import itertools
import random
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measure import alternating, as_phone_photos, server, tell
from benchmarks.reference import ABSENT, PHOTOS, RealPhoto, real_games
from engine import Game, Pass, Play, Rules
from samples import demo_game
from tilesight.rights import Role
from tilesight.server.keys import Keys
from tilesight.store import Store
from tilesight.table import Table
from tilesight.table.album import new_photo_id

# Nobody commits here, and a photo of four plays at once would be set aside.
_TABLES, _TURNS, _INTERVAL = 20, 3, 30.0


def _filled_store(path: Path, count: int) -> tuple[Store, Table]:
    store, game = Store(path), Game(("A", "B"), Rules.for_language("en"))
    for turn in demo_game().turns:
        game = game.after(Play(game.on_turn, turn.tiles))
    ids = [store.create_game(game) for _ in range(count)]
    return store, Table.open(store, ids[-1])


def _list_games(store: Store) -> object:
    return [saved.game.totals for saved in store.games()]


def _commit(table: Table) -> None:
    table.commit(Pass(table.game.on_turn))


def _store_ratios(folder: Path) -> None:
    stores, tables = zip(*(_filled_store(folder / f"{n}.sqlite", n) for n in (2000, 20)), strict=True)
    many, few = alternating([partial(_list_games, store) for store in stores], 30)
    tell("The list of games, 2,000 stored / 20", many, few, 2)
    many, few = alternating([partial(_commit, table) for table in tables], 30)
    tell("A commit, 2,000 stored / 20", many, few, 2)
    for store in stores:
        store.close()


def _send(port: int, cookie: str, game_id: str, photo: Path) -> float:
    """The server answers once the proposal is ready."""
    content, start = photo.read_bytes(), time.perf_counter()
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        headers = {"Cookie": cookie, "Origin": f"http://127.0.0.1:{port}"}
        connection.request("PUT", f"/api/games/{game_id}/photos/{new_photo_id()}", content, headers)
        if (status := connection.getresponse().status) != 200:
            raise SystemExit(f"The server answered {status}.")
    return time.perf_counter() - start


def _club(folder: Path, together: bool) -> None:
    games = []
    for name, turns in real_games().items():
        (folder / name).mkdir()
        games.append((turns[:_TURNS], as_phone_photos(turns[:_TURNS], folder / name)))
    with closing(Store(folder / "games.sqlite")) as store, server(folder) as port:
        cookie = f"{Role.HOST.cookie}={Keys(folder / 'secret').key(Role.HOST, 0)}"
        start = time.monotonic() + 2

        def play(number: int, game: tuple[Sequence[RealPhoto], Sequence[Path]]) -> list[tuple[float, bool]]:
            turns, photos = game
            rules, offset = (
                Rules.for_language(turns[0].language),
                random.Random(number).random() * (not together),
            )
            game_id = store.create_game(Game(("A", "B"), rules), place=store.add_place(f"Table {number}"))
            results = []
            for index, (turn, photo) in enumerate(zip(turns, photos, strict=True)):
                time.sleep(max(0, start + (index + offset) * _INTERVAL - time.monotonic()))
                waited = _send(port, cookie, game_id, photo)
                results.append((waited, Table.open(store, game_id).reading().board == turn.board))
            return results

        with ThreadPoolExecutor(_TABLES) as pool:
            played = pool.map(play, range(_TABLES), itertools.cycle(games))
            waits, own = zip(*itertools.chain.from_iterable(played), strict=True)
    print(f"{_TABLES} tables: 95% of proposals within {np.percentile(waits, 95):.2f} s (reach 2)")
    print(f"{sum(own)} of {len(own)} readings are exactly their own table's board")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--together", action="store_true", help="all tables send in the same instant")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        _store_ratios(Path(scratch))
        if PHOTOS.is_dir():
            _club(Path(scratch), args.together)
        else:
            print("The twenty tables are skipped.", ABSENT)


if __name__ == "__main__":
    main()
