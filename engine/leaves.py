"""What the tiles that stay on a rack are worth, in points. ``training/leaves.py`` learns the tables."""

import json
from collections.abc import Mapping
from functools import cache
from itertools import combinations, combinations_with_replacement
from pathlib import Path
from typing import Any

from engine.tiles import BLANK_SIGN, Rack, TileSet, tile_set_keys

TABLES = Path(__file__).parent / "data" / "leaves"


class Leaves:
    """One set's table, in tenths of a point.

    ``singles`` has a number for each of ``faces``, and ``pairs`` a row for each: with itself and with the
    faces behind it. ``balance`` goes by the count of blanks, then of vowels, then of consonants.
    """

    def __init__(self, table: Mapping[str, Any]) -> None:
        faces = table["faces"].split()
        self.vowels = frozenset(table["vowels"].split())
        self._singles: dict[str, int] = dict(zip(faces, table["singles"], strict=True))
        numbers = (number for row in table["pairs"] for number in row)
        pairs = zip(combinations_with_replacement(faces, 2), numbers, strict=True)
        self._pairs: dict[tuple[str, str], int] = {o: n for (a, b), n in pairs for o in ((a, b), (b, a))}
        self._balance: dict[tuple[int, int, int], int] = {
            (blanks, vowels, consonants): number
            for blanks, rows in enumerate(table["balance"])
            for vowels, row in enumerate(rows)
            for consonants, number in enumerate(row)
        }

    @staticmethod
    def for_tiles(tiles: TileSet) -> "Leaves | None":
        """``None`` for an own set, and for own values."""
        built_in = tiles.key in tile_set_keys() and tiles == TileSet.for_language(tiles.key)
        return _shipped(tiles.key) if built_in else None

    def worth(self, kept: Rack) -> float:
        """How many points more the later turns bring with these tiles than with new ones in their place."""
        blanks, vowels = kept.count(BLANK_SIGN), sum(map(self.vowels.__contains__, kept))
        pairs = sum(map(self._pairs.__getitem__, combinations(kept, 2)))
        balance = self._balance.get((blanks, vowels, len(kept) - blanks - vowels), 0)
        return (sum(map(self._singles.__getitem__, kept)) + pairs + balance) / 10


@cache
def _shipped(key: str) -> Leaves | None:
    path = TABLES / f"{key}.json"
    return Leaves(json.loads(path.read_bytes())) if path.is_file() else None
