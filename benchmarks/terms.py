"""`python -m benchmarks.terms [NAME…]` switches each constant of `vision` off, and prints what changes.

It finds the constants by itself, and tries each at nothing and at very much: one of the two is off. A term
that changes nothing for the worse then, here or in a test, earns nothing and should go. Each photo is read
once for the terms of `moves`, and a net never sees the same picture twice.
"""

import argparse
import ast
import hashlib
import importlib
import json
import math
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any
from unittest.mock import patch

import vision
from benchmarks.reference import ABSENT, HARD, PHOTOS, RACKS, UNTIDY, RealPhoto, real_games
from benchmarks.spoiling import SPOILERS
from engine import Game, Play, Rules, TileSet, TilesightError
from tilesight.table import Table
from tilesight.table.unattended import Outcome, commit_open_photo, join_open_photo
from training.render.dice import Dice
from vision import nets
from vision.arrays import Array, Image, in_pose, undoing
from vision.board.grid import project
from vision.board.location import locate
from vision.tiles.letters import net_columns
from vision.tiles.observations import Sight, look

_JUDGE_S = ("glare", "finger", "blur", "shifted", "crooked", "spare", "sheen", "wiped", "clipped", "close")
# Facts of file formats and of the nets' outputs, and stages that scoring a photo does not reach.
_NO_TERMS = (
    "pictures.",
    "classes.",
    "board.motion.",
    "tiles.tesseract.",
    "_INDEX",
    "FIRST_LETTER",
    "_FORMAT",
)
_MUCH, _MANY = 1000, 4  # times a weight, and times a count


