"""An evening's television: who sits where, then the live totals, then the standings. Nothing scrolls."""

from collections.abc import Sequence
from html import escape
from math import ceil
from typing import NamedTuple

import streamlit as st

from tilesight.club import words
from tilesight.club.results import Progress
from tilesight.page.context import Page
from tilesight.page.widgets import boards, controls, navigation

_SCREEN = (168, 86)  # what the list may fill of a 16:9 screen, in hundredths of its height
_LARGEST_TYPE = 8
_LETTER_EMS = 0.52  # a bold letter of a name, on average
_LONGEST_UNCUT_NAME = 22


class _Box(NamedTuple):
    """The room that one entry takes beside its name, in ems."""

    width: float
    height: float


_MEETING, _STANDING, _NAME = _Box(5.4, 3.9), _Box(7.6, 1.4), _Box(1.4, 1.4)


def news(page: Page) -> Progress | None:
    return Progress.latest(page.site.store)


def show(page: Page) -> None:
    t, now = page.t, news(page)
    if now is None or not now.evening.entrants:
        logo, waiting = navigation.logo("TILESIGHT"), t("room.waiting")
        st.html(f'<div class="ts-hero ts-no-game">{logo}<p>{waiting}</p></div>')
    elif not (number := len(now.evening.rounds)):
        names = sorted(map(now.name, now.evening.here), key=str.casefold)
        entries = [f'<div class="ts-rank"><span translate="no">{escape(n)}</span></div>' for n in names]
        _fill(now, t("evening.who_is_here"), t("evening.here", count=len(names)), entries, _NAME)
    elif now.evening.finished:
        _fill(now, t("room.final"), words.winners(now, t), _standings(now), _STANDING)
    elif any(board.round == number for board in now.unsettled):
        entries = [boards.board_html(now, board, t) for board in now.evening.rounds[-1].boards]
        _fill(now, t("evening.round", round=number), words.left_over(now, number, t), entries, _MEETING)
    else:
        legend = f"{t('evening.wins')} · {t('evening.spread')}"
        _fill(now, t("room.after", round=number), legend, _standings(now), _STANDING)
    if not page.site.shared:
        controls.link(page, "back", t("nav.back"), "evening", look="quiet", icon="arrow_back", narrow=True)


def _standings(now: Progress) -> list[str]:
    return [
        f'<div class="ts-rank{" ts-leads" * (row.rank == 1)}"><i>{row.rank}</i>'
        f'<span translate="no">{escape(name)}</span><b>{wins}</b><i>{spread}</i></div>'
        for name, row in now.standings
        for wins, spread in [words.figures(row)]
    ]


def _fill(now: Progress, title: str, aside: str, entries: Sequence[str], box: _Box) -> None:
    """In as many columns as give the largest type."""
    letters = min(max(len(now.name(entrant)) for entrant in now.lines), _LONGEST_UNCUT_NAME)
    width, count = box.width + _LETTER_EMS * letters, max(len(entries), 1)
    sizes = {
        columns: min(
            _SCREEN[0] / columns / width, _SCREEN[1] / ceil(count / columns) / box.height, _LARGEST_TYPE
        )
        for columns in range(1, 9)
    }
    columns = max(sizes, key=sizes.__getitem__)
    style = f"--rows: {ceil(count / columns)}; --type: {sizes[columns]:.2f}"
    st.html(
        f'<div class="ts-room"><div><span role="heading" aria-level="2">{escape(title)}</span>'
        f"<span>{escape(aside)}</span></div>"
        f'<div style="{style}">{"".join(entries)}</div></div>'
    )
