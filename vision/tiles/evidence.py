"""Weighs the surveyor, the reader and the tile set against each other, square by square."""

import json
from functools import cache

import cv2
import numpy as np

from engine import TileSet
from vision.arrays import Array, beside, log_sum, normalised
from vision.board.grid import SURVEY_PIXELS
from vision.board.square_contents import BY_PRINT, CLEARLY_EMPTY, Survey
from vision.classes import BLANK_FACE, DRAWN_FACE, NO_FACE, READ_VALUES, Kind
from vision.nats import CLEAR_MARGIN, MOST_VOICE
from vision.nets import MODELS
from vision.reading import (
    BLANK_INDEX,
    FIRST_LETTER,
    SHARP,
    SURE_MARGIN,
    firmness,
    margins,
    tile_gain,
    unknown_odds,
)
from vision.tiles.box import within_the_box
from vision.tiles.letters import letter_nats, letter_odds
from vision.tiles.observations import Sight

WEIGHTS = MODELS / "evidence.json"
_HARMLESS_SPOT, _SPOT_DOUBT = 0.5, 2.5  # a brighter `Glare.spot` may erase a stroke, and margins shrink so
_SOFT_TRUST = 0.75  # margins shrink so in a soft photo, where the reader is firmer than it should be
_DISTRUST = 0.3  # and so when the photo is small as well, or the grid may be off
_RENDERED_BLANKS = 0.07  # their share of the tiles that the weights are fitted to
_PALE_INK = 0.5  # a letter with less `Ink.strength` may have lost a stroke


def _voice(nats: Array) -> Array:
    return np.asarray(nats.clip(-MOST_VOICE, MOST_VOICE))


def _inked(outputs: Array) -> Array:
    """The reader's nats for ink against a bare face or no tile."""
    read, nats = outputs.any(-1), np.zeros(outputs.shape[:-1], np.float32)
    nats[read] = letter_nats(outputs[read])
    return _voice(nats)


def _palest_around(sight: Sight) -> Array:
    lettered = sight.survey.kinds.argmax(-1) == Kind.LETTER
    inks = np.where(lettered, sight.ink.strength.clip(0, 1), 1).astype(np.float32)
    return cv2.erode(inks, np.ones((3, 3), np.uint8))


def signs(sight: Sight) -> dict[str, Array]:
    """All that tells an empty square, a bare blank, a drawn one and a letter apart.

    `python -m training.fit_evidence` gives each sign its weights.
    """
    kinds, outputs, glaring = sight.survey.kinds_in_view, sight.outputs, sight.glare.glaring
    read, inked, unlettered = outputs.any(-1), _inked(outputs), without_letter(sight)
    bare = _voice(outputs[..., BLANK_FACE] - outputs[..., NO_FACE])
    infirm = (min(firmness(outputs[~unlettered]), SHARP) - outputs[..., :DRAWN_FACE].max(-1)).clip(0) * read
    drawn = _voice(outputs[..., DRAWN_FACE] - outputs[..., :DRAWN_FACE].max(-1))
    return {
        "always": np.ones(read.shape),
        "surveyor_blank": kinds[..., Kind.BLANK] - kinds[..., Kind.EMPTY],
        "surveyor_letter": kinds[..., Kind.LETTER] - kinds[..., Kind.EMPTY],
        "colour": sight.colour,
        "read": read,
        "reader_ink": inked.clip(0),
        "reader_no_ink": inked.clip(None, 0) * ~glaring,
        "reader_blank": bare * ~glaring,
        "reader_drawn": drawn,
        "infirm": infirm,
        "glaring": glaring * unlettered,
        "white_spot": sight.white_spots * unlettered,
        "finder_infirm": infirm * sight.placement.unsurveyed,
        "digit": _voice(-normalised(outputs[..., READ_VALUES])[..., 0]) * read,
    }


@cache
def _weights() -> dict[str, list[float]]:
    return dict(json.loads(WEIGHTS.read_bytes()))


def without_letter(sight: Sight) -> Array:
    """All squares but those on which both nets see a letter."""
    return np.asarray((sight.survey.kinds.argmax(-1) != Kind.LETTER) | (_inked(sight.outputs) <= SURE_MARGIN))


