"""`python -m benchmarks.videos` films each real game from its photos and scores it with `tilesight watch`.

Each photo stands for two seconds under sensor noise and a slight shake; an arm passes between turns.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from benchmarks.reference import ABSENT, PHOTOS, RealPhoto, real_games
from engine import Board
from vision import load_photo
from vision.arrays import Image

_STILL_SECONDS, _ARM_SECONDS = 2.0, 1.0
_SHAKE = 1.5  # pixels
_NOISE = 4  # grey levels

Laid = tuple[tuple[tuple[str, str], ...], int]  # a play's tiles by square, and its score


def _fitted(photo: Image, size: tuple[int, int]) -> Image:
    scale = min(size[0] / photo.shape[1], size[1] / photo.shape[0])
    photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    across, down = size[0] - photo.shape[1], size[1] - photo.shape[0]
    borders = (down // 2, down - down // 2, across // 2, across - across // 2)
    return cv2.copyMakeBorder(photo, *borders, cv2.BORDER_CONSTANT, value=(70, 80, 90))


def _with_arm(frame: Image, progress: float) -> Image:
    height, width = frame.shape[:2]
    frame, reach = frame.copy(), np.sin(np.pi * progress)
    shoulder, hand = (
        np.array([width * 0.6, height * 1.3]),
        np.array([width * (0.35 + 0.3 * progress), height * (1 - 0.75 * reach)]),
    )
    for share, thickness, colour in ((1, 0.16, (120, 150, 205)), (0.7, 0.22, (90, 55, 45))):
        ends = np.array([shoulder, shoulder + share * (hand - shoulder)], np.int32)
        cv2.polylines(frame, [ends], False, colour, int(height * thickness), cv2.LINE_AA)
    return frame


def film(
    photos: Iterable[Image], size: tuple[int, int], rate: int, still: float = _STILL_SECONDS
) -> Iterator[Image]:
    """The frames of a camera that watches these positions follow one another."""
    chance = np.random.default_rng(0)
    noise = chance.normal(0, _NOISE, (size[1] + 64, size[0], 3)).astype(np.int8)

    def through_camera(frame: Image) -> Image:
        (x, y), top = chance.normal(0, _SHAKE, 2), int(chance.integers(64))
        shaken = cv2.warpAffine(
            frame, np.array([[1, 0, x], [0, 1, y]]), size, borderMode=cv2.BORDER_REPLICATE
        )
        return cv2.add(shaken, noise[top : top + size[1]], dtype=cv2.CV_8U)

    before = None
    for photo in photos:
        now = _fitted(photo, size)
        if before is not None:
            for progress in np.linspace(0, 1, int(_ARM_SECONDS * rate)):
                yield through_camera(_with_arm(before if progress < 0.5 else now, progress))
        yield from (through_camera(now) for _ in range(int(still * rate)))
        before = now


def write_video(path: Path, frames: Iterable[Image], size: tuple[int, int], rate: int) -> None:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), rate, size)
    for frame in frames:
        writer.write(frame)
    writer.release()


def _true_plays(turns: Sequence[RealPhoto]) -> tuple[list[Laid], list[Laid]]:
    """The plays that stood, and those taken back."""
    stood: list[Laid] = []
    withdrawn, before = [], Board()
    for turn in turns:
        assert turn.board is not None
        if turn.kind == "play":
            stood.append(
                (tuple(sorted((s.name, t.face) for s, t in turn.board.without(before).items())), turn.score)
            )
        elif turn.kind == "withdraw":
            withdrawn.append(stood.pop())
        before = turn.board
    return stood, withdrawn


def _watched_plays(video: Path, language: str) -> list[tuple[Laid, str]]:
    command = [sys.executable, "-m", "tilesight", "watch", str(video), "--lang", language, "--json"]
    plays = []
    for line in subprocess.run(command, capture_output=True, check=True).stdout.splitlines():
        answer = json.loads(line)
        for move in answer["moves"]:
            if move["kind"] == "play":
                plays.append(((tuple(sorted(move["tiles"].items())), move["score"]), answer["status"]))
            else:
                plays.pop()
    return plays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--keep", type=Path, help="a folder for the videos; those already in it are used")
    args = parser.parse_args()
    if not PHOTOS.is_dir():
        print("Skipped.", ABSENT)
        return
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for name, turns in real_games().items():
            if args.games and name not in args.games:
                continue
            video, size, rate = (args.keep or Path(scratch)) / f"{name}.mp4", (1920, 1080), 6
            if not video.exists():
                write_video(
                    video, film((load_photo(turn.path).pixels for turn in turns), size, rate), size, rate
                )
            (stood, withdrawn), seen = _true_plays(turns), _watched_plays(video, turns[0].language)
            real_squares = {square for tiles, _ in stood for square, _ in tiles}
            counts.update(stood=len(stood), right=sum(play in stood for play, _ in seen))
            for play, status in seen:
                if play not in stood:
                    invented = play in withdrawn or not {square for square, _ in play[0]} <= real_squares
                    counts["invented" if invented else "misread_or_merged"] += 1
                    print(name, status, "invented" if invented else "misread or merged", play)
    print(
        json.dumps(
            {"plays_right": round(100 * counts["right"] / counts["stood"], 2), "invented": 0, **counts}
        )
    )


if __name__ == "__main__":
    main()
