"""An evening at one table's phone: who plays here, one tap to begin, or two numbers instead."""

import streamlit as st

from tilesight.club import keeping, words
from tilesight.club.evening import Board
from tilesight.club.results import Progress, board_at
from tilesight.page.context import Page
from tilesight.page.evening import boards
from tilesight.page.kit import components, controls
from tilesight.store import HOME_PLACE

_SEEN = "pairing-seen"


def news(page: Page) -> Board | None:
    """This table's board in the round that is being played."""
    return board_at(page.site.store, page.place)


def is_due(page: Page) -> bool:
    """Whether the pairing takes the place of the start screen, or of a game that is done with.

    A game that was opened from the list of `past` ones stays.
    """
    if "past" in st.query_params or not (board := news(page)):
        return False
    if not page.has_game:
        return True
    now = Progress.latest(page.site.store)
    if not now or page.table.id != page.current_id or (own := now.board_of(page.table.id)) == board:
        return False
    handed_in = own and now.result(own).settled and st.session_state.get(_SEEN) != board.key
    unused = not now.result(board).settled and page.site.store.is_empty(page.table.id)
    return bool(page.game.finished or handed_in or unused)


def reminder(page: Page) -> None:
    """Above the start screen or another game: the way to an evening that concerns this device."""
    board = news(page)
    if not (board or (page.grant.host and not page.has_game)):
        return
    t, now = page.t, Progress.latest(page.site.store)
    if now and board and not (page.has_game and now.board_of(page.table.id) == board):
        controls.link(page, "to-pairing", t("pairing.waits", round=board.round), "pairing", icon="groups")
    elif now and not board and now.evening.is_under_way:
        controls.link(page, "to-evening", t("evening.go_on"), "evening", icon="trophy")


def leads_back(page: Page) -> bool:
    """After a game of the evening under way, draws the main button, in place of a rematch."""
    t, now = page.t, Progress.latest(page.site.store)
    if not (now and now.evening.is_under_way and now.board_of(page.table.id)):
        return False
    if page.grant.host and page.place == HOME_PLACE:
        controls.link(page, "to-evening", t("evening.go_on"), "evening", look="main", icon="trophy")
    else:
        controls.link(page, "to-round", t("pairing.to_round"), "pairing", look="main", icon="groups")
    return True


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
        st.session_state[_SEEN] = board.key  # so that they can still choose the game under way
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
