"""One game in progress: the `Table` that devices share, a device's `Seat`, and a `Change` to the game."""

from tilesight.table.change import Change, Step
from tilesight.table.proposals import UNUSABLE
from tilesight.table.seat import Seat
from tilesight.table.shown import Shown
from tilesight.table.table import Table

__all__ = ["UNUSABLE", "Change", "Seat", "Shown", "Step", "Table"]
