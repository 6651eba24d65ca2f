"""Finds out who is looking at what, and shows that screen inside the frame that all screens share."""

from contextlib import suppress

import streamlit as st

from engine import FormatError, TilesightError
from tilesight.errors import TableError
from tilesight.i18n import Translator
from tilesight.page import views
from tilesight.page.camera import hands_free
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, navigation, shell, taps
from tilesight.page.settings import reminders
from tilesight.page.setup import displacing
from tilesight.page.turn import clock, game, totals, waiting
from tilesight.page.words import word_help
from tilesight.site import current_site
from tilesight.store import HOME_PLACE

POLL_S = 0.8  # with the redraw, another device's commit shows within two seconds


def show() -> None:
    page = Page(Translator(shell.language()), current_site(), st.context.cookies, HOME_PLACE)
    backstage = shell.prepare(page)
    components.begin()
    with backstage:
        taps.listen()
    with page.explaining():
        if page.grant:
            view = _open(page)
            clock.let_go(page, view)
            with backstage:
                shell.colour_seats(page)
            word_help.prepare(page)
            news = _news(page, view, page.revision if page.has_game else None)
            _show_view(page, view)
            taps.answer(page)
            # Alone on a phone nothing changes behind the page's back, and an idle page spares the battery.
            if page.site.shared or hands_free.is_on(page):
                with backstage:
                    _poll(page, view, news)
        elif "redirect" not in st.session_state:
            st.warning(markdown_safe(page.t("access.scan")))
    with backstage:
        shell.mount(page)


def show_fault(_error: Exception) -> bool:
    """For a mistake of ours. Streamlit logs it, but would word it in English."""
    st.error(markdown_safe(Translator(shell.language())("shell.fault")))
    return True


def _open(page: Page) -> str:
    """Seat the device at its table, open the game that is meant there, and return the view."""
    site, grant, address = page.site, page.grant, st.query_params
    view = address.get("view", "")
    if grant.sees_room and (view == "room" or not (grant.plays or grant.watches)):
        return "room"
    viewable = {str(place): place for place in site.store.places() if grant.may_view(place)}
    own = HOME_PLACE if grant.host else grant.plays_at or grant.watches
    if (place := viewable.get(address.get("table", "")) or viewable.get(str(own))) is None:
        raise TableError("no_such_table")
    page.place = place

    if view != "scoreboard" and "game" in address:
        try:
            _open_game(page, address["game"])
        except (TableError, FormatError) as error:
            page.notify(page.explain(error))
            del address["game"]
    if not grant.may_change(page.place):
        view = "scoreboard"
    if not page.has_game and (current := site.store.current_game(page.place)):
        # A game that cannot be read must not stand in the way of starting another.
        with suppress(FormatError):
            _open_game(page, current)
        if view != "scoreboard" and page.has_game:
            if page.game.finished:
                page.opened = None
            else:
                address["game"] = current
    if view == "new":
        page.place = place  # also after a look at another place's game
    return view


def _open_game(page: Page, game_id: str) -> None:
    table = page.site.table(game_id, page.cookies)
    page.opened, page.place = (table, table.head), table.place
    if not page.game.finished and st.session_state.get("shown") != (game_id, page.revision):
        page.site.keep_awake()
    st.session_state["shown"] = (game_id, page.revision)


def _show_view(page: Page, name: str) -> None:
    paired = not name and views.of_pairing(page, "is_due")
    view = views.find(page, "pairing" if paired else name) or (None if page.has_game else views.VIEWS["new"])
    if view and view.bare:
        view.show(page)
        return
    menu = views.menu(page)
    navigation.top_bar(page, name, menu)
    # Containers that are always there keep the screen below, and a running camera, from being rebuilt.
    with st.container(key="standing"):
        if (view is None or view.totals) and not page.table.joining:
            totals.show(page)
        hands_free.show(page)
        page.show_refusal()
        reminders.show(page, name)
        if not (name or paired):
            views.of_pairing(page, "reminder")
    with page.explaining():
        if held := taps.held():
            with st.container(key="narrow"):
                displacing.show(page, held)
        elif view:
            if view.settles:
                waiting.settle(page)
            with st.container(key="wide" if view.wide else "narrow"):
                if name == "more":
                    view.show(page)
                    navigation.family_links(page, name, menu, look="line")
                else:
                    navigation.family_links(page, name, menu, look="quiet")
                    view.show(page)
        else:
            game.show(page)


def _news(page: Page, view: str, drawn: int | None = None) -> object:
    """All that another device can change about this screen; `drawn` stands in for the latest revision."""
    site = page.site
    if (found := views.find(page, view)) and found.news:
        return bool(page.grant), found.news(page)
    table = site.table(page.table.id, page.cookies) if page.has_game else None
    state = table and (table.revision if drawn is None else drawn, table.desk, table.game.players)
    return bool(page.grant), state, site.store.current_game(page.place), views.of_pairing(page, "news")


@st.fragment(run_every=POLL_S)
def _poll(page: Page, view: str, shown: object) -> None:
    """A fragment, so that nothing is redrawn, and nothing half typed is disturbed, while there is no news."""
    try:
        changed = _news(page, view) != shown
    except TableError:
        changed = True  # the game was deleted, or this device's key was renewed
    except TilesightError:
        return
    if changed:
        st.rerun()
