"""An evening's television: who sits where, then the live totals, then the standings. Nothing scrolls."""

import time
from collections.abc import Sequence
from html import escape
from itertools import count
from math import ceil
from typing import NamedTuple

import streamlit as st

from tilesight.club import words
from tilesight.club.results import Progress
from tilesight.page.context import Page
from tilesight.page.evening import boards
from tilesight.page.kit import controls, navigation

# In hundredths of a 16:9 screen's height. The smallest type is 27 mm on a television of 55 inches.
_WIDTH, _HEIGHT, _SMALLEST_TYPE, _LARGEST_TYPE = 168, 86, 4, 8
_PAGE_S = 10
_LETTER_EMS = 0.52  # a bold letter of a name, on average
_LONGEST_UNCUT_NAME = 22


class _Box(NamedTuple):
    """The room that one entry takes beside its name, in ems."""

    width: float
    height: float


_MEETING, _STANDING, _NAME = _Box(4.6, 3.9), _Box(7.6, 1.4), _Box(1.4, 1.4)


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
        aside = " · ".join(filter(None, (t("room.first_begins"), words.left_over(now, number, t))))
        _fill(now, t("evening.round", round=number), aside, entries, _MEETING)
    else:
        legend = words.missing(now, t) or f"{t('evening.wins')} · {t('evening.spread')}"
        _fill(now, t("room.after", round=number), legend, _standings(now), _STANDING)
    if now and now.evening.is_under_way:
        page.site.keep_awake()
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
    """On as few pages as keep the type legible, and in as many columns as make it largest."""
    letters = min(max(len(now.name(entrant)) for entrant in now.lines), _LONGEST_UNCUT_NAME)
    width = box.width + _LETTER_EMS * letters
    for pages in count(1):
        each = ceil(len(entries) / pages) or 1
        size, rows = max(
            (min(_WIDTH / ceil(each / rows) / width, _HEIGHT / rows / box.height, _LARGEST_TYPE), rows)
            for rows in range(1, each + 1)
        )
        if size >= _SMALLEST_TYPE:
            break
    sheets = "".join(f"<div>{''.join(entries[at : at + each])}</div>" for at in range(0, len(entries), each))
    # The pages turn by the clock, so that a redraw does not return to the first.
    style = f"--rows: {rows}; --type: {size:.2f}; --pages: {pages}; --page-time: {_PAGE_S}s; "
    style += f"animation-delay: -{time.time() % (pages * _PAGE_S):.1f}s"
    st.html(
        f'<div class="ts-room"><div><span role="heading" aria-level="2">{escape(title)}</span>'
        f'<span>{escape(aside)}</span></div><div style="{style}">{sheets}</div></div>'
    )
