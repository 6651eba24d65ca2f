"""`python -m benchmarks.storage` measures a restore, the season's table and a person's games."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks import decade
from benchmarks.measure import seconds, tell
from engine import Game, Points, Rules
from tilesight.people import season
from tilesight.store import Store
from tilesight.store.backup import restore_backup, write_backup
from tilesight.store.seasons import season_games, season_results
from tilesight.table import Table

_ROUNDS = 3


def _medians(*works: Callable[[], float]) -> list[float]:
    """They take turns, so that a busy moment slows them alike."""
    times = [[work() for work in works] for _ in range(_ROUNDS)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def _overviews(folder: Path) -> None:
    with closing(Store(folder / "decade")) as store:
        regular = decade.fill(store)[0]
        listing, table, person = _medians(
            *(
                partial(seconds, work, time.process_time)
                for work in (
                    store.summaries,
                    lambda: season.table(season_results(store), store.people.by_id()),
                    lambda: season_games(store, of=[regular.id]),
                )
            )
        )
    tell("The season's table / reading the summaries of all 20,000 games", table, listing, 0.5)
    tell("A regular's games / the same", person, listing, 0.2)


def _backup(folder: Path, scale: int) -> Path:
    """Of a club that has grown in every way, and removed a tenth of its people."""
    with closing(Store(folder / f"club-{scale}")) as store:
        people = decade.fill(store, games=300 * scale, people=50 * scale, evenings=4 * scale)
        with store.database.transaction():
            for person in people[::10]:
                store.people.remove(person.id)
        write_backup(store, path := folder / f"backup-{scale}")
    return path


def _restore(backup: Path) -> float:
    with closing(Store((folder := backup.with_name("new")) / "games.sqlite")) as store:
        took = seconds(lambda: restore_backup(store, backup), time.process_time)
    shutil.rmtree(folder)
    return took


def _commits_beside(backup: Path) -> None:
    with closing(Store(backup.with_name("live"))) as store, ThreadPoolExecutor(1) as pool:
        live, commits = Table.open(store, store.create_game(Game(("A", "B"), Rules.for_language("en")))), []
        started, restore = time.perf_counter(), pool.submit(restore_backup, store, backup)
        while not restore.done():
            commits.append(seconds(lambda: live.commit(Points(0, 1))))
            time.sleep(0.1)
    whole = time.perf_counter() - started
    tell("The slowest commit during a restore / that restore, by the clock", max(commits), whole, 0.1)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        small, large = (_backup(Path(name), scale) for scale in (1, 10))
        many, few = _medians(partial(_restore, large), partial(_restore, small))
        tell("Restoring 3,000 games / 300", many, few, 11)
        _commits_beside(large)
        _overviews(Path(name))


if __name__ == "__main__":
    main()
