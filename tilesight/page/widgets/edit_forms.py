"""What the screens that change a game's past share: the preview, the saving, and the form for points."""

from collections.abc import Callable

import streamlit as st

from engine import Game, Points
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.widgets import components, controls

_MOST_POINTS = 9999
_LONGEST_REASON = 200


def points_form(page: Page, start: Points, *, key: str) -> Points:
    t = page.t
    player = controls.player(page, t("edit.whose_points"), start.player, key=f"{key}-player")
    # A phone's number pad has no minus sign.
    names = {1: t("edit.plus"), -1: t("edit.minus")}
    sign = -1 if start.points < 0 else 1
    sign = controls.chips(t("edit.direction"), list(names), sign, names.__getitem__, key=f"{key}-sign")
    size = min(abs(start.points), _MOST_POINTS)
    size = st.number_input(t("edit.how_many"), 0, _MOST_POINTS, size, key=f"{key}-size")
    reason = st.text_input(t("edit.reason"), start.reason, max_chars=_LONGEST_REASON, key=f"{key}-reason")
    return Points(player, sign * size, reason.strip(), cause=start.cause, tiles=start.tiles, note=start.note)


def preview(page: Page, edited: Game) -> None:
    """What an edit would do to the totals, the later turns and the end."""
    t = page.t
    controls.text(t("edit.new_totals", totals=game_words.standings(edited)))
    more = len(edited.misfits) - len(page.game.misfits)
    components.advice(
        *[t("edit.will_misfit", count=more)] * (more > 0),
        *[t("edit.will_reopen")] * (page.game.finished and not edited.finished),
    )


def apply(page: Page, change: Callable[[Game], Game], *, then: str = "edit") -> None:
    """Store an edit and go on to the view ``then``, or to the turns that it left unfitting."""
    page.change(change)
    edited = page.table.game
    reopened = page.game.finished and not edited.finished
    page.notify(page.t("edit.reopened") if reopened else page.t("edit.done"))
    page.go("edit" if edited.misfits else then)
