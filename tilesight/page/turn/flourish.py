"""A moment's applause for a new score, a whole rack and a change of lead. `flourish.css` plays it."""

import time
from html import escape

import streamlit as st

from tilesight.exports.recap import took_the_lead
from tilesight.page.context import Page
from tilesight.page.kit import components
from tilesight.page.kit.players import seat_class

_LASTS_S = 2.5


def html(page: Page) -> str:
    """For the play that has just come onto this device's screen; nothing after a reload or an undo."""
    game, t = page.game, page.t
    if not _is_news(page) or not (turn := game.turns[-1]).breakdown or turn.player is None:
        return ""
    cheers = [t("flourish.whole_rack")] * bool(turn.breakdown.bonus)
    if took_the_lead(game):
        cheers.append(t("flourish.lead", name=game.players[turn.player]))
    word = components.tiles_html(turn.words[0].tiles, game.rules.tiles) if turn.breakdown.bonus else ""
    lines = "".join(f'<p data-text="{escape(cheer)}"></p>' for cheer in cheers)
    style = f"ts-flourish {seat_class(turn.player)}" + " ts-cheered" * bool(cheers)
    score = f'<strong data-text="+{turn.score}"></strong>'
    return f'<div class="{style}" aria-hidden="true">{word}{score}{lines}</div>'


def _is_news(page: Page) -> bool:
    """It stays news for a moment, as one tap may draw the page several times."""
    turns, now = len(page.game.turns), time.monotonic()
    game_id, known, until = st.session_state.get("flourish", (None, 0, 0.0))
    if (game_id, known) != (page.table.id, turns):
        until = now + _LASTS_S if game_id == page.table.id and turns > known else 0.0
        st.session_state["flourish"] = (page.table.id, turns, until)
    return bool(now < until)
