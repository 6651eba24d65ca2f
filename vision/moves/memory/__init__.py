"""What earlier photos of a game taught about its board and its tiles."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from engine import Board
from vision.arrays import Array, log_sum, normalised
from vision.classes import BLANK_FACE, READ_EMBEDDING, READ_VALUES, SIZE
from vision.reading import (
    BLANK_INDEX,
    EMPTY_INDEX,
    FIRST_LETTER,
    SHAKEN,
    SHARP,
    SURE_MARGIN,
    Reading,
    clear_letters,
    margins,
    odds_of,
    rivals,
    tile_gain,
)

_FADING = 0.6  # the weight of all earlier photos against a new one; their errors are much alike
_CLEARLY_EMPTY = -4.0  # nats for a tile; an empty square that looked more like one is discounted
_CONFIRMED_EMPTY = 3.0  # nats against a hidden tile in a turn that a person has checked
_BEYOND_DOUBT = 4.0  # nats
_SAME_LOOK, _OTHER_LOOK = 0.9, 0.75  # cosines between embeddings: all of a lesson applies, and none of it
_TAUGHT_LEAD, _TAUGHT_LEAD_IN_DOUBT = 5.0, 2.5  # nats that a tile just like a confirmed one leads by


def _direction(embeddings: Array) -> Array:
    return np.asarray(embeddings / (np.linalg.norm(embeddings, axis=-1, keepdims=True) + 1e-6))


def _sharpness(outputs: Array) -> Array:
    return np.asarray(outputs[..., :BLANK_FACE].max(-1) + outputs[..., READ_VALUES].max(-1))


def _per_square(kind: type) -> Array:
    return np.zeros((SIZE, SIZE), kind)


@dataclass(frozen=True, eq=False)
class Memory:
    """A value of bounded size: one entry a square. Begin with `Memory()`; call `after` at each commit.

    Only that is public.
    """

    faces: tuple[str, ...] = ()
    committed: Array = field(default_factory=lambda: _per_square(int))
    """The index of each square's face."""
    confirmed: Array = field(default_factory=lambda: _per_square(bool))
    odds: Array = field(default_factory=lambda: np.zeros((SIZE, SIZE, 1)))
    """A committed tile's odds, as a fading mean over the photos that showed it."""
    looks: Array = field(default_factory=lambda: np.zeros((SIZE, SIZE, 1)))
    lessons: Array = field(default_factory=lambda: _per_square(float))
    """The nats that a tile's look lacked to be read as the players said."""
    overruled: Array = field(default_factory=lambda: _per_square(int) - 1)
    """The face that the photo seemed to show when the players said otherwise, or -1."""
    discounts: Array = field(default_factory=lambda: _per_square(float))
    """For each empty square, by how much it looked too like a tile in the last photo."""
    overlooked: Array = field(default_factory=lambda: _per_square(int))
    """The number of photos in a row, up to the last, that did not show the square well."""
    suspicion: Array = field(default_factory=lambda: _per_square(float))
    """For such a square, the nats that a tile which shows there later already lay there."""
    unlettered: Array = field(default_factory=lambda: _per_square(bool))
    """Squares that the last photo showed well enough to rule out a letter, though perhaps not a blank."""
    guessed: Array = field(default_factory=lambda: _per_square(bool))
    """Tiles that no photo has shown beyond doubt."""
    swap_seen: Array = field(default_factory=lambda: _per_square(bool))
    """Blanks in whose place a letter has lain."""
    swap_settled: Array = field(default_factory=lambda: _per_square(bool))
    """Those of them that the players have let stand as blanks."""
    tiles_vouched_for: bool = False
    """Whether the players have said that the game's tile set is right, whatever the digits show."""
    sharpest: Array = field(default_factory=lambda: np.zeros((SIZE, SIZE, 1)))
    """The reader's numbers for each committed tile, from the photo that showed it best."""

    def best_outputs(self, reading: Reading) -> Array:
        """The reader's numbers for each square: this photo's, or sharper ones of the same tile."""
        now = np.where(reading.badly_seen[..., None], 0, reading.tile_outputs)
        if not self.sharpest.any():
            return now
        same = (self.committed == reading.odds.argmax(-1)) | reading.badly_seen
        return np.where((same & (_sharpness(self.sharpest) > _sharpness(now)))[..., None], self.sharpest, now)

    def share(self, reading: Reading, usual: float) -> Array:
        """For each committed tile, the weight of the earlier photos against this one."""
        clear = ~reading.badly_seen & (margins(reading.odds) > SURE_MARGIN) & (reading.firmness > SHAKEN)
        return np.where(reading.unseen, 1, np.where(self.guessed & clear, 0, usual))

    def for_faces(self, faces: tuple[str, ...]) -> Memory:
        """Nothing carries over to another tile set."""
        return self if self.faces == faces else Memory(faces)

    def after(self, reading: Reading, board: Board, *, confirmed: bool = True) -> Memory:
        """With one more photo, lying as the game does, and the position committed for it.

        `confirmed` says that a person checked the move that led to this position.
        """
        old, committed, odds = self.for_faces(reading.faces), reading.indexes(board), reading.odds
        empty, hidden = committed == EMPTY_INDEX, reading.unseen
        kept = ~empty & (committed == old.committed)
        taught = ~empty & ~kept & ~hidden & confirmed
        rival = rivals(odds, committed)
        lead = odds_of(odds, committed) - odds_of(odds, rival)
        earlier = np.where(kept, old.share(reading, _FADING), 0)[..., None]
        looks = _direction(reading.tile_outputs[..., READ_EMBEDDING])
        gain = tile_gain(odds)
        discounts = np.maximum(gain - _CLEARLY_EMPTY, 0) * confirmed
        blank = committed == BLANK_INDEX
        sharp = reading.firmness > np.where(blank, SHARP, SHAKEN)
        plain_to_see = sharp & ~reading.badly_seen & (lead > _BEYOND_DOUBT)
        swapped = kept & blank & clear_letters(reading)
        # A person's yes vouches for what the photo showed faintly, but hardly for what it hid.
        faint = np.where(empty, gain > -SURE_MARGIN, ~kept & (gain < SURE_MARGIN)) & (not confirmed)
        return Memory(
            faces=reading.faces,
            committed=committed,
            confirmed=np.where(kept, old.confirmed, ~empty & confirmed),
            odds=earlier * old.odds + (1 - earlier) * odds,
            looks=np.where(kept[..., None], old.looks, looks * taught[..., None]),
            lessons=np.where(kept, old.lessons, np.maximum(0, _TAUGHT_LEAD - lead) * taught),
            overruled=np.where(kept, old.overruled, np.where(taught & (lead < 0), rival, -1)),
            discounts=discounts * (empty & ~hidden),
            overlooked=(old.overlooked + 1) * (reading.badly_seen | faint),
            suspicion=reading.suspicion - _CONFIRMED_EMPTY * confirmed,
            unlettered=~reading.badly_seen & (log_sum(odds[..., FIRST_LETTER:]) < -2 * SURE_MARGIN),
            guessed=~empty & ~plain_to_see & (old.guessed | ~kept),
            tiles_vouched_for=old.tiles_vouched_for,
            sharpest=old.best_outputs(reading) * ~empty[..., None],
            swap_seen=kept & old.swap_seen | swapped,
            swap_settled=kept & old.swap_settled | swapped & confirmed,
        )

    def adjusted(self, reading: Reading) -> Array:
        """The reading's odds, less the mistakes that this board and these tiles have caused before."""
        odds = reading.odds.copy()
        # What an empty square showed last time says nothing against a clear letter on it now.
        clear = margins(reading.tile_outputs[..., :BLANK_FACE]) > 2 * SURE_MARGIN
        odds[..., BLANK_INDEX] -= self.discounts
        odds[..., FIRST_LETTER:] -= np.where(clear, 0, self.discounts)[..., None]
        if self.lessons.any():
            # The nearest confirmed tile decides, so a true C is safe from a lesson on a G like it.
            teachers = self.confirmed
            likeness = _direction(reading.tile_outputs[..., READ_EMBEDDING]) @ self.looks[teachers].T
            nearest = likeness.argmax(-1)
            share = np.clip((likeness.max(-1) - _OTHER_LOOK) / (_SAME_LOOK - _OTHER_LOOK), 0, 1)
            bonus = share * self.lessons[teachers][nearest] * (odds.argmax(-1) != EMPTY_INDEX)
            face = self.committed[teachers][nearest]
            lead = odds_of(odds, face) - odds_of(odds, rivals(odds, face))
            # Against a clear reading it may be the players who slipped, so that is never sure.
            bonus = np.where(lead > -SURE_MARGIN, bonus, np.minimum(bonus, _TAUGHT_LEAD_IN_DOUBT - lead))
            odds += bonus[..., None] * (np.arange(len(self.faces)) == face[..., None])
        return normalised(odds)
