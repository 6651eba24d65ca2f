"""Finds each tile in a picture, wherever and however it lies: on a board, on a rack or on the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision import classes, nets
from vision.arrays import Array, Image
from vision.classes import FIND_CELL, FIND_SIDE

CLEAR = 2.5  # log-odds; rendered and real things that are no tiles seldom reach it
_FAINTEST = -1.5  # log-odds of a cell that is listened to
_MOST_CELLS = 900  # a full board has about 300
_SAME_TILE, _TOO_CLOSE = 0.25, 0.42  # tile sides between two centres


@dataclass(frozen=True, eq=False)
class Found:
    """Each array has a row for each tile, the clearest first."""

    centres: Array
    sides: Array
    """Matrices whose columns are a tile's two sides, the first within 45 degrees of pointing right."""
    nats: Array
    """The log-odds that it is a tile."""
    blank: Array
    """The log-odds that it has no letter."""

    def __len__(self) -> int:
        return len(self.nats)

    def __getitem__(self, chosen: Array) -> Found:
        return Found(self.centres[chosen], self.sides[chosen], self.nats[chosen], self.blank[chosen])

    @property
    def sizes(self) -> Array:
        (a, b), (c, d) = self.sides.transpose(1, 2, 0)
        return np.asarray(np.sqrt(a * d - b * c))

    @property
    def angles(self) -> Array:
        """Clockwise, in radians."""
        (a, b), (c, d) = self.sides.transpose(1, 2, 0)
        return np.asarray(np.arctan2(c - b, a + d))

    def placed(self, matrix: Array) -> Found:
        """In another picture, to which this matrix without perspective leads."""
        linear = matrix[:2, :2]
        return Found(self.centres @ linear.T + matrix[:2, 2], linear @ self.sides, self.nats, self.blank)

    @staticmethod
    def joined(parts: Sequence[Found]) -> Found:
        columns = zip(*((part.centres, part.sides, part.nats, part.blank) for part in parts), strict=True)
        return Found(*map(np.concatenate, columns))


def turning(angles: Array) -> Array:
    """The matrices that turn clockwise by these radians."""
    cos, sin = np.cos(angles), np.sin(angles)
    return np.stack([cos, -sin, sin, cos], -1).reshape(*np.shape(angles), 2, 2)


def distances(points: Array, others: Array) -> Array:
    """From each of the points to each of the others."""
    return np.asarray(np.sqrt((points[:, :1] - others[:, 0]) ** 2 + (points[:, 1:] - others[:, 1]) ** 2))


def look_for_tiles(picture: Image) -> Array:
    """The finder's numbers by row and column of cells. It sees tiles of 12 to 30 pixels."""
    return np.asarray(nets.run("finder", picture[None])[0].transpose(1, 2, 0))


def tiles_in(cells: Array) -> Found:
    """Each cell near a tile points to its centre; those that agree are one tile. In pixels."""
    nats = cells[..., classes.FIND_TILE].ravel()
    heard = np.flatnonzero(nats > _FAINTEST)
    heard = heard[np.argsort(-nats[heard])[:_MOST_CELLS]]
    rows, columns = np.divmod(heard, cells.shape[1])
    said = cells[rows, columns]
    said[:, classes.FIND_OFFSET] *= FIND_CELL / 2
    said[:, classes.FIND_OFFSET] += np.column_stack([columns, rows]) * FIND_CELL + 0.5
    apart = distances(said[:, classes.FIND_OFFSET], said[:, classes.FIND_OFFSET])
    apart /= _sizes(said)[:, None]
    # Cells come clearest first, so a cell leads if it is the first of those near it.
    leaders = (apart < _TOO_CLOSE).argmax(1) == np.arange(len(heard)) if len(heard) else heard
    votes = (apart[leaders] < _SAME_TILE) / (1 + np.exp(-nats[heard]))
    mean = votes @ said / votes.sum(1, keepdims=True)
    along, across = (mean[:, classes.FIND_SHAPE][:, 1:] / classes.FIND_SHAPE_SCALE).clip(-0.5, 0.5).T
    stretch = np.stack([1 + along, across, across, 1 - along], -1).reshape(-1, 2, 2)
    stretch *= (_sizes(mean) / np.sqrt(1 - along**2 - across**2))[:, None, None]
    cos, sin = mean[:, classes.FIND_TURN].T
    sides = stretch @ turning(np.arctan2(sin, cos) / 4)
    return Found(mean[:, classes.FIND_OFFSET], sides, nats[heard][leaders], mean[:, classes.FIND_BLANK])


def _sizes(said: Array) -> Array:
    return np.asarray(FIND_SIDE * np.exp(said[:, classes.FIND_SHAPE.start] / classes.FIND_SHAPE_SCALE))
