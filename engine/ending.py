"""Counting the racks and the clock at the end, and finding the winner."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.clock import overtime_penalty
from engine.rules import Rules
from engine.tiles import Rack


@dataclass(frozen=True, slots=True, kw_only=True)
class Settlement:
    """The last count. Each tuple has an entry for each player; losses are negative."""

    racks: tuple[Rack, ...]
    out: int | None
    rack_points: tuple[int, ...]
    time_points: tuple[int, ...]


def settle(racks: tuple[Rack, ...], out: int | None, seconds: Sequence[float], rules: Rules) -> Settlement:
    """What the tiles left and the time used are worth to each player."""
    values = [sum(map(rules.tiles.value, rack)) for rack in racks]
    points = [-value for value in values]
    if out is not None:
        if rules.going_out == "double":
            points = [0] * len(racks)
        points[out] = sum(values) * (2 if rules.going_out == "double" else 1)
    return Settlement(
        racks=racks,
        out=out,
        rack_points=tuple(points),
        time_points=tuple(-overtime_penalty(used, rules) for used in seconds),
    )


def winners(
    totals: Sequence[int], rack_points: Sequence[int], rules: Rules, playing: Sequence[int]
) -> tuple[int, ...]:
    """The highest total wins; a tie is a draw, or goes to the higher total before the racks were counted."""
    ranks = {p: (totals[p], 0 if rules.level_is_draw else totals[p] - rack_points[p]) for p in playing}
    return tuple(player for player, rank in ranks.items() if rank == max(ranks.values()))
