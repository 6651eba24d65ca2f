"""Charts of a game's totals and of a person's games, as SVG."""

import math
from collections.abc import Mapping, Sequence

from engine import Game
from tilesight.exports.seats import BY_SEAT, COLOURS

_DASHES = ("none", "9 4", "2 4", "10 4 2 4")  # they tell the lines apart without colour
_FAINT = "#8a8f86"
_WIDTH, _HEIGHT = 400, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 390, 10, 196


def totals_chart(game: Game, *, marked: int, colours: Sequence[int] = BY_SEAT) -> str:
    """Every player's total after each line of the score sheet, with the line ``marked`` picked out."""
    series = [game.until(0).totals, *(turn.totals for turn in game.turns)]
    return _chart(dict(zip(colours, zip(*series, strict=True), strict=False)), first=0, marked=marked)


def form_chart(totals: Sequence[int], averages: Sequence[int], *, colour: int) -> str:
    """One person's total in each game as dots, and their average so far as a line."""
    return _chart({colour: averages}, first=1, dots=totals)


def _chart(
    lines: Mapping[int, Sequence[int]], *, first: int, marked: int | None = None, dots: Sequence[int] = ()
) -> str:
    """`lines` are by colour, and their points are numbered from `first`. The dots have the first's colour."""
    values = [*dots, *(value for line in lines.values() for value in line)]
    step = _round_step(max(values) - min(values))
    low = math.floor(min(values) / step) * step
    high = max(math.ceil(max(values) / step) * step, low + step)
    last = max(max(map(len, lines.values())) - 1, 1)

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / last, 1)

    def y(total: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (total - low) / (high - low), 1)

    def dot(index: int, total: int, colour: int) -> str:
        return f'<circle cx="{x(index)}" cy="{y(total)}" r="4" fill="{COLOURS[colour]}"/>'

    parts = [] if marked is None else [f'<path d="M{x(marked)} {_TOP}V{_BOTTOM}" stroke="{_FAINT}"/>']
    for total in range(low, high + 1, step):
        parts.append(f'<path d="M{_LEFT} {y(total)}H{_RIGHT}" stroke="{_FAINT}" opacity=".3"/>')
        parts.append(f'<text x="{_LEFT - 6}" y="{y(total) + 4}" text-anchor="end">{total}</text>')
    for index in range(0, last + 1, _round_step(last)):
        parts.append(f'<text x="{x(index)}" y="{_BOTTOM + 18}" text-anchor="middle">{first + index}</text>')
    for colour, line in lines.items():
        points = " ".join(f"{x(index)},{y(total)}" for index, total in enumerate(line))
        parts.append(f'<polyline points="{points}" {_stroke(colour)}/>')
        parts += [] if marked is None else [dot(marked, line[marked], colour)]
    parts += [dot(index, total, next(iter(lines))) for index, total in enumerate(dots)]
    return _svg(_WIDTH, _HEIGHT, "".join(parts))


def legend_line(colour: int) -> str:
    """A short piece of a player's line."""
    return _svg(30, 10, f'<path d="M0 5H30" {_stroke(colour)}/>')


def _stroke(colour: int) -> str:
    return f'fill="none" stroke="{COLOURS[colour]}" stroke-width="2.5" stroke-dasharray="{_DASHES[colour]}"'


def _svg(width: int, height: int, content: str) -> str:
    style = f'fill="{_FAINT}" font-family="sans-serif" font-size="12"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {style}>{content}</svg>'


def _round_step(span: int) -> int:
    """1, 2 or 5 times a power of ten, so that at most six steps cover the span."""
    power: int = 10 ** max(0, len(str(span)) - 2)
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * 6 >= span)
