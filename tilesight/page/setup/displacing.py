"""The question before a new game takes the place of one that is under way."""

import streamlit as st

from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.kit.players import colours, standings_html
from tilesight.page.kit.taps import HeldTap


def show(page: Page, held: HeldTap) -> None:
    t = page.t
    components.heading(t("displace.title"))
    with controls.card("under-way"), page.explaining():
        st.html(standings_html(page.site.store.saved_game(held.game_id).game, colours(page, held.game_id)))
    controls.text(t("displace.help"))
    controls.link(page, "keep-playing", t("displace.keep"), look="main", game=held.game_id)
    controls.button(page, "displace", t("displace.go_ahead"), held.go_ahead)
