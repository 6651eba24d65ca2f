"""Has lessons worked out in the background: the open game's, and those that the season's shares lack."""

from collections.abc import Collection
from functools import partial

import streamlit as st

from engine import Play
from engine.wordlist import CompiledList
from tilesight.exports.replay import Remark
from tilesight.page.context import Page
from tilesight.page.kit import jobs
from tilesight.page.words import word_help
from tilesight.review import remarks, shares
from tilesight.review.kept_racks import game_with_racks
from tilesight.review.lesson import Lesson, learning, may_teach
from tilesight.store.shares import lacking_shares
from tilesight.store.word_lists import WordLists


def of_open_game(page: Page) -> Lesson | None:
    """`None` while it would be a hint, and until it is worked out."""
    word_list = _has_one(page) and word_help.usable_list(page, page.game.rules.tiles)
    return _learnt(page, word_list) if word_list else None


def remarks_to_print(page: Page) -> dict[int, Remark]:
    """A page without them is no reason to ask for a word list."""
    word_list = _has_one(page) and WordLists(page.site.data).in_use(page.game.rules.tiles)
    lesson = _learnt(page, word_list) if word_list and word_help.ready(page, word_list) else None
    return remarks.for_replay(lesson, page.t) if lesson else {}


def _has_one(page: Page) -> bool:
    return may_teach(page.game) and any(isinstance(event, Play) for event in page.game.events)


def _learnt(page: Page, word_list: CompiledList) -> Lesson | None:
    game = game_with_racks(page.site.store, page.table.id, page.game)
    earlier_list, earlier = st.session_state.get("findings", (None, ()))
    steps = partial(learning, game, word_list, earlier if earlier_list == word_list.identity else ())
    key = ("lesson", game.rules, word_list.identity, len(game.players), game.first, repr(game.events))
    job = jobs.start(page, key, steps)
    if jobs.waiting_for(job, page.t("lesson.working")):
        return None
    lesson = job.result()
    st.session_state["findings"] = word_list.identity, [moment.finding for moment in lesson.moments.values()]
    shares.remember(page.site.store, page.table.id, page.revision, lesson)
    return lesson


def catch_up(page: Page, game_ids: Collection[str]) -> None:
    """Have the shares worked out that these games still lack, and show how far that is."""
    site = page.site
    if lacking := sorted(lacking_shares(site.store).intersection(game_ids)):
        steps = partial(shares.catching_up, site.store, WordLists(site.data), lacking)
        job = jobs.start(page, ("shares", site.data, *lacking), steps)
        if not jobs.waiting_for(job, page.t("lesson.working")):
            job.forget()
            job.result()
