"""The start screen: names and one tap, with everything else remembered from last time."""

import time
from collections import Counter

import streamlit as st

import samples
from engine import Clock, Game, Rules, tile_set_keys
from engine.game import MAX_PLAYERS, MIN_PLAYERS
from tilesight.errors import TableError
from tilesight.page.context import Page
from tilesight.page.screens import phones
from tilesight.page.widgets import controls, game_setup, navigation
from tilesight.store import Kind

LONGEST_NAME = 30


def show(page: Page) -> None:
    t = page.t
    last = page.site.store.setting(_setting(page), {})
    st.html(f'<div class="ts-hero">{navigation.logo("TILESIGHT")}<p>{t("start.tagline")}</p></div>')
    players = _names(page, last.get("players", []))
    keys = tile_set_keys()
    usual = last.get("tiles", t.language)
    tiles = st.selectbox(
        t("start.tiles"),
        keys,
        keys.index(usual if usual in keys else "en"),
        lambda key: t(f"tile_set.{key}"),
        key="tiles",
    )
    setup = game_setup.choose(page, tiles, players)

    def start(kind: Kind) -> None:
        name, count = Counter(players).most_common(1)[0]
        if count > 1:
            raise TableError("same_names", name=name)
        game = Game(players, setup.rules, first=setup.first, clock=Clock(started=time.time()))
        game_id = page.create_game(game, kind=kind)
        page.site.store.set_setting(_setting(page), {"players": players, "tiles": tiles})
        game_setup.remember(page, setup)
        page.go(game=game_id)

    def demonstrate() -> None:
        names, language = (t("demo.first"), t("demo.second")), samples.demo_game().language
        page.go(game=page.create_game(Game(names, Rules.for_language(language)), kind="demo"))

    controls.button(page, "start", t("start.start"), lambda: start("played"), look="main", icon="play_arrow")
    with controls.tool_row("other-starts"):
        controls.button(page, "join", t("start.join"), lambda: start("joined"), look="tool", icon="login")
        controls.button(page, "demo", t("start.demo"), demonstrate, look="tool", icon="smart_display")
    phones.invitation(page)


def _names(page: Page, last: list[str]) -> list[str]:
    """Two players always, under a stand-in name if need be; a third and a fourth where one is typed."""
    names = []
    with st.container(horizontal=True, key="pairs-names"):
        for index in range(MAX_PLAYERS):
            label = page.t("start.player", number=index + 1)
            needed = index < MIN_PLAYERS
            typed = st.text_input(
                label,
                last[index] if index < len(last) else "",
                max_chars=LONGEST_NAME,
                placeholder=label if needed else page.t("start.optional_player", number=index + 1),
                label_visibility="collapsed",
                key=f"seat-{index}-name",
            )
            names.append(" ".join(typed.split()) or (label if needed else ""))
    return [name for name in names if name]


def _setting(page: Page) -> str:
    return f"start.{page.place}"
