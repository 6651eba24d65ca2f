"""Undo and Redo, each beside the words for what it would do."""

from functools import partial

import streamlit as st

from engine import Game, Pass, Turn
from tilesight.i18n import Translator
from tilesight.i18n.turn_words import action, player_name
from tilesight.page.context import Page
from tilesight.page.widgets import components, controls
from tilesight.table.history import Step


def show(page: Page) -> None:
    redo_row(page)
    undo_row(page)


def undo_row(page: Page) -> None:
    table, t = page.table, page.t
    if step := table.last_step:
        text = t("undo.last_turn" if step.added else "undo.last_change", what=describe(step, t))
        with st.container(horizontal=True, vertical_alignment="center", key="row-undo"):
            components.note(text)
            undo = partial(table.undo, revision=page.revision)
            controls.button(page, "undo", t("turn.undo"), undo, look="quiet", icon="undo", narrow=True)


def redo_row(page: Page) -> None:
    table, t = page.table, page.t
    if step := table.undone_step:
        with st.container(horizontal=True, vertical_alignment="center", key="row-redo"):
            components.note(t("undo.undone", what=describe(step, t)))
            redo = partial(table.redo, revision=page.revision)
            controls.button(page, "redo", t("undo.redo"), redo, icon="redo", narrow=True)


def describe(step: Step, t: Translator) -> str:
    change = step.change
    if change == "added":
        # The passes that came with a play are not what anyone remembers entering.
        turns = [turn for turn in step.added if not isinstance(turn.event, Pass)] or step.added
        return "; ".join(_turn(step.after, turn, t) for turn in turns)
    if change in ("corrected", "inserted", "removed"):
        game = step.before if change == "removed" else step.after
        return t(f"undo.{change}", number=step.index + 1, what=_turn(game, game.turns[step.index], t))
    return t(f"undo.{change}")


def _turn(game: Game, turn: Turn, t: Translator) -> str:
    name = player_name(game, turn)
    points = f", {t('speech.points', count=turn.score)}" if name and turn.score else ""
    return f"{name}: " * bool(name) + action(turn, t) + points
