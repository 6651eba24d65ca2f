"""`python -m benchmarks.phone [start] [turns] [large] [storage]` measures the phone app."""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.measure import as_phone_photos, server, tell
from benchmarks.reference import ABSENT, PHOTOS, RealPhoto, real_games
from benchmarks.tabs import Tab, open_tab
from benchmarks.web_host import WebHost
from engine import Game, Rules
from tilesight.browser.building.fetching import npm_package, wheel_file
from tilesight.browser.building.site import build_site, download_bytes
from tilesight.i18n import LANGUAGES
from tilesight.store import Store
from tilesight.store.backup import restore_backup, write_backup
from tilesight.table import Table
from tilesight.table.unattended import commit_open_photo
from vision import load_photo

_ROUNDS, _IDLE_S, _GAMES = 5, 15, 50
_EARLY_TURN, _THINKING_S = 4, 30
_BARE_PYODIDE = """<script type="module">
const code = `import { loadPyodide } from "${new URL("pyodide.mjs", location.href)}";
  const wheel = fetch("${new URL("numpy.whl", location.href)}").then((file) => file.arrayBuffer());
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(await wheel, "zip");
  pyodide.runPython("import numpy");
  postMessage("");`;
new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" }).onmessage =
  () => (document.documentElement.dataset.ready = performance.mark("ready").name);
</script>"""


def _download(site: Path) -> None:
    files = json.loads((site / "release.json").read_bytes())["files"]
    plain = sum(file.stat().st_size for file in (*site.glob("*.*"), *site.glob("host/**/*.*")))
    first = max(download_bytes(files, language) for language in LANGUAGES) + plain
    print(f"First download, with the largest of {', '.join(LANGUAGES)}: {first / 1e6:.1f} MB (reach 24)")


def _start(host: WebHost, work: Path) -> None:
    """Each start is that of a new browser, with its files cached."""
    (bare := work / "bare").mkdir()
    for file in npm_package("pyodide").iterdir():
        (bare / file.name).symlink_to(file)
    (bare / "numpy.whl").symlink_to(wheel_file("numpy"))
    (bare / "index.html").write_text(_BARE_PYODIDE, encoding="utf-8")
    with open_tab(work / "start") as tab:
        tab.start_game(host.url)
    rounds = []
    with WebHost(bare) as bare_host:
        for _ in range(_ROUNDS + 1):
            with open_tab(work / "bare-start") as tab:
                baseline = tab.marks(bare_host.url)["ready"]
            with open_tab(work / "start") as tab:
                marks = tab.marks(host.url)
            rounds.append((baseline, marks["ready"], marks["first screen"]))
    baseline, ready, first = (statistics.median(column) for column in zip(*rounds[1:], strict=True))
    tell("Start until all works / Pyodide and NumPy alone", ready, baseline, 0.9)
    tell("Start until the totals and the camera / the same", first, baseline, 0.2)


def _turns(host: WebHost, work: Path) -> None:
    _play(host, work, "real photos", [turn.path for turn in _plays()])


def _large(host: WebHost, work: Path) -> None:
    _play(host, work, "12-megapixel photos", as_phone_photos(_plays(), work), idle=True)


def _play(host: WebHost, work: Path, name: str, photos: list[Path], *, idle: bool = False) -> None:
    """The two hosts take turns with each photo of a real game."""
    with open_tab(work / name) as installing:
        installing.marks(host.url)
    with (
        server(work / f"{name} data") as port,
        open_tab(work / "served") as served,
        open_tab(work / name) as phone,
    ):
        served.start_game(f"http://localhost:{port}/")
        phone.start_game(host.url)
        times, memory, rested = [], [], []
        for number, photo in enumerate(photos, 1):
            times.append([*_turn(phone, photo), *_turn(served, photo)])
            memory.append(phone.megabytes())
            if number in (_EARLY_TURN, len(photos)):
                time.sleep(_THINKING_S)  # the browser gives its garbage back only in a pause
                rested.append(phone.megabytes()[1])
        proposal, commit, *baselines = (statistics.median(column) for column in zip(*times, strict=True))
        tell(f"Photo to proposal / the served page, {name}", proposal, baselines[0], 1.6)
        tell(f"Commit to the new totals / the served page, {name}", commit, baselines[1], 1.5)
        for kind, sizes in zip(("resident", "its own"), zip(*memory, strict=True), strict=True):
            early, late = (statistics.median(part) for part in (sizes[:8], sizes[-8:]))
            print(f"Memory, {kind}: {early:.0f} MB early, {late:.0f} late, {max(sizes):.0f} at most")
        print(f"Memory, its own after a pause: {rested[0]:.0f} MB early, {rested[-1]:.0f} at the end")
        if idle:
            before = phone.processor_seconds()
            time.sleep(_IDLE_S)
            print(f"Idle: {100 * (phone.processor_seconds() - before) / _IDLE_S:.2f}% of a core")


def _plays() -> list[RealPhoto]:
    return [turn for turn in real_games()["de-01"] if turn.kind == "play"]


def _storage(host: WebHost, work: Path) -> None:
    photos = [turn.path for turn in _plays()]
    backup = _backup_of_many(photos, work)
    with open_tab(work / "one") as one, open_tab(work / "many") as many:
        one.marks(host.url)
        many.restore(host.url, backup)
    # New browsers, as the restore leaves work and garbage behind in one of them.
    with open_tab(work / "one") as one, open_tab(work / "many") as many:
        for tab in (one, many):
            tab.start_game(host.url)
        times = [[sum(_turn(tab, photo)) for tab in (many, one)] for photo in photos]
    ours, baseline = (statistics.median(column) for column in zip(*times, strict=True))
    tell(
        f"Photo and commit with {_GAMES} games ({backup.stat().st_size / 1e6:.0f} MB) / with one",
        ours,
        baseline,
        1.1,
    )


def _turn(tab: Tab, photo: Path) -> tuple[float, float]:
    return tab.propose(photo), tab.commit()


def _backup_of_many(photos: list[Path], work: Path) -> Path:
    """One game played, and restored under many ids."""
    with closing(Store(work / "played.sqlite")) as played, closing(Store(work / "all.sqlite")) as gathered:
        table = Table.open(played, played.create_game(Game(("A", "B"), Rules.for_language("de"))))
        for photo in photos:
            table.submit(load_photo(photo))
            commit_open_photo(table)
        db = played.database.connection
        db.execute("PRAGMA foreign_keys = OFF")
        named = db.execute(
            "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE c.name = 'game_id' AND t.type = 'table'"
        )
        columns = [("games", "id"), *((name, "game_id") for (name,) in named)]
        for number in range(_GAMES):
            for name, column in columns:
                db.execute(f"UPDATE {name} SET {column} = ?", (f"{number:0{len(table.id)}x}",))
            restore_backup(gathered, played.database.path)
        write_backup(gathered, work / "backup.sqlite")
    return work / "backup.sqlite"


def main() -> None:
    measures = {"start": _start, "turns": _turns, "large": _large, "storage": _storage}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", default=list(measures), metavar="|".join(measures))
    parser.add_argument(
        "--one-core", action="store_true", help="hold all to one core, as on a cheap phone (Linux)"
    )
    arguments = parser.parse_args()
    if sys.platform == "linux" and arguments.one_core:
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        build_site(site := Path(folder) / "site", ["cs"])
        _download(site)
        with WebHost(site) as host:
            for name in arguments.measures:
                if name == "start" or PHOTOS.is_dir():
                    measures[name](host, Path(folder))
                else:
                    print(ABSENT)


if __name__ == "__main__":
    main()
