"""The former names, until their last callers have moved."""

from tilesight.table.seat import Seat as Verifier
from tilesight.table.shown import Shown

__all__ = ["Shown", "Verifier"]
