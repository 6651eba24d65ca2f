"""`python -m benchmarks.terms [NAME…]` switches each term of vision's evidence off, and prints what changes.

The nets see each real photo once, clean and spoiled; only the weighing is repeated. A term that changes
nothing for the worse earns nothing, and should go.
"""

import argparse
import pickle
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import numpy as np

import vision
from benchmarks.reference import ABSENT, HARD, PHOTOS, RealPhoto, real_boards, real_games
from benchmarks.spoiling import SPOILERS
from engine import Board, Game, Rules, TileSet, TilesightError
from tilesight.table import Table
from tilesight.table.unattended import Outcome, commit_open_photo, join_open_photo
from training.render.dice import Dice
from vision.arrays import Image, in_pose, undoing
from vision.board.grid import project
from vision.board.location import follow, locate
from vision.tiles.evidence import square_odds
from vision.tiles.letters import net_columns
from vision.tiles.observations import Sight, look
from vision.tiles.whole_board import reading_of

# Each term's constant in `vision`, and the value that switches it off.
TERMS: dict[str, object] = {
    "tiles.evidence._LONE_BLANK_COST": 0,
    "tiles.evidence._LONE_TILE_COST": 0,
    "tiles.evidence._READER_BLANK_WEIGHT": 0,
    "tiles.evidence._SURPLUS_BLANK_COST": 0,
    "tiles.evidence._READER_VOICE": 0,
    "tiles.evidence._COLOUR_VOICE": (0, 0),
    "tiles.whole_board.without_letter": lambda sight: False,  # so no square is washed out or odd
    "tiles.evidence._unblanked": lambda odds: odds,
    "tiles.evidence._SURELY_NO_DIGIT": 0,
    "tiles.evidence._SPOT_DOUBT": 0,
    "tiles.evidence._STRANGE": np.inf,
    "tiles.evidence._DISTRUST": 1,
    "tiles.evidence._HIDDEN_TILE_COST": 0,
    "tiles.letters._VALUE_VOICE": -20,
    "tiles.letters._FREQUENCY_WEIGHT": 0,
    "moves.search._BLURRED_BLANK": 0,
    "moves.search.EXTRA_PLAY_COST": 0,
    "moves.search._WITHDRAWAL_COST": 0,
    "moves.clues._MISREAD_COST": 0,
    "moves.search._SURPLUS_COST": 0,
    "moves.search._PALED_LETTER": 0,
    "moves.doubt.TRACE": 0,
    "reading._UNSEEN_SUSPICION": -np.inf,
    "moves.memory._FADING": 0,
}
_NO_PICTURE = np.zeros((1, 1, 3), np.uint8)

Sights = dict[tuple[Path, str], Sight | None]
"""By photo and what spoils it, "" for nothing. None where no board was found."""


def _look(pixels: Image, case: RealPhoto, near: Sight | None = None) -> Sight | None:
    with suppress(vision.VisionError):
        survey = (near and follow(pixels, near.survey.grid)) or locate(pixels)[0]
        sight = look(pixels, survey, TileSet.for_language(case.language))
        object.__setattr__(survey, "view", _NO_PICTURE)  # sampled by now, and most of the memory
        return sight
    return None


def _plays(turns: list[RealPhoto]) -> Iterator[tuple[RealPhoto, RealPhoto, RealPhoto]]:
    for (before, turn), (_, after) in pairwise(pairwise(turns)):
        if before.board and turn.kind == after.kind == "play":
            yield before, turn, after


def spoiled_photo(before: RealPhoto, turn: RealPhoto, clean: Sight, spoiler: str) -> Image:
    """The turn's photo, spoiled at one of its new tiles."""
    assert before.board and turn.board
    laid, dice = sorted(turn.board.keys() - before.board.keys()), Dice(f"{turn.name} {spoiler}")
    square = dice.choice([laid[0], laid[-1], dice.choice(laid)])
    at = project(clean.survey.raised.matrix, in_pose(clean.survey.face_centres, undoing(clean.pose))[square])
    return SPOILERS[spoiler](vision.load_photo(turn.path).pixels, at, clean.survey.grid.square_pixels, dice)


def _sights(boards: list[RealPhoto], games: list[list[RealPhoto]]) -> Sights:
    sights: Sights = {}
    for case in boards + [turn for turns in games for turn in turns]:
        sights[case.path, ""] = _look(vision.load_photo(case.path).pixels, case)
    for before, turn, _ in (play for turns in games for play in _plays(turns)):
        clean = sights[turn.path, ""]
        assert clean
        for name in SPOILERS:
            sights[turn.path, name] = _look(spoiled_photo(before, turn, clean, name), turn, clean)
    return sights


