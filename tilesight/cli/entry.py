"""The `tilesight` command: its arguments and its exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from engine import Game, Rules, TileSet, TilesightError, tile_set_keys
from engine.rules import PRESETS
from tilesight import __version__
from tilesight.cli.output import Output

_ALL_USED, _SOME_REFUSED, _INTERRUPTED = 0, 1, 130
# These take less time than loading OpenCV, which the other commands' module does.
_OWN_MODULE = ("analyse", "replay", "standings")


def _players(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    try:
        Game(names, Rules.for_language("en"))
    except TilesightError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return names


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError("give a number from 1 to 65535")
    return int(text)


def _tile_file(text: str) -> TileSet:
    from engine import tilefile

    try:
        with Path(text).open("rb") as file:
            return tilefile.loads(file.read(tilefile.MAX_KILOBYTES * 1000 + 1))
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot open {text}: {error.strerror}") from None
    except TilesightError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _file_to_write(text: str) -> Path:
    """Checked first, so that a whole game is not watched in vain."""
    path = Path(text)
    if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 (these never raise)
        raise argparse.ArgumentTypeError(f"cannot write {text}: name a file in a folder that exists")
    return path


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tilesight",
        description="Keeps the score of a Scrabble game from photos. With no command it serves the page.",
    )
    parser.add_argument("--version", action="version", version=f"tilesight {__version__}")
    parser.add_argument("--port", type=_port, metavar="N", help="the page's port")
    parser.add_argument("--data", type=Path, metavar="DIR", help="where games are stored")
    parser.add_argument("--phone", action="store_true", help="let phones on this network in, by QR code")
    parser.add_argument("--https", action="store_true", help="with --phone: allow a phone's live camera")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    read = commands.add_parser("read", help="read each photo alone")
    rack = commands.add_parser("rack", help="read the tiles of a rack from each photo")
    score = commands.add_parser("score", help="score one game from its photos")
    watch = commands.add_parser("watch", help="score one game from a camera or a video")
    replay = commands.add_parser("replay", help="score GCG records again from the board")
    analyse = commands.add_parser("analyse", help="find the highest score for each play of GCG records")
    standings = commands.add_parser("standings", help="rank the players of an event in TSH's form")
    standings.add_argument("events", nargs="+", metavar="EVENT.t")
    standings.add_argument("--pair", choices=("swiss", "round-robin", "king"), help="pair the next round too")
    for command in (read, rack, score):
        command.add_argument("photos", nargs="+", metavar="PHOTO", help="a photo, or a folder of them")
    watch.add_argument("source", metavar="SOURCE", help="a camera's number, or a video file")
    for command in (replay, analyse):
        command.add_argument("records", nargs="+", metavar="GAME.gcg")
    analyse.add_argument("--words", type=Path, metavar="FILE", help="a word list, in place of the free one")
    for command in (read, rack, score, watch, replay, analyse, standings):
        tiles = command.add_mutually_exclusive_group(required=command in (read, rack, score, watch))
        tiles.add_argument("--lang", choices=tile_set_keys(), help="the tile set")
        tiles.add_argument("--tiles", type=_tile_file, metavar="FILE", help="a tile set of your own")
    for command in commands.choices.values():
        command.add_argument("--json", action="store_true", help="print one JSON object a line")
    for command in (read, score, watch):
        command.add_argument(
            "--reader", choices=("net", "tesseract"), default="net", help="who names the letters"
        )
    for command in (score, watch):
        command.add_argument(
            "--players", type=_players, default=["A", "B"], metavar="A,B", help="one to four names"
        )
        command.add_argument("--rules", choices=PRESETS, default="box", help="the preset to play by")
        command.add_argument("--join", action="store_true", help="begin from the first position seen")
        command.add_argument("--gcg", type=_file_to_write, metavar="FILE", help="write the game's record")
    return parser


def _run(args: argparse.Namespace) -> int:
    if args.command is None:
        from tilesight.server.launch import serve

        serve(port=args.port, data=args.data, phone=args.phone, https=args.https)
        return _ALL_USED
    output = Output(args.json)
    module = import_module(f"tilesight.cli.{args.command if args.command in _OWN_MODULE else 'commands'}")
    getattr(module, args.command)(args, output)
    return _SOME_REFUSED if output.refusals else _ALL_USED


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    if args.https and not args.phone:
        parser.error("--https goes with --phone")
    if args.command and args.lang:
        args.tiles = TileSet.for_language(args.lang)
    if getattr(args, "rules", "") == "classic" and args.tiles.language != "de":
        parser.error("--rules classic is for the German tiles: use --lang de")
    # Our sums are too small for more threads, whose waiting only burns processor time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _run(args)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Whoever read our output has had enough; keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except TilesightError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error}. Check the path, its permissions and the free space.", file=sys.stderr)
    return _SOME_REFUSED
