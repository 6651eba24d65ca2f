"""The players' clocks and the countdown of a move. `clock.js` keeps what has a `data-left` ticking."""

import math
import time
from contextlib import suppress
from dataclasses import replace
from html import escape

import streamlit as st

from engine import Game, TilesightError
from engine.timekeeping import seconds_on_move, set_clock
from tilesight.i18n import Translator
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls, fields

_VISIT = "clock-held-at"
_HOLDING_VIEWS = ("challenge", "edit", "end")
_MOST_MINUTES = 9999


def clocks_html(game: Game) -> list[str]:
    """Each player's time left."""
    now = time.time()
    return [
        f'<span class="ts-clock{" ts-overtime" * (math.ceil(left) < 0)}"'
        f"{_ticking(left, _runs(game) and seat == game.thinking)}>{_minutes(left)}</span>"
        for seat, left in enumerate(_seconds_left(game, now))
    ]


def status_html(game: Game, t: Translator) -> str:
    """That the clock stands still, or the countdown of the move; empty if there is neither."""
    if not game.rules.timed or game.finished:
        return ""
    limit, used = game.rules.move_seconds, seconds_on_move(game, time.time())
    if game.clock.paused:
        clock = game.clock
        words = t(
            "clock.challenged" if clock.challenged else "clock.correcting" if clock.held else "clock.paused"
        )
        icon = components.icon_html("pause_circle")
        return f'<div class="ts-stopped" role="status">{icon}{escape(words)}</div>'
    if not limit or used is None:
        return ""
    left = limit - used
    return (
        f'<div class="ts-countdown{" ts-up" * (left <= 0)}" role="timer">'
        f'<span class="ts-time-left">{escape(t("clock.this_move"))}</span>'
        f'<span class="ts-time-up">{escape(t("clock.time_up"))}</span>'
        f'<progress max="{limit}" value="{max(0, left):.0f}" aria-hidden="true"></progress>'
        f"<b{_ticking(left, True)}>{_minutes(left)}</b></div>"
    )


def show(page: Page) -> None:
    """The bar under the totals. A clock can be set while it is paused."""
    game = page.table.on_the_clock
    if status := status_html(game, page.t):
        st.html(status)
        if game.clock.paused and not game.clock.held and game.rules.clock_minutes:
            with st.expander(page.t("clock.set"), icon=":material/timer:"):
                _set_form(page)


def pause_button(page: Page) -> None:
    if not page.game.rules.timed or page.game.finished:
        return
    paused = page.game.clock.paused

    def switch(game: Game) -> Game:
        return replace(game, clock=(game.clock.resume if paused else game.clock.pause)(time.time()))

    label, icon = (page.t("totals.resume"), "play_arrow") if paused else (page.t("totals.pause"), "pause")
    name = "resume" if paused else "pause"
    controls.button(
        page, name, label, lambda: page.seat.to_change().set_clock(switch), icon=icon, narrow=True
    )


def hold(page: Page) -> None:
    """Stop the clock until this device leaves the challenge, the corrections or the ending.

    Once a visit, so that anyone can start it again.
    """
    visit = (page.table.id, st.query_params.get("view"))
    if not page.game.rules.timed or st.session_state.get(_VISIT) == visit:
        return
    st.session_state[_VISIT] = visit
    if _runs(page.game) or page.seat.holds_clock:
        with page.explaining():
            page.seat.hold_clock(challenged=visit[1] == "challenge")
            st.rerun()


def let_go(page: Page, view: str) -> None:
    """On every screen: start the clock that this tab stopped, or this device before a reload."""
    game_id = page.table.id if page.has_game else None
    held, _ = st.session_state.get(_VISIT) or (None, None)
    if view in _HOLDING_VIEWS and held in (None, game_id):
        return
    if _VISIT not in st.session_state and view != "scoreboard":
        held = game_id
    st.session_state[_VISIT] = None
    with suppress(TilesightError):  # the game is gone, or the right to it
        seat = held and page.site.seat(page.site.table(held, page.cookies), page.cookies, page.device)
        if seat and seat.holds_clock:
            seat.release_clock()
            st.rerun()


def _set_form(page: Page) -> None:
    t, game = page.t, page.table.on_the_clock
    shown = [math.ceil(left) for left in _seconds_left(game, time.time())]
    components.note(t("clock.set_help"))
    typed = [_time_input(page, seat, left) for seat, left in enumerate(shown)]

    def apply() -> None:
        used = [60 * game.rules.clock_minutes - left for left in typed]
        page.seat.to_change().set_clock(
            lambda now: replace(now, clock=set_clock(page.table.on_the_clock, used, time.time()).clock)
        )
        page.notify(t("clock.was_set"))

    controls.button(page, "set-clock", t("clock.apply"), apply)


def _time_input(page: Page, seat: int, left: int) -> int:
    """A phone's number pad has no minus sign, so overtime has a box of its own."""
    t, name, key = page.t, page.game.players[seat], f"left-{seat}-{left}"
    minutes, seconds = divmod(min(abs(left), 60 * _MOST_MINUTES), 60)
    with st.container(horizontal=True, key=f"pairs-{key}"):
        with st.container():
            minutes = fields.number(
                page, t("clock.minutes", name=name), minutes, least=0, key=f"{key}-minutes"
            )
        with st.container():
            label = t("clock.seconds", name=name)
            seconds = fields.number(page, label, seconds, least=0, most=59, key=f"{key}-seconds")
    over = st.checkbox(markdown_safe(t("clock.over", name=name)), left < 0, key=f"{key}-over")
    return (60 * minutes + seconds) * (-1 if over else 1)


def _runs(game: Game) -> bool:
    return not (game.finished or game.clock.paused) and seconds_on_move(game, time.time()) is not None


def _seconds_left(game: Game, now: float) -> list[float]:
    """Rounded, or the fraction of a millisecond that setting the clock leaves would show as a second."""
    return [round(60 * game.rules.clock_minutes - used, 2) for used in game.seconds_used(now)]


def _ticking(left: float, running: bool) -> str:
    return f' data-left="{left:.2f}"' if running else ""


def _minutes(left: float) -> str:
    minutes, seconds = divmod(abs(math.ceil(left)), 60)
    return f"{'−' * (math.ceil(left) < 0)}{minutes}:{seconds:02}"
