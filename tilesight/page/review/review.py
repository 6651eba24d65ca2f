"""A game on the board, one move at a time: first the moments that mattered most, then every turn."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from engine import Play, Turn, words_of
from tilesight.exports import chart
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, players
from tilesight.page.review import exercise, lesson, summary
from tilesight.page.words import meanings
from tilesight.review import remarks
from tilesight.review.lesson import Lesson
from tilesight.review.moments import Moment


def show(page: Page) -> None:
    """With `last` in the address, it opens on the latest move's answer."""
    t, game = page.t, page.game
    if not game.turns:
        components.heading(t("review.title"))
        controls.text(t("edit.no_turns"))
        return
    # Always there, so that the board below is not rebuilt when the search ends.
    with st.container(key="lesson"):
        learnt = lesson.of_open_game(page)
    highlights, last = learnt.highlights if learnt else [], len(game.turns) - 1
    slot = f"step-{page.table.id}"
    if learnt and learnt.moments and st.query_params.pop("last", None):
        st.session_state[slot] = max(learnt.moments), "better"

    def go(to: int, stage: str = "") -> None:
        st.session_state[slot] = to, stage

    # The highlights stand before the first turn, at the places below zero.
    place, stage = st.session_state.get(slot, (-len(highlights), ""))
    place = max(-len(highlights), min(place, last))
    index = highlights[place] if place < 0 else place
    moment = learnt.moments.get(index) if learnt else None
    better = moment.better if moment else None

    with st.container(key="review"):
        _heading(page, index, learnt, place)
        if learnt and moment and better:
            _missed(page, learnt, moment, stage, partial(go, place))
        else:
            _as_played(page, game.turns[index])
            if learnt and moment:
                exercise.rack_of(page, learnt, moment)
                exercise.say(remarks.verdict(moment, t), "good" if moment.rack_known else "plain")
        with st.container(horizontal=True, key="row-steps"):
            back, on = partial(go, place - 1), partial(go, place + 1)
            controls.button(page, "previous", t("review.previous"), back, disabled=place == -len(highlights))
            look: controls.Look = "plain" if better and stage in ("", "trying") else "main"
            controls.button(page, "next", t("review.next"), on, look=look, disabled=place == last)
    if last:
        _slider(page, index, go)
    if moment and better and better.tiles and stage == "better":
        word = words_of(moment.finding.board, better.tiles)[0]
        if links := meanings.links_html(page, word.text, game.rules.tiles):
            st.html(links)
    _details(page, index)
    if learnt:
        summary.show(page, learnt)
    controls.photo(page, game.turns[index].event)
    _chart(page, index)
    if learnt:
        summary.explain(page, learnt)


def _heading(page: Page, index: int, learnt: Lesson | None, place: int) -> None:
    t, caption = page.t, page.t("review.title")
    if learnt and place < 0:
        caption, misses = t("lesson.finest"), learnt.key_moments
        if index in misses:
            caption = t("lesson.key_moment", number=misses.index(index) + 1, total=len(misses))
    line, seat = game_words.line(page.game, index, t), players.seat_class(page.game.turns[index].player)
    st.html(
        f'<div class="ts-moment {seat}" role="heading" aria-level="2">'
        f"<small>{escape(caption)}</small> {escape(line)}</div>"
    )


def _as_played(page: Page, turn: Turn) -> None:
    exercise.board(page, turn.board, turn.event.tiles if isinstance(turn.event, Play) else {}, turn.player)


def _missed(page: Page, learnt: Lesson, moment: Moment, stage: str, move_on: Callable[[str], None]) -> None:
    """The stages: nothing given away, `trying`, and the answer with the `better` or `played` tiles."""
    t, about = page.t, str(moment.finding.index)
    if stage == "trying":
        exercise.try_it(page, learnt, moment)
    elif stage == "better":
        exercise.show_better(page, learnt, moment)
    else:
        _as_played(page, page.game.turns[moment.finding.index])
        exercise.rack_of(page, learnt, moment)
        exercise.say((remarks.verdict if stage else remarks.hint)(moment, t), "missed")

    def offer(to: str, label: str, look: controls.Look = "plain") -> None:
        controls.button(page, f"to-{to}", label, partial(move_on, to), look=look, about=about)

    with st.container(horizontal=True, key="row-answer"):
        if not stage:
            offer("trying", t("lesson.try"))
        if stage == "better":
            offer("played", t("lesson.show_played"))
        else:
            offer("better", t("lesson.show_better"), "plain" if stage == "played" else "main")


def _slider(page: Page, index: int, go: Callable[[int], None]) -> None:
    st.session_state[key := f"slider-{page.table.id}"] = index + 1
    st.slider(
        page.t("review.line"),
        1,
        len(page.game.turns),
        key=key,
        on_change=lambda: go(st.session_state[key] - 1),
        label_visibility="collapsed",
    )


def _details(page: Page, index: int) -> None:
    game, turn = page.game, page.game.turns[index]
    if sums := turn.breakdown:
        bonus = [page.t("review.bonus", points=sums.bonus)] * bool(sums.bonus)
        components.note(" · ".join([*map(str, sums.words), *bonus]))
    components.note(game_words.standings(game.until(index + 1)))
    if turn.event.note:
        controls.text(turn.event.note)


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


def _picture(svg: str, description: str) -> str:
    data = b64encode(svg.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(description)}">'
