"""A club evening: all tables at a glance, each with its QR codes, and all results in one file."""

from functools import partial
from html import escape

import streamlit as st

from tilesight.i18n.turn_words import result
from tilesight.page.context import Page
from tilesight.page.evening import phones
from tilesight.page.kit import components, controls, fields
from tilesight.page.kit.players import standings_html
from tilesight.site import Site
from tilesight.store import HOME_PLACE, LONGEST_PLACE_NAME, SavedGame


def show(page: Page) -> None:
    asked = st.query_params.get("at")
    if place := next((place for place in page.site.store.places() if str(place) == asked), None):
        with st.container(key="narrow"):
            _one_place(page, place)
    else:
        _overview(page)


def current_games(site: Site) -> dict[int, SavedGame]:
    store = site.store
    return {place: store.saved_game(game) for place in store.places() if (game := store.current_game(place))}


def _overview(page: Page) -> None:
    t, store = page.t, page.site.store
    with st.container(horizontal=True, vertical_alignment="center", key="club-head"):
        components.heading(t("nav.club"))
        form = st.container(horizontal=True, key="row-new-table")
    with form:
        label, key = t("club.name"), f"new-table-{len(store.places())}"
        name = fields.text(
            label, key=key, max_chars=LONGEST_PLACE_NAME, placeholder=label, label_visibility="collapsed"
        )
        add = partial(store.add_place, name)
        controls.button(page, "add-place", t("club.add"), add, icon="add", narrow=True)
    games = current_games(page.site)
    with st.container(key="tables"):
        for place, name in store.places().items():
            with st.container(key=f"table-{place}"):
                _card(page, name, games.get(place))
                controls.link(
                    page, f"place-{place}", name or t("club.home"), "club", look="cover", at=str(place)
                )
    with st.container(horizontal=True, vertical_alignment="center", key="club-foot"):
        components.note(t("club.help") if page.site.invitations else t("club.help_without_phones"))
        components.download_link(t("club.results"), "api/results")


def _card(page: Page, name: str, saved: SavedGame | None) -> None:
    t = page.t
    state, standings = t("club.no_game"), ""
    with page.explaining():
        if saved:
            game = saved.game
            state = result(game, t) if game.finished else t("club.under_way", count=len(game.turns))
            standings = standings_html(game)
    st.html(
        f'<div class="ts-card ts-table"><div class="ts-subheading">{escape(name or t("club.home"))}</div>'
        f'{standings}<p class="ts-note">{escape(state)}</p></div>'
    )


def _one_place(page: Page, place: int) -> None:
    t, store = page.t, page.site.store
    name, current = store.places()[place], store.current_game(place)
    saved = store.saved_game(current) if current else None
    _card(page, name, saved)
    if st.session_state.get("removing") == place:
        _confirm_removal(page, place, name, saved)
        return
    with st.container(horizontal=True, key="row-table"):
        controls.link(page, "all-places", t("club.all"), "club", icon="grid_view")
        controls.link(page, "open-place", t("club.open"), look="main", table=str(place), game=current)
    if page.site.invitations:
        phones.place_code(page, place)
    phones.scoreboard_link(page, place)
    if place != HOME_PLACE:
        ask = controls.remember("removing", place)
        controls.button(page, "remove-place", t("club.remove"), ask, look="quiet", icon="delete")


def _confirm_removal(page: Page, place: int, name: str, saved: SavedGame | None) -> None:
    t = page.t
    components.advice(t("club.remove_sure", name=name))
    with page.explaining():
        if saved and not saved.game.finished:
            components.advice(t("club.remove_live"))

    def remove() -> None:
        page.site.store.remove_place(place)
        page.site.reload_games()
        page.notify(t("club.removed"))
        page.go("club", table=None, game=None)

    controls.confirm(page, "removing", remove, keep=t("club.keep"), go_ahead=t("club.remove_now"))
