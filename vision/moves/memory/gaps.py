"""What the photos so far have left open: tiles that were only guessed, and squares that may hide one."""

from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array
from vision.moves.loose_tiles import neatness, twins
from vision.moves.memory.commit import Commit, per_square
from vision.moves.plays import TRACE
from vision.nats import CLEAR_MARGIN
from vision.reading import EMPTY_INDEX, SURE_MARGIN, Reading, clear_letters, margins


@dataclass(frozen=True, eq=False)
class Gaps:
    overlooked: Array = field(default_factory=lambda: per_square(0))
    """The number of photos in a row, up to the last, that did not show the square well."""
    suspicion: Array = field(default_factory=lambda: per_square(0.0))
    """For such a square, the nats that a tile which shows there later already lay there."""
    guessed: Array = field(default_factory=lambda: per_square(False))
    """Tiles that no photo has shown beyond doubt."""
    letters: Array = field(default_factory=lambda: per_square(EMPTY_INDEX), kw_only=True)
    """The index of the letter that the last photo showed clearly, whether or not it was committed."""

    def lay_there(self, reading: Reading) -> Array:
        """For each tile of this photo, the nats that it lay on its square before."""
        clear = clear_letters(reading)
        other = clear & (self.letters != EMPTY_INDEX) & (self.letters != reading.odds.argmax(-1))
        return np.where(other, -np.inf, self.suspicion)


def after(old: Gaps, commit: Commit) -> Gaps:
    reading, gain, odds = commit.reading, commit.gain, commit.reading.odds
    # A person's yes vouches for what the photo showed faintly, but hardly for what it hid.
    faint = np.where(commit.filled, commit.new & (gain < SURE_MARGIN), gain > TRACE)
    left_open = reading.badly_seen | (faint & (not commit.confirmed))
    suspicion = np.minimum(reading.suspicion, neatness(reading))
    letters = odds.argmax(-1) * (clear_letters(reading) & (margins(odds) > CLEAR_MARGIN))
    for square, twin in twins(reading).items():
        if not (commit.kept[square] or commit.confirmed):
            left_open[twin.square] = True
            suspicion[twin.square], letters[twin.square] = min(twin.neatness, 0), letters[square]
    return Gaps(
        overlooked=(old.overlooked + 1) * left_open,
        suspicion=suspicion - SURE_MARGIN * (commit.confirmed & ~reading.outside),
        guessed=commit.filled & ~commit.plain_to_see & (old.guessed | commit.new),
        letters=letters,
    )
