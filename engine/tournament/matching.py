"""The cheapest way to pair everyone, from a library's matching of greatest weight."""

from collections.abc import Mapping, Sequence

Pair = tuple[int, int]


def cheapest_pairs(costs: Mapping[Pair, Sequence[int]]) -> list[Pair]:
    """`costs` has every pair of an even count of numbers from 0.

    A cost is a list of figures, none negative. The sum of the first figures is made least, then that of
    the second, and so on.
    """
    import networkx  # slow to load, and needed only to pair

    count = max(map(max, costs)) + 1
    bases = [max(figures) * count // 2 + 1 for figures in zip(*costs.values(), strict=True)]
    folded = {}
    for pair, cost in costs.items():
        total = 0
        for figure, base in zip(cost, bases, strict=True):
            total = total * base + figure
        folded[pair] = total
    dearest = max(folded.values())
    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, dearest + 1 - total) for pair, total in folded.items())
    return sorted((min(two), max(two)) for two in networkx.max_weight_matching(graph, maxcardinality=True))
