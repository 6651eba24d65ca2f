"""What stands behind every screen: the style, this device's preferences, notices and speech."""

import json

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import vision
from engine import TileSet
from tilesight.i18n import LANGUAGE_COOKIE, language_for
from tilesight.i18n.turn_words import spoken
from tilesight.page.context import DEVICE_COOKIE, Page, markdown_safe
from tilesight.page.kit import assets, components, players, taps

SPEECH_COOKIE = "tilesight-speech"


def language() -> str:
    """The language chosen on this device, or else its browser's."""
    chosen, browser = st.context.cookies.get(LANGUAGE_COOKIE), st.context.headers.get("Accept-Language")
    return language_for(
        ",".join(filter(None, (st.session_state.get("language"), chosen, st.context.locale, browser)))
    )


def speech_switch(page: Page) -> None:
    components.switch(page.t("settings.speech"), "speech", default=_speaks())


def prepare(page: Page) -> DeltaGenerator:
    """Style the page, and return the hidden container for the parts that show nothing."""
    st.set_page_config(page_title="Tilesight", layout="wide")
    backstage = st.container(key="backstage")
    # Streamlit's uploader speaks English only; page.css puts these texts in its place.
    uploader = json.dumps(page.t("shell.choose_file"), ensure_ascii=False)
    backstage.html(f"<style>{assets.style()}:root {{ --ts-choose-file: {uploader}; }}</style>")
    return backstage


def colour_seats(page: Page) -> None:
    """Before the screen is drawn, so that nobody is shown in another's colour."""
    st.html(f"<style>{players.colour_style(players.colours(page))}</style>")


def mount(page: Page) -> None:
    state = st.session_state
    state["runs"] = state.get("runs", 0) + 1
    cookies = {SPEECH_COOKIE: str(int(_speaks()))}
    if page.site.shared:
        cookies[DEVICE_COOKIE] = page.device
    held, speech = page.shown, None
    if page.has_game and _speaks():
        speech = {"turns": len(page.game.turns), "text": spoken(page.game, page.t)}
    components.part(
        "kit/shell",
        key="shell",
        run=state["runs"],
        screen=f"{st.query_params.get('view')} {st.query_params.get('game')} {held is None}"
        f" {state.get('refusals')} {taps.held() is None}",
        address={name: st.query_params.get(name) for name in ("view", "game", "turn")},
        language=page.t.language,
        cookies=cookies | ({LANGUAGE_COOKIE: state["language"]} if "language" in state else {}),
        texts=page.t.section("shell"),
        limit=vision.MAX_PHOTO_BYTES,
        atWork=bool(held and held.draft.touched),
        speech=speech,
        maySignal=_may_signal(page),
        redirect=state.get("redirect"),
        playing=(playing := _game_in_play(page)),
        betweenGames=not playing or st.query_params.get("view") == "new",
        wordLists=[
            state.get("list-language"),
            page.game.rules.tiles.language if page.has_game else None,
            TileSet.for_language(state["tiles"]).language if "tiles" in state else None,
        ],
    )
    for notice in state.pop("notices", ()):
        st.toast(markdown_safe(notice))


def _game_in_play(page: Page) -> str | None:
    """The table's unfinished game, also while an older one is looked at."""
    if page.has_game and not page.game.finished:
        return page.table.id
    return page.in_play.id if page.in_play else None


def _may_signal(page: Page) -> bool:
    """Whether a countdown runs, or a tap or another device may start one. Readying sound holds a tap up."""
    if page.site.shared or "view" in st.query_params or not page.has_game:
        return True
    return page.game.finished or bool(page.game.rules.move_seconds)


def _speaks() -> bool:
    return bool(st.session_state.get("speech", st.context.cookies.get(SPEECH_COOKIE) == "1"))
