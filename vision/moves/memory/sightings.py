"""What the photos so far have shown of each committed tile."""

from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array
from vision.moves.loose_tiles import neatness, twins
from vision.moves.memory.commit import Commit, per_square
from vision.moves.plays import SURE_PLAY
from vision.nats import MOST_VOICE
from vision.reading import EMPTY_INDEX, SURE_MARGIN


@dataclass(frozen=True, eq=False)
class Sightings:
    faces: tuple[str, ...] = ()
    committed: Array = field(default_factory=lambda: per_square(EMPTY_INDEX))
    """The index of each square's face."""
    confirmed: Array = field(default_factory=lambda: per_square(False))
    odds: Array = field(default_factory=lambda: per_square(0.0, 1))
    """A fading mean over the photos that showed the tile."""
    presence: Array = field(default_factory=lambda: per_square(0.0), kw_only=True)
    """The nats that a tile was laid there at all, and not dropped or imagined."""

    def knows(self, faces: Array) -> Array:
        """Those of a position's tiles that a committed photo has shown."""
        return np.asarray((faces != EMPTY_INDEX) & (faces == self.committed))


def after(old: Sightings, commit: Commit, share: Array) -> Sightings:
    """`share` is the weight of the earlier photos."""
    earlier = np.where(commit.kept, share, 0)[..., None]
    return Sightings(
        faces=commit.reading.faces,
        committed=commit.faces,
        confirmed=np.where(commit.kept, old.confirmed, commit.new & commit.confirmed),
        odds=earlier * old.odds + (1 - earlier) * commit.reading.odds,
        presence=_presence(old.presence, commit),
    )


def _presence(earlier: Array, commit: Commit) -> Array:
    reading = commit.reading
    shown = np.where(reading.unseen | (commit.gain < SURE_MARGIN), reading.suspicion, MOST_VOICE)
    shown = np.minimum(shown, neatness(reading))
    for square in twins(reading):
        shown[square] = min(shown[square], SURE_PLAY)
    gone = ~reading.unseen & (commit.gain < -SURE_MARGIN)
    later = np.where(gone, np.maximum(earlier + commit.gain, 0), np.maximum(earlier, shown))
    return np.where(commit.kept, later, MOST_VOICE if commit.confirmed else shown)
