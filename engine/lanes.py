"""A position as bit masks, so that one step through a word list tries a letter on all squares at once.

The 15 rows and then the 15 columns lie end to end as lanes, with a bit for each square and one that
parts them. A mask of the squares where a word has got to moves on by a shift.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod

from engine.board import CENTRE, SIZE, Board, Square
from engine.rules import Rules
from engine.scoring import FULL_RACK_BONUS
from engine.wordlist.graph import Graph
from engine.wordlist.spelling import splits_a_tile

_LANE = SIZE + 1
_DOWN = SIZE * _LANE
"""The first bit of the columns."""
_SQUARES = {
    lane * _LANE + at: Square(lane, at) if lane < SIZE else Square(at, lane - SIZE)
    for lane in range(2 * SIZE)
    for at in range(SIZE)
}
_BITS = {(square, bit >= _DOWN): bit for bit, square in _SQUARES.items()}
_CROSSING = {bit: _BITS[square, bit < _DOWN] for bit, square in _SQUARES.items()}
_PREMIUMS = {bit: square.premium for bit, square in _SQUARES.items()}
_ALL = sum(1 << bit for bit in _SQUARES)


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a lane that a word fills, and how any word would score there."""

    offsets: tuple[int, ...]
    """Which letters of the word are new tiles."""
    squares: tuple[Square, ...]
    weights: tuple[int, ...]
    """How many times each new tile's value counts."""
    base: int
    """The points that do not depend on the new tiles' values."""
    down: bool


class Lanes:
    """Where words may start and end, and which letters each square has or can take."""

    def __init__(
        self, board: Board, rules: Rules, graph: Graph, avoid: Callable[[str], bool] | None = None
    ) -> None:
        self._rules, self._opening, self._avoid = rules, not board, avoid
        self._long_tiles = {letter for letter in rules.tiles.blank_letters if len(letter) > 1}
        self._tiles = {_BITS[square, down]: tile for square, tile in board.items() for down in (False, True)}
        self.taken = sum(1 << bit for bit in self._tiles)
        self.starts = _ALL & ~(self.taken << 1)
        self.holding: defaultdict[str, int] = defaultdict(int)
        for bit, tile in self._tiles.items():
            self.holding[tile.letter] |= 1 << bit

        beside = {
            bit + step for bit in self._tiles for step in (-1, 1)
        } & _SQUARES.keys() - self._tiles.keys()
        self._crossed: dict[int, tuple[int, int]] = {}
        """For a square between or beside tiles of the crossing lane: their count and their points."""
        open_squares = _ALL & ~self.taken & ~sum(1 << _CROSSING[bit] for bit in beside)
        self.taking = dict.fromkeys(rules.tiles.blank_letters, open_squares)
        for bit in beside:
            self._cross(bit, graph)

        anchors = beside or {_BITS[CENTRE, False]}
        touching = sum(1 << bit for bit in anchors | {_CROSSING[bit] for bit in anchors})
        self.ends = [0]
        """By a word's length: the squares behind it if it ends freely and lays a tile by an old one."""
        behind = 0
        for length in range(1, SIZE + 1):
            behind = (behind | touching) << 1
            self.ends.append(behind & ~self.taken if length > 1 else 0)

    def allows(self, word: Sequence[str]) -> bool:
        """Whether a word of the list may be laid with just these tiles."""
        if self._long_tiles and splits_a_tile(word, self._long_tiles):
            return False
        return not (self._avoid and self._avoid("".join(word)))

    def _cross(self, bit: int, graph: Graph) -> None:
        """Let in the letters that make a word with the tiles beside ``bit``, for plays across its lane."""
        tiles, first, last = self._tiles, bit, bit
        while first - 1 in tiles:
            first -= 1
        while last + 1 in tiles:
            last += 1
        run = [tiles[at] for at in range(first, last + 1) if at != bit]
        self._crossed[_CROSSING[bit]] = len(run), sum(self._rules.tiles.value(tile.face) for tile in run)
        if all(tile.letter for tile in run):
            before = [tile.letter for tile in run[: bit - first]]
            behind = [tile.letter for tile in run[bit - first :]]
            tail = "".join(behind)
            for letter, node in graph[graph.follow("".join(before), graph.root)].items():
                fits = letter in self.taking and graph.ends_word(graph.follow(tail, node))
                if fits and self.allows((*before, letter, *behind)):
                    self.taking[letter] |= 1 << _CROSSING[bit]

    def span(self, end: int, length: int) -> Span | None:
        """The span before the bit ``end``; ``None`` if the rules forbid it, or another is the same play."""
        rules, first = self._rules, end - length
        new = [bit for bit in range(first, end) if bit not in self._tiles]
        crossed = {bit: self._crossed[bit] for bit in new if bit in self._crossed}
        if len(new) > rules.rack or (len(new) == 1 and crossed and first >= _DOWN):
            return None
        lengths = [length, *(count + 1 for count, _ in crossed.values())]
        if len(new) > 1 and not self._opening and min(lengths) < rules.shortest_word:
            return None
        factor = prod(_PREMIUMS[bit].word for bit in new)
        old = sum(rules.tiles.value(self._tiles[bit].face) for bit in range(first, end) if bit in self._tiles)
        crosswords = sum(points * _PREMIUMS[bit].word for bit, (_, points) in crossed.items())
        return Span(
            offsets=tuple(bit - first for bit in new),
            squares=tuple(_SQUARES[bit] for bit in new),
            weights=tuple(_PREMIUMS[b].letter * (factor + _PREMIUMS[b].word * (b in crossed)) for b in new),
            base=old * factor + crosswords + FULL_RACK_BONUS * (len(new) == rules.rack),
            down=first >= _DOWN,
        )
