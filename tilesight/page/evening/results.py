"""The organiser enters a board's slip, corrects its result, or says which of two is right."""

from functools import partial

import streamlit as st

from tilesight.club import changes, words
from tilesight.club.evening import Board, ClubError
from tilesight.page.evening import boards, pairing
from tilesight.page.evening.desk import Desk
from tilesight.page.kit import components, controls


def slip(desk: Desk) -> None:
    """What is entered here is one more word on the result, also if a table hands in its own meanwhile."""
    _form(desk, correcting=False)


def correct(desk: Desk) -> None:
    _form(desk, correcting=True)


def question(desk: Desk, board: Board) -> None:
    """No answer is the main button: only the players know."""
    page, now = desk.page, desk.now
    t, result = page.t, now.result(board)
    first, second = map(now.name, board.players)
    with controls.card(f"question-{board.key}"):
        where = f"{t('evening.round', round=board.round)}, {words.table(now, board, t)}"
        components.advice(t("evening.disputed", where=where, names=words.players(now, board)))
        for number, claim in enumerate(result.claims):
            source = "slip" if claim in board.slips else "game"
            label = t(f"evening.take_{source}", totals=f"{first} {words.totals(claim)} {second}")
            decide = partial(desk.organiser.take, partial(changes.decide, board=board, totals=claim))
            controls.button(page, f"claim-{board.key}-{number}", label, decide, about=str(result.claims))
        desk.link(f"neither-{board.key}", t("evening.neither"), "correct", look="quiet", board=board)


def _form(desk: Desk, *, correcting: bool) -> None:
    page, now, t = desk.page, desk.now, desk.page.t
    try:
        board = desk.evening.board(st.query_params.get("board", ""))
    except ClubError as error:
        page.refuse(page.explain(error))
        desk.back()
    result, about = now.result(board), str(board.players)
    components.heading(t("evening.correct") if correcting else t("evening.enter_slip"))
    st.html(boards.board_html(now, board, t, with_round=True))
    entered = boards.slip(page, now, board, result.totals if correcting else None)
    change = changes.decide if correcting else changes.hand_in
    save = desk.then_back(lambda now: change(now, board, entered()))
    controls.button(page, "save-slip", t("evening.save"), save, look="main", icon="check", about=about)
    if board.slips or board.no_shows:
        clear = desk.then_back(partial(changes.clear, board=board))
        controls.button(page, "clear", t("evening.clear"), clear, look="quiet", icon="backspace", about=about)
    if result.game and (result.game.finished or result.settled):
        controls.link(page, "open-game", t("evening.open_game"), icon="grid_on", game=result.game.id)
    elif not result.settled:
        start = partial(pairing.start, page, now, board)
        label = t("evening.open_game") if result.game else t("evening.score_here")
        controls.button(page, "start-game", label, start, icon="photo_camera", about=about)
    if not result.claims:
        for entrant in board.players:
            if entrant not in board.no_shows:
                no_show = desk.then_back(partial(changes.no_show, board=board, entrant=entrant))
                label = t("evening.no_show", name=now.name(entrant))
                controls.button(page, f"no-show-{entrant}", label, no_show, look="quiet", about=board.key)
    desk.link("overview", t("evening.to_overview"), look="quiet")
