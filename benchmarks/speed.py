"""`python -m benchmarks.speed` prints the time of each stage, and our times as ratios to baselines."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np

import vision
from benchmarks.measure import alternating, as_phone_photos, play_through, seconds, tell
from benchmarks.reference import ABSENT, PHOTOS, RealPhoto, real_boards, real_games, real_racks
from benchmarks.videos import film, write_video
from engine import Game, Join, Rules, TileSet
from tilesight.cli.video import frames
from tilesight.table import Table
from tilesight.watch import Watcher
from vision.board.location import locate

_SCORE = [sys.executable, "-m", "tilesight", "score", "--lang", "de", "--json"]


def _stages(path: Path, before: RealPhoto) -> None:
    assert before.board is not None
    game = Game(("A", "B"), Rules.for_language("de")).after(Join(before.board))
    photo = vision.load_photo(path)
    for reader in ("net", "tesseract"):
        read = partial(vision.read_board, photo, game.rules.tiles, reader=reader)
        try:
            reading = read()
        except vision.VisionError as error:
            print(f"Stages, {reader}: {error}")
            continue
        works: list[Callable[[], object]] = [
            partial(vision.load_photo, path),
            partial(locate, photo.pixels),
            read,
            partial(vision.infer_move, game, reading),
        ]
        load, find, both, infer = (round(1000 * t) for t in alternating(works, 5))
        print(f"Stages, {reader}: load {load}, locate {find}, read {both - find}, infer {infer} ms")


def _racks() -> None:
    """Each photo alone and already decoded. The racks are enlarged to the size of a phone's."""
    tiles, racks = TileSet.for_language("en"), []
    for path in real_racks():
        pixels = vision.load_photo(path).pixels
        scale = 2000 / max(pixels.shape)
        racks.append(vision.Photo(cv2.resize(pixels, None, fx=scale, fy=scale)))
    english = [case for case in real_boards() if case.board and case.language == "en"]
    boards = [vision.load_photo(case.path) for case in english[::3][: len(racks)]]
    works: list[Callable[[], object]] = [
        lambda: [vision.read_rack(photo, tiles) for photo in racks],
        lambda: [vision.read_board(photo, tiles) for photo in boards],
    ]
    of_racks, of_boards = alternating(works, 3)
    tell("A rack / a board", of_racks / len(racks), of_boards / len(boards), 1)


def _imread(paths: Sequence[Path]) -> None:
    for path in paths:
        cv2.imread(str(path))


def _games(paths: Sequence[Path], label: str) -> list[float]:
    rounds = [
        (play_through(paths, "de", time.perf_counter), seconds(partial(_imread, paths))) for _ in range(5)
    ]
    turns = np.median([times for times, _ in rounds], 0).tolist()
    tell(f"Last turn / third, {label}", turns[-1], turns[2], 1.3)
    return [statistics.mean(turns), statistics.median(baseline for _, baseline in rounds) / len(paths)]


def _processor_time(games: Sequence[Sequence[Path]]) -> None:
    paths = [path for game in games for path in game]
    ours = [sum(sum(play_through(game, "de", time.process_time)) for game in games) for _ in range(3)]
    baseline = [seconds(partial(_imread, paths), time.process_time) for _ in range(3)]
    ours_each, baseline_each = (statistics.median(times) / len(paths) for times in (ours, baseline))
    tell("Processor time a photo / imread", ours_each, baseline_each, 13)


def _cold_start(path: Path) -> None:
    commands = ([*_SCORE, str(path)], [sys.executable, "-c", "import cv2"])
    ours, baseline = alternating(
        [partial(subprocess.run, c, capture_output=True, check=True) for c in commands], 9
    )
    tell("Cold start / import cv2", ours, baseline, 5)


def _peak_megabytes(paths: Sequence[Path]) -> float:
    """Through a fresh go-between, since a child starts out with its parent's peak."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", script, *_SCORE, *map(str, paths)]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def _memory(paths: Sequence[Path]) -> None:
    if os.name == "posix":
        once, tenfold = _peak_megabytes(paths), _peak_megabytes([path for path in paths for _ in range(10)])
        print(f"Peak memory: {once:.0f} MB for a game, {tenfold:.0f} MB for ten times the photos (reach 400)")


def _watching(turns: Sequence[RealPhoto], folder: Path) -> None:
    size, rate, video = (1920, 1080), 30, folder / "game.mp4"
    for label, chosen, still in (("during play", turns[:6], 2), ("while nothing moves", turns[:1], 20)):
        write_video(
            video, film((vision.load_photo(t.path).pixels for t in chosen), size, rate, still), size, rate
        )
        watcher, length = Watcher(Table(Game(("A", "B"), Rules.for_language("de"))), unattended=True), 0.0
        start = time.process_time()
        for length, frame in frames(str(video)):
            watcher.feed(length, frame)
        share = (time.process_time() - start) / length
        print(f"Watching 1080p at 30 frames a second, {label}: {share:.2f} of a core")


def main() -> None:
    if not PHOTOS.is_dir():
        print("Skipped.", ABSENT)
        return
    games = real_games()
    originals = {name: [turn.path for turn in games[name]] for name in ("de-01", "de-03")}
    with tempfile.TemporaryDirectory() as scratch:
        large = as_phone_photos(games["de-01"], Path(scratch))
        print(f"12-megapixel photos of {statistics.mean(p.stat().st_size for p in large) / 1e6:.1f} MB")
        _stages(large[-2], games["de-01"][-3])
        ours, baseline = _games(large, "12 megapixels, hand-held")
        tell("A 12-megapixel photo to a move / imread", ours, baseline, 2.5)
        for name, paths in originals.items():
            _games(paths, name)
        _processor_time(list(originals.values()))
        _racks()
        _cold_start(originals["de-01"][0])
        _memory(large)
        _watching(games["de-01"], Path(scratch))


if __name__ == "__main__":
    main()
