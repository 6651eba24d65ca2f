"""The strip of totals: who is on turn, the clocks, and the bag with the unseen tiles."""

from collections import Counter
from html import escape

import streamlit as st

from engine import Game
from engine.tiles import BLANK_SIGN
from tilesight.i18n import Translator
from tilesight.page.context import Page
from tilesight.page.kit import controls
from tilesight.page.kit.players import SIGN_HTML, seat_class
from tilesight.page.turn import clock, flourish

_LETTERS_IN_A_ROW = 24
"""What a phone's width holds of all names together; longer ones go in two rows."""


def show(page: Page) -> None:
    game, t = page.game, page.t
    bag = f'<details class="ts-unseen">{_bag_html(game, t, "summary")}{_unseen_html(game, t)}</details>'
    st.html(_strip_html(game, page.table.on_the_clock, bag) + flourish.html(page))
    clock.show(page)


def totals_html(game: Game, t: Translator, on_the_clock: Game | None = None) -> str:
    """The strip with nothing to tap."""
    return _strip_html(game, on_the_clock or game, _bag_html(game, t, "div"))


def _strip_html(game: Game, on_the_clock: Game, bag: str) -> str:
    count, bag = len(game.players), "" if game.wordless or game.finished else bag
    clocks = clock.clocks_html(on_the_clock) if game.rules.clock_minutes else [""] * count
    cards = []
    for player, name in enumerate(game.players):
        on_turn = ' aria-current="true"' if player == on_the_clock.thinking and not game.finished else ""
        style = f"ts-total {seat_class(player)}" + " ts-winner" * (player in game.winners)
        style += " ts-left" * (player in game.left)
        cards.append(
            f'<div class="{style}"{on_turn}><span translate="no">{SIGN_HTML}{escape(name)}</span>'
            f"<div><b>{game.totals[player]}</b>{clocks[player]}</div></div>"
        )
    crowded = count > 2 and count * max(map(len, game.players)) > _LETTERS_IN_A_ROW
    style = "ts-totals" + " ts-crowded" * crowded
    return f'<div class="{style}"><div class="ts-seats">{"".join(cards)}</div>{bag}</div>'


def _bag_html(game: Game, t: Translator, tag: str) -> str:
    return f'<{tag} class="ts-total ts-bag"><span>{t("totals.bag")}</span> <b>{game.bag}</b></{tag}>'


def _unseen_html(game: Game, t: Translator) -> str:
    """Every letter keeps its place, so that a used-up one is seen to be gone."""
    tiles, left = game.rules.tiles, Counter(game.unseen)
    faces = "".join(
        f'<li class="{"" if left[face] else "ts-used-up"}">{controls.rack_html([face], tiles)}'
        f"<span>{left[face]}</span></li>"
        for face in (*tiles.letters, BLANK_SIGN)
    )
    where = t("totals.unseen_where", bag=game.bag, racks=max(0, left.total() - game.bag))
    return (
        f'<div class="ts-card"><div class="ts-subheading">{t("totals.unseen")}</div>'
        f'<p class="ts-note">{where}</p><ul>{faces}</ul></div>'
    )
