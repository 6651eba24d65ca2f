"""The open game's own screen, which is one of three."""

from tilesight.page.context import Page
from tilesight.page.setup import join
from tilesight.page.turn import between_photos, verify


def show(page: Page) -> None:
    if page.table.joining:
        join.show(page)
    elif shown := page.seat.shown():
        page.shown = shown
        verify.show(page, shown)
    else:
        between_photos.show(page)
