"""A position as bit masks, so that one step through a word list tries a letter on all squares at once.

The 15 rows and then the 15 columns lie end to end as lanes, with a bit for each square and one that
parts them. A set of squares is one number, and their neighbours along the lanes are a shift away.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

from engine.board import CENTRE, SIZE, Board, Square
from engine.rules import Rules
from engine.scoring import FULL_RACK_BONUS
from engine.wordlist.graph import Graph
from engine.wordlist.spelling import splits_a_tile

Letters = tuple[str, ...]

_LANE = SIZE + 1
_DOWN = SIZE * _LANE
"""The first bit of the columns."""
SQUARES = {
    lane * _LANE + at: Square(lane, at) if lane < SIZE else Square(at, lane - SIZE)
    for lane in range(2 * SIZE)
    for at in range(SIZE)
}
_BITS = {(square, bit >= _DOWN): bit for bit, square in SQUARES.items()}
_CROSSING = {bit: _BITS[square, bit < _DOWN] for bit, square in SQUARES.items()}
_LETTER_FACTORS = [SQUARES[bit].premium.letter if bit in SQUARES else 0 for bit in range(2 * _DOWN)]
_WORD_FACTORS = [SQUARES[bit].premium.word if bit in SQUARES else 0 for bit in range(2 * _DOWN)]
_ALL = sum(1 << bit for bit in SQUARES)
ROWS = (1 << _DOWN) - 1


class Vocabulary:
    """The words of a list that these rules allow, less those for which ``avoid`` is true."""

    def __init__(self, rules: Rules, graph: Graph, avoid: Callable[[str], bool] | None = None) -> None:
        self.rules, self.graph, self._avoid = rules, graph, avoid
        self._letters = set(rules.tiles.blank_letters)
        self._long_tiles = {letter for letter in self._letters if len(letter) > 1}
        self._between: dict[tuple[Letters, Letters], list[str]] = {}

    def allows(self, word: Sequence[str]) -> bool:
        """Whether a word of the list may be laid with just these tiles."""
        if self._long_tiles and splits_a_tile(word, self._long_tiles):
            return False
        return not (self._avoid and self._avoid("".join(word)))

    def between(self, before: Letters, behind: Letters) -> list[str]:
        """The letters that make a word with these. Remembered, since a board changes little in a turn."""
        if (found := self._between.get((before, behind))) is None:
            graph, tail = self.graph, "".join(behind)
            named = all(before) and all(behind)
            found = self._between[before, behind] = [
                letter
                for letter, node in graph[graph.follow("".join(before), graph.root) if named else 0].items()
                if letter in self._letters
                and graph.ends_word(graph.follow(tail, node))
                and self.allows((*before, letter, *behind))
            ]
        return found


class Span(NamedTuple):
    """A stretch of a lane that a word fills, and how any word would score there."""

    first: int
    weights: list[int]
    """How many times each letter's value counts; 0 where a tile lies already."""
    base: int
    """The points that do not depend on the new tiles' values."""


class Lanes:
    """Where words may start and end, and which letters each square has or can take."""

    def __init__(self, board: Board, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.opening = vocabulary, not board
        tiles = vocabulary.rules.tiles
        self._letter_factors, self._word_factors = _LETTER_FACTORS.copy(), _WORD_FACTORS.copy()
        self._values, self._cross_weights, self._cross_points = ([0] * 2 * _DOWN for _ in range(3))
        self._letters: dict[int, str] = {}
        self.holding: defaultdict[str, int] = defaultdict(int)
        for square, tile in board.items():
            for bit in (_BITS[square, False], _BITS[square, True]):
                self._letters[bit], self._values[bit] = tile.letter, tiles.value(tile.face)
                self._letter_factors[bit], self._word_factors[bit] = 0, 1
                self.holding[tile.letter] |= 1 << bit
        self.taken = sum(self.holding.values())
        self.starts = _ALL & ~(self.taken << 1)

        beside = {bit + step for bit in self._letters for step in (-1, 1)} & SQUARES.keys()
        beside -= self._letters.keys()
        crossed = sum(1 << _CROSSING[bit] for bit in beside)
        self._crossed_short = 0
        self.taking = dict.fromkeys(tiles.blank_letters, _ALL & ~self.taken & ~crossed)
        for bit in beside:
            self._cross(bit)

        centre = 1 << _BITS[CENTRE, False] | 1 << _BITS[CENTRE, True]
        touching = crossed | sum(1 << bit for bit in beside) if board else centre
        self.whole = [0, 0]
        """By a word's length: where it may start if it is to end freely and lay a tile by an old one."""
        near = touching
        for length in range(2, SIZE + 1):
            near |= touching >> length - 1
            self.whole.append(near & ~(self.taken >> length))

    def _cross(self, bit: int) -> None:
        """Let in the letters that make a word with the tiles beside ``bit``, for plays across its lane."""
        letters, first, last, across = self._letters, bit, bit, _CROSSING[bit]
        while first - 1 in letters:
            first -= 1
        while last + 1 in letters:
            last += 1
        self._cross_weights[across] = _LETTER_FACTORS[bit] * _WORD_FACTORS[bit]
        self._cross_points[across] = sum(self._values[first : last + 1]) * _WORD_FACTORS[bit]
        square, at = 1 << across, letters.__getitem__
        if last - first + 1 < self.vocabulary.rules.shortest_word:
            self._crossed_short |= square
        before, behind = tuple(map(at, range(first, bit))), tuple(map(at, range(bit + 1, last + 1)))
        for letter in self.vocabulary.between(before, behind):
            self.taking[letter] |= square

    def span(self, first: int, length: int) -> Span | None:
        """From the bit ``first``; ``None`` if the rules forbid it, or another is the same play."""
        rules, part = self.vocabulary.rules, slice(first, first + length)
        along, across = self._letter_factors[part], self._cross_weights[part]
        new = length - along.count(0)
        if new > rules.rack or (new == 1 and first >= _DOWN and any(across)):
            return None
        too_short = length < rules.shortest_word or self._crossed_short >> first & (1 << length) - 1
        if too_short and new > 1 and not self.opening:
            return None
        factor = prod(self._word_factors[part])
        base = sum(self._values[part]) * factor + sum(self._cross_points[part])
        weights = [times * factor + more for times, more in zip(along, across, strict=True)]
        return Span(first, weights, base + FULL_RACK_BONUS * (new == rules.rack))
