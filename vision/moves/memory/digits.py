"""What is known of the tile set: the sharpest look at each tile, as few photos show its value digit."""

from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array
from vision.classes import BLANK_FACE, READ_VALUES
from vision.moves.memory.commit import Commit, per_square
from vision.reading import EMPTY_INDEX, Reading


def _sharpness(outputs: Array) -> Array:
    return np.asarray(outputs[..., :BLANK_FACE].max(-1) + outputs[..., READ_VALUES].max(-1))


@dataclass(frozen=True, eq=False)
class Digits:
    tiles_vouched_for: bool = False
    """Whether the players have said that the game's tile set is right, whatever the digits show."""
    sharpest: Array = field(default_factory=lambda: per_square(0.0, 1))
    """The reader's numbers for each committed tile, from the photo that showed it best."""
    sharpest_faces: Array = field(default_factory=lambda: per_square(EMPTY_INDEX), kw_only=True)

    def best_outputs(self, reading: Reading) -> Array:
        """The reader's numbers for each square: this photo's, or sharper ones of the same tile."""
        now = np.where(reading.badly_seen[..., None], 0, reading.tile_outputs)
        if not self.sharpest.any():
            return now
        same = (self.sharpest_faces == reading.odds.argmax(-1)) | reading.badly_seen
        return np.where((same & (_sharpness(self.sharpest) > _sharpness(now)))[..., None], self.sharpest, now)


def after(old: Digits, commit: Commit) -> Digits:
    sharpest = old.best_outputs(commit.reading) * commit.filled[..., None]
    return Digits(old.tiles_vouched_for, sharpest, sharpest_faces=commit.faces)
