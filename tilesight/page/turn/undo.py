"""Undo and Redo, each beside the words for what it would do."""

import streamlit as st

from engine import Game, Pass, Play, Turn
from tilesight.i18n import Translator
from tilesight.i18n.turn_words import action, player_name
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.table import Step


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


def describe(step: Step, t: Translator) -> str:
    # The passes that came with a play are not what anyone remembers entering.
    added = [turn for turn in step.added if not isinstance(turn.event, Pass) or turn is step.added[-1]]
    return "; ".join([*_edits(step, t), *(_turn(step.after, turn, t) for turn in added)])


def _edits(step: Step, t: Translator) -> list[str]:
    kind, game = step.kind, step.before if step.kind == "removed" else step.after
    if kind not in ("corrected", "inserted", "removed"):
        return [] if kind == "added" else [t(f"undo.{kind}")]
    indexes = [step.index]
    if kind == "corrected":  # one photo may repair several turns
        pairs = enumerate(zip(step.before.turns, step.edited.turns, strict=True))
        indexes += (at for at, (old, new) in pairs if at > step.index and _tiles(old) != _tiles(new))
    return [t(f"undo.{kind}", number=at + 1, what=_turn(game, game.turns[at], t)) for at in indexes]


def _tiles(turn: Turn) -> object:
    return turn.event.tiles if isinstance(turn.event, Play) else None


def _turn(game: Game, turn: Turn, t: Translator) -> str:
    name = player_name(game, turn)
    points = f", {t('speech.points', count=turn.score)}" if name and turn.score else ""
    return f"{name}: " * bool(name) + action(turn, t) + points
