"""What lies on each square, and how well the grid fits the board's printing."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import classes, nets
from vision.arrays import Array, Image, normalised
from vision.board.grid import (
    CENTRES,
    SURVEY_PIXELS,
    TILE_HEIGHT,
    Grid,
    in_survey_view,
    moved_by,
    project,
    top_view,
)
from vision.classes import LAYOUT, SIZE, Kind

_MOST_SHIFT = SIZE // 2 + 1  # squares from the middle, where a close-up is put at first
_MOST_VOICE = 4.0  # nats that one square can say about the shift
_RULED_OUT = 20.0  # nats of the premiums against a place, which no tiles outweigh
_TRUSTED_FIT = 0.65
_PRINT_DOUBT = 0.1  # glare and faded colours make a premium square look plain
CLEARLY_EMPTY = -4.0  # nats for a tile
BY_PRINT = np.array([[[mark == kind for mark in row] for row in LAYOUT] for kind in ".dtDT"])
_PREMIUM = ~BY_PRINT[0]
_WITH_RING = np.stack(np.meshgrid(*[np.arange(-1.0, SIZE + 1)] * 2), -1)
# For each shift and place: 0 for a plain square, 1 for a premium and 2 beyond the board.
_EXPECTED = np.lib.stride_tricks.sliding_window_view(
    np.pad(_PREMIUM.astype(int), 1 + _MOST_SHIFT, constant_values=2), _WITH_RING.shape[:2]
)
_NOTHING_TO_SEE = (-10, -20, -20, 0)  # nats for each `Kind`
_STEPS = np.linspace(-0.3, 0.3, 7) * SURVEY_PIXELS
_MIDDLE = np.stack(np.meshgrid(_STEPS, _STEPS), -1).reshape(-1, 2)
_RIM = _MIDDLE[np.abs(_MIDDLE).max(1) == _STEPS[-1]] * 1.25


def is_close_up(outside: Array) -> bool:
    return bool(outside.mean() > 1 / 3)


@dataclass(frozen=True, eq=False)
class Survey:
    """`grid` is the printed lattice and `raised` that of the faces, along which `view` is cut."""

    grid: Grid
    raised: Grid
    view: Image
    outputs: Array
    """The surveyor's numbers for the squares and one ring of places around them."""
    shape: tuple[int, ...]
    """The photo's."""

    @classmethod
    def of(cls, pixels: Image, grid: Grid, height: float = TILE_HEIGHT) -> Survey:
        raised = grid.raised(pixels.shape, height)
        view = top_view(pixels, raised)
        outputs = nets.run("surveyor", view[None])[0].transpose(1, 2, 0)
        return cls(grid, raised, view, outputs, pixels.shape)

    def shifted(self, pixels: Image, columns: int, rows: int) -> Survey:
        """On the squares so much further along. The net runs only if some of them are new to it."""
        grid, raised = self.grid.shifted(columns, rows), self.raised.shifted(columns, rows)
        if not (raised.outside(self.shape) | moved_by(np.ones((SIZE, SIZE), bool), rows, columns)).all():
            return Survey.of(pixels, grid)
        return Survey(
            grid, raised, top_view(pixels, raised), moved_by(self.outputs, rows, columns), self.shape
        )

    @cached_property
    def outside(self) -> Array:
        """The squares whose middle is not in the photo."""
        return self.raised.outside(self.shape)

    @property
    def is_close_up(self) -> bool:
        return is_close_up(self.outside)

    @cached_property
    def half_view(self) -> Image:
        return cv2.resize(self.view, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

    @cached_property
    def kinds(self) -> Array:
        """Log-probabilities of each `Kind`."""
        kinds = self.outputs[1:-1, 1:-1, classes.SURVEY_KINDS].copy()
        # The net does not know the layout: a premium square that looks plain has something on it.
        as_printed = np.where(
            _PREMIUM, self._marked / _PREMIUM.mean(), (1 - self._marked) / (1 - _PREMIUM.mean())
        )
        kinds[..., Kind.EMPTY] += np.log(as_printed + _PRINT_DOUBT)
        # Before a game has begun, what seems to lie off the star is more likely a shadow or wood grain.
        best, star = kinds.argmax(-1), (CENTRES == SIZE // 2).all(-1)
        if best[star] == Kind.EMPTY and (best == Kind.LETTER).sum() < SIZE:
            kinds[~star, Kind.EMPTY] -= CLEARLY_EMPTY
        kinds[self.outside] = _NOTHING_TO_SEE
        # A box has two blanks, so a look that three premiums of a kind share is their printing.
        blank = kinds[..., Kind.BLANK] - np.delete(kinds, Kind.BLANK, -1).max(-1)
        for alike in BY_PRINT[1:]:
            kinds[alike, Kind.BLANK] -= max(np.sort(blank[alike])[-3] - CLEARLY_EMPTY, 0)
        return normalised(kinds)

    @cached_property
    def kinds_in_view(self) -> Array:
        """The same, given that nothing covers the square."""
        return normalised(self.kinds[..., : Kind.HIDDEN])

    @cached_property
    def hidden(self) -> Array:
        """For each square, the probability that something covers it."""
        return np.asarray(np.exp(self.kinds[..., Kind.HIDDEN]))

    @cached_property
    def _marked(self) -> Array:
        """The probability that a square looks like a premium one, if it is empty."""
        return np.asarray(1 - np.exp(normalised(self.outputs[1:-1, 1:-1, classes.SURVEY_PRINTS]))[..., 0])

    @property
    def face_centres(self) -> Array:
        """Where on `raised` each tile's face lies."""
        return np.asarray(CENTRES + self.outputs[1:-1, 1:-1, classes.SURVEY_FACE_OFFSET] / 10)

    @cached_property
    def face_samples(self) -> Array:
        """For each square, row by row, the three channels from all over the middle of its face."""
        return self._sampled(_MIDDLE)

    @property
    def rim_samples(self) -> Array:
        """The same from along its edge."""
        return self._sampled(_RIM)

    def _sampled(self, offsets: Array) -> Array:
        places = in_survey_view(self.face_centres.reshape(-1, 1, 2)) + offsets
        samples = cv2.remap(cv2.blur(self.view, (3, 3)), places.astype(np.float32), None, cv2.INTER_LINEAR)
        return np.ascontiguousarray(samples.transpose(0, 2, 1), np.float32)  # sorts several times quicker so

    @cached_property
    def _empty(self) -> Array:
        kinds = normalised(self.outputs[1:-1, 1:-1, classes.SURVEY_KINDS])
        return np.asarray((kinds[..., Kind.EMPTY] > np.log(0.7)) & ~self.outside)

    @cached_property
    def shifts(self) -> Array:
        """Where the grid may lie by the premiums and the edge, the likeliest first.

        Each row has the columns and rows by which it must move, and the nats by which that trails the first.
        """
        empty = np.exp(normalised(self.outputs[..., classes.SURVEY_KINDS]))[..., Kind.EMPTY]
        # Editions colour their premiums as they like, so only plain against premium is trusted.
        plain = np.exp(normalised(self.outputs[..., classes.SURVEY_PRINTS]))[..., 0]
        beyond = 1 / (1 + np.exp(-self.outputs[..., classes.SURVEY_BEYOND].clip(-30, 30)))
        chances = np.array(
            [(1 - beyond) * (1 - empty * (1 - plain)), (1 - beyond) * (1 - empty * plain), beyond]
        )
        voices = np.log(chances + np.exp(-_MOST_VOICE))
        y, x = np.nonzero(~self.raised.outside(self.shape, _WITH_RING))
        fits = voices[_EXPECTED[:, :, y, x], y, x].sum(-1)
        order = np.argsort(-fits, axis=None)[: (fits > fits.max() - _RULED_OUT).sum()]
        rows, columns = np.divmod(order, len(fits))
        return np.column_stack([_MOST_SHIFT - columns, _MOST_SHIFT - rows, fits.max() - fits[rows, columns]])

    @property
    def goes_on(self) -> bool:
        """Whether most of what the photo shows around the grid is more squares."""
        ring = (np.abs(_WITH_RING - SIZE // 2).max(-1) > SIZE / 2) & ~self.raised.outside(
            self.shape, _WITH_RING
        )
        return bool((self.outputs[ring, classes.SURVEY_BEYOND] < 0).sum() > ring.sum() / 2)

    def best_shift(self) -> tuple[int, int]:
        columns, rows, _ = self.shifts[0]
        return int(columns), int(rows)

    @cached_property
    def fit(self) -> float:
        """How much likelier than plain ones the empty premium squares look like premiums: 1 at best."""
        premium, plain = self._marked[self._empty & _PREMIUM], self._marked[self._empty & ~_PREMIUM]
        doubt = 1.001 - self.outside.mean()  # in squares; a close-up has only a few premiums to show
        return float(premium.sum() / (len(premium) + doubt) - plain.sum() / (len(plain) + doubt))

    @property
    def trusted(self) -> bool:
        """Whether the grid is surely not off."""
        return self.fit > _TRUSTED_FIT

    def refined(self) -> tuple[Grid, float]:
        """The grid through the printed squares as seen here, and how far that moves it, in squares."""
        if self._empty.sum() < 40:
            return self.grid, 0
        seen = CENTRES + self.outputs[1:-1, 1:-1, classes.SURVEY_OFFSETS][..., 2:] / 10
        found = np.where(
            self._empty[..., None], project(self.raised.matrix, seen), project(self.grid.matrix, CENTRES)
        )
        # A few covered squares hold the grid in place, or it would swing where no empty one is.
        used = self._empty | (CENTRES % 2 == 0).all(-1) & ~self.outside
        nodes = CENTRES[used]
        matrix = cv2.findHomography(nodes, found[used])[0]
        if matrix is None:
            return self.grid, 0
        moved = float(np.abs(project(np.linalg.inv(self.grid.matrix) @ matrix, nodes) - nodes).max())
        return (Grid(matrix), moved) if moved < 1 else (self.grid, 0)
