"""Small games for the tests of the application."""

from dataclasses import replace

import samples
import vision
from engine import Game, Play, Rules, Square, Tile
from tilesight.table import Change

DEMO = samples.demo_game()


def new_game(*players, language="en", **options):
    return Game(players or ("A", "B"), replace(Rules.for_language(language), **options))


def tiles(start, word, *, down=False):
    """A small letter is a blank, and a full stop a square that is left out."""
    row, col = Square.parse(start)
    return {
        Square(row + step * down, col + step * (not down)): Tile(letter.upper(), letter.islower())
        for step, letter in enumerate(word)
        if letter != "."
    }


def demo_after(count):
    """The demonstration game after its first plays, entered without photos."""
    game = new_game(*DEMO.players, language=DEMO.language)
    for turn in DEMO.turns[:count]:
        game = game.after(Play(game.on_turn, turn.tiles))
    return game


def demo_photo(number):
    return vision.load_photo(DEMO.photos[number - 1])


def edited(table, edit):
    return table.apply(Change(edit=edit)).after
