"""`python -m benchmarks.viewfinder` scans each play of the real games from a hand-held video.

As in the page, the next frame is taken when the last is answered. An answer is given `--answer` seconds of
video, so that no figure depends on this machine's speed. After each play the true one is committed.
"""

import argparse
import json
import statistics
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import vision
from benchmarks.filming import UPRIGHT, HandHeld
from benchmarks.reference import ABSENT, PHOTOS, RealPhoto, real_games
from engine import Board, Game, Play, Rules, TileSet, Withdraw
from tilesight.table import UNUSABLE, Table
from tilesight.watch.viewfinder import Viewfinder

_GIVES_UP = 12.0  # seconds


@dataclass(frozen=True)
class Scan:
    name: str
    right: bool
    sure: bool
    delay: float
    """From the first moment at which the board was whole and clear to the proposal."""
    remark: str


def take_of(
    path: Path, tiles: TileSet, board: Board, before: Board, seed: int, size: tuple[int, int] = UPRIGHT
) -> HandHeld:
    """A hand-held video of the photo that shows `board`."""
    photo = vision.load_photo(path)
    grid = vision.align(vision.read_board(photo, tiles), board).grid
    return HandHeld(photo.pixels, grid, board.keys() - before.keys(), seed, size)


def scan(table: Table, take: HandHeld, answer: float) -> float:
    """Returns the second at which the viewfinder's last answer came."""
    viewfinder, time = Viewfinder(table), 0.0
    while time < _GIVES_UP and not viewfinder.feed(time, vision.load_photo(take.jpeg(time)).pixels).taken:
        time += answer
    return time + answer


def _scans(turns: Sequence[RealPhoto], answer: float, seed: int, width: int) -> Iterator[Scan]:
    table = Table(Game(("A", "B"), Rules.for_language(turns[0].language)))
    for turn in turns:
        game, board = table.game, turn.board
        assert board is not None
        if turn.kind == "withdraw":
            table.commit(Withdraw(1 - game.on_turn))
        if turn.kind != "play":
            continue
        chance = zlib.crc32(turn.name.encode()) + seed
        take = take_of(turn.path, game.rules.tiles, board, game.board, chance, (width, UPRIGHT[1]))
        clear = next((time for time in np.arange(0, _GIVES_UP, 1 / 30) if take.is_whole_and_clear(time)), 0.0)
        delay, true = (
            round(float(scan(table, take, answer) - clear), 2),
            Play(game.on_turn, board.without(game.board)),
        )
        try:
            proposal = table.propose() if table.open_photo else None
        except UNUSABLE as error:
            yield Scan(turn.name, False, False, delay, error.code)
        else:
            right = proposal is not None and (proposal.repairs, proposal.then[0]) == ((), (true,))
            remark = ", ".join(proposal.reasons) if proposal else "never taken"
            yield Scan(turn.name, right, proposal is not None and proposal.status == "sure", delay, remark)
        table.commit(true, photo=table.open_photo)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument(
        "--answer", type=float, default=0.2, help="seconds for a frame; 0.4 for a phone alone"
    )
    parser.add_argument("--seed", type=int, default=0, help="another number gives other videos")
    parser.add_argument("--width", type=int, default=UPRIGHT[0], help="of a frame; 1440 for a 4:3 camera")
    args = parser.parse_args()
    if not PHOTOS.is_dir():
        print("Skipped.", ABSENT)
        return
    scans = []
    for name, turns in real_games().items():
        if name in args.games or not args.games:
            for each in _scans(turns, args.answer, args.seed, args.width):
                scans.append(each)
                if not (each.right and each.sure):
                    print(each, flush=True)
    delays = [each.delay for each in scans]
    figures = {
        "plays": len(scans),
        "right": sum(each.right for each in scans),
        "sure_and_right": sum(each.sure and each.right for each in scans),
        "sure_and_wrong": sum(each.sure and not each.right for each in scans),
        "median_seconds": round(statistics.median(delays), 2),
        "nine_in_ten_seconds": round(statistics.quantiles(delays, n=10)[-1], 2),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
