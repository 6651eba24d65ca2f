"""A game between two photos: whose turn it is, the camera button, the board and the sheet."""

import streamlit as st

from engine import Exchange, Pass
from tilesight.errors import TableError
from tilesight.page.context import Page
from tilesight.page.screens import ending
from tilesight.page.widgets import (
    camera,
    components,
    hands_free,
    photo_trouble,
    recap,
    score_sheet,
    tools,
    undo,
)
from tilesight.page.widgets.tools import tool
from tilesight.table import UNUSABLE
from tilesight.table.next_game import rematch


def show(page: Page) -> None:
    with st.container(key="stage"):
        with st.container(key="actions"):
            _newer_game(page)
            ending.banner(page)
            if page.game.finished:
                _afterwards(page)
            else:
                _on_turn(page)
            undo.show(page)
            score_sheet.latest(page)
        with st.container(key="picture"):
            components.live_board(page)
        with st.container(key="more"):
            _more(page)
            score_sheet.show(page)


def _on_turn(page: Page) -> None:
    t, game, revision, verifier = page.t, page.game, page.revision, page.verifier
    components.heading(t("turn.on_turn", name=game.players[game.on_turn]))
    _photo_trouble(page)
    prominent = not camera.next_sample(page) and not hands_free.is_on(page)
    camera.button(page, t("turn.take_photo"), prominent=prominent)
    passes = page.on_tap(lambda: verifier.skip(Pass, revision=revision))
    exchanges = page.on_tap(lambda: verifier.skip(Exchange, revision=revision))
    with tools.row("turn"):
        tool(t("turn.pass"), "skip_next", f"pass-{revision}", passes)
        tool(t("turn.exchange"), "swap_horiz", f"exchange-{revision}", exchanges)
        tool(t("turn.by_hand"), "touch_app", "by-hand", page.on_tap(verifier.begin_by_hand))
        if tool(t("turn.challenge"), "gavel", "challenge", disabled=game.open_play is None):
            page.go("challenge")


def _photo_trouble(page: Page) -> None:
    if photo := page.table.open_photo:
        try:
            page.table.propose()
        except UNUSABLE as error:
            photo_trouble.show(page, photo, error)
        except TableError:
            pass  # another device has just dealt with it


def _more(page: Page) -> None:
    t = page.t
    if page.game.finished:
        recap.show(page)
        return
    with tools.row("more"):
        if tool(t("turn.edit"), "edit", "edit-turns"):
            page.go("edit")
        if tool(t("live.start"), "videocam", "hands-free", disabled=hands_free.is_on(page)):
            hands_free.start(page)
            st.rerun()
        if tool(t("turn.end"), "flag", "end-game"):
            page.go("end")
    hands_free.auto_confirm_switch(page)


def _afterwards(page: Page) -> None:
    t = page.t
    # A rematch of the demonstration would be a real game, and take the table's place.
    demo = page.table.kind == "demo"
    label, icon = (t("turn.own_game"), "add") if demo else (t("turn.rematch"), "replay")
    if st.button(label, type="primary", icon=f":material/{icon}:", width="stretch", key="commit-rematch"):
        if demo:
            page.go("new")
        with page.explaining():
            page.go(game=rematch(page.site.store, page.place, page.game, page.create_game))
    with tools.row("afterwards"):
        if not demo and tool(t("nav.new"), "add", "new-game"):
            page.go("new")
        if tool(t("turn.export"), "download", "export"):
            page.go("export")
        if tool(t("turn.edit"), "edit", "edit-turns"):
            page.go("edit")


def _newer_game(page: Page) -> None:
    """All devices at a table follow a rematch. One that looks at another game is only told of the table's."""
    current = page.current_id
    was_current = st.session_state.get("current") == page.table.id
    st.session_state["current"] = current
    if current is None or current == page.table.id:
        return
    if was_current and page.game.finished:
        page.go(game=current)
    if page.in_play and st.button(
        page.t("turn.newer_game"), icon=":material/arrow_forward:", width="stretch", key="newer-game"
    ):
        page.go(game=current)
