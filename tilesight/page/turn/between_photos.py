"""A game between two photos: whose turn it is, the camera button, the board and the sheet."""

from functools import partial

import streamlit as st

from tilesight.i18n import turn_words
from tilesight.page.camera import camera, hands_free
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.review import rack_scan
from tilesight.page.turn import photo_trouble, points, score_sheet, undo
from tilesight.page.turn.verify import SKIPS
from tilesight.page.views import later, of_pairing
from tilesight.table.next_game import rematch
from tilesight.table.remedies import is_other_board


def show(page: Page) -> None:
    finished, has_board = page.game.finished, not points.without_board(page.game)
    with st.container(key="stage"):
        with st.container(key="actions"):
            _newer_game(page)
            if finished or page.game.ending or page.game.misfits:
                later("ending.ending", "banner")(page)
            if finished:
                _afterwards(page)
            else:
                asks_points = _on_turn(page)
                undo.show(page)
                if has_board:
                    score_sheet.latest(page)
        if has_board:
            with st.container(key="picture"):
                components.live_board(page)
        with st.container(key="more"):
            if finished:
                later("ending.recap")(page)
                undo.show(page)
            elif has_board:
                if not asks_points:
                    points.fold(page, opened=False)
                _more(page)
            score_sheet.show(page)


def _on_turn(page: Page) -> bool:
    """Returns whether it has asked for the turn's points."""
    t, game, revision, seat = page.t, page.game, page.revision, page.seat
    if not game.ending:  # the banner has said so, and has the main button
        components.advice(*turn_words.lost_turns(game, t))
        components.heading(turn_words.state(game, t))
    if len(game.players) == 1 and not points.without_board(game):
        later("review.solo")(page)
    trouble = photo_trouble.of_open_photo(page)
    if refused := is_other_board(trouble) and not game.board:
        controls.text(t("points.instead"))
    if by_points := refused or points.without_board(game):
        points.form(page, look="plain" if game.ending else "main")
    prominent = not (game.ending or by_points or camera.next_sample(page) or hands_free.is_on(page))
    camera.button(page, t("turn.take_photo"), prominent=prominent)
    with controls.tool_row("turn"):
        for name, (icon, kind) in SKIPS.items():
            skip = partial(seat.skip, kind, revision=revision)
            controls.button(page, name, t(f"turn.{name}"), skip, look="tool", icon=icon)
        if by_points:
            controls.link(page, "end-game", t("turn.end"), "end", look="tool", icon="flag")
            return True
        controls.button(page, "by-hand", t("turn.by_hand"), seat.begin_by_hand, look="tool", icon="touch_app")
        if len(game.players) > 1:
            label, too_late = t("turn.challenge"), game.open_play is None
            controls.link(page, "challenge", label, "challenge", look="tool", icon="gavel", disabled=too_late)
    if asks_points := trouble is not None or points.came_last(game):
        points.fold(page, opened=True)
    rack_scan.offer(page, game)
    return asks_points


def _more(page: Page) -> None:
    t = page.t
    with controls.tool_row("more"):
        controls.link(page, "edit-turns", t("turn.edit"), "edit", look="tool", icon="edit")
        watch, watching = partial(hands_free.start, page), hands_free.is_on(page)
        controls.button(
            page, "hands-free", t("live.start"), watch, look="tool", icon="videocam", disabled=watching
        )
        controls.link(page, "end-game", t("turn.end"), "end", look="tool", icon="flag")
    hands_free.auto_confirm_switch(page)


def _afterwards(page: Page) -> None:
    def again() -> None:
        page.go(game=rematch(page.site.store, page.place, page.game, page.create_game))

    # A rematch of the demonstration would be a real game, and take the table's place.
    if page.table.kind == "demo":
        controls.link(page, "own-game", page.t("turn.own_game"), "new", look="main", icon="add")
    elif not of_pairing(page, "leads_back"):
        controls.button(page, "rematch", page.t("turn.rematch"), again, look="main", icon="replay")
    later("ending.recap", "share_and_review")(page)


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
