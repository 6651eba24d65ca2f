"""The plays that a rack allows, with every word in a list."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import inf
from operator import mul

from engine.board import SIZE, Board
from engine.lanes import ROWS, SQUARES, Lanes, Letters, Span, Vocabulary
from engine.rules import Rules
from engine.steps import Steps, finish
from engine.tiles import BLANK_SIGN, Rack, Tile
from engine.wordlist.compiled import CompiledList
from engine.wordlist.graph import NOUN_MARK

__all__ = ["Candidate", "all_plays", "best_plays"]

_AT_ONCE = 1500  # a few milliseconds


@dataclass(frozen=True)
class Candidate:
    """The tiles to lay, as for ``Play``, and what they score."""

    tiles: Board
    score: int


def all_plays(board: Board, rack: Sequence[str], rules: Rules, word_list: CompiledList) -> list[Candidate]:
    """Every legal play, the highest first. ``rack`` has a letter for each tile, and ``?`` for a blank.

    No word runs through a blank on the board that has no letter.
    """
    with word_list.graph(walked_with=rules.tiles) as graph:
        plays = finish(Search(Lanes(board, Vocabulary(rules, graph)), rack).every())
    return sorted(plays, key=lambda play: -play.score)


def best_plays(
    board: Board, rack: Sequence[str], rules: Rules, word_list: CompiledList, *, count: int = 1
) -> list[Candidate]:
    """The ``count`` highest plays. A word in one place comes once, with its blanks where they cost least."""
    with word_list.graph(walked_with=rules.tiles) as graph:
        return finish(Search(Lanes(board, Vocabulary(rules, graph)), rack).best(count))


class _Draws(dict[Rack, dict[str, Rack]]):
    """For what is left of a rack: what each letter leaves of it. A blank is used only where needed."""

    def __init__(self, blank_letters: Sequence[str]) -> None:
        self._blank_letters = blank_letters

    def __missing__(self, rack: Rack) -> dict[str, Rack]:
        draws = {face: rack[:at] + rack[at + 1 :] for at, face in enumerate(rack)}
        if BLANK_SIGN in draws:
            draws = dict.fromkeys(self._blank_letters, draws.pop(BLANK_SIGN)) | draws
        self[rack] = draws
        return draws


class Search:
    """One rack on one position. The list is walked once, however often its plays are ranked."""

    def __init__(self, lanes: Lanes, rack: Sequence[str]) -> None:
        self._lanes, self._tiles = lanes, lanes.vocabulary.rules.tiles
        self.rack = tuple(sorted(face for face in rack if face == BLANK_SIGN or face in self._tiles.letters))
        self._value = {letter: self._tiles.value(letter) for letter in self._tiles.blank_letters}.__getitem__
        self._highest = sorted(map(self._tiles.value, self.rack), reverse=True)
        self._spans: dict[tuple[int, int], tuple[Span, int] | None] = {}
        self._found: list[tuple[Letters, int, Rack]] | None = None

    def _words(self) -> Steps[list[tuple[Letters, int, Rack]]]:
        """Each word that fits, the longest first, with the squares where it can start and the tiles kept."""
        if self._found is not None:
            return self._found
        lanes, graph, found = self._lanes, self._lanes.vocabulary.graph, []
        draws_from = _Draws(self._tiles.blank_letters)
        begun: list[tuple[int, int, Rack, Letters]] = [(graph.root, lanes.starts, self.rack, ())]
        for length in range(SIZE + 1):
            # The masks move towards the starts, which saves a shift for each word.
            whole, taken = lanes.whole[length], lanes.taken >> length
            taking = {letter: mask >> length for letter, mask in lanes.taking.items()}
            holding = {letter: mask >> length for letter, mask in lanes.holding.items()}
            shorter, begun = begun, []
            add = begun.append
            for part in range(0, len(shorter), _AT_ONCE):
                for node, starts, rack, word in shorter[part : part + _AT_ONCE]:
                    edges, draws = graph[node], draws_from[rack]
                    if (node & 1 or NOUN_MARK in edges) and (hits := starts & whole):
                        found.append((word, hits, rack))
                    if on_tiles := starts & taken:
                        for letter in edges:
                            if letter in holding and (fitting := on_tiles & holding[letter]):
                                add((edges[letter], fitting, rack, (*word, letter)))
                        if on_tiles == starts:
                            continue
                    for letter in edges if len(edges) < len(draws) else draws:
                        if letter in edges and letter in draws and (fitting := starts & taking[letter]):
                            add((edges[letter], fitting, draws[letter], (*word, letter)))
                yield 0
            if not begun:
                break
        self._found = found[::-1]
        return self._found

    def _span(self, first: int, length: int) -> tuple[Span, int] | None:
        """With what the rack would score there if any order of its tiles were a word."""
        if (first, length) not in self._spans:
            span = self._lanes.span(first, length)
            most = span.base + sum(map(mul, sorted(span.weights, reverse=True), self._highest)) if span else 0
            self._spans[first, length] = (span, most) if span else None
        return self._spans[first, length]

    def every(self) -> Steps[list[Candidate]]:
        """Each play, with each choice of the letters that blanks stand for."""
        plays: list[Candidate] = []
        for word, hits, _ in (yield from self._words()):
            for first in _bits(hits) if self._lanes.vocabulary.allows(word) else ():
                if known := self._span(first, len(word)):
                    plays += self._ways(known[0], word)
        return plays

    def _ways(self, span: Span, word: Letters) -> Iterator[Candidate]:
        held, new = Counter(self.rack), [at for at, weight in enumerate(span.weights) if weight]
        for count in range(held[BLANK_SIGN] + 1):
            for blanks in combinations(new, count):
                if Counter(word[at] for at in new if at not in blanks) <= held:
                    yield self._candidate(span, word, blanks)

    def best(self, count: int, worth: Callable[[Rack], float] = lambda kept: 0) -> Steps[list[Candidate]]:
        """As ``best_plays`` gives them, but ranked by their points and the ``worth`` of the tiles kept."""
        best: list[tuple[float, Span, Letters, list[int]]] = []
        to_beat, allows = -inf, self._lanes.vocabulary.allows
        # On the empty board, a play down only mirrors the one across.
        everywhere = ROWS if self._lanes.opening else -1
        promising: dict[tuple[int, float], int] = {}
        for number, (word, hits, kept) in enumerate((yield from self._words()) if count > 0 else (), 1):
            length, extra = len(word), worth(kept)
            still = promising.get((length, extra), everywhere)
            for first in _bits(hits & still):
                if not (known := self._span(first, length)) or known[1] + extra <= to_beat:
                    promising[length, extra] = still = still ^ 1 << first
                    continue
                span = known[0]
                if span.base + sum(map(mul, span.weights, map(self._value, word))) + extra > to_beat:
                    blanks = self._cheapest_blanks(span, word)
                    if (total := self._score(span, word, blanks) + extra) > to_beat and allows(word):
                        best = sorted([*best, (total, span, word, blanks)], key=lambda one: -one[0])[:count]
                        to_beat = best[-1][0] if len(best) == count else -inf
            if not number % _AT_ONCE:
                yield 0
        return [self._candidate(span, word, blanks) for _, span, word, blanks in best]

    def _cheapest_blanks(self, span: Span, word: Letters) -> list[int]:
        left, blanks = list(self.rack), []
        for at in sorted(range(len(word)), key=span.weights.__getitem__, reverse=True):
            if word[at] in left:
                left.remove(word[at])
            elif span.weights[at]:
                blanks.append(at)
        return blanks

    def _score(self, span: Span, word: Letters, blanks: Sequence[int]) -> int:
        return span.base + sum(
            span.weights[at] * self._value(letter) for at, letter in enumerate(word) if at not in blanks
        )

    def _candidate(self, span: Span, word: Letters, blanks: Sequence[int]) -> Candidate:
        new = (at for at, weight in enumerate(span.weights) if weight)
        tiles = Board((SQUARES[span.first + at], Tile(word[at], blank=at in blanks)) for at in new)
        return Candidate(tiles, self._score(span, word, blanks))


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask.bit_length() - 1)
        mask ^= 1 << bit
