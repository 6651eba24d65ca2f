"""Draws photos of Scrabble boards of invented editions. Needs no PyTorch."""
