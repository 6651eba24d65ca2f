"""How words are spelled in tiles: in capitals, and without the accents that the set lacks."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import pairwise

from engine.board import SIZE
from engine.tiles import TileSet

_LIGATURES = {"Œ": "OE", "Æ": "AE", "Ĳ": "IJ", "ẞ": "SS", "Ŀ": "L·", "•": "·", "∙": "·"}
Q_SPELLS_QU = ("ca",)
"""The languages whose Q tile mostly stands for QU, so that a list holds such a word both ways."""


def alphabet(tiles: TileSet) -> frozenset[str]:
    """The characters that the set can lay, by a blank if need be."""
    return frozenset("".join(tiles.blank_letters))


def in_tiles(character: str, letters: frozenset[str]) -> str:
    """One character as tiles spell it: é is E unless the set has É, and ß is SS."""
    capital = character.upper()
    if capital in letters:
        return capital
    plain = "".join(c for c in unicodedata.normalize("NFD", capital) if not unicodedata.combining(c))
    return _LIGATURES.get(plain, plain)


def splits_a_tile(letters: Sequence[str], long_tiles: Collection[str]) -> bool:
    """Whether tiles side by side spell what has a tile of its own, as R and R do the Spanish RR."""
    return any(first + second in long_tiles for first, second in pairwise(letters))


class Speller:
    """Spells many words at once, a line each: one pass over one string is much quicker than a loop."""

    def __init__(self, tiles: TileSet) -> None:
        self.letters = alphabet(tiles)
        known = re.escape("".join(self.letters))
        self._foreign = re.compile(f"[^{known}\n]")
        long_tiles = sorted((a for a in tiles.blank_letters if len(a) > 1), key=len, reverse=True)
        square = f"(?:{'|'.join(map(re.escape, long_tiles))}|[{known}])" if long_tiles else f"[{known}]"
        self._fitting = re.compile(f"^(?=..){square}{{1,{SIZE}}}$", re.M)

    def spell(self, lines: str) -> str:
        """The lines in the set's capitals, as far as it has any for them."""
        lines = lines.upper()
        if "·" in self.letters:
            lines = lines.replace("L.L", "L·L")  # as it is typed without the middle dot
        foreign = set(self._foreign.findall(lines))
        if len(foreign) > 8:
            return lines.translate({ord(c): in_tiles(c, self.letters) for c in foreign})
        for character in foreign:
            lines = lines.replace(character, in_tiles(character, self.letters))
        return lines

    def playable(self, spelled: str) -> list[str]:
        """The spelled lines that have two letters or more, all of the set, and fit on the board."""
        return self._fitting.findall(spelled)
