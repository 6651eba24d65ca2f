"""Tilesight keeps the score of a Scrabble game from photos of its board."""

__version__ = "0.4.0"
