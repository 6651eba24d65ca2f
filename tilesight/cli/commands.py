"""What `read`, `rack`, `score` and `watch` do."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import vision
from engine import Game, Rules, TilesightError
from tilesight.cli import answers
from tilesight.cli.folders import photos_in
from tilesight.cli.output import Output
from tilesight.cli.printing import Answer
from tilesight.table import Table
from tilesight.table.unattended import Outcome, commit_open_photo, join_open_photo


def _photos(names: Sequence[str]) -> list[tuple[str, TilesightError | None]]:
    """Each photo's name; a folder without photos stands for itself, with its error."""
    photos: list[tuple[str, TilesightError | None]] = []
    for name in names:
        try:
            is_folder = bool(name) and Path(name).is_dir()
            photos += [(str(photo), None) for photo in photos_in(Path(name))] if is_folder else [(name, None)]
        except TilesightError as error:
            photos.append((name, error))
        except OSError:
            photos.append((name, None))
    return photos


def _load(name: str, error: TilesightError | None) -> vision.Photo:
    if error:
        raise error
    return vision.load_photo(name)


def read(args: Namespace, output: Output) -> None:
    for name, trouble in output.track(_photos(args.photos)):
        try:
            answer = answers.of_reading(
                vision.read_board(_load(name, trouble), args.tiles, reader=args.reader)
            )
        except TilesightError as error:
            answer = {"rows": None, "unsure": [], "error": str(error)}
        output.answer(name, {"photo": name, **answer})


def rack(args: Namespace, output: Output) -> None:
    for name, trouble in output.track(_photos(args.photos)):
        try:
            reading = vision.read_rack(_load(name, trouble), args.tiles)
            answer: Answer = {"tiles": list(reading.tiles), "unsure": sorted(reading.unsure)}
        except TilesightError as error:
            answer = {"tiles": None, "unsure": [], "error": str(error)}
        output.answer(name, {"photo": name, **answer})


def _new_table(args: Namespace) -> Table:
    return Table(Game(args.players, Rules.for_tiles(args.tiles, preset=args.rules)), reader=args.reader)


def _close(game: Game, args: Namespace, output: Output) -> None:
    if output.report:
        output.report.game(game)
    if args.gcg:
        from engine import gcg

        record = gcg.dumps(game)
        args.gcg.write_bytes(record.data)
        for warning in record.warnings:
            print(warning, file=sys.stderr)


def score(args: Namespace, output: Output) -> None:
    table = _new_table(args)
    for name, trouble in output.track(_photos(args.photos)):
        try:
            table.submit(_load(name, trouble))
            outcome = (
                join_open_photo(table) if args.join and not table.game.events else commit_open_photo(table)
            )
        except TilesightError as error:
            outcome = Outcome("refused", table.game, error=error)
        output.answer(name, {"photo": name, **answers.of_outcome(outcome)})
    _close(table.game, args, output)


def watch(args: Namespace, output: Output) -> None:
    from tilesight.cli.video import frames
    from tilesight.watch import Watcher

    table, time, saw_board = _new_table(args), 0.0, False
    watcher = Watcher(table, unattended=True, join=args.join, reader=args.reader)
    trouble: TilesightError | None = None

    def tell(outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            output.answer(
                f"{time // 60:.0f}:{time % 60:04.1f}", {"time": round(time, 2), **answers.of_outcome(outcome)}
            )

    try:
        for time, frame in frames(args.source):
            tell(watcher.feed(time, frame))
            saw_board |= watcher.trouble is None
    except TilesightError as error:
        trouble = error
    except KeyboardInterrupt:
        pass  # the way to end a game on a camera
    tell(watcher.finish())
    if trouble := trouble or (None if saw_board else watcher.trouble):
        tell([Outcome("refused", table.game, error=trouble)])
    _close(table.game, args, output)
