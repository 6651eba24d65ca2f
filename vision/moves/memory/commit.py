"""One photo beside the position that was committed for it: what every part of the memory learns from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Array
from vision.classes import SIZE
from vision.moves import blanks
from vision.moves.plays import SURE_PLAY
from vision.reading import EMPTY_INDEX, SHAKEN, Reading, odds_of, rivals, tile_gain


def per_square(value: float, *more: int) -> Array:
    return np.full((SIZE, SIZE, *more), value)


@dataclass(frozen=True, eq=False)
class Commit:
    reading: Reading
    faces: Array
    """The index of each square's committed face."""
    kept: Array
    """The tiles that lay there at the commit before."""
    confirmed: bool

    @cached_property
    def filled(self) -> Array:
        return np.asarray(self.faces != EMPTY_INDEX)

    @cached_property
    def new(self) -> Array:
        return np.asarray(self.filled & ~self.kept)

    @cached_property
    def gain(self) -> Array:
        return tile_gain(self.reading.odds)

    @cached_property
    def rival(self) -> Array:
        return rivals(self.reading.odds, self.faces)

    @cached_property
    def lead(self) -> Array:
        """The nats by which the photo prefers the committed face to any other."""
        return np.asarray(odds_of(self.reading.odds, self.faces) - odds_of(self.reading.odds, self.rival))

    @cached_property
    def plain_to_see(self) -> Array:
        """The squares shown beyond doubt."""
        reading = self.reading
        well_seen = ~reading.badly_seen & ~blanks.unproven(reading, self.kept) & (reading.firmness > SHAKEN)
        return np.asarray(well_seen & (self.lead > SURE_PLAY))
