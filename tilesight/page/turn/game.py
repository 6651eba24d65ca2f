"""The open game's own screen, which is one of three."""

import streamlit as st

from tilesight.page.context import Page
from tilesight.page.turn import between_photos, verify, waiting
from tilesight.page.views import later


def show(page: Page) -> None:
    if page.seat.score_queued():
        st.rerun()
    waiting.go_on(page)
    if page.table.joining:
        later("setup.join")(page)
    elif shown := page.seat.shown():
        page.shown = shown
        waiting.note_seen(page, shown)
        verify.show(page, shown)
    else:
        between_photos.show(page)
