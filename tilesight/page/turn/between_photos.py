"""A game between two photos: whose turn it is, the camera button, the board and the sheet."""

from functools import partial

import streamlit as st

from tilesight.errors import TableError
from tilesight.i18n import turn_words
from tilesight.page.camera import camera, hands_free
from tilesight.page.context import Page
from tilesight.page.ending import ending, recap
from tilesight.page.evening import pairing
from tilesight.page.kit import components, controls
from tilesight.page.review import rack_scan
from tilesight.page.turn import photo_trouble, score_sheet, undo
from tilesight.page.turn.verify import SKIPS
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
    t, game, revision, seat = page.t, page.game, page.revision, page.seat
    if not game.ending:  # the banner has said so, and has the main button
        components.advice(*turn_words.lost_turns(game, t))
        components.heading(turn_words.state(game, t))
    _photo_trouble(page)
    prominent = not (game.ending or camera.next_sample(page) or hands_free.is_on(page))
    camera.button(page, t("turn.take_photo"), prominent=prominent)
    with controls.tool_row("turn"):
        for name, (icon, kind) in SKIPS.items():
            skip = partial(seat.skip, kind, revision=revision)
            controls.button(page, name, t(f"turn.{name}"), skip, look="tool", icon=icon)
        controls.button(page, "by-hand", t("turn.by_hand"), seat.begin_by_hand, look="tool", icon="touch_app")
        label, too_late = t("turn.challenge"), game.open_play is None
        controls.link(page, "challenge", label, "challenge", look="tool", icon="gavel", disabled=too_late)
    rack_scan.offer(page, game)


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
    with controls.tool_row("more"):
        controls.link(page, "edit-turns", t("turn.edit"), "edit", look="tool", icon="edit")
        watch, watching = partial(hands_free.start, page), hands_free.is_on(page)
        controls.button(
            page, "hands-free", t("live.start"), watch, look="tool", icon="videocam", disabled=watching
        )
        controls.link(page, "end-game", t("turn.end"), "end", look="tool", icon="flag")
    hands_free.auto_confirm_switch(page)


def _afterwards(page: Page) -> None:
    t = page.t
    # A rematch of the demonstration would be a real game, and take the table's place.
    demo = page.table.kind == "demo"

    def again() -> None:
        page.go(game=rematch(page.site.store, page.place, page.game, page.create_game))

    if demo:
        controls.link(page, "own-game", t("turn.own_game"), "new", look="main", icon="add")
    elif not pairing.leads_back(page):
        controls.button(page, "rematch", t("turn.rematch"), again, look="main", icon="replay")
    with controls.tool_row("afterwards"):
        if not demo:
            controls.link(page, "new-game", t("nav.new"), "new", look="tool", icon="add")
        controls.link(page, "export", t("turn.export"), "export", look="tool", icon="download")
        controls.link(page, "edit-turns", t("turn.edit"), "edit", look="tool", icon="edit")


def _newer_game(page: Page) -> None:
    """All devices at a table follow a rematch. One that looks at another game is only told of the table's."""
    current = page.current_id
    was_current = st.session_state.get("current") == page.table.id
    st.session_state["current"] = current
    if current is None or current == page.table.id:
        return
    if was_current and page.game.finished:
        page.go(game=current)
    if page.in_play:
        controls.link(page, "newer-game", page.t("turn.newer_game"), icon="arrow_forward", game=current)
