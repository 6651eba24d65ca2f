"""Squares, premiums and the position on the board."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from engine.errors import RulesError
from engine.tiles import BLANK, BLANK_SIGN, Rack, Tile, TileSet

SIZE = 15
COLUMNS = "ABCDEFGHIJKLMNO"
EMPTY_SIGN = "."

# The top-left quarter, mirrored both ways.
_QUARTER = ("T..d...T", ".D...t..", "..D...d.", "d..D...d", "....D...", ".t...t..", "..d...d.", "T..d...D")
# In rows every square is one character, so the Spanish and the Catalan long tiles are digits.
_DIGIT_OF = {"CH": "1", "LL": "2", "RR": "3", "L·L": "1", "NY": "2"}


class Premium(Enum):
    """What a square multiplies: ``letter`` and ``word`` are its factors."""

    NONE = "."
    DOUBLE_LETTER = "d"
    TRIPLE_LETTER = "t"
    DOUBLE_WORD = "D"
    TRIPLE_WORD = "T"

    def __init__(self, sign: str) -> None:
        self.letter = {"d": 2, "t": 3}.get(sign, 1)
        self.word = {"D": 2, "T": 3}.get(sign, 1)


class Square(NamedTuple):
    """A square by row and column, both counted from 0 at the top left."""

    row: int
    col: int

    @staticmethod
    def parse(name: str) -> "Square":
        """The square called ``name``, column first: ``H8`` is the centre."""
        match = re.fullmatch(r"([A-O])(1[0-5]|[1-9])", name.strip().upper())
        if not match:
            raise RulesError("bad_square", name=name)
        return Square(int(match[2]) - 1, COLUMNS.index(match[1]))

    @property
    def name(self) -> str:
        """Column letter and row number, such as ``H8``."""
        return f"{COLUMNS[self.col]}{self.row + 1}"

    def label(self, *, lettered_rows: bool = False) -> str:
        """The name as a board prints it. German boards letter the rows and number the columns."""
        return Square(self.col, self.row).name if lettered_rows else self.name

    @property
    def premium(self) -> Premium:
        """The premium printed here. The centre star is a double word."""
        return Premium(_QUARTER[min(self.row, SIZE - 1 - self.row)][min(self.col, SIZE - 1 - self.col)])

    @property
    def on_board(self) -> bool:
        """Whether the board has this square."""
        return 0 <= self.row < SIZE and 0 <= self.col < SIZE

    def __str__(self) -> str:
        return self.name


CENTRE = Square(7, 7)


class Board(Mapping[Square, Tile]):
    """Tiles by square. Immutable; empty squares are absent. Iterates row by row."""

    __slots__ = ("_tiles",)

    def __init__(self, tiles: Mapping[Square, Tile] | Iterable[tuple[Square, Tile]] = ()) -> None:
        self._tiles: dict[Square, Tile] = dict(tiles._tiles if isinstance(tiles, Board) else tiles)
        for row, col in self._tiles:
            if not (0 <= row < SIZE and 0 <= col < SIZE):
                raise RulesError("bad_square", name=f"({row}, {col})")

    @staticmethod
    def from_rows(rows: Iterable[str], tiles: TileSet | None = None) -> "Board":
        """The reverse of ``rows``. A small letter is a blank named as that letter.

        Digits are the long tiles of ``tiles``, or else the Spanish ones.
        """
        letters = (tiles or TileSet.for_language("es")).letters
        long_tiles = {digit: letter for letter, digit in _DIGIT_OF.items() if letter in letters}
        lines = [unicodedata.normalize("NFC", row) for row in rows]
        if len(lines) != SIZE or any(len(line) != SIZE for line in lines):
            raise RulesError("bad_rows")
        return Board(
            (Square(row, col), _tile_of(long_tiles.get(sign, sign)))
            for row, line in enumerate(lines)
            for col, sign in enumerate(line)
            if sign != EMPTY_SIGN
        )

    def rows(self) -> list[str]:
        """15 strings of 15 characters: ``.`` empty, ``?`` a blank, 1 CH or L·L, 2 LL or NY, 3 RR."""
        grid = [[EMPTY_SIGN] * SIZE for _ in range(SIZE)]
        for (row, col), tile in self._tiles.items():
            grid[row][col] = _DIGIT_OF.get(tile.face, tile.face[:1])
        return ["".join(row) for row in grid]

    def with_tiles(self, tiles: Mapping[Square, Tile]) -> "Board":
        """This board with the tiles added, in place of any on their squares."""
        board = Board(tiles)
        board._tiles = self._tiles | board._tiles
        return board

    def without(self, squares: Iterable[Square]) -> "Board":
        """This board with those squares empty."""
        gone = set(squares)
        return Board(item for item in self._tiles.items() if item[0] not in gone)

    def unseen(self, tiles: TileSet) -> Rack:
        """The tiles of the set that are not on this board, in the set's order, with ``?`` for a blank."""
        return tiles.without(tile.face for tile in self._tiles.values())

    def __getitem__(self, square: Square) -> Tile:
        return self._tiles[square]

    def __contains__(self, square: object) -> bool:
        return square in self._tiles

    def __iter__(self) -> Iterator[Square]:
        return iter(sorted(self._tiles))

    def __len__(self) -> int:
        return len(self._tiles)

    def __hash__(self) -> int:
        return hash(frozenset(self._tiles.items()))

    def __repr__(self) -> str:
        return f"<Board {' '.join(f'{square}={tile}' for square, tile in self.items())}>"

    def __str__(self) -> str:
        lines = ["   " + " ".join(COLUMNS)]
        for row in range(SIZE):
            cells = (str(self._tiles.get(Square(row, col), EMPTY_SIGN)).ljust(2) for col in range(SIZE))
            lines.append(f"{row + 1:2} {''.join(cells)}".rstrip())
        return "\n".join(lines)


def _tile_of(sign: str) -> Tile:
    if sign == BLANK_SIGN:
        return BLANK
    return Tile(sign.upper(), blank=sign.islower())
