"""A turn that is just its points, for when no photo will do."""

import streamlit as st

from engine import Game, Scored
from engine.events import Move
from tilesight.page.context import Page
from tilesight.page.kit import controls, fields


def without_board(game: Game) -> bool:
    """Whether the whole game is kept so."""
    return bool(game.wordless) and not game.board


def came_last(game: Game) -> bool:
    return isinstance(next((e for e in reversed(game.events) if isinstance(e, Move)), None), Scored)


def fold(page: Page, *, opened: bool) -> None:
    with controls.fold(page.t("points.title"), "points", opened=opened, icon=":material/pin:") as shown:
        if shown.open:
            form(page, look="plain")


def form(page: Page, *, look: controls.Look) -> None:
    t, game = page.t, page.game
    label, key = t("points.of", name=game.players[game.on_turn]), f"points-{page.table.id}-{len(game.turns)}"
    with st.container(key="pairs-points"):
        with st.container():
            points = fields.number(page, label, None, key=key, least=0)

        def record() -> None:
            page.seat.score(points, revision=page.revision)

        controls.button(page, "points", t("points.commit"), record, look=look, icon="check")
