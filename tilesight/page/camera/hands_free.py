"""Hands-free: this device's camera watches the board, and proposals appear by themselves."""

import streamlit as st

from tilesight.page.context import Page
from tilesight.page.kit import components
from tilesight.table import one_tap
from tilesight.table.unattended import objections


def start(page: Page) -> None:
    st.session_state["watching"] = page.table.id


def is_on(page: Page) -> bool:
    return page.has_game and not page.game.finished and st.session_state.get("watching") == page.table.id


def show(page: Page) -> None:
    """The camera's picture. It stays in one place on all screens, so that the video never restarts."""
    if is_on(page):
        # Another game needs another watcher, so the game is in the key.
        key, texts = f"live-{page.table.id}", page.t.section("live")
        components.part("camera/live", key=key, on_message=lambda _: _stop(), api=page.api_url, texts=texts)


def auto_confirm_switch(page: Page) -> None:
    """The table's choice that the next turn commits a sure move: beside a proposal, and when hands-free."""
    shown = page.shown
    by_photo = shown and shown.proposal and "clock" not in objections(shown) and page.table.kind != "demo"
    if not (is_on(page) or by_photo):
        return
    store, place = page.site.store, page.place
    chosen = one_tap.is_chosen(store, place)
    key = f"one-tap-{chosen}"  # so that the switch follows what another device chose
    keep = page.on_input(lambda: one_tap.choose(store, place, st.session_state[key]))
    st.toggle(page.t("camera.one_tap"), value=chosen, key=key, on_change=keep)


def _stop() -> None:
    st.session_state.pop("watching", None)
