"""How words are spelled in tiles: in capitals, and without the accents that the set lacks."""

import unicodedata

from engine.tiles import TileSet

_LIGATURES = {"Œ": "OE", "Æ": "AE", "Ĳ": "IJ", "ẞ": "SS"}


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
