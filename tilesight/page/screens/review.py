"""A game stepped through turn by turn, with its photos and a chart of the totals."""

from base64 import b64encode
from html import escape

import streamlit as st

from engine import Play, Turn
from tilesight.exports import chart
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.widgets import components, controls


def show(page: Page) -> None:
    t, game = page.t, page.game
    components.heading(t("review.title"))
    if not game.turns:
        controls.text(t("edit.no_turns"))
        return
    slot, last = f"step-{page.table.id}", len(game.turns)
    # The slider's own key can be set only before it is drawn.
    asked = st.session_state.pop(f"{slot}-asked", st.session_state.get(slot, 1))
    step = st.session_state[slot] = min(asked, last)

    with st.container(horizontal=True, key="row-steps"):
        for way, to in (("previous", step - 1), ("next", step + 1)):
            move = controls.remember(f"{slot}-asked", to)
            controls.button(page, way, t(f"review.{way}"), move, disabled=not 1 <= to <= last)
    if last > 1:
        st.slider(t("review.line"), 1, last, key=slot, label_visibility="collapsed")
    turn = game.turns[step - 1]
    controls.subheading(game_words.line(game, step - 1, t))
    components.note(game_words.standings(game.until(step)))
    laid = turn.event.tiles if isinstance(turn.event, Play) else {}
    components.board(page, turn.board, key="review-board", marked=list(laid), seat=turn.player)
    _details(page, turn)

    controls.subheading(t("review.chart"))
    legend = "".join(
        f"<span>{_picture(chart.legend_line(seat), '')}{escape(name)}</span>"
        for seat, name in enumerate(game.players)
    )
    picture = _picture(chart.totals_chart(game, marked=step), t("review.chart"))
    st.html(f'<div class="ts-chart">{picture}<div>{legend}</div></div>')
    components.note(f"{game_words.result(game, t)} · {game_words.standings(game)}")


def _details(page: Page, turn: Turn) -> None:
    if turn.breakdown:
        for word in turn.breakdown.words:
            components.note(str(word))
        if turn.breakdown.bonus:
            components.note(page.t("review.bonus", points=turn.breakdown.bonus))
    if turn.event.note:
        controls.text(turn.event.note)
    controls.photo(page, turn.event)


def _picture(svg: str, description: str) -> str:
    data = b64encode(svg.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(description)}">'
