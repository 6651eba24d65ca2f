"""The plays that a rack allows, with every word in a list. Points are counted, and nothing else."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import mul

from engine.board import Board
from engine.lanes import Lanes, Span
from engine.rules import Rules
from engine.steps import Steps, finish
from engine.tiles import BLANK_SIGN, Rack, Tile
from engine.wordlist.compiled import CompiledList
from engine.wordlist.graph import NOUN_MARK, Graph

__all__ = ["Candidate", "all_plays", "best_plays"]

_NODES_AT_ONCE = 1500  # a few milliseconds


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
        search = Search(board, rack, rules, graph)
        plays = [play for found in search.words() if found for play in search.ways(*found)]
    return sorted(plays, key=lambda play: -play.score)


def best_plays(
    board: Board, rack: Sequence[str], rules: Rules, word_list: CompiledList, *, count: int = 1
) -> list[Candidate]:
    """The ``count`` highest plays. A word in one place comes once, with its blanks where they cost least."""
    with word_list.graph(walked_with=rules.tiles) as graph:
        return finish(Search(board, rack, rules, graph).best(count))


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
    """One rack on one position. No play forms a word for which ``avoid`` is true."""

    def __init__(
        self,
        board: Board,
        rack: Sequence[str],
        rules: Rules,
        graph: Graph,
        avoid: Callable[[str], bool] | None = None,
    ) -> None:
        tiles = rules.tiles
        self._graph, self._tiles, self._opening = graph, tiles, not board
        self._lanes = Lanes(board, rules, graph, avoid)
        self._rack = tuple(sorted(face for face in rack if face == BLANK_SIGN or face in tiles.letters))
        self._held = Counter(self._rack)
        self._values = sorted(map(tiles.value, self._rack), reverse=True)
        self._spans: dict[tuple[int, int], tuple[Span, int] | None] = {}
        self._to_beat = -1

    def words(self) -> Iterator[tuple[Span, list[str]] | None]:
        """Each span that a word fits, with the letters to lay. ``None`` is a moment to pause."""
        graph, lanes, draws_from = self._graph, self._lanes, _Draws(self._tiles.blank_letters)
        ends, taken, holding, taking = lanes.ends, lanes.taken, lanes.holding, lanes.taking
        waiting: list[tuple[int, int, Rack, tuple[str, ...]]] = [(graph.root, lanes.starts, self._rack, ())]
        wait, until_pause = waiting.append, _NODES_AT_ONCE
        while waiting:
            node, squares, rack, word = waiting.pop()
            edges, draws, on_tiles = graph[node], draws_from[rack], squares & taken
            if (node & 1 or NOUN_MARK in edges) and (hits := squares & ends[len(word)]):
                yield from self._placed(word, hits)
            for letter, child in edges.items():
                if on_tiles and (fitting := on_tiles & holding[letter]):
                    wait((child, fitting << 1, rack, (*word, letter)))
                if letter in draws and (fitting := squares & taking[letter]):
                    wait((child, fitting << 1, draws[letter], (*word, letter)))
            if not (until_pause := until_pause - 1):
                until_pause = _NODES_AT_ONCE
                yield None

    def _placed(self, word: tuple[str, ...], hits: int) -> Iterator[tuple[Span, list[str]]]:
        length = len(word)
        while hits:
            end = hits.bit_length() - 1
            hits ^= 1 << end
            if (end, length) not in self._spans:
                span = self._lanes.span(end, length)
                self._spans[end, length] = (span, self._most(span)) if span else None
            if (known := self._spans[end, length]) and known[1] > self._to_beat:
                if self._lanes.allows(word):
                    yield known[0], [word[offset] for offset in known[0].offsets]
            else:
                self._lanes.ends[length] ^= 1 << end  # no later word need be tried there

    def _most(self, span: Span) -> int:
        """What the rack would score there if any order of its tiles were a word."""
        most: int = span.base + sum(map(mul, sorted(span.weights, reverse=True), self._values))
        return most

    def ways(self, span: Span, letters: list[str]) -> Iterator[Candidate]:
        """The play with each choice of the letters that blanks stand for."""
        for count in range(self._held[BLANK_SIGN] + 1):
            for blanks in combinations(range(len(letters)), count):
                if Counter(letter for at, letter in enumerate(letters) if at not in blanks) <= self._held:
                    yield self._candidate(span, letters, blanks)

    def best(self, count: int) -> Steps[list[Candidate]]:
        """The highest plays, as ``best_plays`` gives them."""
        best: list[Candidate] = []
        value = self._tiles.value
        for found in self.words() if count > 0 else ():
            if found is None:
                yield 0
                continue
            span, letters = found
            # On the empty board, a play down only mirrors the one across.
            mirrored = self._opening and span.down
            if mirrored or span.base + sum(map(mul, span.weights, map(value, letters))) <= self._to_beat:
                continue
            blanks = self._cheapest_blanks(span, letters)
            if self._score(span, letters, blanks) > self._to_beat:
                best.append(self._candidate(span, letters, blanks))
                best = sorted(best, key=lambda play: -play.score)[:count]
                self._to_beat = best[-1].score if len(best) == count else -1
        return best

    def _cheapest_blanks(self, span: Span, letters: list[str]) -> list[int]:
        left, blanks = list(self._rack), []
        for at in sorted(range(len(letters)), key=span.weights.__getitem__, reverse=True):
            if letters[at] in left:
                left.remove(letters[at])
            else:
                blanks.append(at)
        return blanks

    def _score(self, span: Span, letters: list[str], blanks: Sequence[int]) -> int:
        value = self._tiles.value
        return span.base + sum(
            span.weights[at] * value(a) for at, a in enumerate(letters) if at not in blanks
        )

    def _candidate(self, span: Span, letters: list[str], blanks: Sequence[int]) -> Candidate:
        tiles = (Tile(letter, blank=at in blanks) for at, letter in enumerate(letters))
        return Candidate(Board(zip(span.squares, tiles, strict=True)), self._score(span, letters, blanks))
