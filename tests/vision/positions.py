"""Positions drawn as text, and readings made from them without a photo."""

import textwrap
from dataclasses import replace

import numpy as np

from engine import Board, Game, Play, Rules, Square, TileSet
from training.render.studio import Studio
from vision import Photo, Reading, read_board
from vision.arrays import normalised
from vision.board.grid import Grid
from vision.moves.plays import around
from vision.reading import BADLY, HARDLY, NOT_AT_ALL, Cause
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


def seen(board, *, doubts=None, hidden=(), outside=(), tiles=ENGLISH):
    """A clear reading of the board. `doubts` gives some squares other nats, as {"H8": {"E": 0, "F": -1}}."""
    faces = (".", "?", *tiles.letters)
    odds = np.full((15, 15, len(faces)), -20, np.float32)
    odds[..., 0] = 0
    said = {square: {tile.face: 0} for square, tile in board.items()}
    said |= {Square.parse(name): nats for name, nats in (doubts or {}).items()}
    for square, nats in said.items():
        odds[square] = [nats.get(face, -20) for face in faces]
    for square in map(Square.parse, [*hidden, *outside]):
        odds[square] = [0] + [-5.5] * (len(faces) - 1)
    outputs, causes = np.zeros((15, 15, OUTPUTS), np.float32), np.zeros((15, 15), np.uint8)
    reading = Reading(
        faces, normalised(odds), np.ones((15, 15)), causes, outputs, Grid(np.eye(3)), (15, 15, 3)
    )
    near = [Square(*other) for name in hidden for other in around(Square.parse(name))]
    edge = [square.name for square in near if square.on_board]
    reading = dimmed(dimmed(reading, edge, Cause.COVER, BADLY), hidden, Cause.COVER, NOT_AT_ALL)
    return dimmed(reading, outside, Cause.OUTSIDE, NOT_AT_ALL)


def dimmed(reading, listed, cause, weight=HARDLY):
    """With the squares of these names seen no better than this."""
    weights, causes = reading.seen.copy(), reading.cause.copy()
    for square in map(Square.parse, listed):
        weights[square], causes[square] = weight, cause
    return replace(reading, seen=weights, cause=causes)


def lying(reading, name, *, down=0, right=0, turned=0):
    """With that square's tile off its middle by parts of a square, and turned by degrees."""
    offsets, angles = reading.offsets.copy(), reading.angles.copy()
    offsets[Square.parse(name)], angles[Square.parse(name)] = (down, right), turned
    return replace(reading, offsets=offsets, angles=angles)


def with_thing_on(reading, name):
    foreign = reading.foreign.copy()
    foreign[Square.parse(name)] = True
    return dimmed(replace(reading, foreign=foreign), [name], Cause.COVER)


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
