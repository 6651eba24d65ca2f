"""Weighs the surveyor, the reader and the tile set against each other, square by square."""

import cv2
import numpy as np

from engine import TileSet
from vision.arrays import Array, beside, log_sum, median, normalised
from vision.board.square_contents import Survey
from vision.classes import BLANK_FACE, NO_FACE, READ_POSES, READ_VALUES, Kind
from vision.reading import (
    BLANK_INDEX,
    EMPTY_INDEX,
    FIRST_LETTER,
    SHARP,
    SURE_MARGIN,
    half_hidden,
    margins,
    tile_gain,
)
from vision.tiles.box import within_the_box
from vision.tiles.glare import GLARING
from vision.tiles.letters import ink_odds, letter_nats
from vision.tiles.observations import Sight

# All in nats, and tuned on the tuning sets of docs/developers/accuracy.md.
_LONE_BLANK_COST = 5.0  # for a blank that touches no letter
_SPOT_BLANK_COST = 1.0  # the least by which a blank at a white spot trails an empty square
_LONE_TILE_COST = 3.0  # for any tile that touches no other
_READER_VOICE = 6.0  # the most that the reader says on whether there is a letter at all
_READER_BLANK_WEIGHT = 0.6  # its say on blank against empty, which overlaps the surveyor's
_READER_BLANK_BIAS = 0.5  # it is trained on more blanks than plain squares
_COLOUR_VOICE = (-5.0, 7.0)  # less against a tile than for one: a blank may carry a sticker
_HARMLESS_SPOT, _SPOT_DOUBT = 0.5, 2.5  # a brighter `Glare.spot` may erase a stroke, and margins shrink so
_STRANGE, _STRANGE_SLOPE = 8.5, 2.5  # a face that lacks so much of being a letter is a blank's drawing
_DRAWING_LEAD = 2.0  # which is never sure
_DISTRUST = 0.3  # all margins shrink so when the grid may be off
_HIDDEN_TILE_COST = 2.0  # an unseen square is more often empty than not

# The `Ink.strength` that all letters around a blank need, by the reader's lead for a blank.
_BLANK_LEADS, _FULL_INK = (5.0, 6.5), (0.85, 0.72)
_TRACE = 8.5  # of a letter on a blank; wood grain and noise stay below
_PALE_INK, _PALE_MARGIN = 0.5, 6.0  # a letter so pale may have lost a stroke, unless it leads so clearly
_SOFT_TRUST = 0.75  # margins shrink so in a soft photo, where the reader is firmer than it should be

_SURELY_NO_DIGIT = 0.85  # the probability; real plain blanks have 0.9 and more
_RENDERED_BLANKS = 0.07  # their share of the tiles in training
_FEWEST_UNSEEN = 12  # tiles; games end with some left


def _blank_prior(kinds: Array, tiles: TileSet) -> float:
    """Against the renders' share of blanks. The fuller the board, the likelier that they are on it."""
    unseen = max(tiles.size - int((kinds.argmax(-1) == Kind.LETTER).sum()), _FEWEST_UNSEEN)
    return float(np.log(max(tiles.blanks, 0.01) / unseen / _RENDERED_BLANKS))


def _lettered(outputs: Array) -> Array:
    """The reader's nats for a letter against a blank or no tile."""
    read, nats = outputs.any(-1), np.zeros(outputs.shape[:-1], np.float32)
    nats[read] = letter_nats(outputs[read]).clip(-_READER_VOICE, _READER_VOICE)
    return nats


def _drawing(sight: Sight) -> Array:
    """The nats by which each tile bears a logo or a drawing rather than its likeliest letter.

    The reader names a letter for any ink, but far less firmly than on this photo's other tiles.
    """
    survey, outputs = sight.survey, sight.outputs
    inked = (survey.kinds.argmax(-1) == Kind.LETTER) & outputs.any(-1)
    askew = sight.placement.angles != 0
    inked &= ~half_hidden(survey.hidden) & (sight.glare.spot < GLARING) & ~askew & ~beside(askew)
    nats = np.full(inked.shape, -np.inf)
    if inked.any():
        tiles = outputs[inked]
        firmness = tiles[:, :BLANK_FACE].max(-1) + 2 * normalised(tiles[:, READ_POSES])[:, 0]
        nats[inked] = np.minimum(_STRANGE_SLOPE * (median(firmness) - firmness - _STRANGE), _DRAWING_LEAD)
    return nats


def _with_digit(outputs: Array) -> Array:
    """The squares that show a trace of a value digit."""
    return np.asarray(
        outputs.any(-1) & (np.exp(normalised(outputs[..., READ_VALUES])[..., 0]) < _SURELY_NO_DIGIT)
    )


def _unblanked(odds: Array) -> Array:
    """A white spot looks like a blank whether a tile lies under it or not, so that look counts for empty."""
    empty = np.logaddexp(odds[:, EMPTY_INDEX], odds[:, BLANK_INDEX])
    blank = np.minimum(odds[:, BLANK_INDEX], empty - _SPOT_BLANK_COST)
    return np.column_stack([empty, blank, odds[:, FIRST_LETTER:]])


