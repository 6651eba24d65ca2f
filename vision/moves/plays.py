"""Which sets of squares can be laid as plays. Letters do not matter here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from engine import Square
from engine.board import CENTRE, SIZE
from vision.arrays import Array
from vision.reading import squares_where

Squares = frozenset[Square]

MOST_PLAYS = 3
_UNLIKELY = -9.0  # nats; no play goes through a square that looks emptier than this
_FAINT = -4.0  # nats; a play holds at least one square that looks more like a tile than this
_BEAM = 24
_ROWS = [[Square(row, column) for column in range(SIZE)] for row in range(SIZE)]
_COLUMNS = [list(column) for column in zip(*_ROWS, strict=True)]


@dataclass(frozen=True)
class Laying:
    """Squares that `plays` plays can fill, and the nats for it."""

    squares: Squares
    plays: int
    nats: float


def around(square: Square) -> tuple[tuple[int, int], ...]:
    row, column = square
    return (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)


def touches(square: Square, taken: Squares) -> bool:
    return not taken.isdisjoint(around(square))


def legal_spans(taken: Squares, allowed: Squares, wanted: Squares, rack: int) -> set[Squares]:
    """Every play on `allowed` squares that holds a `wanted` one."""
    spans = set()
    for line in [_ROWS[row] for row in {s.row for s in wanted}] + [
        _COLUMNS[c] for c in {s.col for s in wanted}
    ]:
        free = [square for square in line if square not in taken]
        for start in range(len(free)):
            anchored = useful = False
            for end, square in enumerate(free[start : start + rack], start + 1):
                if square not in allowed:
                    break
                anchored = anchored or (touches(square, taken) if taken else square == CENTRE)
                useful = useful or square in wanted
                if anchored and useful and (taken or end - start > 1):
                    spans.add(frozenset(free[start:end]))
    return spans


def lengthening(taken: Squares, laid: Squares, rack: int) -> Squares:
    """The empty squares at the ends of a play, where one more tile would be part of it."""
    ends, filled = set(), taken | laid
    if 0 < len(laid) < rack:
        for rows, columns in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            if len({square.col if rows else square.row for square in laid}) == 1:
                square = min(laid)
                while square in filled:
                    square = Square(square.row + rows, square.col + columns)
                ends.add(square)
    return frozenset(square for square in ends if square.on_board)


def layings(
    taken: Squares,
    gain: Array,
    rack: int,
    *,
    extra_cost: float,
    window: float,
    barred: Callable[[Squares], bool],
) -> list[Laying]:
    """The likeliest changes, best first, with all that come within `window` nats of the best.

    `gain` is each square's log-odds of a tile; every play after the first costs `extra_cost`. `barred`
    says which squares cannot be filled together.
    """
    allowed, wanted = squares_where(gain > _UNLIKELY) - taken, squares_where(gain > _FAINT) - taken
    nats = {square: float(gain[square]) for square in allowed}
    likely = frozenset(square for square in wanted if nats[square] > 0)
    found: dict[Squares, Laying] = {frozenset(): Laying(frozenset(), 0, 0)}
    frontier = list(found.values())
    for plays in range(1, MOST_PLAYS + 1):
        cost, grown = extra_cost if plays > 1 else 0, []
        for before in frontier:
            for span in legal_spans(taken | before.squares, allowed, wanted - before.squares, rack):
                if (squares := before.squares | span) not in found and not barred(squares):
                    found[squares] = Laying(squares, plays, before.nats + sum(nats[s] for s in span) - cost)
                    grown.append(found[squares])
        floor = max(laying.nats for laying in found.values()) - window + extra_cost
        hopeful = [x for x in grown if x.nats + sum(nats[s] for s in likely - x.squares) > floor]
        frontier = sorted(hopeful, key=lambda laying: -laying.nats)[: _BEAM * (1 + len(likely) // rack)]
    return sorted(found.values(), key=lambda laying: (-laying.nats, sorted(laying.squares)))


def _splits(taken: Squares, new: Squares, plays: int, rack: int) -> Iterator[tuple[Squares, ...]]:
    if not new:
        yield ()
    elif len(new) <= plays * rack:
        for span in sorted(legal_spans(taken, new, new, rack), key=sorted):
            for rest in _splits(taken | span, new - span, plays - 1, rack):
                yield (span, *rest)


def splits(taken: Squares, laying: Laying, rack: int) -> list[tuple[Squares, ...]]:
    """Every way to lay the squares in the fewest plays. Those without single tiles come first."""
    for plays in range(laying.plays + 1):
        if ways := list(_splits(taken, laying.squares, plays, rack)):
            return sorted(ways, key=lambda way: (sum(len(s) == 1 for s in way), [-len(s) for s in way]))
    return []
