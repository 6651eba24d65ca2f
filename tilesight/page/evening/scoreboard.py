"""The view-only scoreboard, for a television or a stream. It follows its table from game to game."""

from html import escape

import streamlit as st

from tilesight.i18n import turn_words
from tilesight.page.context import Page
from tilesight.page.kit import components, navigation, shell
from tilesight.page.turn import clock, flourish, move_card
from tilesight.page.turn.totals import totals_html


def show(page: Page) -> None:
    t = page.t
    place = page.site.store.places().get(page.place, "")
    if not page.has_game:
        name = f'<div class="ts-heading" role="heading" aria-level="2">{escape(place)}</div>' * bool(place)
        logo, waiting = navigation.logo("TILESIGHT"), t("scoreboard.waiting")
        st.html(f'<div class="ts-hero ts-no-game">{logo}{name}<p>{waiting}</p></div>')
        return
    game, running = page.game, page.table.on_the_clock
    state = turn_words.state(game, t)
    title = f'<div class="ts-heading">{escape(" · ".join(filter(None, (place, state))))}</div>'
    last = next((turn for turn in reversed(game.turns) if turn.player is not None), None)
    with st.container(key="scoreboard"):
        components.live_board(page)
        with st.container():
            card = move_card.card_html(game, last, t) if last else ""
            card += "".join(f"<p>{escape(lost)}</p>" for lost in turn_words.lost_turns(game, t))
            standings = title + totals_html(game, t, running) + clock.status_html(running, t) + card
            st.html(f'<div class="ts-standings">{standings}</div>{flourish.html(page)}')
            shell.speech_switch(page)
