"""Tiles, and the sets that they come in."""

import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from engine.errors import RulesError

BLANK_SIGN = "?"

Rack = tuple[str, ...]
"""Tiles off the board, by their letters, with ``?`` for a blank."""


class Tile(NamedTuple):
    """A tile on the board. A blank has the letter declared for it, or ``""`` until it is named."""

    letter: str
    blank: bool = False

    @property
    def face(self) -> str:
        """What the tile is in a rack: its letter, or ``?`` for a blank, named or not."""
        return BLANK_SIGN if self.blank else self.letter

    def __str__(self) -> str:
        return (self.letter.lower() or BLANK_SIGN) if self.blank else self.letter


BLANK = Tile("", blank=True)


@dataclass(frozen=True, kw_only=True)
class TileSet:
    """The tiles in a box. ``tiles`` has a (letter, count, value) for each letter."""

    key: str
    name: str
    language: str
    tiles: tuple[tuple[str, int, int], ...]
    blanks: int = 2
    rack: int = 7
    blank_only: tuple[str, ...] = ()

    @staticmethod
    def for_language(key: str) -> "TileSet":
        """The built-in set with this key, one of ``tile_set_keys()``."""
        try:
            return _built_in()[key]
        except KeyError:
            raise RulesError("unknown_tile_set", key=key, known=", ".join(tile_set_keys())) from None

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The letters printed on tiles. Some, like the Spanish ``CH``, have two characters."""
        return tuple(letter for letter, _, _ in self.tiles)

    @cached_property
    def blank_letters(self) -> tuple[str, ...]:
        """The letters that a blank may stand for."""
        return self.letters + self.blank_only

    @cached_property
    def size(self) -> int:
        """How many tiles the box holds, blanks included."""
        return self.blanks + sum(count for _, count, _ in self.tiles)

    @cached_property
    def _values(self) -> dict[str, int]:
        return {letter: value for letter, _, value in self.tiles}

    @cached_property
    def _counts(self) -> dict[str, int]:
        return {letter: count for letter, count, _ in self.tiles} | {BLANK_SIGN: self.blanks}

    def value(self, letter: str) -> int:
        """The points printed on the letter's tile; 0 for ``?`` and for letters that the set lacks."""
        return self._values.get(letter, 0)

    def count(self, letter: str) -> int:
        """How many tiles bear the letter; ``?`` counts the blanks."""
        return self._counts.get(letter, 0)

    def has(self, tile: Tile) -> bool:
        """Whether the tile can be laid with this set, however many are already on the board."""
        if tile.blank:
            return not tile.letter or tile.letter in self.blank_letters
        return tile.letter in self._values

    def with_values(self, values: Mapping[str, int]) -> "TileSet":
        """The same tiles with other points on some letters."""
        return replace(self, tiles=tuple((a, count, values.get(a, value)) for a, count, value in self.tiles))

    def without(self, faces: Iterable[str]) -> Rack:
        """The box's tiles less these, in the set's order. Surplus letters are ignored."""
        left = dict(self._counts)
        for face in faces:
            left[face] = left.get(face, 0) - 1
        return tuple(face for face, count in left.items() for _ in range(count))

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, in the form of a tile-set file."""
        return {
            "key": self.key,
            "name": self.name,
            "language": self.language,
            "rack": self.rack,
            "blanks": self.blanks,
            "blank_only": list(self.blank_only),
            "tiles": {letter: [count, value] for letter, count, value in self.tiles},
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "TileSet":
        """The reverse of ``to_dict``. For users' files see ``engine.tilefile``."""
        return TileSet(
            key=str(data["key"]),
            name=str(data["name"]),
            language=str(data["language"]),
            rack=int(data["rack"]),
            blanks=int(data["blanks"]),
            blank_only=tuple(map(str, data["blank_only"])),
            tiles=tuple((a, int(count), int(value)) for a, (count, value) in data["tiles"].items()),
        )


@cache
def _built_in() -> dict[str, TileSet]:
    sets = json.loads((Path(__file__).parent / "data" / "tilesets.json").read_bytes())
    return {key: TileSet.from_dict({"key": key, **data}) for key, data in sets.items()}


def tile_set_keys() -> tuple[str, ...]:
    """The keys of the built-in tile sets."""
    return tuple(_built_in())


def draw_winners(drawn: Sequence[str]) -> tuple[int, ...]:
    """Who wins the draw for the first turn, given each player's tile (``?`` for a blank).

    Returns indexes into ``drawn``. If there are several, those players draw again.
    """
    ranks = [_alphabetical(face) for face in drawn]
    return tuple(index for index, rank in enumerate(ranks) if rank == min(ranks))


def _alphabetical(face: str) -> tuple[str, str]:
    if face == BLANK_SIGN:
        return "", ""
    # The name finds the plain letter even of Ł, which Unicode does not decompose.
    plain = "".join(unicodedata.lookup(unicodedata.name(c).split(" WITH ")[0]) for c in face)
    return plain, unicodedata.normalize("NFD", face)
