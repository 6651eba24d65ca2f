"""All racks of a finished game. Only the tiles that do not follow from the game are typed."""

from collections import Counter
from functools import partial
from html import escape

import streamlit as st

from engine import Game
from engine.events import Move
from engine.racks import Held, racks_held
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, fields
from tilesight.page.kit.players import seat_class
from tilesight.page.review import exercise
from tilesight.review.kept_racks import game_with_racks
from tilesight.review.lesson import may_teach
from tilesight.store.racks import KeptRacks, Slot
from tilesight.table import rack_entry

_LONGEST_TEXT = 30


def show(page: Page) -> None:
    t = page.t
    components.heading(t("racks.title"))
    if not may_teach(page.game):
        controls.text(t("racks.not_finished"))
        return
    game = game_with_racks(page.site.store, page.table.id, page.game)
    racks = racks_held(game)
    components.note(t("racks.help"))
    for player, name in enumerate(game.players):
        if theirs := [held for held in racks if held.player == player]:
            known = sum(held.whole for held in theirs)
            controls.subheading(t("racks.of", name=name, known=known, count=len(theirs)))
            with st.container(key=f"card-racks-of-{player}"):
                for held in theirs:
                    _row(page, game, held)
    listed = st.query_params.get("listed")
    controls.link(page, "to-review", t("racks.done"), "review", look="main", listed=listed)


def _row(page: Page, game: Game, held: Held) -> None:
    t, tiles, move = page.t, game.rules.tiles, game.events[held.index]
    assert isinstance(move, Move)
    line, drawn = game_words.line(game, held.index, t), exercise.rack_html(page, held.tiles, held.size)
    st.html(f'<div class="ts-held {seat_class(held.player)}"><p>{escape(line)}</p>{drawn}</div>')
    if (to_name := held.size - len(held.follows)) <= 0 and not held.fault:
        return
    # A faulty rack is shown whole, so that the fault can be seen.
    typed = move.rack if held.fault else tuple((Counter(move.rack) - Counter(held.follows)).elements())
    text = rack_entry.text_of(typed, tiles)
    key = f"drawn-{page.table.id}-{held.index}"
    st.session_state[key] = text
    fields.text(
        t("racks.field", line=line),
        key=key,
        max_chars=max(_LONGEST_TEXT, len(text)),
        placeholder=t("racks.to_type", count=max(to_name, 0)),
        label_visibility="collapsed",
        on_change=page.on_input(partial(_keep, page, held, key)),
    )
    if held.fault:
        values = {"size": held.size, "used": " ".join(held.used), "follows": " ".join(held.follows)}
        components.advice(t(f"racks.{held.fault}", **values))


def _keep(page: Page, held: Held, key: str) -> None:
    typed = rack_entry.typed_tiles(st.session_state[key], page.game.rules.tiles)
    slot = Slot.at(page.game, held.player, held.index)
    KeptRacks(page.site.store, page.table.id).keep(slot, rack_entry.completed(held, typed))
