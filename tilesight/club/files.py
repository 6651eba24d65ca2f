"""An evening as files: a page to print or publish, a table for spreadsheets, and TSH's."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from html import escape

from engine import Game
from tilesight.club import words
from tilesight.club.evening import Board
from tilesight.club.results import Progress
from tilesight.exports import Cell, sheets
from tilesight.i18n import Translator

_STYLE = """
h2 { margin: 1.4rem 0 0.4rem; font-size: 13pt; break-after: avoid; overflow-wrap: anywhere; }
.list { width: 100%; }
.list td, .list th { padding: 0.2em 0.5em; border-bottom: 1px solid #ccc; text-align: left; }
.list td { overflow-wrap: anywhere; }
.list tr { break-inside: avoid; }
.list :is(td, th):nth-child(n + 3) { text-align: right; }
.list :is(td, th):first-child { width: 5em; }
section { break-before: page; }
"""


def file_name(now: Progress, suffix: str) -> str:
    return f"tilesight-{date.fromtimestamp(now.entry.started)}.{suffix}"


def printable_page(now: Progress, games: Iterable[tuple[Board, Game]], t: Translator) -> bytes:
    """The standings, the rounds, and the sheet and board of each game. It loads nothing else."""
    title = escape(words.title(now, t))
    head = [t("evening.rank"), t("column.player"), t("evening.wins"), t("evening.spread")]
    rows = ([str(row.rank), name, *words.figures(row)] for name, row in now.standings)
    parts = [f"<h1>{title}</h1>", _heading(t("evening.standings")), _table(rows, head)]
    parts.append(_note(words.missing(now, t)))
    for number, round_ in enumerate(now.evening.rounds, 1):
        boards = (
            [words.table(now, b, t), words.players(now, b), words.result(now, b, t)] for b in round_.boards
        )
        parts += [_heading(t("evening.round", round=number)), _table(boards)]
        parts.append(_note(words.left_over(now, number, t)))
    for board, game in games:
        where = [t("evening.round", round=board.round), words.table(now, board, t), words.players(now, board)]
        parts.append(f"<section>{_heading(' · '.join(where))}{sheets.game_html(game, t)}</section>")
    body = "\n".join(parts)
    return f"""<!doctype html>
<html lang="{t.language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><style>{sheets.PRINT_STYLE}{_STYLE}</style>
{body}
</html>
""".encode(errors="replace")


def standings_csv(now: Progress, t: Translator) -> bytes:
    """A row for each player: their standing, then for each round the opponent and both totals."""
    head: list[Cell] = [t("evening.rank"), t("column.player"), t("evening.wins"), t("evening.spread")]
    rounds = [dict(_cells(now, number, t)) for number in range(len(now.evening.rounds))]
    for number in range(1, len(rounds) + 1):
        head += [t(f"evening.column_{column}", round=number) for column in ("opponent", "for", "against")]
    rows = [head]
    for name, row in now.standings:
        cells = (cell for each in rounds for cell in each[row.player])
        rows.append([row.rank, name, t.number(row.wins), row.spread, *cells])
    return sheets.csv_file(rows, t)


def _cells(now: Progress, index: int, t: Translator) -> Iterator[tuple[int, list[Cell]]]:
    players, round_ = now.tournament.players, now.tournament.rounds[index]
    for meeting in round_.meetings:
        totals: Sequence[Cell] = meeting.totals or ("", "")
        yield meeting.first, [players[meeting.second].name, *totals]
        yield meeting.second, [players[meeting.first].name, *totals[::-1]]
    forfeits = {
        now.lines[own]: f"{now.name(other)} ({t('evening.mark_forfeited')})"
        for board in now.evening.rounds[index].boards
        for own, other in (board.players, board.players[::-1])
        if board.no_shows
    }
    for bye in round_.byes:
        why = t("evening.cell_absent") if bye.absent else t("evening.cell_bye")
        yield bye.player, [forfeits.get(bye.player, why), "" if bye.spread is None else bye.spread, ""]


def _heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def _note(text: str) -> str:
    return text and f"<p>{escape(text)}</p>"


def _table(rows: Iterable[Sequence[Cell]], head: Sequence[Cell] = ()) -> str:
    top = sheets.html_row(head, "th") if head else ""
    return f'<table class="list">{top}{"".join(sheets.html_row(row, "td") for row in rows)}</table>'
