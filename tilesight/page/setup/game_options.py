"""Changing the tiles, their values or the options of a game under way."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine import TileSet, edits, tile_set_keys
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.setup import rules_form
from tilesight.page.turn import edit_forms
from tilesight.store.choices import Choices


def show(page: Page) -> None:
    t, rules = page.t, page.game.rules
    # Not the revision: a commit from another device must not wipe what is half entered here.
    key = f"game-{page.table.id}-{abs(hash(rules))}"
    components.heading(t("option.title"))
    components.note(t("option.mid_game"))
    tiles = rules_form.tile_set(page, [rules.tiles, *map(TileSet.for_language, tile_set_keys())], key=key)
    values_area = st.container()
    chosen = rules_form.family_options(page, rules, key=key)
    with controls.advanced(page):
        chosen = rules_form.club_options(page, chosen, key=key)
        tiles = rules_form.tile_file(page, tiles, key=key)
    with values_area:
        chosen = replace(chosen, tiles=rules_form.tile_values(page, tiles, key=key))
    edit = partial(edits.change_rules, rules=chosen)
    if chosen != rules:
        edit_forms.preview(page, edit)

    def apply() -> None:
        if chosen.tiles != rules.tiles and page.table.kind in ("played", "joined"):
            Choices(page.site.store, page.place).correct_tiles(rules.tiles, chosen.tiles)
        if chosen == rules:
            page.go()
        edit_forms.apply(page, edit, then="")

    controls.button(page, "apply-options", t("option.apply"), apply, look="main")
