"""`python -m benchmarks.phone [start] [photo] [memory]` measures the phone app, turn about with a release."""

import argparse
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import as_phone_photos, tell
from benchmarks.reference import ABSENT, HARD, RealPhoto, real_games
from benchmarks.releases import released_site
from benchmarks.tabs import Tab, open_tab
from benchmarks.web_host import WebHost
from tilesight.browser.building.site import build_site, download_bytes

_STARTS, _IDLE_S = 5, 5
_PLAYED = 3  # turns before anything is measured
_KEEPING_S = 7  # Chrome stores what it has compiled once it has been idle for some seconds


@dataclass(frozen=True)
class App:
    """A site, and a browser's profile in which it is installed and has a game under way."""

    url: str
    profile: Path

    @contextmanager
    def copy(self) -> Iterator[Tab]:
        with tempfile.TemporaryDirectory(dir=self.profile.parent, ignore_cleanup_errors=True) as folder:
            shutil.copytree(self.profile, folder, symlinks=True, dirs_exist_ok=True)
            with open_tab(Path(folder)) as tab:
                yield tab

    def install(self, played: Sequence[RealPhoto]) -> None:
        """A new browser for each turn: one that stays open keeps only a part of what it compiles."""
        with open_tab(self.profile) as tab:
            tab.start_game(self.url)
        for turn in played:
            with open_tab(self.profile) as tab:
                tab.open(self.url)
                tab.propose(turn.path)
                tab.commit()
                time.sleep(_KEEPING_S)


def _download(site: Path) -> None:
    files = json.loads((site / "release.json").read_bytes())["files"]
    plain = sum(file.stat().st_size for file in (*site.glob("*.*"), *site.glob("host/**/*.*")))
    sizes = {code: download_bytes(files, code) + plain for e in files.values() if (code := e.get("list"))}
    each = ", ".join(f"{code} {size / 1e6:.1f}" for code, size in sizes.items())
    print(f"First download in MB, by language: {each} (reach 24)")


def _start(apps: Sequence[App], _turns: Sequence[RealPhoto], _work: Path) -> None:
    """Each start is that of a new browser, with its files cached."""

    def once(app: App) -> tuple[float, float]:
        with app.copy() as tab:
            return tab.start_and_tap(app.url)

    rounds = [[seconds for app in apps for seconds in once(app)] for _ in range(_STARTS)]
    tap, whole, tap_before, whole_before = (statistics.median(column) for column in zip(*rounds, strict=True))
    tell("A start until a tap is answered", tap, tap_before, 0.75)
    print(f"Until it is ready for a photo too: {whole:.2f} s / {whole_before:.2f} s")


def _photo(apps: Sequence[App], turns: Sequence[RealPhoto], _work: Path) -> None:
    with _playing(apps) as tabs:
        times = [[(tab.propose(turn.path), tab.commit()) for tab in tabs] for turn in turns]
    ours, before = ([*map(statistics.median, zip(*app, strict=True))] for app in zip(*times, strict=True))
    tell("A hand-held photo to its proposal", ours[0], before[0], 0.65)
    tell("A tap on Commit to the new totals", ours[1], before[1], 1)


def _memory(apps: Sequence[App], turns: Sequence[RealPhoto], work: Path) -> None:
    def turn(tab: Tab, photo: Path) -> tuple[float, float, float]:
        (seconds, _), most = tab.with_most_megabytes(lambda: (tab.propose(photo), tab.commit()))
        return seconds, most, tab.megabytes()

    photos = as_phone_photos(turns, work)
    with _playing(apps) as tabs:
        ours, before = zip(*([turn(tab, photo) for tab in tabs] for photo in photos), strict=True)
        began = tabs[0].processor_seconds()
        time.sleep(_IDLE_S)
        idle = (tabs[0].processor_seconds() - began) / _IDLE_S
    for column, when in enumerate(("at any moment (reach 0.85)", "just after a commit"), 1):
        most, most_before = (max(row[column] for row in app) for app in (ours, before))
        ratio = f"{most:.0f} MB / {most_before:.0f} MB = {most / most_before:.2f}"
        print(f"The tab's own memory with 12 megapixels, at most, {when}: {ratio}")
    took, took_before = (statistics.median(row[0] for row in app) for app in (ours, before))
    tell("Such a photo to its proposal", took, took_before, 1)
    print(f"Idle: {idle:.1%} of a core")


@contextmanager
def _playing(apps: Sequence[App]) -> Iterator[list[Tab]]:
    with ExitStack() as stack:
        tabs = [stack.enter_context(app.copy()) for app in apps]
        for app, tab in zip(apps, tabs, strict=True):
            tab.open(app.url)
        yield tabs


def main() -> None:
    measures = {"start": _start, "photo": _photo, "memory": _memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", default=list(measures), metavar="|".join(measures))
    parser.add_argument("--against", default="48f1ead", metavar="COMMIT")
    parser.add_argument("--turns", type=int, default=12, help="of the hand-held game, which has 17 more")
    parser.add_argument("--one-core", action="store_true", help="as on a cheap phone (Linux)")
    parser.add_argument("--word-lists", nargs="*", default=[], help="for the size of the first download")
    arguments = parser.parse_args()
    if not HARD.is_dir():
        sys.exit(ABSENT)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        build_site(site := (work := Path(folder)) / "site", arguments.word_lists)
        _download(site)
        if not (release := released_site(arguments.against, work)):
            sys.exit(f"The history has no commit {arguments.against}.")
        turns = real_games(HARD)["en-02"]
        apps = [
            App(stack.enter_context(WebHost(each)).url, each.with_name(f"profile for {each.name}"))
            for each in (site, release)
        ]
        for app in apps:
            app.install(turns[:_PLAYED])
        if sys.platform == "linux" and arguments.one_core:
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        for name in arguments.measures:
            measures[name](apps, turns[_PLAYED:][: arguments.turns], work)


if __name__ == "__main__":
    main()
