"""Tilesight keeps the score of a Scrabble game from photos of its board. Begin with `Scorer`."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.4.0"
__all__ = ["Move", "Scorer", "TilesightError", "__version__"]

if TYPE_CHECKING:
    from engine import TilesightError
    from tilesight.scorer import Move, Scorer
else:

    def __getattr__(name):
        """Loaded on first use: every command imports this package, and some need no OpenCV."""
        if name not in __all__:
            raise AttributeError(f"module 'tilesight' has no attribute {name!r}")
        return getattr(import_module("tilesight.scorer"), name)
