"""Which sets of squares can be laid as plays. Letters do not matter here."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

from engine import Square
from engine.board import CENTRE, SIZE
from vision.arrays import Array
from vision.reading import squares_where

Squares = frozenset[Square]
Way = tuple[Squares, ...]

SURE_PLAY = 4.0  # nats; the lead over every other change, and of each letter over every other
BARE = -9.0  # nats; no play goes through a square that looks emptier than this
TRACE = -5.0  # nats; a square that looks more like a tile may hold a wiped one, and every play has such
_BEAM = 48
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


def beam(tiles: int) -> int:
    """How many partial answers a search keeps: nearly all for a few plays, the best few for a whole game."""
    return min(_BEAM, _BEAM * SIZE**2 // (tiles**2 + 1) + 4)


def layings(
    taken: Squares,
    gain: Array,
    unseen: Array,
    rack: int,
    *,
    extra_cost: float,
    barred: Callable[[Squares], bool],
) -> list[Laying]:
    """The likeliest change, with all that come within `SURE_PLAY` of it.

    `gain` is each square's log-odds of a tile; every play after the first costs `extra_cost`. No play lies
    on `unseen` squares alone. `barred` says which squares cannot be filled together.
    """
    allowed = squares_where(gain > BARE) - taken
    wanted = squares_where(gain > TRACE * ~unseen) - taken
    nats = {square: float(gain[square]) for square in allowed}
    likely = frozenset(square for square in wanted if nats[square] > 0)
    found: dict[Squares, Laying] = {frozenset(): Laying(frozenset(), 0, 0)}
    frontier, most, plays = list(found.values()), 0.0, 0
    while frontier:
        cost, grown, plays = extra_cost if plays else 0, [], plays + 1
        for before in frontier:
            for span in legal_spans(taken | before.squares, allowed, wanted - before.squares, rack):
                if (squares := before.squares | span) not in found and not barred(squares):
                    found[squares] = Laying(squares, plays, before.nats + sum(nats[s] for s in span) - cost)
                    grown.append(found[squares])
        grown.sort(key=_rank)
        if not grown or grown[0].nats < most - SURE_PLAY - extra_cost:
            break
        most = max(most, grown[0].nats)
        floor = most - SURE_PLAY + extra_cost
        hopeful = (x for x in grown if x.nats + sum(nats[s] for s in likely - x.squares) > floor)
        # Another play never stands in the way of the next, so a narrow search finds all tiles.
        frontier = list(islice(hopeful, max(_BEAM >> (plays - 1), 1)))
    return sorted((laying for laying in found.values() if laying.nats > most - SURE_PLAY), key=_rank)


def _rank(laying: Laying) -> tuple[float, list[Square]]:
    return -laying.nats, sorted(laying.squares)


def least_plays(taken: Squares, new: Squares) -> Callable[[Squares], int]:
    """For any part of the new tiles, how many of them share no word: at least so many plays laid it."""
    filled = taken | new

    def word(square: Square, rows: int, columns: int) -> tuple[Square, int]:
        while (before := Square(square.row - rows, square.col - columns)) in filled:
            square = before
        return square, rows

    words = {square: (word(square, 0, 1), word(square, 1, 0)) for square in sorted(new)}
    sizes = Counter(chain(*words.values()))
    order = sorted(words.items(), key=lambda item: min(sizes[word] for word in item[1]))

    @cache
    def least(part: Squares) -> int:
        used: set[tuple[Square, int]] = set()
        for square, both in order:
            if square in part and used.isdisjoint(both):
                used.update(both)
        return len(used) // 2

    return least


def splits(taken: Squares, new: Squares, rack: int) -> list[Way]:
    """The ways to lay the squares in the fewest plays. Those without single tiles come first."""

    def rank(way: Way) -> tuple[int, list[int], list[list[Square]]]:
        return sum(len(span) == 1 for span in way), [-len(span) for span in way], [*map(sorted, way)]

    least, width = least_plays(taken, new), beam(len(new))
    left: dict[Squares, list[Way]] = {new: [()]}
    while left and frozenset() not in left:
        steps = defaultdict(list)
        for rest in left:
            for span in legal_spans(taken | (new - rest), rest, rest, rack):
                steps[rest - span].append((rest, span))
        hopeful = sorted(steps, key=lambda rest: (least(rest), len(rest), sorted(rest)))[:width]
        left = {
            rest: sorted(((*way, span) for was, span in steps[rest] for way in left[was]), key=rank)[:width]
            for rest in ([frozenset()] if frozenset() in steps else hopeful)
        }
    return left.get(frozenset(), [])
