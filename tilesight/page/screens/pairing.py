"""An evening at one table's phone: who plays here, one tap to begin, or two numbers instead."""

import streamlit as st

from tilesight.club import keeping, words
from tilesight.club.evening import Board
from tilesight.club.results import Progress, board_at
from tilesight.page.context import Page
from tilesight.page.widgets import boards, components, controls


def news(page: Page) -> Board | None:
    """This table's board in the round that is being played."""
    return board_at(page.site.store, page.place)


def is_due(page: Page) -> bool:
    """Whether the pairing takes the place of the start screen, or of a game that is over and done with."""
    if not (board := news(page)):
        return False
    if not page.has_game:
        return True
    return page.game.finished and page.table.id == page.current_id and not _is_its_game(page, board)


def reminder(page: Page) -> None:
    """Above the start screen or a game's own: the way to an evening that concerns this device."""
    t = page.t
    if board := news(page):
        if not (page.has_game and _is_its_game(page, board)):
            controls.link(page, "to-pairing", t("pairing.waits", round=board.round), "pairing", icon="groups")
        elif page.game.finished:
            controls.link(page, "to-pairing", t("pairing.handed_in"), "pairing", icon="check")
    elif page.grant.host and (not page.has_game or page.game.finished):
        now = Progress.latest(page.site.store)
        if now and now.evening.is_under_way:
            controls.link(page, "to-evening", t("evening.go_on"), "evening", icon="trophy")


def show(page: Page) -> None:
    t, board, now = page.t, news(page), Progress.latest(page.site.store)
    if not (board and now):
        components.heading(t("nav.pairing"))
        controls.text(t("pairing.none"))
        return
    result = now.result(board)
    components.heading(t("evening.round", round=board.round))
    with st.container(key="own-meeting"):
        st.html(boards.board_html(now, board, t))
    if st.query_params.get("board") == board.key:
        _slip(page, now, board)
        return
    if result.state in ("open", "playing"):
        controls.text(t("draw.begins", name=now.name(board.first)))
        label = t("displace.keep") if result.game else t("pairing.start")
        controls.button(
            page, "start-game", label, lambda: start(page, now, board), look="main", about=str(board.players)
        )
    elif result.state == "disputed":
        components.advice(t("pairing.disputed", totals=", ".join(map(words.totals, result.claims))))
    else:
        controls.text(t("pairing.done"))
    if result.game and result.game.finished:
        controls.link(page, "open-game", t("evening.open_game"), game=result.game.id)
    if not board.no_shows:
        label = t("pairing.other_numbers") if result.claims else t("pairing.numbers")
        controls.link(page, "numbers", label, "pairing", icon="edit_note", board=board.key)


def start(page: Page, now: Progress, board: Board) -> None:
    """Open a board's game, which begins now if it has not yet."""
    store, game = page.site.store, now.result(board).game
    place = keeping.place_of(store, board)
    if not game or game.id != store.current_game(place):
        page.make_room(place)
    page.go(game=keeping.start_game(store, page.grant, now.entry.id, board))


def _slip(page: Page, now: Progress, board: Board) -> None:
    t, entered = page.t, boards.slip(page, now, board)

    def hand_in() -> None:
        keeping.hand_in(page.site.store, page.grant, now.entry.id, board, entered())
        page.go("pairing")

    about = str(board.players)
    controls.button(page, "hand-in", t("pairing.hand_in"), hand_in, look="main", icon="check", about=about)
    controls.link(page, "no-numbers", t("pairing.cancel"), "pairing", look="quiet")


def _is_its_game(page: Page, board: Board) -> bool:
    now = Progress.latest(page.site.store)
    game = now and now.result(board).game
    return bool(game and game.id == page.table.id)
