"""Whether the tiles in a photo are those of the game's tile set, by their letters and value digits."""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from engine import Square, TileSet, tile_set_keys
from vision.arrays import Array, log_sum, median, normalised
from vision.classes import BLANK_FACE, LETTERS, READ_VALUES
from vision.errors import Advice
from vision.moves.memory import Memory
from vision.moves.repair import FEW
from vision.nats import MOST_VOICE
from vision.reading import FIRST_LETTER, SURE_MARGIN, Reading, margins, squares_where
from vision.tiles.letters import net_columns

# In nats.
_OTHER_SET = 2.5  # the lead of a built-in set that is proposed
_OTHER_LANGUAGE_COST = 1.0
_CLEAR_DIGITS = -0.02  # the log-probability of a photo's usual digit, without which an odd one says nothing

_MOST_MISFITS = 0.1  # the share of tiles that may contradict a set which fits


@dataclass(frozen=True)
class OtherTiles:
    fitting: TileSet
    advice: Advice


@dataclass(frozen=True, eq=False)
class _Shown:
    """The lettered tiles that a photo shows well."""

    squares: list[Square]
    letters: Array
    """Log-probabilities of every letter that the net knows."""
    digits: Array
    """The same of the values. A digit too small to see fits all."""

    def fits(self, tiles: TileSet) -> Array:
        """For each tile, the log-probability that it is one of this set."""
        faces, values, _ = net_columns(tiles)
        nats = self.letters[:, faces.clip(max=BLANK_FACE - 1)] + self.digits[:, values]
        return np.asarray(np.maximum(log_sum(nats), -MOST_VOICE))

    def value(self, index: int) -> int:
        return int(self.digits[index, 1:].argmax()) + 1


def other_tiles(reading: Reading, tiles: TileSet, memory: Memory, scored: Set[Square]) -> OtherTiles | None:
    """The set that fits the photo, if the game's does not: a built-in one, or its own with other values."""
    best = reading.odds.argmax(-1)
    chosen = (
        (best >= FIRST_LETTER)
        & (margins(reading.tile_outputs[..., :BLANK_FACE]) > SURE_MARGIN)
        & ~reading.badly_seen
    )
    if memory.tiles_vouched_for or not chosen.any():
        return None
    outputs = memory.best_outputs(reading)[chosen]
    digits = normalised(outputs[:, READ_VALUES])
    shown = _Shown(
        sorted(squares_where(chosen)),
        normalised(outputs[:, :BLANK_FACE]),
        np.logaddexp(digits, digits[:, :1]),
    )
    own = shown.fits(tiles)
    if own.sum() > -_OTHER_SET:
        return None
    if found := _built_in(shown, own, tiles):
        return found
    if median(normalised(reading.tile_outputs[chosen][:, READ_VALUES]).max(-1)) < _CLEAR_DIGITS:
        return None
    return _revalued(shown, own, [reading.faces[face] for face in best[chosen]], tiles, scored)


def _built_in(shown: _Shown, own: Array, tiles: TileSet) -> OtherTiles | None:
    most, found = _OTHER_SET, None
    for other in map(TileSet.for_language, tile_set_keys()):
        fits = shown.fits(other)
        leads = fits - own
        lead = leads.sum() - _OTHER_LANGUAGE_COST * (other.language != tiles.language)
        if lead > most and (fits < -SURE_MARGIN).mean() <= _MOST_MISFITS:
            # A word fits several sets about as well; the commonest of those comes first.
            most, found = lead + _OTHER_LANGUAGE_COST / 2, (other, int(leads.argmax()))
    if found is None:
        return None
    other, index = found
    faces, values, _ = net_columns(other)
    letter = LETTERS[faces[(shown.letters[index, faces] + shown.digits[index, values]).argmax()]]
    return OtherTiles(other, _advice(letter, other.value(letter), tiles))


def _revalued(
    shown: _Shown, own: Array, letters: list[str], tiles: TileSet, scored: Set[Square]
) -> OtherTiles | None:
    agreeing = {letter for letter, fit in zip(letters, own, strict=True) if fit > -SURE_MARGIN}
    odd = [
        index
        for index, letter in enumerate(letters)
        if letter not in agreeing and shown.value(index) != tiles.value(letter)
    ]
    if len(odd) <= FEW and not any(shown.squares[index] in scored for index in odd):
        return None
    values = {letters[index]: shown.value(index) for index in odd}
    letter = letters[min(odd, key=lambda index: own[index])]
    return OtherTiles(tiles.with_values(values), _advice(letter, values[letter], tiles))


def _advice(letter: str, value: int, tiles: TileSet) -> Advice:
    if letter not in tiles.letters:
        return Advice("other_letter", {"letter": letter})
    return Advice("other_values", {"letter": letter, "seen": value, "expected": tiles.value(letter)})