def terms() -> dict[str, Any]:
    """Each number, or tuple of them, that a module of `vision` gives a name."""
    folder, found = Path(vision.__file__).parent, {}
    for file in sorted(folder.rglob("*.py")):
        module = ".".join(file.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
        lines = (line for line in ast.parse(file.read_text("utf-8")).body if isinstance(line, ast.Assign))
        for line in (line for line in lines if all(map(_is_literal, ast.walk(line.value)))):
            for name in (node.id for node in ast.walk(line.targets[0]) if isinstance(node, ast.Name)):
                if not any(part in f"{module}.{name}" for part in _NO_TERMS):
                    found[f"{module}.{name}"] = getattr(importlib.import_module(f"vision.{module}"), name)
    return found


def _is_literal(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return type(node.value) in (int, float)
    return isinstance(node, ast.Tuple | ast.UnaryOp | ast.USub | ast.Load)


def _scaled(value: Any, *, up: bool) -> Any:
    if isinstance(value, tuple):
        return tuple(_scaled(each, up=up) for each in value)
    return value * up * (_MANY if isinstance(value, int) else _MUCH)


@contextmanager
def switched(term: str, value: Any) -> Iterator[None]:
    """The term has this value in its module, and in each that has imported it."""
    home, _, name = f"vision.{term}".rpartition(".")
    usual = getattr(sys.modules[home], name)
    with ExitStack() as stack:
        for key, module in list(sys.modules.items()):
            shared = key.startswith("vision.") and not name.startswith("_")
            if key == home or (shared and vars(module).get(name) is usual):
                stack.enter_context(patch.object(module, name, value))
        net_columns.cache_clear()
        yield
    net_columns.cache_clear()


def spoiled_photo(before: RealPhoto, turn: RealPhoto, clean: Sight, spoiler: str) -> Image:
    """The turn's photo, spoiled at one of its new tiles."""
    assert before.board and turn.board
    laid, dice = sorted(turn.board.keys() - before.board.keys()), Dice(f"{turn.name} {spoiler}")
    square = dice.choice([laid[0], laid[-1], dice.choice(laid)])
    at = project(clean.survey.raised.matrix, in_pose(clean.survey.face_centres, undoing(clean.pose))[square])
    return SPOILERS[spoiler](vision.load_photo(turn.path).pixels, at, clean.survey.grid.square_pixels, dice)


@dataclass(frozen=True)
class _Play:
    kind: str
    before: RealPhoto
    turn: RealPhoto
    """With the path of its spoiled photo."""
    after: RealPhoto


def _plays(games: list[list[RealPhoto]], every: int, folder: Path) -> Iterator[_Play]:
    """The recipes take turns, so that each play is spoiled by some."""
    sys.path.append(str(PHOTOS.parent))
    threes = [three for turns in games for three in zip(turns, turns[1:], turns[2:], strict=False)]
    threes = [three for three in threes if three[0].board and three[1].kind == three[2].kind == "play"]
    for number, (before, turn, after) in enumerate(threes):
        for kind in (*_JUDGE_S, *SPOILERS)[number % every :: every]:
            path = folder / f"{turn.name.replace('/', '-')}-{kind}.jpg"
            if not path.exists():
                _spoil(before, turn, kind, path)
            yield _Play(kind, before, replace(turn, path=path), after)


def _spoil(before: RealPhoto, turn: RealPhoto, kind: str, path: Path) -> None:
    if kind in SPOILERS:
        pixels = vision.load_photo(turn.path).pixels
        clean = look(pixels, locate(pixels)[0], TileSet.for_language(turn.language))
        path.write_bytes(vision.Photo(spoiled_photo(before, turn, clean, kind)).to_jpeg())
    else:
        turns = {t["photo"]: t for t in json.loads((turn.path.parent / "game.json").read_bytes())["turns"]}
        spoil = importlib.import_module("spoil").spoil
        spoil(turn.path, kind, turns[before.path.name], turns[turn.path.name], path.parent)


def _labelled(folders: list[Path]) -> list[dict[str, Any]]:
    return [
        case | {"photo": folder / case["photo"]}
        for folder in folders
        for case in map(json.loads, (folder / "truth.jsonl").read_text("utf-8").splitlines())
    ]


@dataclass
class _Bench:
    boards: list[dict[str, Any]]
    racks: list[dict[str, Any]]
    games: list[list[RealPhoto]]
    plays: list[_Play]
    readings: dict[Path, vision.Reading | None] = field(default_factory=dict)
    """With the terms as they are."""

    def faults(self, stage: str, seconds: float = math.inf) -> Counter[str]:
        """Some values make a search try everything, so it gives up after so much processor time."""
        if stage == "rack":
            return sum(map(_rack_faults, self.racks), Counter())
        spoiled = (self._play_faults(play, anew=stage != "moves") for play in self.plays)
        others = map(self._game_faults, self.games) if stage == "moves" else map(_board_faults, self.boards)
        deadline, total = time.process_time() + seconds, Counter[str]()
        for faults in chain(spoiled, others):
            if time.process_time() > deadline:
                raise TimeoutError
            total += faults
        return total

    def _reading(self, case: RealPhoto, before: RealPhoto | None, *, anew: bool) -> vision.Reading | None:
        if case.path in self.readings and not anew:
            return self.readings[case.path]
        tiles, position = TileSet.for_language(case.language), before.board if before else None
        previous = self._reading(before, None, anew=False) if before else None
        try:
            reading = vision.read_board(
                vision.load_photo(case.path), tiles, previous=previous, position=position
            )
        except vision.VisionError:
            reading = None
        self.readings.setdefault(case.path, reading)
        return reading

    def _score(
        self, table: Table, case: RealPhoto, before: RealPhoto | None = None, *, anew: bool = False
    ) -> Outcome:
        try:
            if (reading := self._reading(case, before, anew=anew)) is None:
                raise vision.VisionError("no_board")
            with patch.object(vision, "read_board", return_value=reading):
                table.submit(vision.Photo(reading.odds[..., :3]))
            return join_open_photo(table) if table.joining else commit_open_photo(table)
        except TilesightError:
            return Outcome("refused", table.game)

    def _game_faults(self, turns: list[RealPhoto]) -> Counter[str]:
        table = Table(Game(("A", "B"), Rules.for_language(turns[0].language)))
        return sum((_turn_faults("clean", self._score(table, turn), turn) for turn in turns), Counter())

    def _play_faults(self, play: _Play, *, anew: bool) -> Counter[str]:
        table = Table(Game(("A", "B"), Rules.for_language(play.turn.language)))
        table.kind = "joined"
        self._score(table, play.before)
        faults = _turn_faults(play.kind, self._score(table, play.turn, play.before, anew=anew), play.turn)
        last = self._score(table, play.after)
        if (last.game.board, last.game.totals) != (play.after.board, (play.turn.score, play.after.score)):
            faults.update(
                {f"{play.kind} not healed": 1, f"{play.kind} SURE AND WRONG": last.status == "sure"}
            )
        return faults


def _turn_faults(kind: str, outcome: Outcome, turn: RealPhoto) -> Counter[str]:
    """As the judge counts: a right turn that asks only about its blanks is as good as sure."""
    right, sure = outcome.game.board == turn.board, outcome.status == "sure"
    plays = (line.event for line in outcome.turns if isinstance(line.event, Play))
    blanks = {square for play in plays for square, tile in play.tiles.items() if tile.blank}
    unasked = sure or bool(blanks and blanks == outcome.unsure)
    said = {"wrong": not right, "not sure": not (right and unasked), "SURE AND WRONG": sure and not right}
    return Counter(f"{kind} {name}" for name, holds in said.items() if holds)


def _board_faults(case: dict[str, Any]) -> Counter[str]:
    try:
        reading = vision.read_board(vision.load_photo(case["photo"]), TileSet.for_language(case["lang"]))
    except vision.VisionError:
        return Counter({"boards refused": int(case["rows"] is not None)})
    if case["rows"] is None:
        return Counter({"unusable boards read": 1})
    pairs = enumerate(zip("".join(case["rows"]), "".join(reading.rows), strict=True))
    wrong = {divmod(index, len(reading.rows)) for index, (true, read) in pairs if true != read}
    counts = {"wrong": len(wrong), "UNFLAGGED": len(wrong - reading.unsure), "unsure": len(reading.unsure)}
    return Counter({f"squares {name}": count for name, count in counts.items()})


def _rack_faults(case: dict[str, Any]) -> Counter[str]:
    try:
        rack = vision.read_rack(vision.load_photo(case["photo"]), TileSet.for_language(case["lang"]))
    except vision.VisionError:
        return Counter({"racks refused": 1})
    wrong = "".join(rack.tiles) != "".join(case["rack"])
    counts = {"wrong": wrong, "UNFLAGGED": wrong and not rack.unsure, "unsure": bool(rack.unsure)}
    return Counter({f"racks {name}": int(count) for name, count in counts.items()})


def _stage(term: str) -> str:
    return "moves" if term.startswith("moves.") else "rack" if term.startswith("tiles.rack") else "board"


def _remember_nets(outputs: dict[bytes, Array]) -> None:
    def run(net: nets.Net, x: Array) -> Array:
        if (key := net.encode() + hashlib.sha1(x.tobytes()).digest()) not in outputs:
            outputs[key] = nets.native_runner()(net, x)
        return outputs[key].copy()

    nets.use(run)


def _changes(bench: _Bench, term: str, value: Any, usual: Counter[str], seconds: float) -> str:
    try:
        with switched(term, value), warnings.catch_warnings(action="ignore"):
            faults = bench.faults(_stage(term), seconds)
    except Exception as error:  # such as a division by nothing
        return f"breaks ({type(error).__name__})"
    changed = [
        f"{name} {faults[name] - usual[name]:+}" for name in usual | faults if faults[name] != usual[name]
    ]
    return ", ".join(changed) or "no change"


def _report(bench: _Bench, names: list[str], sides: list[bool]) -> None:
    chosen = {term: value for term, value in terms().items() if any(name in term for name in names)}
    for stage in dict.fromkeys(map(_stage, chosen)):
        began, usual = time.process_time(), bench.faults(stage)
        seconds = 2 * (time.process_time() - began)
        print(f"{stage}: {dict(usual)}", flush=True)
        for term, value in chosen.items():
            for off in (_scaled(value, up=up) for up in sides if _stage(term) == stage):
                print(f"{term} = {off} for {value}:", _changes(bench, term, off, usual, seconds), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the terms whose name holds one of these")
    parser.add_argument("--list", action="store_true", help="only count and name the terms")
    parser.add_argument("--only", choices=("nothing", "much"), help="try one of the two values")
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="take each Nth board and spoiled play"
    )
    parser.add_argument("--root", type=Path, help="a further folder with photos/boards and racks")
    parser.add_argument("--keep", type=Path, help="a folder of your own that keeps the spoiled photos")
    args = parser.parse_args()
    if args.list:
        print(*(f"{term} = {value}" for term, value in terms().items()), f"{len(terms())} terms", sep="\n")
        return
    if not PHOTOS.is_dir():
        print("Skipped.", ABSENT)
        return
    roots = [PHOTOS, HARD, UNTIDY, *([args.root / "photos"] if args.root else [])]
    boards = _labelled([root / "boards" for root in roots])[:: args.every]
    racks = _labelled([RACKS, *([args.root / "racks"] if args.root else [])])
    games = list(real_games().values())
    _remember_nets({})
    with tempfile.TemporaryDirectory() as scratch:
        bench = _Bench(boards, racks, games, list(_plays(games, args.every, args.keep or Path(scratch))))
        print(
            f"{len(boards)} boards, {len(racks)} racks, {len(games)} games, {len(bench.plays)} spoiled plays"
        )
        _report(bench, args.names or [""], [args.only == "much"] if args.only else [False, True])


if __name__ == "__main__":
    main()
