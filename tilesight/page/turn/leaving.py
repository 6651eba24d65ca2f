"""Somebody has to go before the game is over."""

import time
from functools import partial

import streamlit as st

from engine import Leave
from tilesight.page.context import Page
from tilesight.page.kit import components, controls


def show(page: Page) -> None:
    t, game = page.t, page.game
    if not game.may_leave:
        page.go()
    components.heading(t("leave.title"))
    controls.text(t("leave.help"))
    with st.container(gap="xxsmall", key="lines"):
        for player in game.playing:
            name = game.players[player]
            controls.line_button(page, f"leave-{player}", name, partial(_leave, page, player), player=player)
    if len(game.playing) == 2:
        components.note(t("leave.alone"))
        controls.link(page, "to-end", t("nav.end"), "end", icon="flag")


def _leave(page: Page, player: int) -> None:
    page.change(lambda game: game.after(Leave(player), time=time.time()))
    page.notify(page.t("leave.done", name=page.game.players[player]))
    page.go()
