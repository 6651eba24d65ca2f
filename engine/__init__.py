"""The rules of Scrabble: board, tiles, scoring, and the game as a list of events.

``engine.gcg``, ``engine.tilefile`` and ``engine.wordlist`` read and write files. They are imported
only when asked for, which keeps the start quick.
"""

from engine import edits
from engine.board import Board, Premium, Square
from engine.clock import Clock
from engine.ending import Settlement
from engine.errors import EditError, FormatError, IllegalMoveError, RulesError, TilesightError
from engine.events import (
    End,
    Event,
    Exchange,
    FailedChallenge,
    Join,
    Leave,
    Pass,
    Play,
    Points,
    Scored,
    SwapBlank,
    Withdraw,
)
from engine.game import Game
from engine.play import Word, words_of
from engine.rules import PRESETS, Rules
from engine.scoring import Score
from engine.standing import Turn
from engine.tiles import BLANK, Tile, TileSet, draw_winners, tile_set_keys

__all__ = [
    "BLANK",
    "PRESETS",
    "Board",
    "Clock",
    "EditError",
    "End",
    "Event",
    "Exchange",
    "FailedChallenge",
    "FormatError",
    "Game",
    "IllegalMoveError",
    "Join",
    "Leave",
    "Pass",
    "Play",
    "Points",
    "Premium",
    "Rules",
    "RulesError",
    "Score",
    "Scored",
    "Settlement",
    "Square",
    "SwapBlank",
    "Tile",
    "TileSet",
    "TilesightError",
    "Turn",
    "Withdraw",
    "Word",
    "draw_winners",
    "edits",
    "tile_set_keys",
    "words_of",
]
