"""Which games the season's table and a person's page cover. The choice lasts for the session."""

from collections.abc import Mapping, Sequence
from datetime import date

import streamlit as st

from tilesight.page.context import Page
from tilesight.page.kit import controls
from tilesight.page.review import lesson
from tilesight.people import periods, season_words
from tilesight.people.periods import Period
from tilesight.people.share import Share
from tilesight.store import Listed
from tilesight.store.seasons import named_seasons, season_games
from tilesight.store.shares import stored_shares

EVERYTHING = "season-everything"
_CHOSEN = "season-period"


def show(page: Page, of: list[str] | None = None) -> tuple[Period, list[Listed]]:
    t, store, today = page.t, page.site.store, date.today()
    offered = {period.id: period for period in periods.periods(named_seasons(store), today)}
    usual = offered.get(st.session_state.get(_CHOSEN, ""), periods.usual(list(offered.values()), today))
    names = {key: season_words.title(period, t) for key, period in offered.items()}
    key = f"period-{hash(tuple(names.items()))}"
    period = offered[controls.chips(t("season.period"), list(offered), usual.id, names.__getitem__, key=key)]
    if period != usual:
        choose(period.id)
    everything = st.session_state.get(EVERYTHING, False)
    return period, season_games(store, period, place=page.visible_place, everything=everything, of=of)


def shares(page: Page, games: list[Listed]) -> Mapping[str, Sequence[Share]]:
    lesson.catch_up(page, {game.id for game in games if game.summary.finished})
    return stored_shares(page.site.store)


def choose(period_id: str) -> None:
    st.session_state[_CHOSEN] = period_id
