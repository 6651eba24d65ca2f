"""Undo and Redo, each beside the words for what it would do."""

import streamlit as st

from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.table.wording import describe


def show(page: Page) -> None:
    redo_row(page)
    undo_row(page)


def undo_row(page: Page) -> None:
    t = page.t

    def undo() -> None:
        page.seat.to_change().undo(revision=page.revision)

    if step := page.table.last_step:
        text = t("undo.last_turn" if step.kind == "added" else "undo.last_change", what=describe(step, t))
        with st.container(horizontal=True, vertical_alignment="center", key="row-undo"):
            components.note(text)
            controls.button(page, "undo", t("turn.undo"), undo, look="quiet", icon="undo", narrow=True)


def redo_row(page: Page) -> None:
    t = page.t

    def redo() -> None:
        page.seat.to_change().redo(revision=page.revision)

    if step := page.table.undone_step:
        with st.container(horizontal=True, vertical_alignment="center", key="row-redo"):
            components.note(t("undo.undone", what=describe(step, t)))
            controls.button(page, "redo", t("undo.redo"), redo, icon="redo", narrow=True)
