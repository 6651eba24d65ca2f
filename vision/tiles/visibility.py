"""How well a photo shows each square, and why not better. Nothing else decides that."""

import numpy as np

from vision.arrays import Array, beside
from vision.board.grid import CENTRES
from vision.board.square_colours import APART
from vision.classes import SIZE
from vision.reading import (
    BADLY,
    BLANK_INDEX,
    FIRST_LETTER,
    HARDLY,
    HIDDEN,
    NOT_AT_ALL,
    SHARP,
    Cause,
    firmness,
)
from vision.tiles.evidence import bright, without_letter
from vision.tiles.observations import Sight

_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_AROUND = CENTRES[:, :, None] + np.array([0.3 * _CORNERS, _CORNERS])[:, None, None]
_NEARNESS = 1 / (1 + APART**3)
SMALL_SQUARE = 28  # pixels; accents are two pixels high then, and thin strokes pale without any lamp


def visibility(sight: Sight, odds: Array, faded: Array) -> tuple[Array, Array, Array]:
    """A reading's `seen`, `cause` and `foreign`."""
    survey, best, unread = sight.survey, odds.argmax(-1), without_letter(sight)
    # Where the photo lacks a corner of the square's letter, and where it lacks a neighbour.
    cut, outermost = np.asarray(survey.raised.outside(sight.shape, _AROUND).any(-1))
    hidden, bare = survey.hidden > HIDDEN, best < FIRST_LETTER
    washed, odd = sight.glare.glaring & unread & ~cut, sight.colours.odd & ~sight.glare.halo & unread & ~cut
    foreign, spotted = sight.placement.foreign & ~sight.glare.halo & ~cut, bright(sight) & ~bare
    # Half a letter can look like another whole one. Under a spot of light the odds allow for that already.
    partly = beside(hidden & ~cut) | cut | foreign | faded & ~spotted
    seen = np.select([hidden, washed | odd | (foreign | cut) & bare, partly], [NOT_AT_ALL, HARDLY, BADLY], 1)

    small = survey.grid.side_in(sight.shape) < SMALL_SQUARE
    lit = washed | odd & sight.colours.veiled | faded & (not small)
    at_edge = cut | outermost & hidden
    things = hidden | foreign | odd & (best != BLANK_INDEX)  # a blank may carry a sticker
    covered = things & ~(lit | beside(washed) | at_edge)
    # The nets take glare for a cover and the reverse, so the squares nearby have a say.
    say = (_NEARNESS @ (covered.astype(float) - lit).ravel()).reshape(SIZE, SIZE) * (seen < 1)
    soft = firmness(sight.outputs[~bare]) < SHARP
    cause = np.select(
        [at_edge, faded & small, say > 0, (say < 0) | spotted],
        [Cause.OUTSIDE, Cause.BLUR, Cause.COVER, Cause.GLARE],
        Cause.BLUR if soft else Cause.NONE,
    )
    return seen, cause.astype(np.uint8), foreign
