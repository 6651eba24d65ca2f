"""A rack while it is entered: tapped, typed, or read from a photo and then corrected."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine import TileSet
from engine.racks import Held
from engine.tiles import BLANK_SIGN, Rack
from engine.wordlist.spelling import Speller


@dataclass(frozen=True)
class Entered:
    """One tile. `likeliest` is what else the photo may show; a tile that was tapped has none."""

    face: str
    unsure: bool = False
    likeliest: tuple[str, ...] = ()


Entry = tuple[Entered, ...]


def faces(entry: Entry) -> Rack:
    return tuple(tile.face for tile in entry)


def to_data(entry: Entry) -> list[dict[str, object]]:
    return [{"face": tile.face, "unsure": tile.unsure, "likeliest": list(tile.likeliest)} for tile in entry]


def from_data(data: list[Mapping[str, Any]], tiles: TileSet) -> Entry:
    """Without the letters that the set lacks."""
    known = (*tiles.letters, BLANK_SIGN)
    return tuple(
        Entered(tile["face"], bool(tile["unsure"]), tuple(a for a in tile["likeliest"] if a in known))
        for tile in data
        if tile["face"] in known
    )


def typed_tiles(text: str, tiles: TileSet) -> Rack:
    """Letters in any case, with `?`, `*` or `_` for a blank. A space keeps R R from being the tile RR."""
    spelled = Speller(tiles).spell(re.sub("[*_]", BLANK_SIGN, unicodedata.normalize("NFC", text)))
    long_tiles = sorted((letter for letter in tiles.letters if len(letter) > 1), key=len, reverse=True)
    return tuple(re.findall("|".join([*map(re.escape, long_tiles), r"[^\s,;.]"]), spelled))


def text_of(rack: Rack, tiles: TileSet) -> str:
    """The reverse of `typed_tiles`."""
    return (" " * any(len(letter) > 1 for letter in tiles.letters)).join(rack)


def completed(held: Held, typed: Rack) -> Rack:
    """The rack that is meant by typing the tiles that it lacks; or all that were drawn, or all of it."""
    if not typed:
        return ()
    for rack in (held.follows + typed, held.kept + typed, typed):
        if len(rack) == held.size and Counter(rack) >= Counter(held.used):
            return rack
    return held.follows + typed
