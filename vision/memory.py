"""What earlier photos of a game taught about its board and its tiles."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from engine import Board, Square
from vision.arrays import Array, log_sum, normalised
from vision.classes import READ_EMBEDDING, READ_FACES, READ_VALUES, SIZE
from vision.reading import BLANK_INDEX, EMPTY_INDEX, HIDDEN, SURE_MARGIN, Reading, margins, squares_where

_FADING = 0.6  # the weight of all earlier photos against a new one; their errors are much alike
_CLEARLY_EMPTY = -4.0  # nats for a tile; an empty square that looked more like one is discounted
_UNATTENDED_DISCOUNT = 1.5  # nats at most, since nobody said that the square was empty
_SAME_LOOK, _OTHER_LOOK = 0.9, 0.75  # cosines between embeddings: all of a lesson applies, and none of it
_CLEAR_DIGIT = np.log(0.9)


def tile_gain(odds: Array) -> Array:
    """Log-odds of any tile against an empty square."""
    return np.asarray(log_sum(odds[..., BLANK_INDEX:]) - odds[..., EMPTY_INDEX])


def _direction(embeddings: Array) -> Array:
    return np.asarray(embeddings / (np.linalg.norm(embeddings, axis=-1, keepdims=True) + 1e-6))


@dataclass(frozen=True, eq=False)
class SeenTile:
    """A committed tile, over the photos that showed it."""

    face: str
    odds: Array
    look: Array
    lesson: float
    """The nats that this look lacked to be read, surely, as the players said; 0 if nobody did."""
    overruled: str | None
    """What the photo seemed to show when the players said otherwise."""
    confirmed: bool
    digit: int | None


@dataclass(frozen=True, eq=False)
class Memory:
    """A value of bounded size: one entry a square. Begin with `Memory()`, and call `after` at each commit."""

    faces: tuple[str, ...] = ()
    tiles: Mapping[Square, SeenTile] = field(default_factory=dict)
    discount: Array = field(default_factory=lambda: np.zeros((SIZE, SIZE), np.float32))
    """For each empty square, by how much it looked too like a tile in the last photo."""
    overlooked: frozenset[Square] = frozenset()
    """Squares taken for empty that the last photo hid, or left in doubt."""

    def after(self, reading: Reading, board: Board, *, confirmed: bool = True) -> Memory:
        """With one more photo, lying as the game does, and the position committed for it.

        `confirmed` says that a person checked that position.
        """
        known = self.tiles if self.faces == reading.faces else {}
        digits = normalised(reading.tile_outputs[..., READ_VALUES])
        digits = np.where(digits.max(-1) > _CLEAR_DIGIT, digits.argmax(-1), -1)
        looks, best = _direction(reading.tile_outputs[..., READ_EMBEDDING]), reading.odds.argmax(-1)
        tiles, empty = {}, np.ones((SIZE, SIZE), bool)
        for square, tile in board.items():
            empty[square] = False
            old, odds = known.get(square), reading.odds[square]
            if reading.hidden[square] > HIDDEN and old and old.face == tile.face:
                tiles[square] = old
                continue
            digit = int(digits[square]) if digits[square] >= 0 else None
            if old and old.face == tile.face:
                mean = _FADING * old.odds + (1 - _FADING) * odds
                tiles[square] = SeenTile(
                    old.face, mean, old.look, old.lesson, old.overruled, old.confirmed, digit
                )
                continue
            index = reading.index(tile)
            lesson = max(0, SURE_MARGIN + 1 + np.delete(odds, index).max() - odds[index]) if confirmed else 0
            overruled = reading.faces[best[square]] if confirmed and best[square] != index else None
            tiles[square] = SeenTile(
                tile.face, odds, looks[square], float(lesson), overruled, confirmed, digit
            )
        gain, hidden = tile_gain(reading.odds), reading.hidden > HIDDEN
        discount = np.clip(gain - _CLEARLY_EMPTY, 0, np.inf if confirmed else _UNATTENDED_DISCOUNT)
        overlooked = squares_where(empty & (hidden | ((gain > -SURE_MARGIN) & (not confirmed))))
        return Memory(reading.faces, tiles, np.where(empty & ~hidden, discount, 0), overlooked)

    def adjusted(self, reading: Reading) -> Array:
        """The reading's odds, less the mistakes that this board and these tiles have caused before."""
        if self.faces != reading.faces:
            return reading.odds
        odds = reading.odds.copy()
        # What an empty square showed last time says nothing against a clear letter on it now.
        clear = margins(reading.tile_outputs[..., READ_FACES][..., :-2]) > 2 * SURE_MARGIN
        odds[..., BLANK_INDEX] -= self.discount
        odds[..., BLANK_INDEX + 1 :] -= np.where(clear, 0, self.discount)[..., None]
        if any(tile.lesson for tile in self.tiles.values()):
            teachers = [tile for tile in self.tiles.values() if tile.confirmed and tile.face in reading.faces]
            looks = _direction(reading.tile_outputs[..., READ_EMBEDDING])
            likeness = looks @ np.array([tile.look for tile in teachers]).T
            for square in squares_where((likeness.max(-1) > _OTHER_LOOK) & (odds.argmax(-1) != EMPTY_INDEX)):
                teacher = teachers[int(likeness[square].argmax())]
                share = min(1, (likeness[square].max() - _OTHER_LOOK) / (_SAME_LOOK - _OTHER_LOOK))
                odds[square][reading.faces.index(teacher.face)] += share * teacher.lesson
        return normalised(odds)

    def pooled(self, square: Square, odds: Array, faces: tuple[str, ...]) -> Array:
        """A committed tile's odds over the earlier photos and this one."""
        old = self.tiles.get(square) if faces == self.faces else None
        return odds if old is None else np.asarray(0.5 * (old.odds + odds))
