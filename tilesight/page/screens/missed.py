"""The former address of the review."""

from tilesight.page.screens.review import show

__all__ = ["show"]
