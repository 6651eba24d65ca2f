"""A player's share of the points that their racks made possible."""

from dataclasses import dataclass
from operator import add


@dataclass(frozen=True)
class Share:
    """Sums over the turns whose rack is known."""

    turns: int = 0
    scored: int = 0
    possible: int = 0
    missed_racks: int = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(*map(add, vars(self).values(), vars(other).values()))

    @property
    def percent(self) -> int | None:
        """100 only if no point was missed."""
        if not self.turns:
            return None
        return 100 * self.scored // self.possible if self.possible else 100
