"""A demonstration game and a few boards. They are drawn by our renderer; none is a real photo."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from engine import Game, Play, Rules, Square, Tile

FOLDER = Path(__file__).parent

# Where each word begins and its way; a small letter is a blank.
_DEMO_WORDS = (
    ("F8", "across", "TILES"),
    ("J8", "down", "SIGHT"),
    ("I11", "across", "PHOTO"),
    ("H2", "down", "JOURNAL"),
    ("F4", "across", "SQUaRE"),
    ("M9", "down", "CROWN"),
)


@dataclass(frozen=True)
class DemoTurn:
    tiles: Mapping[Square, Tile]
    score: int


@dataclass(frozen=True)
class DemoGame:
    language: str
    players: tuple[str, ...]
    photos: tuple[Path, ...]
    turns: tuple[DemoTurn, ...]


@cache
def demo_game() -> DemoGame:
    """One photo for each play, and what that play was."""
    game, turns = Game(("A", "B"), Rules.for_language("en")), []
    for name, way, word in _DEMO_WORDS:
        row, column = Square.parse(name)
        squares = [
            Square(row + i, column) if way == "down" else Square(row, column + i) for i in range(len(word))
        ]
        letters = zip(squares, word, strict=True)
        tiles = {square: Tile(x.upper(), x.islower()) for square, x in letters if square not in game.board}
        game = game.after(Play(game.on_turn, tiles))
        turns.append(DemoTurn(tiles, game.turns[-1].score))
    photos = tuple(FOLDER / "demo" / f"{number:02}.jpg" for number in range(1, len(turns) + 1))
    return DemoGame("en", tuple(game.players), photos, tuple(turns))
