"""`python -m benchmarks.everything` times every screen, route and command, and lists the slowest first.

Screens and routes are timed in a browser, on both hosts, with a new folder and with ten years of a club's.
"""

import argparse
import base64
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from benchmarks import years
from benchmarks.measure import server
from benchmarks.reference import ABSENT, HARD, PHOTOS, real_games, real_racks
from benchmarks.tabs import Tab, open_tab
from benchmarks.web_host import WebHost
from tilesight.browser.building.site import build_site
from tilesight.page.routes import ROUTES
from tilesight.page.views import VIEWS
from tilesight.table.album import new_photo_id

Times = Iterator[tuple[str, float]]
Ids = Mapping[str, str]
_OF_A_FINISHED_GAME = ("review", "racks", "export", "send")
_FILES_OF_AN_EVENING = ("html", "csv", "t")


def _screens(tab: Tab, ids: Ids) -> Times:
    """Each at its first visit, so with its imports."""
    for view in (*VIEWS, ""):
        game = ids["finished" if view in _OF_A_FINISHED_GAME else "game"]
        yield f"screen {view or 'of the game'}", tab.show(view=view, game=game, person=ids["person"])


def _routes(tab: Tab, ids: Ids) -> Times:
    board, rack = real_games(HARD)["en-02"][1].path, next(iter(real_racks()))
    # A file is fetched before it is sent back.
    for method, path in sorted((min(route.methods or ()), route.path) for route in ROUTES):
        if not path.startswith("/api/"):
            continue
        photo = rack if path.endswith("rack") else board
        body = base64.b64encode(photo.read_bytes()).decode() if "{game}" in path else None
        named = {**ids, "photo": ids["photo"] if method == "GET" else new_photo_id()}
        for suffix in _FILES_OF_AN_EVENING if "{suffix}" in path else ("",):
            query = "?straight" * (method == "GET" and "{photo}" in path)
            status, took = tab.request(method, path[1:].format(**named, suffix=suffix) + query, body)
            refused = f", refused with {status}" * (status != 200)
            yield f"{method} {path.replace('{suffix}', suffix)}{refused}", took


def _served(data: Path, ids: Ids, work: Path) -> Times:
    began = time.perf_counter()
    with server(shutil.copytree(data, work / "data")) as port:
        yield "start", time.perf_counter() - began
        with open_tab(work / "profile") as tab:
            tab.open_served(f"http://localhost:{port}/")
            yield from _screens(tab, ids)
            yield from _routes(tab, ids)


def _on_a_phone(site: Path, data: Path, ids: Ids, work: Path) -> Times:
    shutil.copyfile(data / "games.sqlite", site / "files" / "games")
    with WebHost(site) as host, open_tab(work / "profile") as tab:
        tab.keep(f"{host.url}licences.txt", "files/games")
        tab.open(host.url)
        yield "start", tab.start_and_tap(host.url)[0]
        yield from _screens(tab, ids)
        yield from _routes(tab, ids)


def _commands(work: Path) -> Times:
    shared, game = PHOTOS.parent, real_games(HARD)["en-02"]
    record = max((shared / "records").rglob("*.gcg"), key=lambda file: file.stat().st_size)
    event = shared / "events" / "championship.t"
    for name, *arguments in (
        ("read", game[-1].path, "--lang", "en"),
        ("rack", next(iter(real_racks())), "--lang", "en"),
        ("score", game[0].path.parent, "--lang", "en"),
        ("watch", _video([turn.path for turn in game[:3]], work), "--lang", "en"),
        ("replay", record),
        ("analyse", record),
        ("standings", event, "--pair", "swiss"),
    ):
        command = [sys.executable, "-m", "tilesight", name, *map(str, arguments)]
        began = time.perf_counter()
        refused = ", refused" * bool(subprocess.run(command, capture_output=True).returncode)
        yield f"tilesight {name}{refused}", time.perf_counter() - began


def _video(photos: list[Path], work: Path) -> Path:
    """Three seconds of each."""
    (video := work / "turns.mjpeg").write_bytes(b"".join(photo.read_bytes() * 75 for photo in photos))
    return video


def _folder(kept: Path, name: str) -> tuple[Path, Ids]:
    data, ids = kept / name, kept / f"{name}.json"
    if not ids.exists():
        shutil.rmtree(data, ignore_errors=True)
        ids.write_text(json.dumps(years.fill(data, old=name == "old")), encoding="ascii")
    return data, json.loads(ids.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="computer|phone|commands")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the data for the next run")
    arguments = parser.parse_args()
    parts = arguments.parts or ["computer", "phone", "commands"]
    if not PHOTOS.is_dir():
        sys.exit(ABSENT)
    rows: dict[tuple[str, str], list[float]] = {}
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        hosts: dict[str, Callable[[Path, Ids, Path], Times]] = {"computer": _served}
        hosts["phone"] = partial(_on_a_phone, work / "site")
        if "phone" in parts:
            build_site(work / "site", [])
        for age in ("new", "old"):
            for host in hosts.keys() & parts:
                data, ids = _folder(arguments.keep or work, age)
                for what, took in hosts[host](data, ids, Path(tempfile.mkdtemp(dir=work))):
                    rows.setdefault((host, what), []).append(took)
        if "commands" in parts:
            rows |= {("computer", what): [took] for what, took in _commands(work)}
    print("    new  ten years, in seconds")
    for (host, what), times in sorted(rows.items(), key=lambda row: -max(row[1])):
        print(f"{''.join(f'{took:7.2f}' for took in times):14}  {host:9} {what}")


if __name__ == "__main__":
    main()
