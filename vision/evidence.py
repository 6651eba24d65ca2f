"""Weighs the surveyor, the reader and the tile set against each other, square by square."""

import unicodedata
from functools import lru_cache

import cv2
import numpy as np

from engine import TileSet
from vision.arrays import Array, beside, log_sum, neighbours, normalised
from vision.classes import BLANK_FACE, LETTERS, NO_FACE, READ_FACES, READ_VALUES, VALUES, Kind
from vision.reading import BLANK_INDEX, EMPTY_INDEX, FIRST_LETTER, tile_gain

# All in nats, and tuned on the tuning sets of docs/accuracy.md.
_LONE_BLANK_COST = 5.0  # for a blank that touches no letter
_SURPLUS_BLANK_COST = 4.0  # for each blank beyond the set's
_LONE_TILE_COST = 3.0  # for any tile that touches no other
_BRIDGE_GAIN = 3.0  # for a tile that joins two groups; less on a board of scattered words
_CLEAR_TILE = 5.0
_READER_VOICE = 6.0  # the most that the reader says on whether there is a letter at all
_READER_BLANK_WEIGHT = 0.6  # its say on blank against empty, which overlaps the surveyor's
_READER_BLANK_BIAS = 0.5  # it is trained on more blanks than plain squares
_COLOUR_VOICE = (-5.0, 7.0)  # less against a tile than for one: a blank may carry a sticker
_VALUE_VOICE = 4.0  # the most that a value digit says against a letter: sets get mixed
_FREQUENCY_WEIGHT = 0.6  # how far a common letter is favoured over a rare one


_RENDERED_BLANKS = 0.07  # their share of the tiles in training
_FEWEST_UNSEEN = 12  # tiles; games end with some left


def _net_index(letter: str) -> int:
    """A letter of the user's own set that the net never saw is read as its plain kin, or as nothing."""
    plain = unicodedata.normalize("NFD", letter)[0]
    return (
        LETTERS.index(letter) if letter in LETTERS else LETTERS.index(plain) if plain in LETTERS else NO_FACE
    )


@lru_cache(32)
def _columns(tiles: TileSet) -> tuple[Array, Array, Array]:
    """For each letter of the set: its face and its value among the net's, and its log-prior."""
    faces = np.array([_net_index(letter) for letter in tiles.letters])
    values = np.array([min(tiles.value(letter), VALUES - 1) for letter in tiles.letters])
    counts = np.array([max(tiles.count(letter), 1) for letter in tiles.letters])
    # Training shows a marked letter a third as often as a plain one.
    rarely_shown = np.array([not (letter.isascii() and len(letter) == 1) for letter in tiles.letters])
    return faces, values, _FREQUENCY_WEIGHT * np.log(counts) + np.log(3) * rarely_shown


def letter_odds(outputs: Array, tiles: TileSet) -> Array:
    """Log-probabilities of the set's letters, given that the tile has one."""
    faces, values, prior = _columns(tiles)
    digits = np.logaddexp(normalised(outputs[..., READ_VALUES]), -_VALUE_VOICE)
    return normalised(outputs[..., faces] + digits[..., values] + prior)


def _connection(odds: Array) -> Array:
    """Nats for a tile on each square: the tiles of a game hang together."""
    gain = tile_gain(odds)
    islands = cv2.connectedComponents((gain > _CLEAR_TILE).astype(np.uint8), connectivity=4)[1]
    around = neighbours(islands)
    highest, lowest = around.max(0), np.where(around > 0, around, np.inf).min(0)
    joins = (highest > lowest) * _BRIDGE_GAIN / max(1, islands.max() - 3)
    return np.where(beside(gain) > 0, joins, -_LONE_TILE_COST)


def _blank_prior(kinds: Array, tiles: TileSet) -> float:
    """Against the renders' share of blanks. The fuller the board, the likelier that they are on it."""
    unseen = max(tiles.size - int((kinds.argmax(-1) == Kind.LETTER).sum()), _FEWEST_UNSEEN)
    return float(np.log(max(tiles.blanks, 0.01) / unseen / _RENDERED_BLANKS))


def square_odds(kinds: Array, colour: Array, outputs: Array, tiles: TileSet) -> Array:
    """Log-probabilities of empty, blank and each letter, given that the square is in view.

    `kinds` come from the surveyor, `colour` from `tile_likeness` and `outputs` from the reader.
    """
    faces, was_read = outputs[..., READ_FACES], outputs.any(-1)
    lettered = log_sum(faces[..., :BLANK_FACE]) - log_sum(faces[..., BLANK_FACE:])
    lettered = lettered.clip(-_READER_VOICE, _READER_VOICE) * was_read
    blank = (faces[..., BLANK_FACE] - faces[..., NO_FACE]).clip(-_READER_VOICE, _READER_VOICE)
    odds = np.empty((*kinds.shape[:2], FIRST_LETTER + len(tiles.letters)), np.float32)
    odds[..., EMPTY_INDEX] = kinds[..., Kind.EMPTY] - colour.clip(*_COLOUR_VOICE)
    odds[..., BLANK_INDEX] = kinds[..., Kind.BLANK] + _blank_prior(kinds, tiles)
    odds[..., BLANK_INDEX] += _READER_BLANK_WEIGHT * (blank - _READER_BLANK_BIAS) * was_read
    odds[..., FIRST_LETTER:] = letter_odds(outputs, tiles) + (kinds[..., Kind.LETTER] + lettered)[..., None]
    odds = normalised(odds)
    odds[..., BLANK_INDEX] -= _LONE_BLANK_COST * (1 - beside(np.exp(log_sum(odds[..., FIRST_LETTER:]))))
    odds[..., BLANK_INDEX:] += _connection(odds)[..., None]
    blanks = odds[..., BLANK_INDEX] - np.delete(odds, BLANK_INDEX, -1).max(-1)
    ranked = np.sort(blanks, axis=None)[::-1]
    if tiles.blanks:
        # The set's blanks are spoken for, as surely as the last of them is seen.
        last = ranked[min(tiles.blanks, len(ranked)) - 1]
        odds[..., BLANK_INDEX] -= np.clip(last, 0, _SURPLUS_BLANK_COST) * (blanks < last)
    return normalised(odds)
