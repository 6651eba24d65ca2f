"""What earlier photos of a game taught about its board and its tiles."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from engine import Board
from vision.arrays import Array
from vision.moves import blanks
from vision.moves.loose_tiles import settled
from vision.moves.memory import digits, gaps, lessons, sightings
from vision.moves.memory.commit import Commit
from vision.reading import SHAKEN, SURE_MARGIN, Reading, margins

FADING = 0.6  # the weight of all earlier photos against a new one; their errors are much alike


@dataclass(frozen=True, eq=False)
class Memory(digits.Digits, gaps.Gaps, lessons.Lessons, sightings.Sightings):
    """A value of bounded size: one entry a square. Begin with `Memory()`; call `after` at each commit."""

    def for_faces(self, faces: tuple[str, ...]) -> Memory:
        """Nothing that photos have taught carries over to another tile set."""
        return self if self.faces == faces else Memory(faces, tiles_vouched_for=self.tiles_vouched_for)

    @property
    def proven(self) -> Array:
        """The index of each committed face that a photo has shown beyond doubt."""
        return np.asarray(self.committed * ~self.guessed)

    def share(self, reading: Reading, usual: float | Array) -> Array:
        """For each committed tile, the weight of the earlier photos against this one."""
        clear = ~reading.badly_seen & (margins(reading.odds) > SURE_MARGIN) & (reading.firmness > SHAKEN)
        mute = reading.unseen | blanks.inkless(reading, self.proven)
        return np.where(mute, 1, np.where(self.guessed & clear, 0, usual))

    def after(self, reading: Reading, board: Board, *, confirmed: bool = True) -> Memory:
        """With one more photo, lying as the game does, and the position committed for it.

        `confirmed` says that a person checked the move that led to this position.
        """
        old, faces = self.for_faces(reading.faces), reading.indexes(board)
        commit = Commit(settled(reading, board), faces, old.knows(faces), confirmed)
        return Memory(
            **vars(sightings.after(old, commit, old.share(commit.reading, FADING))),
            **vars(lessons.after(old, commit, old.confirmed)),
            **vars(gaps.after(old, commit)),
            **vars(digits.after(old, commit)),
        )
