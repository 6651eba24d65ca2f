"""Events as plain data for JSON. Stored games depend on these names: add to them, change none."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from typing import Any

from engine.board import Board, Square
from engine.clock import moment
from engine.events import (
    End,
    Event,
    Exchange,
    FailedChallenge,
    Join,
    Leave,
    Pass,
    Play,
    Points,
    Scored,
    SwapBlank,
    Withdraw,
)
from engine.tiles import BLANK_SIGN, Tile

_KINDS: dict[str, type[Event]] = {
    "play": Play,
    "scored": Scored,
    "pass": Pass,
    "exchange": Exchange,
    "withdraw": Withdraw,
    "failed_challenge": FailedChallenge,
    "swap_blank": SwapBlank,
    "points": Points,
    "leave": Leave,
    "join": Join,
    "end": End,
}
_KIND_OF = {cls: kind for kind, cls in _KINDS.items()}


def event_to_dict(event: Event) -> dict[str, Any]:
    """Plain data with a ``kind``. Fields at their defaults are left out."""
    data: dict[str, Any] = {"kind": _KIND_OF[type(event)]}
    for field in sorted(fields(event), key=lambda field: field.kw_only is True):
        value = getattr(event, field.name)
        if field.default is MISSING or value != field.default:
            data[field.name] = _plain(value)
    return data


def event_from_dict(data: Mapping[str, Any]) -> Event:
    """The reverse of ``event_to_dict``. Damaged data raises one of ``DAMAGE``."""
    cls = _KINDS[data["kind"]]
    readers: dict[str, Callable[[Any], Any]] = _READERS | ({"tiles": _board} if cls is Play else {})
    return cls(**{name: readers[name](value) for name, value in data.items() if name != "kind"})


DAMAGE = (KeyError, TypeError, ValueError, AttributeError, IndexError, OverflowError)


def _plain(value: Any) -> Any:
    if isinstance(value, Board):
        return {square.name: BLANK_SIGN * tile.blank + tile.letter for square, tile in value.items()}
    if isinstance(value, Square):
        return value.name
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value


def _board(data: Mapping[str, str]) -> Board:
    return Board(
        (Square.parse(name), Tile(text.removeprefix(BLANK_SIGN), blank=text.startswith(BLANK_SIGN)))
        for name, text in data.items()
    )


def _texts(data: Any) -> tuple[str, ...]:
    return tuple(map(str, data))


_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("player", "count", "bonus", "points", "out"), int),
    **dict.fromkeys(("photo", "note", "reason", "cause", "letter"), str),
    **dict.fromkeys(("rack", "tiles", "words"), _texts),
    "time": moment,
    "square": Square.parse,
    "board": _board,
    "totals": lambda totals: tuple(map(int, totals)),
    "racks": lambda racks: tuple(map(_texts, racks)),
}
