"""Whether tiles may be laid, and which words they make."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.board import CENTRE, Board, Square
from engine.errors import IllegalMoveError
from engine.rules import Rules
from engine.tiles import BLANK_SIGN, Tile

_ACROSS, _DOWN = (0, 1), (1, 0)


@dataclass(frozen=True, slots=True)
class Word:
    """A run of two or more tiles, old and new, in reading order."""

    squares: tuple[Square, ...]
    tiles: tuple[Tile, ...]

    @property
    def text(self) -> str:
        """In capitals, with ``?`` for a blank that has no letter yet."""
        return "".join(tile.letter or BLANK_SIGN for tile in self.tiles)

    @property
    def across(self) -> bool:
        """Whether it runs along a row."""
        return self.squares[0].row == self.squares[1].row

    def __str__(self) -> str:
        """As on a score sheet: a blank is a small letter."""
        return "".join(map(str, self.tiles))


def words_of(board: Board, tiles: Mapping[Square, Tile]) -> tuple[Word, ...]:
    """The words that laying ``tiles`` on ``board`` makes, the main word first.

    The main word is the one with most new tiles; for a single tile, the longer one.
    """
    runs = dict.fromkeys(
        _run_through(square, step, board, tiles) for square in sorted(tiles) for step in (_ACROSS, _DOWN)
    )
    words = [
        Word(run, tuple(tiles[square] if square in tiles else board[square] for square in run))
        for run in runs
        if len(run) > 1
    ]
    if words:
        main = max(words, key=lambda word: (sum(s in tiles for s in word.squares), len(word.squares)))
        words.sort(key=lambda word: word is not main)
    return tuple(words)


def check_play(board: Board, tiles: Mapping[Square, Tile], rules: Rules) -> tuple[Word, ...]:
    """The words of a legal play; otherwise ``IllegalMoveError`` says why it is none.

    Real sets get mixed, so more of a letter than the box holds is no reason to refuse.
    """
    squares = sorted(tiles)
    if not squares:
        raise IllegalMoveError("no_tiles")
    for square in squares:
        if square in board:
            raise IllegalMoveError("square_taken", square=square.name)
        if not rules.tiles.has(tiles[square]):
            raise IllegalMoveError("unknown_letter", letter=tiles[square].letter)
    _check_line(board, squares)
    if len(squares) > rules.rack:
        raise IllegalMoveError("too_many_tiles", count=len(squares), rack=rules.rack)

    words = words_of(board, tiles)
    if not board:
        if CENTRE not in tiles:
            raise IllegalMoveError("off_centre")
        if not words:
            raise IllegalMoveError("first_too_short")
    elif not any(square in board for word in words for square in word.squares):
        raise IllegalMoveError("not_connected")
    elif len(squares) > 1:
        for word in words:
            if len(word.squares) < rules.shortest_word:
                raise IllegalMoveError("word_too_short", word=word.text, shortest=rules.shortest_word)
    return words


def _check_line(board: Board, squares: list[Square]) -> None:
    first, last = squares[0], squares[-1]
    if first.row != last.row and any(square.col != first.col for square in squares):
        raise IllegalMoveError("not_in_line")
    for row in range(first.row, last.row + 1):
        for col in range(first.col, last.col + 1):
            square = Square(row, col)
            if square not in board and square not in squares:
                raise IllegalMoveError("gap", square=square.name)


def _run_through(
    square: Square, step: tuple[int, int], board: Board, tiles: Mapping[Square, Tile]
) -> tuple[Square, ...]:
    down, right = step
    while (before := Square(square.row - down, square.col - right)) in board or before in tiles:
        square = before
    run = []
    while square in board or square in tiles:
        run.append(square)
        square = Square(square.row + down, square.col + right)
    return tuple(run)
