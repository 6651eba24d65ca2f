"""The cheapest way to pair everyone, from a library's matching of greatest weight."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec

Pair = tuple[int, int]
Edge = tuple[int, int, int]


def cheapest_pairs(costs: Mapping[Pair, Sequence[int]]) -> list[Pair]:
    """`costs` has every pair of an even count of numbers from 0.

    A cost is a list of figures, none negative. The sum of the first figures is made least, then that of
    the second, and so on.
    """
    count = max(map(max, costs)) + 1
    bases = [max(figures) * count // 2 + 1 for figures in zip(*costs.values(), strict=True)]
    folded = {}
    for pair, cost in costs.items():
        total = 0
        for figure, base in zip(cost, bases, strict=True):
            total = total * base + figure
        folded[pair] = total
    dearest = max(folded.values())
    edges = [(*pair, dearest + 1 - total) for pair, total in folded.items()]
    # Loading networkx takes longer than all the pairing, and rustworkx is too large a download for a phone.
    matched = by_rustworkx(edges) if find_spec("rustworkx") else by_networkx(edges)
    return sorted((min(pair), max(pair)) for pair in matched)


def by_rustworkx(edges: Sequence[Edge]) -> set[Pair]:
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def by_networkx(edges: Sequence[Edge]) -> set[Pair]:
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return set(networkx.max_weight_matching(graph, maxcardinality=True))
