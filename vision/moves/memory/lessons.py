"""What a game's photos and the players' corrections taught about how this board and these tiles look."""

from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array, beside, normalised
from vision.board.square_contents import CLEARLY_EMPTY, is_close_up
from vision.classes import BLANK_FACE, READ_EMBEDDING
from vision.moves import blanks
from vision.moves.memory.commit import Commit, per_square
from vision.nats import CLEAR_MARGIN
from vision.reading import (
    BLANK_INDEX,
    EMPTY_INDEX,
    FIRST_LETTER,
    SURE_MARGIN,
    Reading,
    margins,
    odds_of,
    rivals,
)

_SAME_LOOK = 0.8  # the cosine between two embeddings from which a lesson applies
_NO_INDEX = -1


def _looks(reading: Reading) -> Array:
    embeddings = reading.tile_outputs[..., READ_EMBEDDING]
    return np.asarray(embeddings / (np.linalg.norm(embeddings, axis=-1, keepdims=True) + 1e-6))


@dataclass(frozen=True, eq=False)
class Lessons:
    looks: Array = field(default_factory=lambda: per_square(0.0, 1))
    lessons: Array = field(default_factory=lambda: per_square(0.0))
    """The nats that a tile's look lacked to be read as the players said."""
    overruled: Array = field(default_factory=lambda: per_square(_NO_INDEX))
    """The face that a tile's photo showed, where the game has another."""
    discounts: Array = field(default_factory=lambda: per_square(0.0))
    """For each empty square, by how much it looked too like a tile when it was last seen."""
    taught: Array = field(default_factory=lambda: per_square(EMPTY_INDEX), kw_only=True)
    """The index of the face that the players gave each of the looks."""
    knows_layout: bool = field(default=False, kw_only=True)
    """Whether a photo has shown enough of the board to tell that its premiums are the standard ones."""

    def adjusted(self, reading: Reading) -> Array:
        """The reading's odds, less the mistakes that this board and these tiles have caused before."""
        odds = reading.odds.copy()
        # What an empty square showed last time says nothing against a clear letter on it now.
        clear = margins(reading.tile_outputs[..., :BLANK_FACE]) > CLEAR_MARGIN
        odds[..., BLANK_INDEX] -= self.discounts
        odds[..., FIRST_LETTER:] -= np.where(clear, 0, self.discounts)[..., None]
        if self.lessons.any():
            odds += self._bonuses(reading, odds)
        return normalised(odds)

    def _bonuses(self, reading: Reading, odds: Array) -> Array:
        # The nearest confirmed tile decides, so a true C is safe from a lesson on a G like it.
        teachers = self.taught != EMPTY_INDEX
        likeness = _looks(reading) @ self.looks[teachers].T
        nearest = likeness.argmax(-1)
        applies = (likeness.max(-1) > _SAME_LOOK) & (odds.argmax(-1) != EMPTY_INDEX)
        bonus = applies * self.lessons[teachers][nearest]
        face = self.taught[teachers][nearest]
        lead = odds_of(odds, face) - odds_of(odds, rivals(odds, face))
        # Against a clear reading it may be the players who slipped, so that is never sure.
        bonus = np.where(lead > -SURE_MARGIN, bonus, np.minimum(bonus, SURE_MARGIN - lead))
        return np.asarray(bonus[..., None] * (np.arange(odds.shape[-1]) == face[..., None]))


def after(old: Lessons, commit: Commit, confirmed_before: Array) -> Lessons:
    reading, kept = commit.reading, commit.kept
    vouched = ~reading.unseen & commit.confirmed
    # A letter that was wiped out looks like every blank, and teaches nothing about them.
    teaching = vouched & commit.new & ~blanks.shown(reading)
    overruled = np.where(commit.new & ~reading.unseen & (commit.lead < 0), commit.rival, _NO_INDEX)
    return Lessons(
        looks=np.where(kept[..., None], old.looks, _looks(reading)),
        lessons=np.where(kept, old.lessons, np.maximum(0, CLEAR_MARGIN - commit.lead) * teaching),
        # A repair looks like an edit, but for the later photo that bears it out.
        overruled=np.where(kept & (confirmed_before | ~commit.plain_to_see), old.overruled, overruled),
        discounts=_discounts(old.discounts, commit),
        taught=np.where(kept, old.taught, commit.faces * teaching),
        knows_layout=old.knows_layout or not is_close_up(reading.outside),
    )


def _discounts(old: Array, commit: Commit) -> Array:
    """A dark premium square passes for a blank only once a word comes near, so it is learnt before."""
    reading = commit.reading
    apart = ~beside(commit.filled) & ~reading.badly_seen & (reading.odds.argmax(-1) < FIRST_LETTER)
    empty = ~reading.unseen & commit.confirmed | apart
    excess = np.maximum(commit.gain, reading.blank_looks) - CLEARLY_EMPTY
    return np.asarray(np.where(empty, excess.clip(0), old) * ~commit.filled)
