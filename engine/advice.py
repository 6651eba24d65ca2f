"""The best move once the tiles that stay on the rack are counted too. Nothing is simulated."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import inf

from engine.board import Board
from engine.leaves import Leaves
from engine.moves import Search
from engine.rules import Rules
from engine.steps import Steps
from engine.tiles import Rack


@dataclass(frozen=True, kw_only=True)
class Choice:
    """A play, an exchange or a pass, with what it keeps."""

    tiles: Board
    score: int
    exchanged: Rack
    kept: Rack
    worth: float
    """The score, plus the worth of what is kept."""


@dataclass(frozen=True, kw_only=True)
class Outlook:
    """What a move with this rack is worth beyond its score. As it stands, nothing."""

    rules: Rules
    rack: Rack
    bag: int = 0
    leaves: Leaves | None = None
    others_hold: int | None = None
    """Given once the bag is empty: the points on the other racks."""
    must_keep: Rack | None = None
    """Where the rack is known only in part, plays compare only if they keep the same tiles."""

    @staticmethod
    def at(board: Board, rack: Rack, rules: Rules, bag: int, leaves: Leaves | None) -> "Outlook":
        """For a whole rack, in a game against others."""
        if bag:
            return Outlook(rules=rules, rack=rack, bag=bag, leaves=leaves)
        theirs = Counter(board.unseen(rules.tiles)) - Counter(rack)
        return Outlook(rules=rules, rack=rack, others_hold=sum(map(rules.tiles.value, theirs.elements())))

    def worth(self, kept: Rack) -> float:
        """Of sorted tiles."""
        if self.must_keep is not None:
            return 0 if kept == self.must_keep else -inf
        if self.others_hold is not None:
            # What one side loses at the end, the other gains.
            return 2 * (-sum(map(self.rules.tiles.value, kept)) if kept else self.others_hold)
        return self.leaves.worth(kept) if self.leaves else 0

    def playing(self, tiles: Board, score: int) -> Choice:
        """With no tiles, a pass."""
        kept = without(self.rack, (tile.face for tile in tiles.values()))
        return Choice(tiles=tiles, score=score, exchanged=(), kept=kept, worth=score + self.worth(kept))

    def exchanging(self, exchanged: Rack) -> Choice:
        """Whether the bag allows it is not asked."""
        kept = without(self.rack, exchanged)
        return Choice(tiles=Board(), score=0, exchanged=exchanged, kept=kept, worth=self.worth(kept))

    def choices(self, search: Search, count: int = 1) -> Steps[list[Choice]]:
        """The ``count`` plays of most worth and the best exchange, the best first."""
        worth = cache(self.worth)
        found = [self.playing(play.tiles, play.score) for play in (yield from search.best(count, worth))]
        if self.leaves and self.bag >= (self.rules.rack if self.rules.exchange_needs_full_rack else 1):
            sizes = range(max(len(search.rack) - self.bag, 0), len(search.rack))
            kept = max((some for size in sizes for some in combinations(search.rack, size)), key=worth)
            found.append(self.exchanging(without(search.rack, kept)))
        return sorted(found, key=lambda choice: -choice.worth)


def without(rack: Rack, gone: Iterable[str]) -> Rack:
    """What is left of a rack, sorted."""
    return tuple(sorted((Counter(rack) - Counter(gone)).elements()))
