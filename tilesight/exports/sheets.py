"""Files for people: the score sheet as CSV and as HTML, and a club's results."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from html import escape

from engine import Board, Game, Rules, Square, Turn
from engine.board import CENTRE, SIZE
from engine.game import MAX_PLAYERS
from tilesight.exports import seats
from tilesight.exports.rounds import rounds
from tilesight.i18n import Translator, game_words, turn_words
from tilesight.people.summary import Summary

Cell = str | int

_LONGEST_NAME_IN_A_FILE_NAME = 20
PRINT_STYLE = """
body { max-width: 44rem; margin: 1.5rem auto; padding: 0 1rem; font: 11pt/1.35 sans-serif; color: #111; }
h1 { margin-bottom: 0; font-size: 16pt; }
h1, p { overflow-wrap: break-word; }
table { border-collapse: collapse; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
@media screen { .rounds { overflow-x: auto; } }
.sheet { width: 100%; }
.sheet td, .sheet th { padding: 0.25em 0.5em; border: 1px solid #bbb; text-align: left; vertical-align: top; }
.sheet tr { break-inside: avoid; }
.sheet td:first-child { width: 1em; color: #555; text-align: right; }
.sheet div { display: flex; flex-wrap: wrap; gap: 0 0.6em; }
.sheet div > :last-child { margin-left: auto; white-space: nowrap; }
.sheet small { display: inline-block; min-width: 2em; color: #555; text-align: right; }
.sheet tfoot { background: #f1f1f1; font-weight: bold; }
.sheet tfoot td { text-align: right; }
@media screen and (max-width: 30rem) {
  body { padding: 0 0.5rem; font-size: 9.5pt; }
  .sheet td, .sheet th { padding-inline: 0.25em; }
}
.board { margin: 1.5rem auto; break-inside: avoid; }
.board td { width: 1.7em; height: 1.7em; padding: 0; border: 1px solid #999; text-align: center; }
.board th { font-size: 8pt; font-weight: normal; }
.tile { background: #f6e7bd; font-weight: bold; }
.blank { font-style: italic; text-decoration: underline; }
.triple_word { background: #efa79f; } .double_word { background: #fbdfdb; }
.triple_letter { background: #9dc0e8; } .double_letter { background: #dcedf7; }
"""


@dataclass(frozen=True)
class Result:
    """A game for the list of results. ``date`` is its start, in seconds since 1970."""

    place: str
    date: float
    game: Game | Summary


def score_sheet_csv(game: Game, t: Translator) -> bytes:
    """A row for each line of the score sheet, with every player's total after it."""
    return csv_file(_sheet_rows(game, t), t)


def results_csv(results: Iterable[Result], t: Translator) -> bytes:
    """A row for each game, with its players, totals and winner."""
    seats = range(1, MAX_PLAYERS + 1)
    heads = [t(key, number=seat) for seat in seats for key in ("column.player_n", "column.points_n")]
    rows: list[list[Cell]] = [[t("column.table"), t("column.date"), t("column.state"), t("column.winner")]]
    rows[0] += heads
    home, finished, still_open, draw = (
        t("club.home"),
        t("result.finished"),
        t("result.open"),
        t("result.draw"),
    )
    for result in results:
        game = result.game
        row: list[Cell] = [
            result.place or home,
            datetime.fromtimestamp(result.date).isoformat(" ", "minutes"),
            finished if game.finished else still_open,
            draw if len(game.winners) > 1 else "".join(game.players[w] for w in game.winners),
        ]
        for name, total in zip(game.players, game.totals, strict=True):
            row += [name, total]
        rows.append(row + [""] * (len(rows[0]) - len(row)))
    return csv_file(rows, t)


def game_html(game: Game, t: Translator, colours: Sequence[int] = seats.BY_SEAT) -> str:
    """The result, the score sheet and the last position, for a page with `PRINT_STYLE`."""
    return f"""<p><b>{escape(game_words.result(game, t))}</b><br>{escape(game_words.standings(game))}</p>
<div class="rounds"><table class="sheet">{"".join(_round_rows(game, t, colours))}</table></div>
{board_html(game.board, game.rules)}"""


def file_name(game: Game, suffix: str) -> str:
    """A name from the players' names that every file system takes, ending in ``suffix``."""
    return file_name_of(game.players, suffix)


def file_name_of(words: Iterable[str], suffix: str) -> str:
    names = (re.sub(r"[\W_]+", "_", unicodedata.normalize("NFC", word)).strip("_") for word in words)
    parts = ["tilesight", *(name[:_LONGEST_NAME_IN_A_FILE_NAME] for name in names if name)]
    # File systems count bytes, and allow 255.
    stem = "-".join(parts).encode()[:200].decode(errors="ignore")
    return f"{stem}.{suffix.removeprefix('.')}"


def _sheet_rows(game: Game, t: Translator) -> Iterator[list[Cell]]:
    yield [t("column.number"), t("column.player"), t("column.move"), t("column.points"), *game.players]
    for player, points in enumerate(game.head_starts):
        if points:
            yield ["", game.players[player], t("line.head_start"), points, *game.head_starts]
    for number, turn in enumerate(game.turns, start=1):
        if not (lines := _lines(game, turn, t)):
            yield [number, turn_words.player_name(game, turn), _what(game, turn, t), 0, *turn.totals]
        totals = list(turn.before.totals)
        for player, text, points in lines:
            totals[player] += points
            yield [number, game.players[player], text, points, *totals]


def _what(game: Game, turn: Turn, t: Translator) -> str:
    return game_words.move(game, turn, t) + f" ({t('line.misfit')})" * bool(turn.misfit)


def _lines(game: Game, turn: Turn, t: Translator) -> list[tuple[int, str, int]]:
    """Whose total a turn changed, for what, and by how much."""
    if not (settlement := turn.settlement):
        return [(player, _what(game, turn, t), points) for player, points in enumerate(turn.points) if points]
    racks = [
        (player, t("line.out") if player == settlement.out else t("line.rack", tiles=tiles), points)
        for player, points in enumerate(settlement.rack_points)
        if (tiles := " ".join(settlement.racks[player])) or player == settlement.out
    ]
    return racks + [
        (p, t("sheet.points_time"), lost) for p, lost in enumerate(settlement.time_points) if lost
    ]


def _round_rows(game: Game, t: Translator, colours: Sequence[int]) -> Iterator[str]:
    def entries(index: int, player: int) -> Iterator[str]:
        turn = game.turns[index]
        total = turn.before.totals[player]
        own = [(text, points) for whose, text, points in _lines(game, turn, t) if whose == player]
        for text, points in own or [(_what(game, turn, t), 0)]:
            total += points
            figures = f"<b>{points}</b> <small>{total}</small>"
            yield f"<div><span>{escape(text)}</span> <span>{figures}</span></div>"

    heads = (
        f'<th><span style="color: {seats.COLOURS[colour]}">{seats.SIGNS[colour]}</span>'
        f"&nbsp;{escape(name)}</th>"
        for name, colour in zip(game.players, colours, strict=False)
    )
    yield f"<thead><tr><td></td>{''.join(heads)}</tr></thead>\n"
    if game.head_starts:
        cells = (f"{t('line.head_start')} {points}" * bool(points) for points in game.head_starts)
        yield html_row(["", *cells], "td")
    for row in rounds(game):
        yield f"<tr><td>{row.number or ''}</td>"
        for player in range(len(game.players)):
            cell = "".join(entry for index in row.cells[player] for entry in entries(index, player))
            yield f"<td>{cell}</td>"
        yield "</tr>\n"
    yield f"<tfoot>{html_row(['', *game.totals], 'td')}</tfoot>"


def csv_file(rows: Iterable[Sequence[Cell]], t: Translator) -> bytes:
    # Excel needs the byte-order mark to see UTF-8, and splits at semicolons where commas are decimal.
    text = io.StringIO()
    writer = csv.writer(text, delimiter=t.csv_separator)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


@lru_cache(maxsize=1024)  # names recur in every row
def _as_text(cell: str) -> str:
    """Keep a spreadsheet from taking the cell for a formula, whichever sign it splits rows at."""
    cell = " ".join(cell.split())
    return re.sub(r"(^|[,;])(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", cell)


def html_row(cells: Iterable[Cell], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"


def board_html(board: Board, rules: Rules, new: Collection[Square] = ()) -> str:
    return f'<table class="board">{"".join(_board_rows(board, rules, new))}</table>'


def _board_rows(board: Board, rules: Rules, new: Collection[Square]) -> Iterator[str]:
    letters = [Square(0, col).name[0] for col in range(SIZE)]
    numbers = [str(number + 1) for number in range(SIZE)]
    rows, columns = (letters, numbers) if rules.lettered_rows else (numbers, letters)
    yield html_row(["", *columns], "th")
    for row, label in enumerate(rows):
        yield f"<tr><th>{label}</th>"
        for square in (Square(row, col) for col in range(SIZE)):
            if tile := board.get(square):
                look = "tile" + " blank" * tile.blank + " new" * (square in new)
                yield f'<td class="{look}">{escape(str(tile))}</td>'
            else:
                yield f'<td class="{square.premium.name.lower()}">{"★" * (square == CENTRE)}</td>'
        yield "</tr>\n"
