"""The best score and the advised move for each play of a GCG file, for ``tilesight analyse``."""

import sys
from argparse import Namespace
from functools import cache
from pathlib import Path
from typing import ClassVar

from engine import Board, TileSet, TilesightError, words_of
from engine.analysis import Finding, analysing
from engine.wordlist import MAX_BYTES, CompiledList, free_list, import_list
from engine.wordlist.importing import list_name
from engine.wordlist.intake import REASONS
from tilesight.cli.output import Output
from tilesight.cli.printing import Answer, printable
from tilesight.cli.replay import load_record, warnings_of

_EXAMPLES = 5
_OTHER_HALF = {".dic": ".aff", ".aff": ".dic"}


class AnalysisError(TilesightError):
    """There is no word list to analyse a record with."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "words_unreadable": "The word list {name} cannot be opened ({detail}). "
        "Check its name and its permissions.",
        "no_free_list": "There is no free word list for {tiles} here. "
        "Name one with --words, or install Tilesight with its “dictionaries” extra.",
    }


def analyse(args: Namespace, output: Output) -> None:
    @cache
    def list_for(tiles: TileSet) -> CompiledList | TilesightError:
        """A refusal is remembered too, since a large list takes long to refuse."""
        try:
            return _imported(args.words, tiles, output) if args.words else _free(tiles, output)
        except TilesightError as error:
            return error

    for name in args.records:
        try:
            record = load_record(Path(name), args.tiles)
            game = record.game
            if isinstance(word_list := list_for(game.rules.tiles), TilesightError):
                raise word_list
            findings = output.work(analysing(game, word_list), "Analysing")
        except TilesightError as error:
            nothing = dict.fromkeys(("plays", "best", "advised"))
            output.answer(name, {"record": name, **nothing, "error": str(error)})
            continue
        answer = {
            "record": name,
            "plays": [game.turns[finding.index].score for finding in findings],
            "best": [finding.best[0].score if finding.best else 0 for finding in findings],
            "best_plays": [_laid(f, f.best[0].tiles) if f.best else None for f in findings],
            "advised": [_advised_play(finding) for finding in findings],
            "exchange": [list(f.advised.exchanged) if f.advised else [] for f in findings],
            "list": word_list.name,
        }
        output.answer(name, answer | warnings_of(record))
        if output.report:
            output.report.line(name, "bold")
            output.report.analysis(game, findings, word_list)


def _advised_play(finding: Finding) -> Answer | None:
    advised = finding.advised
    return _laid(finding, advised.tiles) | {"score": advised.score} if advised and advised.tiles else None


def _laid(finding: Finding, tiles: Board) -> Answer:
    word = str(words_of(finding.board, tiles)[0])
    return {"word": word, "tiles": {square.name: tile.face for square, tile in tiles.items()}}


def _free(tiles: TileSet, output: Output) -> CompiledList:
    if (word_list := free_list(tiles)) is None:
        raise AnalysisError("no_free_list", tiles=tiles.name)
    output.work(word_list.prepare(), "Compiling the word list, once")
    return word_list


def _imported(path: Path, tiles: TileSet, output: Output) -> CompiledList:
    other = _OTHER_HALF.get(path.suffix.lower())
    paths = [path, path.with_suffix(other.upper() if path.suffix.isupper() else other)] if other else [path]
    steps = import_list({path.name: _read(path) for path in paths}, tiles)
    imported = output.work(steps, "Reading the word list")
    for reason, skipped in imported.skipped.items():
        examples = ", ".join(skipped.examples[:_EXAMPLES]) + ", …" * (skipped.count > _EXAMPLES)
        print(
            printable(f"{path.name}: skipped {skipped.count} ({REASONS[reason]}): {examples}"),
            file=sys.stderr,
        )
    return CompiledList(list_name(path.name), imported.data)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise AnalysisError("words_unreadable", name=path, detail=error.strerror) from None