@dataclass
class _Trial:
    """The figures with the terms as they are now."""

    sights: Sights
    readings: dict[tuple[Path, str], vision.Reading]
    counts: Counter[str]

    def reading(self, case: RealPhoto, spoiler: str = "") -> vision.Reading:
        if (key := (case.path, spoiler)) not in self.readings:
            if (sight := self.sights[key]) is None:
                raise vision.VisionError("no_board")
            tiles = TileSet.for_language(case.language)
            self.readings[key] = reading_of(sight, square_odds(sight, tiles), tiles)
        return self.readings[key]

    def score(self, table: Table, case: RealPhoto, spoiler: str = "", *, join: bool = False) -> Outcome:
        try:
            table.submit(vision.Photo(_NO_PICTURE), reading=self.reading(case, spoiler))
            return join_open_photo(table) if join else commit_open_photo(table)
        except TilesightError:
            return Outcome("refused", table.game)

    def board(self, case: RealPhoto) -> None:
        reading, truth = self.reading(case), case.board or Board()
        wrong = {s for s in {*truth, *reading.board} if truth.get(s) != reading.board.get(s)}
        self.counts.update(
            wrong=len(wrong), unflagged=len(wrong - reading.unsure), unsure=len(reading.unsure)
        )

    def game(self, turns: list[RealPhoto]) -> None:
        table = _table(turns[0])
        for turn in turns:
            self.judge("clean", self.score(table, turn), turn)

    def spoiled(self, before: RealPhoto, turn: RealPhoto, after: RealPhoto, spoiler: str) -> None:
        table = _table(turn)
        self.score(table, before, join=True)
        self.judge(spoiler, self.score(table, turn, spoiler), turn)
        last = self.score(table, after)
        if (last.game.board, last.game.totals) != (after.board, (turn.score, after.score)):
            self.counts.update(
                {f"{spoiler} not healed": 1, f"{spoiler} SURE AND WRONG": last.status == "sure"}
            )

    def judge(self, kind: str, outcome: Outcome, turn: RealPhoto) -> None:
        right, sure = outcome.game.board == turn.board, outcome.status == "sure"
        said = {"wrong": not right, "not sure": not sure, "SURE AND WRONG": sure and not right}
        self.counts.update({f"{kind} {name}": int(holds) for name, holds in said.items()})


def _table(case: RealPhoto) -> Table:
    return Table(Game(("A", "B"), Rules.for_language(case.language)))


def _faults(sights: Sights, boards: list[RealPhoto], games: list[list[RealPhoto]], step: int) -> Counter[str]:
    net_columns.cache_clear()
    trial = _Trial(sights, {}, Counter())
    for case in boards:
        trial.board(case)
    for turns in games:
        trial.game(turns)
        for play in list(_plays(turns))[::step]:
            for spoiler in SPOILERS:
                trial.spoiled(*play, spoiler)
    return trial.counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the terms whose name holds one of these")
    parser.add_argument("--keep", type=Path, help="a file of your own that keeps the nets' work between runs")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="score only each Nth spoiled play")
    args = parser.parse_args()
    if not PHOTOS.is_dir():
        print("Skipped.", ABSENT)
        return
    boards = [case for root in (PHOTOS, HARD) for case in real_boards(root) if case.board is not None]
    games = [turns for root in (PHOTOS, HARD) for turns in real_games(root).values()]
    kept = args.keep and args.keep.exists()
    sights = pickle.loads(args.keep.read_bytes()) if kept else _sights(boards, games)
    if args.keep and not kept:
        args.keep.write_bytes(pickle.dumps(sights))
    usual = _faults(sights, boards, games, args.every)
    plays = sum(len(list(_plays(turns))[:: args.every]) for turns in games)
    print(f"{len(boards)} boards, {sum(map(len, games))} turns, {plays} plays spoiled each way:", dict(usual))
    for term, off in TERMS.items():
        if any(name in term for name in args.names or [""]):
            with patch(f"vision.{term}", off):
                faults = _faults(sights, boards, games, args.every)
            changes = [f"{k} {faults[k] - usual[k]:+}" for k in {**usual, **faults} if faults[k] != usual[k]]
            print(f"without {term}:", ", ".join(changes) or "no change", flush=True)


if __name__ == "__main__":
    main()
