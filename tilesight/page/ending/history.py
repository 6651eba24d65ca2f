"""The list of past games."""

from functools import partial

import streamlit as st

from tilesight.club import counted
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.ending import records
from tilesight.page.kit import components, controls
from tilesight.page.kit.players import colours, standings_html
from tilesight.rights import Act
from tilesight.store import SavedGame

_GAMES_A_PAGE = 10


def show(page: Page) -> None:
    t = page.t
    components.heading(t("history.title"))
    asked = st.query_params.get("skip", "")
    offset = int(asked) if asked.isdecimal() and len(asked) < 9 else 0
    store = page.site.store
    games = store.games(place=page.visible_place, limit=_GAMES_A_PAGE + 1, offset=offset, with_empty=False)
    with controls.tool_row("add-game"):
        controls.link(page, "paper", t("paper.title"), "paper", look="tool", back="history", icon="edit_note")
        if page.grant.may(Act.RECEIVE):
            label = t("receive.title")
            controls.link(
                page, "receive", label, "receive", look="tool", back="history", icon="move_to_inbox"
            )
    if not games:
        controls.text(t("history.none"))
    for saved in games[:_GAMES_A_PAGE]:
        with controls.card(f"past-{saved.id}"):
            _entry(page, saved, offset)
    with st.container(horizontal=True, key="row-pages"):
        if offset:
            controls.link(
                page, "newer", t("history.newer"), "history", skip=str(max(0, offset - _GAMES_A_PAGE))
            )
        if len(games) > _GAMES_A_PAGE:
            controls.link(page, "older", t("history.older"), "history", skip=str(offset + _GAMES_A_PAGE))
    # In a container of its own, it does not take over the open fold of the screen before.
    with st.container(key="import"), controls.advanced(page):
        records.import_form(page)


def _entry(page: Page, saved: SavedGame, offset: int) -> None:
    t = page.t
    facts = [t.moment(saved.started), saved.place_name]
    if saved.kind in ("demo", "imported", "paper"):
        facts.append(t(f"history.{saved.kind}"))
    # One damaged game must not hide the others, and can still be deleted.
    with page.explaining():
        game = saved.game
        st.html(standings_html(game, colours(page, saved.id)))
        facts.insert(0, game_words.result(game, t))
    components.note(" · ".join(filter(None, facts)))
    if st.session_state.get("deleting") == saved.id:
        _confirm_deletion(page, saved)
        return
    with st.container(horizontal=True, key=f"row-past-{saved.id}"):
        if saved.kind == "paper":
            controls.link(page, f"change-{saved.id}", t("paper.change"), "seating", game=saved.id)
        else:
            label = t("history.review")
            controls.link(page, f"review-{saved.id}", label, "review", game=saved.id, listed=str(offset))
        controls.link(page, f"open-{saved.id}", t("history.open"), game=saved.id, past="1")
        if page.site.may_change(saved.id, saved.place, page.cookies):
            ask = controls.remember("deleting", saved.id)
            controls.button(page, f"delete-{saved.id}", t("history.delete"), ask, look="quiet")


def _confirm_deletion(page: Page, saved: SavedGame) -> None:
    t = page.t
    components.advice(t("history.sure"))
    if found := counted.counted_in(page.site.store, saved.id):
        components.advice(t("evening.counted", round=found[1].round))
    delete = partial(page.delete_game, saved.id)
    controls.confirm(page, "deleting", delete, keep=t("history.keep"), go_ahead=t("history.delete_now"))
