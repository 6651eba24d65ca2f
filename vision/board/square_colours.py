"""Tells a blank from an empty square by this very photo's colours: of its tiles, and of its squares."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array, median
from vision.board.grid import CENTRES
from vision.board.square_contents import BY_PRINT, Survey
from vision.classes import LAYOUT, SIZE, Kind

PRINT_OF = np.array([list(row) for row in LAYOUT]).ravel()
_BY_PRINT = BY_PRINT.reshape(-1, SIZE * SIZE)
APART = np.linalg.norm(CENTRES.reshape(-1, 1, 2) - CENTRES.reshape(-1, 2), axis=-1)
# Light varies across the board, so near squares count most; none vouches for itself.
_NEARNESS = np.where(APART > 0, 1 / (APART**3 + 2), 1e-9).astype(np.float32)
_TO_LIGHT_AND_HUES = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [-1, 0.5, 0.5]]).T
_USUAL_SPREAD = np.diag([0.08, 0.015, 0.025]) ** 2  # of those three, as logarithms
_USUAL_WEIGHT = 3  # squares that this guess is worth
_TAILS = 4  # degrees of freedom of Student's t: shadows and odd tiles are common
_CLEAR = np.log(0.95)
_BLACK_LEVEL = 12.0  # keeps the noise of dark squares from counting as hue
_ODD = 8.0  # standard deviations; in real photos, about one empty square in 25 photos is so far off
_OTHER_RIM = 3.0  # standard deviations
_MEDIAN_TO_SPREAD = 1.48  # the median deviation of a normal distribution to its standard one
WHITE = 265  # a little over 255, or noise on white tiles would count as a thick veil
_WASHED_OUT = 235  # in all three channels: such a square has no colour left to go by


def ground_colours(survey: Survey) -> Array:
    """The median leaves out letters and labels."""
    return median(survey.face_samples)


def light_and_hues(ground: Array) -> Array:
    return np.asarray(np.log(ground + _BLACK_LEVEL) @ _TO_LIGHT_AND_HUES)


def usual_near(values: Array, examples: Array, nearness: Array = _NEARNESS) -> Array:
    """For each square, the mean of the examples' rows of `values`, in which the near ones count most."""
    sums = nearness @ (np.column_stack([values, np.ones(len(values))]) * examples[:, None]).astype(np.float32)
    return np.asarray(sums[:, :-1] / sums[:, -1:])


@dataclass(frozen=True, eq=False)
class Colours:
    tile_likeness: Array
    """For each square, the nats by which its colour is a tile's rather than an empty square's of its kind."""
    odd: Array
    """The squares whose colour is neither, as under a pen or a crumb."""
    veiled: Array
    """The squares whose colour is that of their kind with white mixed in, as under gloss."""


def _compared(colours: Array, examples: Array) -> tuple[Array, Array]:
    """For each row of `examples`, each square's squared distance from those near it, and its log-density."""
    off = colours - np.array([usual_near(colours, each) for each in examples])
    scatter = (off * examples[..., None]).swapaxes(1, 2) @ off
    count = examples.sum(1, keepdims=True) + _USUAL_WEIGHT
    spread = (scatter + _USUAL_WEIGHT * _USUAL_SPREAD) / count[..., None]
    distance = np.einsum("ksc,ksc->ks", off @ np.linalg.inv(spread), off)
    size = np.log(np.linalg.det(spread))[:, None]
    return distance, -0.5 * size - (_TAILS + 3) / 2 * np.log1p(distance / _TAILS)


def _without_strays(colours: Array, examples: Array) -> Array:
    """Among the few squares of a premium, one under a pen would widen the spread until it fits in."""
    if not examples.any():
        return examples
    off = np.abs(colours - median(colours[examples].T))
    spread = np.maximum(_MEDIAN_TO_SPREAD * median(off[examples].T), np.sqrt(_USUAL_SPREAD.diagonal()))
    return np.asarray(examples & (off < _ODD * spread)[:, 1:].all(1))  # by hue, as shadows are common


def _veiled(ground: Array, bare: Array) -> Array:
    proper = np.array(
        [median(ground[alike & bare if (alike & bare).any() else alike].T) for alike in _BY_PRINT]
    )[_BY_PRINT.argmax(0)]
    whitened = (ground - proper) / (WHITE - proper)
    return np.asarray(whitened.min(1) > whitened.max(1).clip(0) / 2)


def compare_colours(survey: Survey) -> Colours:
    ground, kinds = ground_colours(survey), survey.kinds.reshape(SIZE * SIZE, -1)
    tiles, likeness, odd = kinds[:, Kind.LETTER] > _CLEAR, np.zeros(SIZE * SIZE), np.zeros(SIZE * SIZE, bool)
    bare = kinds[:, Kind.EMPTY] > _CLEAR
    if tiles.sum() >= 3:
        colours = light_and_hues(ground)
        empty = np.array([_without_strays(colours, alike & bare) for alike in _BY_PRINT])
        known = empty.sum(1) >= 2
        distance, nats = _compared(colours, np.vstack([tiles, empty[known]]))
        likeness = ((nats[0] - nats[1:]) * _BY_PRINT[known]).sum(0)
        odd = ((np.minimum(distance[0], distance[1:]) > _ODD**2) & _BY_PRINT[known]).any(0)
        odd[len(odd) // 2] = False  # a large star has a colour of its own
    likeness[ground.min(1) > _WASHED_OUT] = 0
    return Colours(
        likeness.reshape(SIZE, SIZE), odd.reshape(SIZE, SIZE), _veiled(ground, bare).reshape(SIZE, SIZE)
    )


def without_rim(survey: Survey, squares: Array) -> Array:
    """Those of these squares whose edge lacks the tiles' colour. A white sticker leaves that colour."""
    tiles = survey.kinds[..., Kind.LETTER].ravel() > _CLEAR
    if not (squares.any() and tiles.any()):
        return squares
    rims = light_and_hues(median(survey.rim_samples))
    distance = ((rims - usual_near(rims, tiles)) ** 2 / _USUAL_SPREAD.diagonal()).sum(1)
    return np.asarray(squares & (distance > _OTHER_RIM**2).reshape(SIZE, SIZE))
