"""The strip of totals: who is on turn, the clocks, and the bag."""

import math
import time
from html import escape

import streamlit as st

from engine import Game
from tilesight.i18n import Translator
from tilesight.page.context import Page


def show(page: Page) -> None:
    st.html(totals_html(page.game, page.t))


def totals_html(game: Game, t: Translator) -> str:
    clocks = _clocks(game) if game.rules.clock_minutes else [""] * len(game.players)
    cards = []
    for player, name in enumerate(game.players):
        on_turn = ' aria-current="true"' if player == game.on_turn and not game.finished else ""
        style = "ts-total ts-winner" if player in game.winners else "ts-total"
        figures = f"<b>{game.totals[player]}</b>{clocks[player]}"
        cards.append(f'<div class="{style}"{on_turn}><span>{escape(name)}</span><div>{figures}</div></div>')
    bag = f'<div class="ts-total ts-bag"><span>{t("totals.bag")}</span><div><b>{game.bag}</b></div></div>'
    return f'<div class="ts-totals">{"".join(cards)}{bag}</div>'


def _clocks(game: Game) -> list[str]:
    """The time left. The browser keeps the running clock ticking, from its `data-left`."""
    now = time.time()
    clocks = []
    for used, soon in zip(game.seconds_used(now), game.seconds_used(now + 1), strict=True):
        left = 60 * game.rules.clock_minutes - used
        minutes, seconds = divmod(abs(math.ceil(left)), 60)
        style, sign = ("ts-clock ts-overtime", "−") if math.ceil(left) < 0 else ("ts-clock", "")
        running = f' data-left="{left:.2f}"' if soon - used > 0.5 else ""
        clocks.append(f'<span class="{style}"{running}>{sign}{minutes}:{seconds:02}</span>')
    return clocks
