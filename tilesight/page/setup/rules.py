"""A short page of the rules, for the options in force."""

from html import escape

import streamlit as st

from engine import Rules, TileSet
from engine.tiles import BLANK_SIGN
from tilesight.i18n import game_words
from tilesight.i18n.rule_words import rulebook
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.store.choices import Choices


def show(page: Page) -> None:
    t = page.t
    rules = page.game.rules if page.has_game else _next_rules(page)
    components.heading(t("rules.title"))
    components.note(t("rules.of_game") if page.has_game else t("rules.of_next_game"))
    for title, sentences in rulebook(rules, t).items():
        controls.subheading(title)
        st.html(f'<ul class="ts-rules">{"".join(f"<li>{escape(each)}</li>" for each in sentences)}</ul>')
    tiles = rules.tiles
    controls.subheading(t("rules.tiles", name=game_words.tile_set_name(tiles, t), count=tiles.size))
    drawn = (
        f"<div>{controls.rack_html([face], tiles)}×{tiles.count(face)}</div>"
        for face in (*tiles.letters, BLANK_SIGN)
    )
    st.html(f'<div class="ts-tile-list">{"".join(drawn)}</div>')


def _next_rules(page: Page) -> Rules:
    choices, key = Choices(page.site.store, page.place), page.t.language
    return choices.rules(choices.tiles(key) or TileSet.for_language(key), choices.preset(key))
