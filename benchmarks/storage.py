"""`python -m benchmarks.storage` measures results, the season and a restore: 2,000 games, 200 people."""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import alternating, seconds, tell
from benchmarks.reference import ABSENT, PHOTOS, real_games
from engine import End, Game, Play, Points, Rules
from tilesight.exports import Result, results_csv
from tilesight.i18n import Translator
from tilesight.people import season
from tilesight.store import Store
from tilesight.store.backup import restore_backup, write_backup
from tilesight.table import Table

_MEMBERS = 200


def _whole_game() -> Game:
    game = Game(("A", "B"), Rules.for_language("de"))
    for turn in real_games()["de-01"]:
        if turn.board and (tiles := turn.board.without(game.board)):
            game = game.after(Play(game.on_turn, tiles), time=time.time())
    return game.after(End(((), ())), time=time.time())


def _fill(store: Store, count: int) -> None:
    whole = _whole_game()
    pairs = [(f"Member {n}", f"Member {(n + 1) % _MEMBERS}") for n in range(_MEMBERS)]
    games = [replace(whole, players=pair) for pair in pairs]
    store.database.connection.execute("PRAGMA synchronous = OFF")
    for number in range(count):
        store.create_game(games[number % _MEMBERS])


def _overviews(store: Store) -> None:
    listing, results, table = alternating(
        [
            lambda: list(store.all_games()),
            lambda: results_csv(
                (Result(g.place_name, g.started, g.summary) for g in store.summaries()), Translator()
            ),
            lambda: season.table(season.season_games(store), store.people.by_id()),
        ],
        rounds=9,
    )
    tell("Results / listing every game", results, listing, 2)
    tell("The season's table / listing every game", table, listing, 2)


def _restore(backup: Path, store: Store) -> None:
    live, commits = Table.open(store, store.create_game(_whole_game())), []
    with ThreadPoolExecutor(1) as pool:
        started, restore = time.perf_counter(), pool.submit(restore_backup, store, backup)
        while not restore.done():
            commits.append(seconds(lambda: live.commit(Points(0, 1))))
            live.undo()
            time.sleep(0.1)
    whole = time.perf_counter() - started
    print(
        f"Slowest of {len(commits)} commits / the restore of {restore.result()} games beside them: ", end=""
    )
    print(f"{max(commits):.2f} s / {whole:.1f} s = {max(commits) / whole:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    count = parser.parse_args().games
    if not PHOTOS.is_dir():
        sys.exit(ABSENT)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with closing(Store(folder / "full")) as store, closing(Store(folder / "live")) as live:
            _fill(store, count)
            _overviews(store)
            write_backup(store, folder / "backup")
            _restore(folder / "backup", live)


if __name__ == "__main__":
    main()
