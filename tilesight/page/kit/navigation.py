"""The bar at the top of every screen: the way back, the clock's pause, and the menu."""

from functools import partial
from html import escape

import streamlit as st

from engine import Tile, TileSet
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.turn import clock

Menu = list[list[dict[str, str]]]


def top_bar(page: Page, view: str, menu: Menu) -> None:
    t = page.t
    playing = page.has_game and not page.table.joining
    with st.container(horizontal=True, vertical_alignment="center", key="top"):
        if view:
            _back(page)
        st.html(_brand(page, with_name=not view))
        if playing and not view:
            clock.pause_button(page)
        texts = {"menu": t("nav.menu"), "close": t("nav.close")}
        chosen = components.part("kit/menu", key="menu", families=menu, view=view, texts=texts)
    if chosen:
        page.go(str(chosen["view"]))


def family_links(page: Page, view: str, menu: Menu, *, look: controls.Look) -> None:
    """On the screen that has a family's entry in the menu, the ways to the rest of it."""
    others = next((others for first, *others in menu if first["view"] == view), [])
    if others and "part" not in st.query_params:
        with st.container(horizontal=look == "quiet", gap=None, key="lines" if look == "line" else "family"):
            for entry in others:
                name, label = entry["view"], entry["label"]
                controls.link(
                    page,
                    f"menu-{name}",
                    label,
                    name,
                    look=look,
                    icon=entry["icon"],
                    narrow=look == "quiet",
                    back=view,
                )


def _back(page: Page) -> None:
    """To the game's own screen, unless the address says where this was reached from."""
    label, listed = page.t("nav.back"), st.query_params.get("listed")
    back = partial(controls.link, page, "back", label, look="quiet", icon="arrow_back", narrow=True)
    if listed:
        back("history", game=None, skip=listed)
    elif "part" in st.query_params:  # of a view that has several
        back(st.query_params.get("view", ""), evening=st.query_params.get("evening"))
    else:
        back(st.query_params.get("back", ""))


def logo(text: str) -> str:
    return components.tiles_html(map(Tile, text), TileSet.for_language("en"))


def _brand(page: Page, *, with_name: bool) -> str:
    place = page.site.store.places().get(page.place, "")
    name = "Tilesight" if with_name and not place else ""
    return f'<div class="ts-brand">{logo("T") * with_name}{name}<small>{escape(place)}</small></div>'
