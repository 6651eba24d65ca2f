"""The command line's output for people: boards, score sheets and progress."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from engine import Board, Game, Play, Premium, Square, Turn, Word, words_of
from engine.analysis import Choice, Finding
from engine.board import COLUMNS, SIZE
from engine.leaves import Leaves
from engine.moves import Candidate
from engine.steps import Steps, finish
from engine.wordlist import CompiledList
from tilesight.cli.printing import Answer, printable
from tilesight.review.lesson import Lesson

Item = TypeVar("Item")

_PREMIUMS = {
    Premium.NONE: (".", "dim"),
    Premium.DOUBLE_LETTER: ("'", "cyan"),
    Premium.TRIPLE_LETTER: ('"', "blue"),
    Premium.DOUBLE_WORD: ("-", "magenta"),
    Premium.TRIPLE_WORD: ("=", "red"),
}
_STATUS_STYLES = {"sure": "green", "check": "yellow"}


def _placed(word: Word) -> str:
    return f"{word.squares[0].name} {word}"


def _scored(finding: Finding, play: Candidate | Choice) -> str:
    return f"{_placed(words_of(finding.board, play.tiles)[0])} {play.score}"


def _what(turn: Turn) -> str:
    kind = type(turn.event).__name__
    if isinstance(turn.event, Play):
        return _placed(turn.words[0]) if turn.words else "play"
    return {"FailedChallenge": "challenge", "Withdraw": "withdrawn", "End": "racks"}.get(kind, kind.lower())


class Report:
    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False)

    def track(self, items: Sequence[Item]) -> Iterator[Item]:
        quiet = len(items) < 5 or not self._console.is_terminal
        with Progress(console=self._console, transient=True, disable=quiet) as progress:
            yield from progress.track(items, description="Reading")

    def work(self, steps: Steps[Item], description: str) -> Item:
        with Progress(console=self._console, transient=True, disable=not self._console.is_terminal) as bar:
            task = bar.add_task(description, total=1)
            return finish(steps, lambda done: bar.update(task, completed=done))

    def line(self, text: str, style: str = "") -> None:
        self._console.print(Text(printable(text), style), soft_wrap=True)

    def board(self, board: Board, unsure: Collection[str] = ()) -> None:
        drawing = Text("   " + "".join(f" {column} " for column in COLUMNS), "dim")
        self._console.print(drawing)
        for row in range(SIZE):
            drawing = Text.assemble((f"{row + 1:2} ", "dim"))
            for square in (Square(row, column) for column in range(SIZE)):
                sign, style = _PREMIUMS[square.premium]
                if square in board:
                    sign, style = str(board[square]), "bold black on wheat1"
                drawing.append((f"[{sign}]" if square.name in unsure else f"{sign:^3}")[:3], style)
            self._console.print(drawing)

    def reading(self, name: str, answer: Answer) -> None:
        self.line(name, "bold")
        self.board(Board.from_rows(answer["rows"]), answer["unsure"])
        self._doubts(answer)

    def rack(self, name: str, answer: Answer) -> None:
        faces = (f"[{face}]" if at in answer["unsure"] else face for at, face in enumerate(answer["tiles"]))
        self.line(f"{name}: {' '.join(faces)}")
        if answer["unsure"]:
            self.line("  Check the tiles in brackets.", "yellow")

    def turn(self, name: str, answer: Answer) -> None:
        moves = "; ".join(
            f"{move['player']} {'takes back' if move['kind'] == 'withdraw' else 'plays'} "
            f"{move['word']} {move['score']:+}"
            for move in answer["moves"]
        )
        self.line(f"{name}: {moves or 'no move'} ({answer['status']})", _STATUS_STYLES[answer["status"]])
        for square, face in answer["corrected"].items():
            self.line(f"  Corrected an earlier turn: {square} is {'empty' if face == '.' else face}.")
        self._doubts(answer)

    def _doubts(self, answer: Answer) -> None:
        if answer["unsure"]:
            self.line(f"  Check {', '.join(answer['unsure'])}.", "yellow")
        for advice in answer["advice"]:
            self.line(f"  {advice}", "yellow")

    def analysis(self, game: Game, findings: Sequence[Finding], word_list: CompiledList) -> None:
        sheet = Table("#", "Player", "Tiles", "Play", "Highest", "Advised", box=None)
        lesson = Lesson.of(game, word_list, findings)
        for finding in findings:
            cells = [str(finding.index + 1), game.players[finding.player], "".join(finding.rack)]
            cells.append(f"{_what(game.turns[finding.index])} {finding.scored}")
            higher = finding.possible > finding.scored
            cells.append(_scored(finding, finding.best[0]) if higher else "")
            if better := lesson.moments[finding.index].better:
                cells.append(
                    _scored(finding, better) if better.tiles else f"exchange {''.join(better.exchanged)}"
                )
            sheet.add_row(*(Text(printable(cell)) for cell in cells))
        self._console.print(sheet)
        for player, name in enumerate(game.players):
            share = lesson.share_of(player)
            sums = f"{share.scored} of {share.possible}" if share.turns else "no share of the"
            known = f"{len(lesson.known_of(player))} of {lesson.moves_of(player)}"
            self.line(f"{name}: {sums} possible points. Racks known: {known}")
        kept = "counts the tiles kept too" if Leaves.for_tiles(game.rules.tiles) else "goes by points"
        self.line(f"The advice {kept}. The words are those of {word_list.name}.", "dim")

    def game(self, game: Game) -> None:
        sheet = Table("#", "Move", box=None, show_footer=True)
        sheet.columns[1].footer = "Total"
        for name, total in zip(game.players, game.totals, strict=True):
            sheet.add_column(Text(printable(name)), str(total), justify="right")
        for number, turn in enumerate(game.turns, 1):
            points = [f"{n:+}" if n or player == turn.player else "" for player, n in enumerate(turn.points)]
            sheet.add_row(str(number), _what(turn), *points)
        self._console.print()
        self.board(game.board)
        self._console.print()
        self._console.print(sheet)
