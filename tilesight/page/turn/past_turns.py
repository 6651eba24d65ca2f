"""Putting things right: the list of past turns, the turns that no longer fit, and points by hand."""

import time
from functools import partial

import streamlit as st

from engine import Game, Points
from engine.remedies import Remedy, remedies
from tilesight.errors import TableError
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.turn import clock, past_turn, undo, waiting
from tilesight.page.turn.edit_forms import apply, points_form
from tilesight.table import wording

_MISFITS_SHOWN = 3  # later ones are mostly caused by the first
_BY_OPTIONS = ("unknown_letter", "word_too_short", "too_many_tiles")  # misfits that other options can mend


def show(page: Page) -> None:
    t, game = page.t, page.game
    waiting.settle(page, ask=False)
    clock.hold(page)
    number = st.query_params.get("turn", "")
    if number in map(str, range(1, len(game.turns) + 1)):
        past_turn.show(page, int(number) - 1)
        return
    components.heading(t("edit.title"))
    _misfits(page)
    undo.show(page)
    with st.expander(t("edit.points")):
        points = points_form(page, Points(game.on_turn, 0), key=f"hand-{page.revision}")

        def add() -> None:
            if not points.points:
                raise TableError("points_missing")
            apply(page, lambda game: game.after(points, time=time.time()))

        controls.button(page, "add-points", t("edit.add_points"), add, look="main")
    components.note(t("edit.choose") if game.turns else t("edit.no_turns"))
    with st.container(gap="xxsmall", key="lines"):
        for index in reversed(range(len(game.turns))):
            turn, label = game.turns[index], game_words.line(game, index, t)
            begin, icon = partial(past_turn.begin, page, index), "warning" if turn.misfit else ""
            controls.line_button(page, f"turn-{index}", label, begin, player=turn.player, icon=icon)


def _misfits(page: Page) -> None:
    t, game = page.t, page.game
    if game.misfits:
        controls.text(t("edit.misfits", count=len(game.misfits)))
    for index in game.misfits[:_MISFITS_SHOWN]:
        misfit = game.turns[index].misfit
        assert misfit
        with controls.card(f"misfit-{index}"):
            components.advice(game_words.line(game, index, t), page.explain(misfit))
            _remedies(page, index)
            if misfit.code in _BY_OPTIONS:
                controls.link(page, f"options-{index}", t("nav.options"), "options")
            controls.button(page, f"open-{index}", t("edit.open_turn"), partial(past_turn.begin, page, index))
        if misfit.code == "out_of_turn":
            break


def _remedies(page: Page, index: int) -> None:
    t, game = page.t, page.game
    expected = game.players[game.turns[index].before.on_turn]
    for remedy in remedies(game, index):
        edit = partial(_remedied, index=index, remedy=remedy)
        mend = partial(apply, page, edit)
        controls.button(page, f"{remedy}-{index}", t(f"remedy.{remedy}", name=expected), mend)
        components.note(wording.new_totals(page.seat.preview(edit), t))


def _remedied(game: Game, index: int, remedy: Remedy) -> Game:
    return remedies(game, index)[remedy]
