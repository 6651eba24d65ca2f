"""A game stepped through turn by turn, with its photos and a chart; once finished, with what was missed."""

from base64 import b64encode
from functools import partial
from html import escape

import streamlit as st

from engine import Board, Play, Turn
from tilesight.exports import chart
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, players
from tilesight.page.review import lesson
from tilesight.table.lesson import Lesson


def show(page: Page) -> None:
    t, game = page.t, page.game
    components.heading(t("review.title"))
    if not game.turns:
        controls.text(t("edit.no_turns"))
        return
    slot = f"step-{page.table.id}"

    def go(index: int) -> None:
        st.session_state[slot] = index

    # Always there, so that the board below is not rebuilt when the search ends.
    with st.container(key="lesson"):
        if learnt := lesson.of_open_game(page):
            lesson.show_shares(page, learnt)
            lesson.show_misses(page, learnt, go)
    opening = (learnt and lesson.greatest_miss(learnt)) or 0
    index, last = min(st.session_state.get(slot, opening), len(game.turns) - 1), len(game.turns) - 1

    with st.container(horizontal=True, key="row-steps"):
        for way, to in (("previous", index - 1), ("next", index + 1)):
            controls.button(page, way, t(f"review.{way}"), partial(go, to), disabled=not 0 <= to <= last)
    if last:
        st.session_state[slider := f"{slot}-slider"] = index + 1
        st.slider(
            t("review.line"),
            1,
            last + 1,
            key=slider,
            on_change=lambda: go(st.session_state[slider] - 1),
            label_visibility="collapsed",
        )
    _turn(page, index, learnt)
    _chart(page, index)
    if learnt:
        lesson.explain(page)


def _turn(page: Page, index: int, learnt: Lesson | None) -> None:
    game, turn = page.game, page.game.turns[index]
    controls.subheading(game_words.line(game, index, page.t))
    components.note(game_words.standings(game.until(index + 1)))
    board = turn.board
    laid = played = Board(turn.event.tiles if isinstance(turn.event, Play) else {})
    with st.container(key="better"):
        if learnt and (finding := learnt.findings.get(index)):
            laid = lesson.choose_play(page, learnt, finding)
            board = board if laid == played else finding.board.with_tiles(laid)
    components.board(page, board, key="review-board", marked=list(laid), seat=turn.player)
    if laid == played:
        _details(page, turn)


def _chart(page: Page, index: int) -> None:
    t, game, colours = page.t, page.game, players.colours(page)
    controls.subheading(t("review.chart"))
    legend = "".join(
        f"<span>{_picture(chart.legend_line(colours[seat]), '')}{escape(name)}</span>"
        for seat, name in enumerate(game.players)
    )
    picture = _picture(chart.totals_chart(game, marked=index + 1, colours=colours), t("review.chart"))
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
