"""Positions drawn as text, and readings made from them without a photo."""

import textwrap
from dataclasses import replace

import numpy as np

from engine import Board, Game, Play, Rules, Square, TileSet
from training.render.studio import Studio
from vision import Photo, Reading, read_board
from vision.arrays import normalised
from vision.board.grid import Grid
from vision.tiles.letters import OUTPUTS

ENGLISH = TileSet.for_language("en")
STUDIO = Studio(ENGLISH)


def drawn(corner, text):
    """The tiles of a drawing whose top-left character lies on `corner`."""
    top, left = Square.parse(corner)
    rows = ["." * 15] * top + ["." * left + line for line in textwrap.dedent(text).strip("\n").splitlines()]
    return Board.from_rows([row.ljust(15, ".") for row in rows] + ["." * 15] * (15 - len(rows)))


def down(corner, word):
    return drawn(corner, "\n".join(word))


def played(*plays, rules=None):
    game = Game(["A", "B"], rules or Rules.for_language("en"))
    for tiles in plays:
        game = game.after(Play(game.on_turn, tiles))
    return game


def read(pixels, tiles=ENGLISH, **options):
    return read_board(Photo(pixels), tiles, **options)


def seen(board, *, doubts=None, hidden=(), tiles=ENGLISH):
    """A clear reading of the board. `doubts` gives some squares other nats, as {"H8": {"E": 0, "F": -1}}."""
    faces = (".", "?", *tiles.letters)
    odds, covered = np.full((15, 15, len(faces)), -20, np.float32), np.zeros((15, 15), np.float32)
    odds[..., 0] = 0
    said = {square: {tile.face: 0} for square, tile in board.items()}
    said |= {Square.parse(name): nats for name, nats in (doubts or {}).items()}
    for square, nats in said.items():
        odds[square] = [nats.get(face, -20) for face in faces]
    for square in map(Square.parse, hidden):
        odds[square], covered[square] = [0] + [-5.5] * (len(faces) - 1), 1
    outputs = np.zeros((15, 15, OUTPUTS), np.float32)
    return Reading(faces, normalised(odds), covered, outputs, Grid(np.eye(3)), (15, 15, 3))


def lying(reading, name, *, down=0, right=0, turned=0):
    """With that square's tile off its middle by parts of a square, and turned by degrees."""
    offsets, angles = reading.offsets.copy(), reading.angles.copy()
    offsets[Square.parse(name)], angles[Square.parse(name)] = (down, right), turned
    return replace(reading, offsets=offsets, angles=angles)


def marked(reading, **squares):
    """With some of its masks set, as `faded="H8 I8"`."""
    masks = {field: np.zeros((15, 15), bool) for field in squares}
    for field, listed in squares.items():
        for name in listed.split():
            masks[field][Square.parse(name)] = True
    return replace(reading, **masks)


def names(squares):
    return sorted(square.name for square in squares)


MIDGAME = drawn(
    "C3",
    """
    ......B......
    ...QUARTZ....
    ......I......
    ......D......
    ......G......
    ..JUMPED.....
    ..I..L.......
    ..N..A.......
    ..X..Y?ELLOW.
    .....E.....O.
    .....R.....K.
    ...........EH
    """,
)
