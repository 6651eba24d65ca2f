"""A box holds only so many of each face, so a tile that is clearly one speaks against the others."""

import numpy as np

from engine import TileSet
from vision.arrays import Array, normalised
from vision.reading import BLANK_INDEX, SURE_MARGIN

_SURPLUS_COST = 5.0  # the most nats against one tile too many: sets get mixed
_ROUNDS = 3  # a tile that gives way takes another face, which may be used up in turn


def _leads(odds: Array) -> Array:
    """By square and face, the nats by which it leads the likeliest other face."""
    second, best = np.split(np.partition(odds, -2)[:, -2:], 2, 1)
    return np.asarray(odds - np.where(odds == best, second, best))


def within_the_box(odds: Array, tiles: TileSet) -> Array:
    """Each face loses as much as the other squares are sure to have used it up.

    If there are still too many of one, the weakest of them are left unsure.
    """
    own = odds.reshape(-1, odds.shape[-1])
    counts = np.array([tiles.count(face) for face in ("?", *tiles.letters)]).clip(0, len(own) - 1)
    faces, costs = np.arange(len(counts)), np.zeros_like(own)
    for _ in range(_ROUNDS):
        leads = (_leads(own - costs) + costs)[:, BLANK_INDEX:]
        ranked = -np.sort(-leads, 0)
        last, surplus = np.where(counts, ranked[counts - 1, faces], np.inf), ranked[counts, faces]
        costs[:, BLANK_INDEX:] = np.where(leads >= last, surplus, last).clip(0, _SURPLUS_COST)
    leads = _leads(own - costs)[:, BLANK_INDEX:]
    too_many = leads <= -np.sort(-leads, 0)[counts, faces]
    costs[:, BLANK_INDEX:] += too_many * np.maximum(leads - SURE_MARGIN / 2, 0)
    return normalised(own - costs).reshape(odds.shape)
