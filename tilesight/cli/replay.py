"""Scoring a GCG file again from the board, for ``tilesight replay``."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from engine import Play, TileSet, TilesightError, gcg
from tilesight.cli.output import Answer, Output


def load_record(path: Path, tiles: TileSet | None = None) -> gcg.Record:
    """The record in a file, with these tiles if any are named; else a ``TilesightError``."""
    try:
        with path.open("rb") as file:
            data = file.read(gcg.MAX_BYTES + 1)
    except OSError as error:
        raise gcg.RecordError("record_unreadable", detail=error.strerror) from None
    return gcg.loads(data, tiles=tiles)


def warnings_of(record: gcg.Record) -> dict[str, list[str]]:
    """The field for what had to be guessed in reading the file; none if nothing was."""
    return {"warnings": [str(warning) for warning in record.warnings]} if record.warnings else {}


def replay(args: Namespace, output: Output) -> None:
    for name in output.track(args.records):
        try:
            record = load_record(Path(name), args.tiles)
        except TilesightError as error:
            refusal: Answer = {"plays": None, "totals": None, "disagreements": [], "error": str(error)}
            output.answer(name, {"record": name} | refusal)
            continue
        answer = {"record": name} | _answer(record)
        output.answer(name, answer)
        if output.report:
            output.report.line(name, "bold")
            output.report.game(record.game)
            for disagreement in record.disagreements:
                facts = ", ".join(f"{key} {value}" for key, value in asdict(disagreement).items())
                output.report.line(f"The record differs: {facts}", "yellow")


def _answer(record: gcg.Record) -> Answer:
    game = record.game
    return {
        "plays": [turn.score for turn in game.turns if isinstance(turn.event, Play)],
        "totals": list(game.totals),
        "disagreements": [asdict(disagreement) for disagreement in record.disagreements],
        "players": list(game.players),
        "lang": game.rules.tiles.key,
        **warnings_of(record),
    }
