"""A box holds only so many of each face, so a tile that is clearly one speaks against the others."""

from collections.abc import Sequence

import numpy as np

from engine import TileSet
from vision.arrays import Array, normalised
from vision.reading import FIRST_LETTER, SURE_MARGIN

_SURPLUS_COST = 5.0  # the most nats against one tile too many: sets get mixed, and a game may be wrong


def _leads(odds: Array) -> Array:
    """By place and face, the nats by which it leads the likeliest other face."""
    second, best = np.sort(odds).T[-2:, :, None]
    return np.asarray(odds - np.where(odds == best, second, best))


def _last_and_next(leads: Array, counts: Sequence[int]) -> Array:
    """For each face, the lead of the last place that the count allows, and of the first one too many."""
    endless = np.full(len(counts), np.inf, leads.dtype)
    ranked = np.vstack([endless, np.sort(leads, 0)[::-1], -endless])
    return np.asarray(ranked[np.array(counts).clip(0, len(leads)) + np.array([[0], [1]]), range(len(counts))])


def within(odds: Array, counts: Sequence[int]) -> Array:
    """The odds by place and face, where each face loses as much as the other places have surely used it up.

    If there are still too many of one, the weakest of them are left unsure.
    """
    costs = np.zeros_like(odds)
    for _ in range(3):  # a tile that gives way takes another face, which may be used up in turn
        leads = _leads(odds - costs) + costs
        last, surplus = _last_and_next(leads, counts)
        costs = np.where(leads >= last, surplus, last).clip(0, _SURPLUS_COST)
    leads = _leads(odds - costs)
    too_many = leads <= _last_and_next(leads, counts)[1]
    return normalised(odds - costs - too_many * np.maximum(leads - SURE_MARGIN / 2, 0))


def within_the_box(odds: Array, tiles: TileSet) -> Array:
    """The same for a board's squares, of which any number may be empty."""
    squares = odds.reshape(-1, odds.shape[-1])
    counts = [len(squares), *map(tiles.count, ("?", *tiles.letters))]
    plain = (_leads(squares) > _SURPLUS_COST).sum(0)
    # A rack's worth of clear tiles too many is no misreading: they come from more than one box.
    if np.maximum(plain - counts, 0).sum() > tiles.rack:
        counts[FIRST_LETTER:] = [len(squares)] * len(tiles.letters)
    return within(squares, counts).reshape(odds.shape)
