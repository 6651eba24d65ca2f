"""A chart of a game's totals, as SVG."""

import math

from engine import Game
from tilesight.exports.seats import COLOURS

_DASHES = ("none", "9 4", "2 4", "10 4 2 4")  # they tell the lines apart without colour
_FAINT = "#8a8f86"
_WIDTH, _HEIGHT = 400, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 390, 10, 196


def totals_chart(game: Game, *, marked: int) -> str:
    """Every player's total after each line of the score sheet, with the line ``marked`` picked out."""
    series = [game.until(0).totals, *(turn.totals for turn in game.turns)]
    step = _round_step(max(map(max, series)) - min(map(min, series)))
    low = math.floor(min(map(min, series)) / step) * step
    high = max(math.ceil(max(map(max, series)) / step) * step, low + step)
    last = max(len(game.turns), 1)

    def x(number: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / last, 1)

    def y(total: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (total - low) / (high - low), 1)

    parts = [f'<path d="M{x(marked)} {_TOP}V{_BOTTOM}" stroke="{_FAINT}"/>']
    for total in range(low, high + 1, step):
        parts.append(f'<path d="M{_LEFT} {y(total)}H{_RIGHT}" stroke="{_FAINT}" opacity=".3"/>')
        parts.append(f'<text x="{_LEFT - 6}" y="{y(total) + 4}" text-anchor="end">{total}</text>')
    for number in range(0, last + 1, _round_step(last)):
        parts.append(f'<text x="{x(number)}" y="{_BOTTOM + 18}" text-anchor="middle">{number}</text>')
    for player in range(len(game.players)):
        points = " ".join(f"{x(number)},{y(totals[player])}" for number, totals in enumerate(series))
        parts.append(f'<polyline points="{points}" {_stroke(player)}/>')
        parts.append(
            f'<circle cx="{x(marked)}" cy="{y(series[marked][player])}" r="4" fill="{COLOURS[player]}"/>'
        )
    return _svg(_WIDTH, _HEIGHT, "".join(parts))


def legend_line(player: int) -> str:
    """A short piece of a player's line."""
    return _svg(30, 10, f'<path d="M0 5H30" {_stroke(player)}/>')


def _stroke(player: int) -> str:
    colour, dashes = COLOURS[player], _DASHES[player]
    return f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"'


def _svg(width: int, height: int, content: str) -> str:
    style = f'fill="{_FAINT}" font-family="sans-serif" font-size="12"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {style}>{content}</svg>'


def _round_step(span: int) -> int:
    """1, 2 or 5 times a power of ten, so that at most six steps cover the span."""
    power: int = 10 ** max(0, len(str(span)) - 2)
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * 6 >= span)