def without_letter(sight: Sight) -> Array:
    """All squares but those on which both nets see a letter."""
    return np.asarray(
        (sight.survey.kinds.argmax(-1) != Kind.LETTER) | (_lettered(sight.outputs) <= SURE_MARGIN)
    )


def bright(sight: Sight) -> Array:
    return np.asarray(sight.glare.spot > _HARMLESS_SPOT)


def faded(odds: Array, sight: Sight) -> Array:
    """Pale letters, and blanks among those or with a trace of one: a sheen takes only the ink."""
    best, strength = odds.argmax(-1), sight.ink.strength
    inks = np.where(best >= FIRST_LETTER, strength, 1).astype(np.float32)
    lead = sight.outputs[..., BLANK_FACE] - sight.outputs[..., :BLANK_FACE].max(-1)
    beside_pale = cv2.erode(inks, np.ones((3, 3), np.uint8)) < np.interp(lead, _BLANK_LEADS, _FULL_INK)
    blanks = (best < FIRST_LETTER) & (odds[..., BLANK_INDEX] > -SURE_MARGIN)
    # Two side by side are more often one patch of sheen than both of the set's blanks.
    blanks &= beside_pale | beside(blanks) | (sight.traces > _TRACE)
    return np.asarray(
        blanks | (best >= FIRST_LETTER) & (strength < _PALE_INK) & (margins(odds) < _PALE_MARGIN)
    )


def without_proof_of_blank(odds: Array, squares: Array) -> Array:
    """The odds with a blank on these squares not far ahead of the likeliest letter."""
    odds, these = odds.copy(), odds[squares]
    lead = these[:, BLANK_INDEX] - these[:, FIRST_LETTER:].max(-1)
    these[:, FIRST_LETTER:] += np.maximum(lead - _DRAWING_LEAD, 0)[:, None]
    odds[squares] = normalised(these)
    return odds


def with_unseen_unknown(odds: Array, survey: Survey) -> Array:
    """Weaken the odds as far as the grid may be off, or a square covered."""
    odds = odds if survey.trusted else normalised(odds * _DISTRUST)
    unknown = np.full(odds.shape[-1], -_HIDDEN_TILE_COST - np.log(odds.shape[-1]), np.float32)
    unknown[EMPTY_INDEX] = 0
    share = survey.hidden.clip(1e-9, 1 - 1e-6)[..., None]
    mixed = np.exp(odds) * (1 - share) + np.exp(unknown) * share
    return np.asarray(np.log(mixed / mixed.sum(-1, keepdims=True)))


def square_odds(sight: Sight, tiles: TileSet) -> Array:
    """Log-probabilities of empty, blank and each letter, given that the square is in view."""
    outputs, glaring = sight.outputs, sight.glare.glaring
    kinds, lettered = sight.survey.kinds_in_view, _lettered(outputs)
    # Glare makes a letter look like a blank.
    lettered = np.where(glaring, np.maximum(lettered, 0), lettered)
    blank = (outputs[..., BLANK_FACE] - outputs[..., NO_FACE]).clip(-_READER_VOICE, _READER_VOICE)
    blank = _READER_BLANK_WEIGHT * (blank - _READER_BLANK_BIAS) * (outputs.any(-1) & ~glaring)
    erased = np.maximum(sight.glare.spot - _HARMLESS_SPOT, 0)[..., None]
    trust = 1 - (1 - _SOFT_TRUST) * sight.ink.softness
    inked = normalised(ink_odds(outputs, tiles) * trust / (1 + _SPOT_DOUBT * erased))
    odds = np.empty((*kinds.shape[:2], FIRST_LETTER + len(tiles.letters)), np.float32)
    odds[..., EMPTY_INDEX] = kinds[..., Kind.EMPTY] - sight.colour.clip(*_COLOUR_VOICE)
    drawn = inked[..., 0] + np.logaddexp(kinds[..., Kind.LETTER], kinds[..., Kind.BLANK]) + lettered
    drawn[~outputs.any(-1)] = -np.inf
    odds[..., BLANK_INDEX] = np.logaddexp(kinds[..., Kind.BLANK] + blank, drawn) + _blank_prior(kinds, tiles)
    odds[..., FIRST_LETTER:] = inked[..., 1:] + (kinds[..., Kind.LETTER] + lettered)[..., None]
    # The reader names some letter for any ink, so only a firm one bears the finder out against the surveyor.
    infirm = (SHARP - outputs[..., :BLANK_FACE].max(-1)).clip(0, _READER_VOICE)
    odds[..., FIRST_LETTER:] -= (infirm * sight.placement.unsurveyed)[..., None]
    odds[sight.white_spots] = _unblanked(odds[sight.white_spots])
    drawing = odds[..., FIRST_LETTER:].max(-1) + _drawing(sight)
    odds[..., BLANK_INDEX] = np.maximum(odds[..., BLANK_INDEX], drawing)
    odds = without_proof_of_blank(normalised(odds), _with_digit(outputs) & (odds.argmax(-1) == BLANK_INDEX))
    odds[..., BLANK_INDEX] -= _LONE_BLANK_COST * (1 - beside(np.exp(log_sum(odds[..., FIRST_LETTER:]))))
    odds[..., BLANK_INDEX:] -= _LONE_TILE_COST * (beside(tile_gain(odds)) <= 0)[..., None]
    return within_the_box(normalised(odds), tiles)
