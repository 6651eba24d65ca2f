"""What the organiser, the tables and the television all show of an evening."""

from collections.abc import Callable
from html import escape

import streamlit as st

from tilesight.club import words
from tilesight.club.evening import LARGEST_TOTAL, Board, ClubError, Totals
from tilesight.club.results import Progress
from tilesight.i18n import Translator
from tilesight.page.context import Page
from tilesight.page.kit import fields


def board_html(now: Progress, board: Board, t: Translator, *, with_round: bool = False) -> str:
    """The table, who begins above who follows, and their totals so far."""
    result = now.result(board)
    totals = result.totals or (result.game.totals if result.game and result.state == "playing" else None)
    where = [t("evening.round", round=board.round)] * with_round + [words.table(now, board, t)]
    where += [t("evening.rematch")] * now.have_met(*board.players, before=board.round)
    lines = []
    for seat, entrant in enumerate(board.players):
        won = bool(result.totals and result.totals[seat] > result.totals[1 - seat])
        figure = t("evening.cell_absent") if entrant in board.no_shows else totals[seat] if totals else ""
        name = f'<span translate="no">{escape(now.name(entrant))}</span>'
        lines.append(f"<p>{name}<b>{'★ ' * won}{figure}</b></p>")
    head = f"<span>{escape(' · '.join(where))}</span><span>{t(f'evening.mark_{result.state}')}</span>"
    return f'<div class="ts-meeting ts-{result.state}"><div>{head}</div>{"".join(lines)}</div>'


def standings(page: Page, now: Progress) -> None:
    t = page.t
    labels = t("evening.wins"), t("evening.spread")
    head = "".join(f'<th scope="col">{label}</th>' for label in labels)
    cells = "".join(f'<td data-label="{label}">{{}}</td>' for label in labels)
    rows = "".join(
        f'<tr><td>{row.rank}</td><th scope="row" translate="no">{escape(name)}</th>'
        f"{cells.format(*words.figures(row))}</tr>"
        for name, row in now.standings
    )
    st.html(
        f'<table class="ts-figures ts-ranks"><thead><tr><td></td><td></td>{head}</tr></thead>'
        f"<tbody>{rows}</tbody></table>"
    )


def slip(page: Page, now: Progress, board: Board, start: Totals | None = None) -> Callable[[], Totals]:
    """Two fields. The answer gives their numbers, or refuses."""
    with st.container(key="slip"):
        first, second = (
            fields.number(
                page,
                page.t("evening.points_of", name=now.name(entrant)),
                start[seat] if start else None,
                key=f"slip-{board.key}-{entrant}",
                least=-LARGEST_TOTAL,
                most=LARGEST_TOTAL,
            )
            for seat, entrant in enumerate(board.players)
        )

    def totals() -> Totals:
        if first is None or second is None:
            raise ClubError("slip_incomplete")
        return first, second

    return totals