def bright(sight: Sight) -> Array:
    return np.asarray(sight.glare.spot > _HARMLESS_SPOT)


def faded(odds: Array, sight: Sight) -> Array:
    """Pale letters in doubt, and blanks beside pale letters: a sheen takes only the ink."""
    best = odds.argmax(-1)
    letters = (best >= FIRST_LETTER) & (margins(odds) < CLEAR_MARGIN) & (sight.ink.strength < _PALE_INK)
    blanks, palest = best == BLANK_INDEX, _palest_around(sight)
    doubtful = (log_sum(odds[..., FIRST_LETTER:]) > -CLEAR_MARGIN) & (palest < (1 + _PALE_INK) / 2)
    # Two side by side are more often one patch of sheen than both of the set's blanks.
    return np.asarray(letters | blanks & (doubtful | (palest < _PALE_INK) | beside(blanks)))


def without_proof_of_blank(odds: Array, squares: Array) -> Array:
    """The odds with a blank on these squares not surely ahead of the likeliest letter."""
    lead = odds[..., BLANK_INDEX] - odds[..., FIRST_LETTER:].max(-1)
    odds = odds.copy()
    odds[squares, FIRST_LETTER:] += (lead[squares, None] - SURE_MARGIN / 2).clip(0)
    return normalised(odds)


def with_unseen_unknown(odds: Array, survey: Survey) -> Array:
    """Weaken the odds as far as the grid may be off, or a square covered."""
    odds = odds if survey.trusted else normalised(odds * _DISTRUST)
    share = survey.hidden.clip(1e-9, 1 - 1e-6)[..., None]
    return np.asarray(np.log(np.exp(odds) * (1 - share) + np.exp(unknown_odds(odds.shape[-1])) * share))


def _trust(sight: Sight) -> Array:
    """How far the letters' margins count. A letter that has lost an accent or a stroke is clearly another."""
    small = sight.survey.grid.side_in(sight.shape) < SURVEY_PIXELS
    dim = small and firmness(sight.outputs[~without_letter(sight)]) < SHARP
    erased = np.maximum(sight.glare.spot - _HARMLESS_SPOT, 0)[..., None]
    trust = _DISTRUST if dim else 1 - (1 - _SOFT_TRUST) * sight.ink.softness
    return np.asarray(trust / (1 + _SPOT_DOUBT * erased))


def square_odds(sight: Sight, tiles: TileSet) -> Array:
    """Log-probabilities of empty, blank and each letter, given that the square is in view."""
    found = signs(sight)
    bare, drawn, letter = np.tensordot([_weights()[name] for name in found], [*found.values()], (0, 0))
    letters = normalised(letter_odds(sight.outputs, tiles) * _trust(sight)) + letter[..., None]
    # The more letters are on the board, the likelier is another tile a blank.
    unseen = max(tiles.size - int((~without_letter(sight)).sum()), tiles.rack)
    blank = np.logaddexp(bare, drawn) + np.log(max(tiles.blanks / unseen / _RENDERED_BLANKS, 1))
    for alike in BY_PRINT[1:]:  # a look that three premiums of a kind share is their printing
        blank[alike] -= max(np.sort((blank - letter.clip(0))[alike])[-3] - CLEARLY_EMPTY, 0)
    # A white spot looks like a blank whether a tile lies under it or not, so that look counts for empty.
    empty = np.where(sight.white_spots, np.logaddexp(0, blank + 1), 0)
    odds = normalised(np.dstack([empty, blank, letters]).astype(np.float32))
    # What lies alone is rather printing, which passes most easily for a blank and has no value digit.
    odds[..., BLANK_INDEX] -= MOST_VOICE * (1 - beside(np.exp(log_sum(odds[..., FIRST_LETTER:]))))
    alone = (beside(tile_gain(odds)) <= 0) & (found["digit"] < MOST_VOICE)
    odds[..., BLANK_INDEX:] -= SURE_MARGIN * alone[..., None]
    return within_the_box(normalised(odds), tiles)
