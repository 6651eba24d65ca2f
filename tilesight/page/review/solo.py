"""A game for one, between two photos: what the last rack could have done, and the way to give the next."""

from html import escape

import streamlit as st

from engine import Play
from engine.advice import without
from tilesight.page.context import Page
from tilesight.page.kit import controls
from tilesight.page.review import lesson, rack_scan
from tilesight.review import remarks
from tilesight.review.lesson import Lesson


def show(page: Page) -> None:
    with st.container(key="solo"):
        stayed: tuple[str, ...] = ()
        if (learnt := lesson.of_open_game(page)) and learnt.held:
            held = learnt.held[max(learnt.held)]
            _result(page, learnt, held.index)
            if isinstance(page.game.events[held.index], Play):
                stayed = without(held.tiles, () if held.index in page.game.withdrawn else held.used)
    rack_scan.ask(page, page.game, stayed)


def _result(page: Page, learnt: Lesson, index: int) -> None:
    t, moment = page.t, learnt.moments.get(index)
    if not (moment and moment.rack_known):
        controls.link(page, "to-racks", t("solo.add_rack"), "racks", look="quiet", icon="edit")
        return
    words = t("solo.top")
    if moment.better:
        words = t("solo.missed", move=remarks.move(moment, moment.better, t), scored=moment.played.score)
    share, figure = learnt.share_of(0), ""
    if share.percent is not None:
        sums = t("solo.so_far", scored=share.scored, possible=share.possible)
        figure = f"<span><b>{escape(t('lesson.percent', percent=share.percent))}</b> {escape(sums)}</span>"
    content = f"<span>{escape(words)}</span> {figure}"
    st.html(controls.link_html(page, "solo-result", content, "review", look="plain", last="1"))
