"""The score sheet, with a column for each player."""

from collections.abc import Iterable

import streamlit as st

from engine import Game, Play
from tilesight.exports.rounds import Round, rounds
from tilesight.i18n import Translator
from tilesight.page.context import Page
from tilesight.page.kit.players import SIGN_HTML, name_html, seat_class
from tilesight.page.turn.move_card import action_html, signed

_LATEST_ROUNDS = 2


def show(page: Page) -> None:
    if page.game.turns:
        title = f'<div class="ts-subheading" role="heading" aria-level="3">{page.t("sheet.title")}</div>'
        st.html(title + sheet_html(page.game, page.t))


def latest(page: Page) -> None:
    """The end of the sheet, for a phone, where the whole is below the board."""
    game = page.game
    if game.turns and not game.finished:
        rows = _rows_html(game, rounds(game)[-_LATEST_ROUNDS:], page.t, sign=SIGN_HTML)
        # Hidden from screen readers, which have the sheet itself.
        st.html(f'<div class="ts-latest" aria-hidden="true">{_table_html(game, rows)}</div>')


def sheet_html(game: Game, t: Translator) -> str:
    """Where its height is limited, it opens at its end."""
    names = "".join(f'<th scope="col">{name_html(name, seat)}</th>' for seat, name in enumerate(game.players))
    head = f"<thead><tr><td></td>{names}</tr></thead>{_head_starts_html(game, t)}"
    table = _table_html(game, head + _rows_html(game, rounds(game), t))
    return f'<div class="ts-pad" role="region" tabindex="0" aria-label="{t("sheet.title")}">{table}</div>'


def _table_html(game: Game, rows: str) -> str:
    return f'<table class="ts-sheet ts-columns-{len(game.players)}">{rows}</table>'


def _head_starts_html(game: Game, t: Translator) -> str:
    cells = "".join(
        f'<td class="{seat_class(player)}">'
        + f'<div class="ts-entry"><span>{t("line.head_start")}</span> <span><b>{points}</b></span></div>'
        * bool(points)
        + "</td>"
        for player, points in enumerate(game.head_starts)
    )
    return f"<tbody><tr><td></td>{cells}</tr></tbody>" if cells else ""


def _rows_html(game: Game, shown: Iterable[Round], t: Translator, *, sign: str = "") -> str:
    rows = []
    for row in shown:
        cells = "".join(
            f'<td class="{seat_class(player)}">'
            f"{''.join(_entry_html(game, index, player, t, sign) for index in row.cells[player])}</td>"
            for player in range(len(game.players))
        )
        rows.append(f"<tr><td>{row.number or ''}</td>{cells}</tr>")
    return f"<tbody>{''.join(rows)}</tbody>"


def _entry_html(game: Game, index: int, player: int, t: Translator, sign: str) -> str:
    turn = game.turns[index]
    what, points = action_html(turn, t), turn.points[player]
    if index in game.withdrawn:
        what = f"<s>{what}</s>"
    styles = {
        "ts-entry": True,
        "ts-play": isinstance(turn.event, Play),
        "ts-newest": index == len(game.turns) - 1,
        "ts-misfit": turn.misfit,
    }
    figures = f"<b>{signed(points)}</b> <small>{signed(turn.totals[player])}</small>"
    return (
        f'<div class="{" ".join(name for name, applies in styles.items() if applies)}">'
        f"{sign}<span>{'⚠ ' * bool(turn.misfit)}{what}</span> <span>{figures * bool(points)}</span></div>"
    )
