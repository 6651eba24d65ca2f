"""The way out when no grid is found: the players drag four corners onto the photo."""

import streamlit as st

from tilesight.page.context import Page
from tilesight.page.kit import components, taps


def show(page: Page) -> None:
    if (photo := page.table.open_photo) is None:
        page.go()
    components.heading(page.t("corners.title"))
    components.note(page.t("corners.help"))
    url, texts = components.photo_url(page, photo), page.t.section("corners")
    if message := components.part("camera/corners", key="corner-handles", photo=url, texts=texts):
        corners = tuple((float(x), float(y)) for x, y in message["corners"])

        def read() -> None:
            with st.spinner(page.t("shell.reading")):
                page.seat.to_change().read_again(photo, corners)
            page.go()

        taps.perform(page, read)
