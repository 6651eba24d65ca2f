"""One moment on the board: the rack, a try of one's own, and then the better play."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from html import escape
from typing import Literal

import streamlit as st

from engine import Board, Square, Tile, TilesightError
from engine.advice import Choice, without
from engine.tiles import BLANK_SIGN, Rack
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.turn.tile_editor import Hints, edit_tiles
from tilesight.review import remarks
from tilesight.review.lesson import Lesson
from tilesight.review.moments import Moment

Mood = Literal["plain", "good", "missed"]


def board(page: Page, position: Board, marked: Mapping[Square, Tile], seat: int | None = None) -> None:
    with st.container(key="review-picture"):
        components.board(page, position, key="review-board", marked=list(marked), seat=seat)


def rack_html(page: Page, tiles: Rack, size: int) -> str:
    """With a gap for each tile that is not known."""
    gaps = '<span class="ts-gap"></span>' * (size - len(tiles))
    return controls.rack_html(tiles, page.game.rules.tiles).removesuffix("</div>") + gaps + "</div>"


def say(words: str, mood: Mood = "plain") -> None:
    st.html(f'<p class="ts-remark ts-remark-{mood}" role="status">{escape(words)}</p>')


def rack_of(page: Page, lesson: Lesson, moment: Moment) -> None:
    drawn = rack_html(page, moment.finding.rack, lesson.held[moment.finding.index].size)
    st.html(f'<div class="ts-review-rack">{drawn}</div>')


def show_better(page: Page, lesson: Lesson, moment: Moment) -> None:
    assert moment.better
    board(page, moment.finding.board.with_tiles(moment.better.tiles), moment.better.tiles)
    rack_of(page, lesson, moment)
    say(remarks.verdict(moment, page.t), "missed")


def try_it(
    page: Page, lesson: Lesson, moment: Moment, on_answer: Callable[[Choice], object] = lambda answer: None
) -> Choice | None:
    """The board to lay on. Returns the answer that lies there, if it is a play."""
    t, finding = page.t, moment.finding
    subject = f"answer-{page.table.id}-{finding.index}-{hash((finding.board, finding.rack))}"
    laid: Board = st.session_state.get(subject, Board())

    def keep(tiles: Board) -> None:
        st.session_state[subject] = tiles
        with suppress(TilesightError):  # it is said below
            answer = moment.answer(tiles, lesson.word_list)
            page.on_input(lambda: on_answer(answer))()

    left = without(finding.rack, (tile.face for tile in laid.values()))
    hints = Hints(letters=[face for face in dict.fromkeys(finding.rack) if face != BLANK_SIGN])
    with st.container(key="review-picture"):
        edit_tiles(
            page, finding.board, laid, subject=subject, on_change=keep, summary=" ".join(left), hints=hints
        )
    rack_of(page, lesson, moment)
    if not laid:
        say(f"{remarks.hint(moment, t)} {t('answer.begin')}")
        return None
    try:
        answer = moment.answer(laid, lesson.word_list)
    except TilesightError as error:
        say(page.explain(error), "missed")
        return None
    say(remarks.on_answer(moment, answer, t), "good" if moment.beats(answer, moment.played) else "plain")
    return answer
