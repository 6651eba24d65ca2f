"""Kept racks, and looking back on a game."""
