"""The inputs for every option and for the tiles, shared by a new game and a running one."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from engine import Rules, TileSet, tilefile
from engine.rules import OPTION_RANGES
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, fields

_USUAL_CLOCK_MINUTES = 30
_USUAL_MOVE_SECONDS = 120
_USUAL_SCORELESS_TURNS = 6


@dataclass
class _Inputs:
    """Each input puts its value into ``chosen``, and returns it."""

    page: Page
    rules: Rules
    key: str
    chosen: dict[str, Any] = field(default_factory=dict)

    def number(self, option: str, *, usual: int = 0) -> int:
        """With a ``usual`` value, 0 is left to a switch."""
        least, most = OPTION_RANGES[option]
        label, value = self.page.t(f"option.{option}"), getattr(self.rules, option) or usual
        self.chosen[option] = fields.number(
            self.page, label, value, least=max(least, bool(usual)), most=most, key=f"{self.key}-{option}"
        )
        return int(self.chosen[option])

    def switch(self, option: str, label: str = "", *, on: object = True, off: object = False) -> bool:
        label = label or self.page.t(f"option.{option}")
        is_on = st.toggle(label, getattr(self.rules, option) != off, key=f"{self.key}-{option}-on")
        self.chosen[option] = on if is_on else off
        return is_on


def family_options(page: Page, rules: Rules, *, key: str) -> Rules:
    """The rules as the inputs now stand. They start from ``rules``, and afresh with a new ``key``."""
    t, inputs = page.t, _Inputs(page, rules, key)
    rack = controls.chips(t("option.rack"), sorted({7, 8, rules.rack}), rules.rack, str, key=f"{key}-rack")
    inputs.switch("check_words")
    inputs.switch("swap_blanks")
    inputs.switch("shortest_word", t("option.three_letters"), on=3, off=2)
    if inputs.switch("move_seconds", t("option.move_limit"), off=0):
        inputs.number("move_seconds", usual=_USUAL_MOVE_SECONDS)
    if inputs.switch("clock_minutes", t("option.clock"), off=0):
        inputs.number("clock_minutes", usual=_USUAL_CLOCK_MINUTES)
        inputs.number("clock_penalty")
    return replace(rules, rack=rack, **inputs.chosen)


def club_options(page: Page, rules: Rules, *, key: str) -> Rules:
    """The same for the options that a family never needs."""
    t, inputs = page.t, _Inputs(page, rules, key)
    controls.subheading(t("option.play"))
    inputs.switch("exchange_needs_full_rack")
    inputs.switch("redraw_blank")
    inputs.switch("lettered_rows")

    controls.subheading(t("option.failed_challenge"))
    inputs.number("challenge_cost")
    if inputs.number("challenge_bonus"):
        inputs.switch("challenge_bonus_per_word")
    if inputs.switch("challenge_loses_turn"):
        inputs.number("free_challenges")

    controls.subheading(t("option.end"))
    inputs.switch("going_out", t("option.going_out_double"), on="double", off="transfer")
    turns = rules.scoreless_turns or _USUAL_SCORELESS_TURNS
    inputs.switch("scoreless_turns", t("option.scoreless_turns", count=turns), on=turns, off=0)
    inputs.switch("level_is_draw")
    return replace(rules, **inputs.chosen)


def tile_set(page: Page, offered: list[TileSet], *, key: str) -> TileSet:
    """One of the ``offered`` sets, at first the first."""
    t, offered = page.t, list(dict.fromkeys(offered))
    if len(offered) == 1:
        return offered[0]
    names = [game_words.tile_set_name(each, t) for each in offered]
    seats = range(len(offered))
    return offered[controls.select(t("option.tile_set"), seats, 0, names.__getitem__, key=f"{key}-set")]


def tile_file(page: Page, tiles: TileSet, *, key: str) -> TileSet:
    """The user's own file in place of ``tiles``, if they load one."""
    t = page.t
    if st.toggle(t("option.own_file"), key=f"{key}-own"):
        components.note(t("option.own_file_help"))
        example = tilefile.dumps(tiles)
        st.download_button(t("option.example_file"), example, "tiles.json", key=f"{key}-example")
        if file := st.file_uploader(t("option.tile_file"), key=f"{key}-file", max_upload_size=1):
            with page.explaining():
                tiles = tilefile.loads(file.getvalue())
                components.note(t("option.tiles_loaded", name=tiles.name, count=tiles.size))
    return tiles


def tile_values(page: Page, tiles: TileSet, *, key: str) -> TileSet:
    """The tiles with any values changed."""
    if not st.toggle(page.t("option.change_values"), key=f"{key}-values"):
        return tiles
    with st.container(horizontal=True, gap="xsmall", key=f"values-{key}"):
        values = {
            letter: fields.number(
                page, letter, value, least=0, most=tilefile.MAX_VALUE, key=f"{key}-value-{letter}-{value}"
            )
            for letter, _, value in tiles.tiles
        }
    return tiles.with_values(values)
