"""Which games the season's table and a person's page cover. The choice lasts for the session."""

from collections.abc import Collection
from datetime import date
from typing import Any

import streamlit as st

from tilesight.page.context import Page
from tilesight.page.kit import controls
from tilesight.page.review import lesson
from tilesight.people import periods, season_words
from tilesight.people.periods import Period
from tilesight.people.season import Shares
from tilesight.store.seasons import named_seasons
from tilesight.store.shares import stored_shares

EVERYTHING = "season-everything"
_CHOSEN = "season-period"


def show(page: Page) -> Period:
    t, store, today = page.t, page.site.store, date.today()
    offered = {period.id: period for period in periods.periods(named_seasons(store), today)}
    usual = offered.get(st.session_state.get(_CHOSEN, ""), periods.usual(list(offered.values()), today))
    names = {key: season_words.title(period, t) for key, period in offered.items()}
    key = f"period-{hash(tuple(names.items()))}"
    period = offered[controls.chips(t("season.period"), list(offered), usual.id, names.__getitem__, key=key)]
    if period != usual:
        choose(period.id)
    return period


def scope(page: Page) -> dict[str, Any]:
    return {"place": page.visible_place, "everything": st.session_state.get(EVERYTHING, False)}


def shares(page: Page, finished_games: Collection[str]) -> Shares:
    lesson.catch_up(page, finished_games)
    return stored_shares(page.site.store)


def choose(period_id: str) -> None:
    st.session_state[_CHOSEN] = period_id
