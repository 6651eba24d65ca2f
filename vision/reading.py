"""What one photo shows, and how surely."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any, Literal

import numpy as np

from engine import BLANK, Board, Square, Tile
from vision import nets
from vision.arrays import Array, Image, beside, in_pose, log_sum, median, neighbours, normalised
from vision.board.grid import Grid, moved_by, pose_matrix
from vision.classes import BLANK_FACE, SIZE
from vision.errors import Advice, VisionError

EMPTY_INDEX, BLANK_INDEX, FIRST_LETTER = 0, 1, 2
SURE_MARGIN = 3.0  # nats between a square's two likeliest faces; `benchmarks.failures` calibrates it
HIDDEN = 0.15  # probability from which a square counts as not seen; clear real photos stay under 0.02
PLAINLY_ON = 0.36  # squares; a tile further from the middle of its own may be meant for the next
LEANING = 0.25  # squares; from here on the next one is worth a thought
SHAKEN, SHARP = 9.0, 11.5  # `firmness`; most clean real photos have 12 to 15
_MOST_SUSPICION, _UNSEEN_SUSPICION = 4.0, 0.5  # nats
_UNSEEN_TILE_COST = 2.0  # nats
_TURN_COST, _MIRROR_COST = 1.0, 8.0  # nats against overruling the letters' own way up
_MOST_LEFTOVERS = 7  # tiles
_FORMAT = 4
# The fields with a value for each square which are stored, and taken from the best of several photos.
BY_SQUARE = ("seen", "cause", "tile_outputs", "offsets", "angles", "foreign", "blank_looks")
_ROWS, _COLUMNS = np.indices((SIZE, SIZE))
_SQUARES = [Square(row, column) for row in range(SIZE) for column in range(SIZE)]


class Cause(IntEnum):
    """Why a square was seen less than well."""

    NONE = 0
    OUTSIDE = 1
    GLARE = 2
    COVER = 3
    BLUR = 4


# A photo's weight on a square, where 1 is a clear view.
NOT_AT_ALL, HARDLY, BADLY = 1e-5, 1e-4, 1e-2


def squares_where(mask: Array) -> frozenset[Square]:
    return frozenset(compress(_SQUARES, mask.ravel().tolist()))


def tile_gain(odds: Array) -> Array:
    """Log-odds of any tile against an empty square."""
    return np.asarray(log_sum(odds[..., BLANK_INDEX:]) - odds[..., EMPTY_INDEX])


def half_hidden(hidden: Array) -> Array:
    """Hidden squares and those next to them: half a letter can look like another whole one."""
    return np.asarray(np.maximum(hidden, beside(hidden)) > HIDDEN)


def odds_of(odds: Array, indexes: Array) -> Array:
    """For each square, the log-probability of the face with that index."""
    return np.asarray(odds[_ROWS, _COLUMNS, indexes])


def rivals(odds: Array, indexes: Array) -> Array:
    """For each square, the likeliest face other than that one."""
    return np.asarray(np.where(np.arange(odds.shape[-1]) == indexes[..., None], -np.inf, odds).argmax(-1))


def firmness(outputs: Array) -> float:
    """The reader's usual output for the likeliest letter of these tiles. It falls as a photo blurs."""
    return float(median(outputs[:, :BLANK_FACE].max(-1))) if outputs.any() else np.inf


def margins(odds: Array) -> Array:
    """By how many nats the likeliest face leads the next."""
    top = np.partition(odds, -2, axis=-1)
    return np.asarray(top[..., -1] - top[..., -2])


def unknown_odds(faces: int) -> Array:
    """The log-probabilities of a square that was not seen, which is more often empty than not."""
    return normalised(np.array([0, *[-_UNSEEN_TILE_COST - np.log(faces)] * (faces - 1)], np.float32))


def _index(faces: tuple[str, ...], tile: Tile) -> int:
    """A letter that this set lacks can only be matched by a blank."""
    return faces.index(tile.face) if tile.face in faces else BLANK_INDEX


