"""The start screen: who plays and one tap, with everything else remembered from last time."""

import streamlit as st

import samples
from engine import Game, Rules, tile_set_keys
from engine.game import MIN_PLAYERS
from tilesight.page.context import Page
from tilesight.page.evening import phones
from tilesight.page.kit import controls, navigation
from tilesight.page.setup import game_setup, roll_call
from tilesight.people import Person, game_for
from tilesight.store import Kind


def show(page: Page) -> None:
    t = page.t
    last = page.site.store.setting(_setting(page), {})
    tagline = "" if last else f"<p>{t('start.tagline')}</p>"  # later its room goes to the people
    st.html(f'<div class="ts-hero">{navigation.logo("TILESIGHT")}{tagline}</div>')
    chosen = roll_call.for_one_game(page, "start", usual=_last_players(page, last))
    players = _with_stand_ins(page, chosen)
    keys = tile_set_keys()
    usual = last.get("tiles", t.language)
    tiles = controls.select(t("start.tiles"), keys, usual, lambda key: t(f"tile_set.{key}"), key="tiles")
    setup = game_setup.choose(page, tiles, players)

    def start(kind: Kind) -> None:
        roll_call.check_answered("start")
        game_id = page.create_game(game_for(players, setup.rules, first=setup.first or 0), kind=kind)
        page.site.store.set_setting(_setting(page), {"people": [p.id for p in chosen], "tiles": tiles})
        game_setup.remember(page, setup)
        roll_call.forget(page, "start")
        page.go(game=game_id)

    def demonstrate() -> None:
        names, language = (t("demo.first"), t("demo.second")), samples.demo_game().language
        page.go(game=page.create_game(Game(names, Rules.for_language(language)), kind="demo"))

    drawing = setup.first is None
    label = t("start.finish_draw" if drawing else "solo.start" if len(players) == 1 else "start.start")
    controls.button(
        page, "start", label, lambda: start("played"), look="main", icon="play_arrow", disabled=drawing
    )
    with controls.tool_row("other-starts"):
        controls.button(page, "join", t("start.join"), lambda: start("joined"), look="tool", icon="login")
        controls.button(page, "demo", t("start.demo"), demonstrate, look="tool", icon="smart_display")
    phones.invitation(page)


def _last_players(page: Page, last: dict[str, list[str]]) -> list[str]:
    """Earlier releases remembered names."""
    named = map(page.site.store.people.named, last.get("players", []))
    return last.get("people", [person.id for person in named if person])


def _with_stand_ins(page: Page, chosen: list[Person]) -> list[Person]:
    """One name is a game for one, and none a game for two."""
    names = (page.t("start.player", number=number + 1) for number in range(MIN_PLAYERS))
    return chosen or [Person("", name, 0, state="guest") for name in names]


def _setting(page: Page) -> str:
    return f"start.{page.place}"
