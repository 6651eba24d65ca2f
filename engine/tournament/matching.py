"""The cheapest way to pair everyone, and one that also leaves a way to pair the rounds after it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

Pair = tuple[int, int]
Costs = Mapping[Pair, Sequence[int]]
"""Every pair of an even count of numbers from 0, with a list of figures, none negative.

The sum of the first figures is made least, then that of the second, and so on.
"""
_Open = dict[int, frozenset[int]]  # whom each may still meet

_SMALL_FIELD = 16  # a larger one has no dead end in its first eight rounds
_ROUNDS_AHEAD = 2
_WAYS_COMPARED, _WAYS_TRIED = 2000, 20  # for this round, and for each one after it


def cheapest_pairs(costs: Costs) -> list[Pair]:
    import networkx  # slow to load, and needed only to pair

    count = max(map(max, costs)) + 1
    bases = [max(figures) * count // 2 + 1 for figures in zip(*costs.values(), strict=True)]
    folded = {}
    for pair, cost in costs.items():
        total = 0
        for figure, base in zip(cost, bases, strict=True):
            total = total * base + figure
        folded[pair] = total
    dearest, graph = max(folded.values()), networkx.Graph()
    graph.add_weighted_edges_from((*pair, dearest + 1 - total) for pair, total in folded.items())
    return sorted((min(two), max(two)) for two in networkx.max_weight_matching(graph, maxcardinality=True))


def cheapest_with_a_way_on(costs: Costs, used: Collection[Pair]) -> list[Pair]:
    """The cheapest of the ways that leave most further rounds without a pair that is `used`."""
    cheapest, numbers = cheapest_pairs(costs), range(max(map(max, costs)) + 1)
    if len(numbers) > _SMALL_FIELD or any(pair in used for pair in cheapest):
        return cheapest
    open_ = _without({one: frozenset(numbers) - {one} for one in numbers}, used)
    ahead = _rounds(open_, _ROUNDS_AHEAD + 1) - 1

    def leaves_a_way(way: list[Pair]) -> bool:
        return _rounds(_without(open_, way), ahead) == ahead

    def cost(way: list[Pair]) -> list[int]:
        return [sum(figures) for figures in zip(*(costs[pair] for pair in way), strict=True)]

    if leaves_a_way(cheapest):
        return cheapest
    ways = sorted(islice(_ways(open_), _WAYS_COMPARED), key=cost)
    return sorted(next(way for way in ways if leaves_a_way(way)))


def _rounds(open_: _Open, most: int) -> int:
    """How many rounds in a row can be paired, up to `most`."""
    most, found = min(most, *map(len, open_.values())), 0
    for way in islice(_ways(open_), _WAYS_TRIED if most else 0):
        if (found := max(found, 1 + _rounds(_without(open_, way), most - 1))) == most:
            break
    return found


def _ways(open_: _Open) -> Iterator[list[Pair]]:
    if not open_:
        yield []
        return
    one = min(open_, key=lambda number: len(open_[number]))
    for other in sorted(open_[one]):
        two = {one, other}
        for way in _ways({number: rest - two for number, rest in open_.items() if number not in two}):
            yield [(min(two), max(two)), *way]


def _without(open_: _Open, pairs: Collection[Pair]) -> _Open:
    left = dict(open_)
    for one, other in pairs:
        left[one], left[other] = left[one] - {other}, left[other] - {one}
    return left
