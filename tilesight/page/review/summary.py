"""Below the review's board: the finest play, each player's share, and how the figures come about."""

from html import escape

import streamlit as st

from engine.leaves import Leaves
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.kit.players import name_html, seat_class
from tilesight.review.lesson import Lesson


def show(page: Page, lesson: Lesson) -> None:
    t = page.t
    if lesson.finest is not None:
        controls.text(f"{t('lesson.finest')} · {game_words.line(page.game, lesson.finest, t)}")
    _shares(page, lesson)
    unknown = sum(not held.whole for held in lesson.held.values())
    label = t("lesson.add_racks", count=unknown) if unknown else t("lesson.all_racks")
    controls.link(page, "to-racks", label, "racks", icon="edit", listed=st.query_params.get("listed"))
    if faulty := sum(held.fault is not None for held in lesson.held.values()):
        components.advice(t("lesson.impossible", count=faulty))


def _shares(page: Page, lesson: Lesson) -> None:
    t, rows = page.t, []
    for player, name in enumerate(page.game.players):
        share, figure = lesson.share_of(player), ""
        words = t("lesson.too_few", known=len(lesson.known_of(player)), total=lesson.moves_of(player))
        if share.percent is not None:
            percent = escape(t("lesson.percent", percent=share.percent))
            figure = f'<b>{percent}</b><i style="--share:{share.percent}%"></i>'
            values = {"scored": share.scored, "possible": share.possible}
            words = t("lesson.basis", known=share.turns, total=lesson.moves_of(player), **values)
        rows.append(
            f'<div class="{seat_class(player)}">{name_html(name, player)}{figure}<p>{escape(words)}</p></div>'
        )
    st.html(f'<div class="ts-card ts-shares">{"".join(rows)}</div>')


def explain(page: Page, lesson: Lesson) -> None:
    t, game = page.t, page.game
    method = "alone" if len(game.players) == 1 else "kept" if Leaves.for_tiles(game.rules.tiles) else "points"
    components.note(f"{t(f'lesson.method_{method}')} {t('lesson.method_list', name=lesson.word_list.name)}")
    if len(game.players) > 1:
        controls.link(page, "hand-over", t("lesson.hand_over"), "export", look="quiet")
