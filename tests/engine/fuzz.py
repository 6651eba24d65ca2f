"""Coverage-guided fuzzing of the parsers of records, tile sets and events. It needs `pip install atheris`.

    python -m tests.engine.fuzz records CORPUS_FOLDER -max_total_time=600
    python -m tests.engine.fuzz tiles CORPUS_FOLDER -max_total_time=600
    python -m tests.engine.fuzz events CORPUS_FOLDER -max_total_time=600

What it finds belongs in `test_fuzzed.py`, which runs the same checks.
"""

import json
import sys
from pathlib import Path


def check_record(data):
    """A file is refused in words, or gives a game that comes back whole from storage and from a record."""
    from engine import Game, gcg

    try:
        game = gcg.loads(data).game
    except gcg.RecordError as error:
        str(error).encode()
        return
    assert Game.from_dict(json.loads(json.dumps(game.to_dict()))) == game
    assert isinstance(game.winners, tuple)
    assert len(game.seconds_used(0)) == len(game.players)
    for destination in ({}, {"for_quackle": True}, {"for_woogles": True}):
        assert gcg.loads(gcg.dumps(game, **destination).data).game == game


def check_event(data):
    """A file is refused in words, or gives standings that its export gives too, and a next round."""
    from engine.tournament import SYSTEMS, pair, standings, tsh

    try:
        read = tsh.loads(data)
    except tsh.EventFileError as error:
        str(error).encode()
        return
    tournament, written = read.tournament, tsh.dumps(read.tournament)
    "".join(map(str, (*read.warnings, *written.warnings))).encode()
    assert standings(tsh.loads(written.data).tournament) == standings(tournament)
    for system in SYSTEMS if 2 <= len(tournament.present) <= 16 else ():
        assert pair(tournament, system).players <= set(tournament.present)


def check_tiles(data):
    """A file is refused in words, or gives a set that comes back whole and whose letters can be recorded."""
    from engine import Game, Play, Rules, Square, Tile, gcg, tilefile

    try:
        tiles = tilefile.loads(data)
    except tilefile.TileFileError as error:
        str(error).encode()
        return
    assert tilefile.loads(tilefile.dumps(tiles)) == tiles
    laid = {Square(7, 7): Tile(tiles.letters[-1]), Square(7, 8): Tile(tiles.blank_letters[-1], blank=True)}
    game = Game(["A", "B"], Rules.for_tiles(tiles)).after(Play(0, laid))
    assert gcg.loads(gcg.dumps(game).data).game == game


def _first_inputs(kind):
    from engine import TileSet, gcg, tilefile
    from tests.engine.helpers import random_game

    if kind == "tiles":
        yield '{"x": {"tiles": {"a": [20, 1], "?": [2, 0], "Ch": ["2", 5.0]}, "blank_only": ["ř"]}}'.encode()
        yield from (tilefile.dumps(TileSet.for_language(key)) for key in ("cs", "es"))
        return
    if kind == "events":
        yield b"B\xe4r, A 1500+80 2 0; 00 50; p12 1 0; penalty -5\nBo 0 1;; initrec 1 2 3\n"
        yield b"Aa 0 2 3; 9 8\nBb 0 1 0; 7 50; board 1\nCc 0 00 1; 00 6; off -50\n"
        return
    for seed in range(12):
        game = random_game(seed)
        data = gcg.dumps(game.until(6).after(game.events[-1], strict=False)).data
        yield data
        plain = "\n".join(row for row in data.decode().split("\n")[1:] if "[Tilesight]" not in row)
        yield plain.encode("cp1250", errors="replace")


def main():
    import atheris

    with atheris.instrument_imports(include=["engine"]):
        import engine.gcg
        import engine.tournament.tsh  # noqa: F401

    kind, corpus = sys.argv.pop(1), Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(_first_inputs(kind)):
        (corpus / f"first-{number}").write_bytes(data)
    check = {"records": check_record, "tiles": check_tiles, "events": check_event}[kind]
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