@lru_cache(16)
def _indexes(faces: tuple[str, ...], board: Board) -> Array:
    indexes = np.full((SIZE, SIZE), EMPTY_INDEX)
    for square, tile in board.items():
        indexes[square] = _index(faces, tile)
    indexes.flags.writeable = False
    return indexes


@dataclass(frozen=True, eq=False)
class Reading:
    """Public are `board`, `rows`, `unsure`, `obscured`, `obstacle`, `advice`, `likeliest`, `to_bytes` and
    `from_bytes`.
    """

    faces: tuple[str, ...]
    """".", "?" and the tile set's letters."""
    odds: Array
    """Log-probabilities by row, column and face."""
    seen: Array
    """The photo's weight on each square."""
    cause: Array
    """For each square the `Cause`. A clear letter under a spot of light has one too."""
    tile_outputs: Array
    """The reader's numbers for each square that it looked at, and zeros for the rest."""
    grid: Grid
    shape: tuple[int, ...]
    advice: Advice | None = None
    glimpse: Image | None = None
    """A small picture of the board, to tell which squares of the next photo are unchanged."""
    earlier: Array | None = None
    """`suspicion` of an earlier photo that was refused."""
    at_rest: bool = True
    """Whether the board lay as in the photo before. Not stored: it only spares time."""
    offsets: Array = field(default_factory=lambda: np.zeros((SIZE, SIZE, 2), np.float32))
    """How many squares down and right each tile lies from the middle of the square that it is counted on."""
    angles: Array = field(default_factory=lambda: np.zeros((SIZE, SIZE), np.float32))
    """By how many degrees each tile is turned against most letters, from -180 to 180."""
    foreign: Array = field(default_factory=lambda: np.zeros((SIZE, SIZE), bool))
    """The squares with something on them that is neither a counted tile nor the printing."""
    blank_looks: Array = field(default_factory=lambda: np.full((SIZE, SIZE), -np.inf, np.float32))
    """The nats by which each square looks like a blank rather than empty, whatever lies next to it."""
    placed: bool = True
    """Whether it is beyond doubt which part of the board the photo shows, and which way round."""
    other_layout: bool = False
    """Whether the premiums seem to lie elsewhere. Only a game that knows its board can overlook that."""
    places: Array = field(default_factory=lambda: np.zeros((1, 3)))
    """Where the premiums allow it to lie, as `Survey.shifts`."""

    def tile(self, index: int) -> Tile:
        return BLANK if index == BLANK_INDEX else Tile(self.faces[index])

    def index(self, tile: Tile) -> int:
        return _index(self.faces, tile)

    def indexes(self, board: Board) -> Array:
        """For each square, the index of the face that this position has there."""
        return _indexes(self.faces, board)

    @cached_property
    def board(self) -> Board:
        """The likeliest tile on each square, legal or not."""
        best = self.odds.argmax(-1)
        return Board({square: self.tile(best[square]) for square in squares_where(best != EMPTY_INDEX)})

    @property
    def rows(self) -> list[str]:
        return self.board.rows()

    @cached_property
    def unsure(self) -> frozenset[Square]:
        """The squares that a person should check, hidden ones among them."""
        laid = self.odds.argmax(-1) != EMPTY_INDEX
        hidden, cut = self.seen <= NOT_AT_ALL, self.cause == Cause.OUTSIDE
        hidden |= self.badly_seen & beside(hidden & ~cut)
        # The photo's edge matters only near tiles, and glare leaves an empty square empty.
        hidden |= cut & (laid | beside(laid)) | laid & self.unseen & (self.cause == Cause.GLARE)
        astray = self.foreign | self.between_squares | self._leftovers | laid & (not self.placed)
        return squares_where((margins(self.odds) < SURE_MARGIN) | hidden | astray)

    @property
    def _leftovers(self) -> Array:
        """The tiles that lie apart from a game's words; of many, one beside which a link may be missing."""
        laid = self.odds.argmax(-1) != EMPTY_INDEX
        ways, joined = laid | self.unseen, (_ROWS == SIZE // 2) & (_COLUMNS == SIZE // 2)
        while (more := beside(joined) & ways & ~joined).any():
            joined |= more
        apart = laid & ~joined
        if apart.sum() <= min(laid.sum() / 4, _MOST_LEFTOVERS):
            return np.asarray(apart)
        near = apart & beside(beside(joined & laid)) & (apart.sum() < laid.sum() / 2)
        return np.asarray(near & (near.cumsum().reshape(near.shape) == 1))

    @cached_property
    def between_squares(self) -> Array:
        """The tiles that are not plainly on their squares, and the empty squares that they may belong on."""
        down, right = np.moveaxis(self.offsets, -1, 0)
        # One that touches no other is more likely to have slipped out of a word.
        empty = self.odds.argmax(-1) == EMPTY_INDEX
        pushes = np.array([down, -down, right, -right]) > np.where(beside(~empty), PLAINLY_ON, LEANING)
        towards = [neighbours(push)[side] for side, push in enumerate(pushes)]
        return np.asarray(pushes.any(0) | np.any(towards, 0) & empty)

    @cached_property
    def unseen(self) -> Array:
        """The squares of which the photo shows next to nothing."""
        return np.asarray(self.seen <= HARDLY)

    @cached_property
    def badly_seen(self) -> Array:
        """Those, and the squares whose look is not to be trusted."""
        return np.asarray(self.seen <= BADLY)

    @property
    def covered(self) -> Array:
        """The squares under something as large as a hand or a rack."""
        return np.asarray((self.seen <= NOT_AT_ALL) & (self.cause == Cause.COVER))

    @property
    def outside(self) -> Array:
        """The squares that are not in the picture."""
        return np.asarray(self.unseen & (self.cause == Cause.OUTSIDE))

    @property
    def is_clipped(self) -> bool:
        """Whether half or more of some square is beyond the photo's edge."""
        return bool(self.grid.outside(self.shape).any())

    @property
    def obscured(self) -> frozenset[Square]:
        """The squares that a hand, a rack, glare or the photo's edge hides, in whole or in part."""
        return squares_where(self.badly_seen)

    @property
    def obstacle(self) -> Literal["glare", "cover"] | None:
        """What is in the way, if anything."""
        covered, glaring = (
            (self.badly_seen & (self.cause == each)).sum() for each in (Cause.COVER, Cause.GLARE)
        )
        return "cover" if covered > glaring else "glare" if glaring else None

    @cached_property
    def firmness(self) -> float:
        return firmness(self.tile_outputs[self.odds.argmax(-1) >= FIRST_LETTER])

    @cached_property
    def suspicion(self) -> Array:
        """For each square, the nats that a tile which a later photo shows there already lay there."""
        nats = (tile_gain(self.odds) + SURE_MARGIN).clip(-_MOST_SUSPICION, _MOST_SUSPICION)
        return np.where(self.unseen, np.maximum(nats, _UNSEEN_SUSPICION), nats)

    def likeliest(self, square: Square) -> list[str]:
        """The set's letters and "?", the likeliest for this square first."""
        order = (-self.odds[square]).argsort(kind="stable").tolist()
        return [self.faces[index] for index in order if index != EMPTY_INDEX]

    def in_pose(self, pose: int) -> Reading:
        if pose == 0:
            return self
        arrays = {name: getattr(self, name) for name in (*BY_SQUARE, "odds", "glimpse", "earlier")}
        # Offsets are down and right, and the matrix is for right and down.
        arrays["offsets"] = self.offsets @ pose_matrix(pose)[1::-1, 1::-1].astype(np.float32)
        turned: dict[str, Any] = {
            name: in_pose(array, pose) for name, array in arrays.items() if array is not None
        }
        places = self.places @ pose_matrix(pose)
        return replace(self, grid=self.grid.in_pose(pose), places=places, **turned)

    def shifted(self, columns: int, rows: int) -> Reading:
        """A close-up, taken to show the squares so much further along."""
        if not (columns or rows):
            return self
        fills: dict[str, Any] = {
            "odds": unknown_odds(len(self.faces)),
            "seen": NOT_AT_ALL,
            "cause": Cause.OUTSIDE,
        }
        moved: dict[str, Any] = {
            name: moved_by(array, rows, columns, fills.get(name, 0))
            for name in (*BY_SQUARE, "odds", "earlier")
            if (array := getattr(self, name)) is not None
        }
        grid, places = self.grid.shifted(columns, rows), self.places - (columns, rows, 0)
        return replace(self, grid=grid, places=places, glimpse=None, **moved)

    def to_bytes(self) -> bytes:
        advice = self.advice and [self.advice.code, self.advice.values]
        facts = {
            "version": [_FORMAT, nets.version()],
            "faces": self.faces,
            "shape": self.shape,
            "advice": advice,
            "other_layout": self.other_layout,
        }
        by_square: dict[str, Any] = {name: getattr(self, name) for name in BY_SQUARE}
        by_square["tile_outputs"] = self.tile_outputs.astype(np.float16)
        file = io.BytesIO()
        np.savez_compressed(
            file,
            facts=np.frombuffer(json.dumps(facts).encode(), np.uint8),
            odds=self.odds.astype(np.float32),
            grid=self.grid.matrix,
            places=self.places,
            earlier=np.zeros(0) if self.earlier is None else self.earlier,
            **by_square,
        )
        return file.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> Reading:
        """Refuses what another model wrote, with the code `stale_reading`: read the photo again then."""
        try:
            with np.load(io.BytesIO(data)) as stored:
                facts = json.loads(stored["facts"].tobytes())
                if facts["version"] != [_FORMAT, nets.version()]:
                    raise VisionError("stale_reading")
                earlier, by_square = stored["earlier"], {name: stored[name] for name in BY_SQUARE}
                return Reading(
                    faces=tuple(facts["faces"]),
                    odds=stored["odds"],
                    grid=Grid(stored["grid"]),
                    places=stored["places"],
                    shape=tuple(facts["shape"]),
                    advice=facts["advice"] and Advice(*facts["advice"]),
                    other_layout=facts["other_layout"],
                    earlier=earlier if earlier.size else None,
                    **by_square | {"tile_outputs": stored["tile_outputs"].astype(np.float32)},
                )
        except (ValueError, KeyError, OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise VisionError("stale_reading") from error


def clear_letters(reading: Reading) -> Array:
    lettered = reading.odds.argmax(-1) >= FIRST_LETTER
    return np.asarray(lettered & ~reading.badly_seen & (reading.odds[..., BLANK_INDEX] < -SURE_MARGIN))


def align(reading: Reading, board: Board) -> Reading:
    """The reading turned to lie as this position does, and a close-up moved to where its tiles are."""
    partial, laid = reading.outside.any(), reading.indexes(board) != EMPTY_INDEX
    rows, columns = np.nonzero(laid)
    faces = reading.indexes(board)[laid]
    if not partial and (reading.odds[rows, columns, faces] > -0.01).all():
        return reading
    ways: list[tuple[float, bool, int, int, int]] = []
    for pose, cost in enumerate([0, *[_TURN_COST] * 3, *[_MIRROR_COST] * 4] if board else [0]):
        odds, places = in_pose(reading.odds, pose), reading.places @ pose_matrix(pose)
        right, down = places[:, :2].T.astype(int)[..., None]
        y, x = (rows + down) % SIZE, (columns + right) % SIZE
        in_view = ~in_pose(reading.unseen, pose)[y, x] & (y == rows + down) & (x == columns + right)
        nats = odds[y, x, faces]
        # No tile says more for or against a way than `SURE_MARGIN`, and it takes two to settle one.
        voices = (np.maximum(nats + SURE_MARGIN, -SURE_MARGIN) * in_view).sum(1) - places[:, 2] - cost
        # A letter or two of another word can fit by chance.
        fits = (((nats > -1) & in_view).sum(1) > in_view.sum(1) / 2) | (not board)
        ways += zip(voices, fits, [pose] * len(places), right[:, 0], down[:, 0], strict=True)
    (most, fit, pose, *shift), *others = sorted(ways, key=lambda way: -way[0])
    aligned = reading.in_pose(pose).shifted(*shift) if fit else reading
    if not partial:
        return aligned
    return replace(aligned, placed=bool(fit) and all(way[0] < most - 2 * SURE_MARGIN for way in others))
