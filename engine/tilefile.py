"""Tile sets from users' JSON files, checked entry by entry."""

import json
import re
from collections.abc import Mapping
from typing import Any

from engine.errors import TileFileError
from engine.rules import OPTION_RANGES
from engine.text import decode, encoding_of, is_unicode, tidy
from engine.tiles import BLANK_SIGN, TileSet

__all__ = ["TileFileError", "dumps", "loads"]

MAX_KILOBYTES = 100
MAX_COUNT = MAX_VALUE = 99
MIN_TILES, MAX_TILES = 20, 400
_LETTER = r"[^\W\d_]+(?:[·'’][^\W\d_]+)?"  # a sign may join two: the Catalan L·L, the Breton C'H
_FIELDS = {"key", "name", "language", "rack", "blanks", "blank_only", "tiles", "note", "checked_against"}


def loads(data: bytes) -> TileSet:
    """The tile set in a file, or ``TileFileError``. Only ``tiles`` is required."""
    if len(data) > MAX_KILOBYTES * 1000:
        raise TileFileError("tiles_too_large", kilobytes=MAX_KILOBYTES)
    if not is_unicode(encoding := encoding_of(data)):
        raise TileFileError("tiles_encoding")
    try:
        return from_data(json.loads(decode(data, encoding), object_pairs_hook=_without_repeats))
    except (ValueError, RecursionError) as error:
        raise TileFileError("tiles_not_json", line=getattr(error, "lineno", 1)) from None


def dumps(tiles: TileSet) -> bytes:
    """A file that ``loads`` reads back, with a line for each letter."""
    text = json.dumps(tiles.to_dict(), ensure_ascii=False, indent=2)
    return re.sub(r"\[\s+(\d+),\s+(\d+)\s+\]", r"[\1, \2]", text).encode() + b"\n"


def from_data(data: Any) -> TileSet:
    """The tile set in parsed JSON: the set itself, or an object with the set under its key."""
    fields = _lowered(data)
    if "tiles" not in fields and len(fields) == 1:
        ((key, inner),) = fields.items()
        fields = {"key": key} | _lowered(inner)
    if not isinstance(fields.get("tiles"), dict):
        raise TileFileError("tiles_missing")
    if unknown := sorted(fields.keys() - _FIELDS):
        raise _bad(unknown[0])

    blanks = _number("blanks", fields.get("blanks", 2), 0, MAX_COUNT)
    tiles: dict[str, tuple[str, int, int]] = {}
    for name, entry in fields["tiles"].items():
        if not isinstance(entry, list) or len(entry) != 2:
            raise _bad(name)
        count, value = _number(name, entry[0], 0, MAX_COUNT), _number(name, entry[1], 0, MAX_VALUE)
        if name == BLANK_SIGN:
            if value or ("blanks" in fields and count != blanks):
                raise _bad(name)
            blanks = count
        elif (letter := _letter(name)) in tiles:
            raise TileFileError("tiles_twice", name=letter)
        else:
            tiles[letter] = (letter, count, value)

    blank_only = fields.get("blank_only", [])
    if not isinstance(blank_only, list):
        raise _bad("blank_only")
    key = _label(fields, "key", "own", r"[\w-]{1,40}")
    tile_set = TileSet(
        key=key,
        name=_label(fields, "name", key, r"[^\n\ud800-\udfff]{1,80}"),
        language=_label(fields, "language", key.partition("-")[0] or "own", r"[\w-]{1,40}").lower(),
        tiles=tuple(tiles.values()),
        blanks=blanks,
        rack=_number("rack", fields.get("rack", 7), *OPTION_RANGES["rack"]),
        blank_only=tuple(a for a in dict.fromkeys(map(_letter, blank_only)) if a not in tiles),
    )
    if not tiles or not MIN_TILES <= tile_set.size <= MAX_TILES:
        raise TileFileError("tiles_bad_size", count=tile_set.size, low=MIN_TILES, high=MAX_TILES)
    return tile_set


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name.strip() in found:
            raise TileFileError("tiles_twice", name=name[:40])
        found[name.strip()] = value
    return found


def _lowered(data: Any) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise TileFileError("tiles_missing")
    return _without_repeats([(name.lower(), value) for name, value in data.items()])


def _bad(name: Any) -> TileFileError:
    return TileFileError("tiles_bad_entry", name=str(name)[:40])


def _number(name: str, value: Any, low: int, high: int) -> int:
    match = re.fullmatch(r"\s*([0-9]{1,3})(?:\.0+)?\s*", str(value))
    if not match or not low <= int(match[1]) <= high:
        raise _bad(name)
    return int(match[1])


def _letter(name: Any) -> str:
    letter = tidy(name).strip() if isinstance(name, str) else ""
    capital = letter.upper()
    # Records write a blank as a small letter, so a tile's letter needs both cases.
    if not (
        re.fullmatch(_LETTER, letter)
        and len(letter) == len(capital) <= 3
        and capital.lower().upper() == capital
    ):
        raise _bad(name)
    if not capital.isupper():
        raise _bad(name)
    return capital


def _label(fields: Mapping[str, Any], name: str, default: str, pattern: str) -> str:
    value = fields.get(name, default)
    if not isinstance(value, str) or not re.fullmatch(pattern, value.strip()):
        raise _bad(name)
    return value.strip()
